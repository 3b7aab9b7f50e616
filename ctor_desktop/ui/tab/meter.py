"""How full the context is and what the session has cost, with the details a click away."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QGridLayout, QProgressBar, QPushButton

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.events import Usage
from ctor_desktop.protocol.run import Spending
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.ui.richtext.text import dollars
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.basics import STRETCH, button, column, label, named, paragraph, row, tooltip

NEARLY_FULL = 0.75
RING_WIDTH = 27  # pixels, with the room on both sides
_MEASURES = (mark("Tokens in"), mark("From the cache"), mark("Tokens out"), mark("Estimated cost"))


class Meter(QPushButton):
    """A button with a ring for the context's fullness. A click shows the tokens and costs in a pop-up."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setAccessibleName(tr("Context and cost"))
        self.setProperty("role", "quiet")
        self.setProperty("meter", True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(True)
        self._session = session
        self._share = 0.0
        self._has_words = True
        self.clicked.connect(lambda: _Details(self, session))

    def show_words(self, shown: bool) -> None:
        """Show the figures beside the ring, or the ring alone."""
        if shown != self._has_words:
            self._has_words = shown
            self.setMaximumWidth(self.window().maximumWidth() if shown else RING_WIDTH)
            self.refresh()

    def refresh(self) -> None:
        state = self._session.state
        self.setVisible(isinstance(state, SessionState) and state.spent.input > 0)
        if isinstance(state, SessionState):
            self._share = _share(state.context)
            tokens = tr("{used} tokens", used=_short(_used(state.context)))
            use = f"{self._share:.0%}" if state.context.window else tokens
            words = f"{use} · {_cost(state.spent)}" if state.spent.cost else use
            self.setText(words if self._has_words else "")
            self.setToolTip(tooltip(tr("Context: {fullness}", fullness=_fullness(state.context))))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, ring = theme.current(), QRectF(8, self.height() / 2 - 5.5, 11, 11)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.border), 2))
            painter.drawEllipse(ring)
            painter.setPen(QPen(QColor(colours.warning if self._share >= NEARLY_FULL else colours.accent), 2))
            painter.drawArc(ring, 90 * 16, -round(self._share * 360 * 16))


class _Details(QFrame):
    def __init__(self, meter: Meter, session: SessionView) -> None:
        super().__init__(meter, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        state = session.state
        assert isinstance(state, SessionState)
        bar = named(tr("Context use"), QProgressBar(textVisible=False, value=round(100 * _share(state.context))))
        compact = button(tr("Compact"))
        compact.setEnabled(not state.turn_open)
        compact.clicked.connect(session.compact)
        compact.clicked.connect(self.close)
        why = tr("It also compacts by itself when the context is nearly full.")
        heading = row(label(tr("Context"), "heading"), STRETCH, label(_fullness(state.context), "small"), gap=24)
        foot = row(paragraph(why, "small"), compact)
        foot.setStretch(0, 1)
        self.setLayout(column(heading, bar, _table(state), foot, gap=12, margins=(14, 12, 14, 12)))
        bar.setVisible(state.context.window > 0)
        self.setMinimumWidth(theme.TEXT_SIZE * 23)
        self.adjustSize()
        self.move(meter.mapToGlobal(QPoint(meter.width() - self.width(), -self.height() - 4)))
        self.show()
        self.setFocus()


def _table(state: SessionState) -> QGridLayout:
    table = QGridLayout()
    table.setHorizontalSpacing(24)
    table.setColumnStretch(0, 1)
    for line, name in enumerate(_MEASURES, 1):
        table.addWidget(label(tr(name), "muted"), line, 0)
    spendings = {tr("Session"): state.spent} | ({tr("Plan"): state.run.spent} if state.run else {})
    for place, (title, spent) in enumerate(spendings.items(), 1):
        table.addWidget(label(title, "small"), 0, place, Qt.AlignmentFlag.AlignRight)
        values = f"{spent.input:,}", f"{spent.cached / (spent.input or 1):.0%}", f"{spent.output:,}", _cost(spent)
        for line, (name, value) in enumerate(zip(_MEASURES, values, strict=True), 1):
            table.addWidget(named(f"{title}: {tr(name)}", label(value)), line, place, Qt.AlignmentFlag.AlignRight)
    return table


def _used(context: Usage) -> int:
    return context.input + context.output


def _share(context: Usage) -> float:
    """Return how full the context is, from 0 to 1. It is 0 if the model's window is not known."""
    return min(_used(context) / context.window, 1) if context.window else 0


def _fullness(context: Usage) -> str:
    used, window = f"{_used(context):,}", f"{context.window:,}"
    return (
        tr("{used} of {window} tokens", used=used, window=window) if context.window else tr("{used} tokens", used=used)
    )


def _short(tokens: int) -> str:
    return f"{tokens / 1000:.0f}k" if tokens >= 1000 else str(tokens)


def _cost(spent: Spending) -> str:
    return tr("Unknown") if spent.unpriced and not spent.cost else dollars(spent.cost, spent.unpriced)
