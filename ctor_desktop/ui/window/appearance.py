"""The theme and the zoom that the person has chosen."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from ctor_desktop.language import mark
from ctor_desktop.ui.state.saved_state import SavedState
from ctor_desktop.ui.widgets import style

SCHEMES = {"system": mark("System theme"), "light": mark("Light theme"), "dark": mark("Dark theme")}
LEAST_ZOOM, MOST_ZOOM = -3, 10


class Appearance(QObject):
    """Applies and saves the theme and the zoom, and follows the system between light and dark."""

    changed = Signal()

    def __init__(self, parent: QObject, saved: SavedState, language: str) -> None:
        super().__init__(parent)
        self._saved, self._language = saved, language
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    @property
    def scheme(self) -> str:
        return self._saved.preference("theme", "system")

    @property
    def zoom(self) -> int:
        return max(LEAST_ZOOM, min(self._saved.preference("zoom", 0), MOST_ZOOM))

    def set_scheme(self, scheme: str) -> None:
        self._saved.keep_preference("theme", scheme)
        self._apply()

    def set_zoom(self, zoom: int) -> None:
        self._saved.keep_preference("zoom", zoom)
        self._apply()

    def _apply(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        style.apply(app, self.scheme, self.zoom, self._language)
        self.changed.emit()
