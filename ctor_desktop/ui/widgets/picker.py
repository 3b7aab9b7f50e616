"""A pop-up list that narrows as the person types."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from ctor_desktop.ui.widgets.basics import LineEdit, column, named
from ctor_desktop.ui.widgets.entries import EntryList, ListEntry

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@dataclass(frozen=True)
class Pick(ListEntry):
    """An entry of a `Picker`, with what choosing it does."""

    act: Callable[[], object] | None = None


def matching(picks: Iterable[Pick], typed: str) -> list[Pick]:
    """The picks whose title holds every typed word. Titles that start with those words come first."""
    words = typed.casefold().split()
    found = [pick for pick in picks if all(word in pick.title.casefold() for word in words)]
    return sorted(found, key=lambda pick: not pick.title.casefold().startswith(" ".join(words)))


class Picker(QFrame):
    """A pop-up with a field above a list, which `offer` fills for the typed text. It deletes itself when it closes."""

    def __init__(
        self, parent: QWidget, name: str, prompt: str, offer: Callable[[str], Sequence[ListEntry]], *below: QLayout
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        self._offer = offer
        self._field = named(prompt, LineEdit(placeholderText=prompt))
        self._list = EntryList(name)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._field, self._list, *below, gap=6, margins=(8, 8, 8, 8)))
        self._field.installEventFilter(self)
        self._field.textChanged.connect(self._narrow)
        self._field.returnPressed.connect(lambda: self._pick(self._list.current))
        self._list.chosen.connect(self._pick)

    def pop_up(self, place: QRect) -> None:
        """Open as near to `place`, in screen coordinates, as fits in the parent's window."""
        owner = (self.parentWidget() or self).window()
        room = QRect(owner.mapToGlobal(QPoint()), owner.size()).adjusted(8, 8, -8, -8)
        self.resize(place.size().boundedTo(room.size()))
        self.move(
            max(room.left(), min(place.left(), room.right() - self.width())),
            max(room.top(), min(place.top(), room.bottom() - self.height())),
        )
        self._narrow()
        self.show()
        self._field.setFocus()

    def refresh(self) -> None:
        """Ask `offer` for the entries again."""
        self._list.set_entries(self._offer(self._field.text().strip()))
        if self._list.current is None:
            self._list.go_to_first()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and event.key() in _MOVES:
            return QCoreApplication.sendEvent(self._list, event)
        return False

    def _narrow(self) -> None:
        self._list.set_entries(())
        self.refresh()

    def _pick(self, entry: ListEntry | None) -> None:
        if isinstance(entry, Pick) and entry.act:
            self.close()
            entry.act()
