"""The vector icons of `resources/icons`, drawn in the current theme's colours."""

from functools import cache

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ctor_desktop.assets import asset
from ctor_desktop.ui.widgets import theme


@cache
def icon(name: str, colour: str = "muted") -> QIcon:
    """The icon of this name.

    `colour` is a field of `Theme`, and is looked up at each paint so that the icon follows the theme.
    """
    return QIcon(_Engine(name, colour))


@cache
def _drawing(name: str, ink: str) -> QSvgRenderer:
    return QSvgRenderer(asset(f"icons/{name}.svg").read_bytes().replace(b"currentColor", ink.encode()))


class _Engine(QIconEngine):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._colour)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = "muted" if mode is QIcon.Mode.Disabled else self._colour
        square = QRect(rect.x(), rect.y(), rect.height(), rect.height())  # spare width is a gap before the text
        _drawing(self._name, getattr(theme.current(), colour)).render(painter, square)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap
