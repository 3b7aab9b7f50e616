"""What every part of one window shares."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from ctor_desktop import protocol
from ctor_desktop.ui.saved_state import SavedState


class Context(QObject):
    model_changed = Signal()
    settings_wanted = Signal(str)  # a page of the Settings dialog

    def __init__(self, send: Callable[[protocol.commands.Command], None], saved: SavedState, full_access: bool) -> None:
        super().__init__()
        self.send = send
        self.saved = saved
        self.full_access = full_access
        self.model = ""
