"""What every part of one window shares."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ctor_desktop import protocol
from ctor_desktop.ui.state.saved_state import SavedState

if TYPE_CHECKING:  # pydantic loads after the first paint
    from ctor_desktop.settings import ModelSettings


class WindowContext(QObject):
    """The way to send commands, the saved state, and the models that the settings name."""

    model_changed = Signal()
    models_listed = Signal(object)
    settings_wanted = Signal(str)  # a page of the Settings dialog

    def __init__(self, send: Callable[[protocol.commands.Command], None], saved: SavedState, full_access: bool) -> None:
        super().__init__()
        self.send = send
        self.saved = saved
        self.full_access = full_access
        self.painted = False  # whether the first paint is over
        self.model: ModelSettings | None = None  # for a session that has not chosen its own
        self.servers: tuple[ModelSettings, ...] = ()

    def take(self, output: protocol.signals.Output) -> None:
        match output:
            case protocol.signals.SettingsLoaded():
                from ctor_desktop.models.providers import servers

                self.model, self.servers = output.model, servers(output.settings)
                self.model_changed.emit()
            case protocol.signals.ModelsListed():
                self.models_listed.emit(output)
