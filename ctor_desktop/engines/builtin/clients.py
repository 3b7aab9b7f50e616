"""Finds the client for the model that a session's next request goes to."""

from collections.abc import Callable
from typing import Protocol

from ctor_desktop.models.client import ModelClient
from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.settings import ModelSettings, Settings


class Models(Protocol):
    """The app's models, with their keys."""

    async def access(self, settings: Settings, choice: ModelChoice | None = None) -> tuple[ModelSettings, str]: ...

    async def client(self, settings: Settings, choice: ModelChoice | None = None) -> ModelClient: ...


class Clients:
    """The model clients of one session. Each is kept until the settings are read again, since the keyring is slow."""

    def __init__(self, models: Models, state: SessionState, settings: Callable[[], Settings]) -> None:
        self._models = models
        self._state = state
        self._settings = settings
        self._kept: dict[ModelChoice | None, tuple[Settings, ModelClient]] = {}

    async def check(self) -> None:
        """Raise `ModelError` if the session has no model, or no key for it."""
        await self._models.access(self._settings(), self._state.model)

    async def get(self, choice: ModelChoice | None = None) -> ModelClient:
        """The client for that model, or for the session's own as it is now."""
        choice, settings = choice or self._state.model, self._settings()
        if choice not in self._kept or self._kept[choice][0] is not settings:
            self._kept[choice] = settings, await self._models.client(settings, choice)
        return self._kept[choice][1]
