"""The plan's text as it is edited in the dock, and a preview of it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget

from ctor_desktop.language import tr
from ctor_desktop.ui.richtext.markdown import MarkdownView
from ctor_desktop.ui.widgets.basics import named
from ctor_desktop.ui.widgets.containers import holds_keyboard


class PlanSource(QStackedWidget):
    """An editor for the plan's markdown that can switch to a preview."""

    save_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.field = named(tr("Plan text"), QPlainTextEdit(tabChangesFocus=True))
        self.field.setProperty("role", "source")
        self._preview = named(tr("Preview of your edit"), MarkdownView())
        self.addWidget(self.field)
        self.addWidget(self._preview)
        self.setFocusProxy(self.field)
        shortcut = QShortcut(QKeySequence.StandardKey.Save, self, self.save_wanted.emit)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    @property
    def text(self) -> str:
        """The edited text. It is read raw, because `toPlainText` would turn no-break spaces into plain ones."""
        return self.field.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def preview(self, wanted: bool) -> None:
        view, focused = self._preview if wanted else self.field, holds_keyboard(self)
        if wanted:
            self._preview.set_plan(self.text)
            self._preview.scroll_to_line(max(self.field.textCursor().blockNumber() - 3, 1))
        self.setCurrentWidget(view)
        self.setFocusProxy(view)
        if focused:
            view.setFocus()
