"""Chooses the interface's language, and loads our translations and Qt's."""

import os
import re
import sys
from collections.abc import Iterable

from PySide6 import QtCore
from PySide6.QtCore import QCoreApplication, QObject, QTranslator

from ctor_desktop import language
from ctor_desktop.assets import asset
from ctor_desktop.ui.state.saved_state import SavedState

NAMES = {"en": "English", "zh_TW": "繁體中文", "zh_CN": "简体中文"}  # not translated: each must find its own reader
RESTART = {  # not translated either
    "en": "CTOR Desktop will be in English when you next start it.",
    "zh_TW": "下次啟動 CTOR Desktop 時，介面會改為繁體中文。",
    "zh_CN": "下次启动 CTOR Desktop 时，界面将改为简体中文。",
}
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


class Translation(QObject):
    """Installs the language that the person chose. Make it before any widget, since each takes its words once."""

    def __init__(self, parent: QObject, saved: SavedState) -> None:
        super().__init__(parent)
        self._saved = saved
        self.in_use = self.wanted
        if self.in_use != "en":
            ours, qts = QTranslator(), QTranslator(self)
            ours.load(str(asset(f"translations/{self.in_use}.qm")))
            language.install(lambda text, meaning, count: ours.translate("", text, meaning, count))
            self.destroyed.connect(lambda: language.install(None))
            folder = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.TranslationsPath)
            qts.load(f"qtbase_{self.in_use}", folder)
            QCoreApplication.installTranslator(qts)

    @property
    def choice(self) -> str:
        """One of `NAMES`, or empty for the system's language."""
        chosen = self._saved.preference("language", "")
        return chosen if chosen in NAMES else ""

    @property
    def wanted(self) -> str:
        """The language that the next start will use."""
        return self.choice or first_known(_system_languages())

    def choose(self, choice: str) -> None:
        self._saved.keep_preference("language", choice)


def first_known(locales: Iterable[str]) -> str:
    """The first of these locales' languages that the app has, or else English."""
    for locale in locales:
        tongue, *details = re.split(r"[-_.@]", locale.lower())
        if tongue == "zh":
            traditional = "hans" not in details and any(detail in ("hant", "tw", "hk", "mo") for detail in details)
            return "zh_TW" if traditional else "zh_CN"
        if tongue == "en":
            break
    return "en"


def _system_languages() -> list[str]:
    if sys.platform == "linux" or "LANGUAGE" in os.environ:  # QLocale's enums would delay the first paint
        return next(filter(None, map(os.environ.get, _VARIABLES)), "").split(":")
    return QtCore.QLocale.system().uiLanguages()
