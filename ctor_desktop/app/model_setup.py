"""Finds the chosen model's key and client, and answers the model page."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from ctor_desktop.app.sign_ins import Account
from ctor_desktop.engines.chosen import agent_models
from ctor_desktop.language import tr
from ctor_desktop.models.agents import agent_of
from ctor_desktop.models.catalog import model_names
from ctor_desktop.models.client import ModelClient
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.gguf_files import models_in
from ctor_desktop.models.local_model import EmbeddedClient, LocalModel
from ctor_desktop.models.local_setup import LocalSetup
from ctor_desktop.models.providers import (
    AGENT,
    CHATGPT,
    EMBEDDED,
    ENVIRONMENT,
    PRESETS,
    address,
    embedded_folder,
    key_variable,
    model_for,
    preset_at,
)
from ctor_desktop.protocol.commands import ModelCommand
from ctor_desktop.protocol.local_model import LocalModelCommand
from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.protocol.signals import ModelsListed, ModelTried, Notice, Output
from ctor_desktop.settings import ModelSettings, Settings
from ctor_desktop.store import settings_file
from ctor_desktop.store.secrets import Keys
from ctor_desktop.store.tokens import Tokens

if TYPE_CHECKING:  # the sign-ins load only for those who use them
    from ctor_desktop.models.chatgpt_account import ChatGptAccount


class ModelSetup:
    """Owns the keys, the sign-ins, the model clients and the local model, which all sessions share."""

    def __init__(self, publish: Callable[[Output], None]) -> None:
        self._publish = publish
        self._keys = Keys()
        self._clients: dict[tuple[ModelSettings, str], ModelClient] = {}  # a turn may still use an earlier one
        self._local_model = LocalModel()
        self._local_setup = LocalSetup(publish)

    @cached_property
    def _chatgpt(self) -> "ChatGptAccount":
        from ctor_desktop.models.chatgpt_account import ChatGptAccount

        return ChatGptAccount(Tokens())

    def account(self, provider: str) -> Account:
        """The person's account at a provider that has a sign-in."""
        from ctor_desktop.models.openrouter_account import OpenRouterAccount

        return self._chatgpt if provider == CHATGPT else OpenRouterAccount(self._keys)

    async def access(self, settings: Settings, choice: ModelChoice | None = None) -> tuple[ModelSettings, str]:
        """Return the model and its key, or raise a `ModelError` that says which is missing. It makes no client."""
        model = model_for(settings, choice)
        if model is None or not model.name:
            raise ModelError(
                tr(
                    "No model is chosen yet.\n"
                    "Choose one in the window's settings, or set CTOR_BASE_URL, CTOR_MODEL and CTOR_API_KEY."
                )
            )
        return await self._access(ModelCommand(model))

    async def client(self, settings: Settings, choice: ModelChoice | None = None) -> ModelClient:
        """Return the client for a session's model. It is made on first use, and kept until `close`."""
        access = await self.access(settings, choice)
        if access not in self._clients:
            # If another session was quicker, the spare has opened nothing that needs closing.
            self._clients.setdefault(access, await asyncio.to_thread(self._new_client, *access))
        return self._clients[access]

    async def list_models(self, command: ModelCommand) -> None:
        """Publish the names of the models at a server, or the reason why there are none."""
        try:
            if command.model.provider == EMBEDDED:
                names = await asyncio.to_thread(models_in, embedded_folder(command.model))
            elif command.model.provider == AGENT:
                names = await agent_models(agent_of(command.model, settings_file.load()))
            elif command.model.provider == CHATGPT:
                from ctor_desktop.models.chatgpt_client import PlanFaults, at_the_api

                names = await model_names(at_the_api(command.model), await self._chatgpt.access_token(), PlanFaults)
            else:
                names = await model_names(*await self._access(command))
            self._publish(ModelsListed(command.model, names))
        except ModelError as error:
            self._publish(ModelsListed(command.model, (), str(error)))

    async def try_model(self, command: ModelCommand) -> None:
        """Test the connection to a model, and publish the result."""
        try:
            client = await asyncio.to_thread(self._new_client, *await self._access(command))
            try:
                await client.try_out()
            finally:
                await client.close()
        except ModelError as error:
            self._publish(ModelTried(command.model, str(error)))
        else:
            self._publish(ModelTried(command.model))

    async def keep_key(self, command: ModelCommand) -> None:
        """Store the key and secret headers that the person typed. They are told of any that is held only in memory."""
        if command.model.provider in (EMBEDDED, AGENT):
            return
        key, base_url = command.key.strip(), address(command.model.base_url)
        if key and not await asyncio.to_thread(self._keys.keep, base_url, key):
            variable = PRESETS[preset_at(base_url)].key_variable or tr("CTOR_BASE_URL, CTOR_MODEL and CTOR_API_KEY")
            text = tr(
                "No system keyring would take the key, so it is held only until you quit. "
                "To keep it, install or unlock a keyring, or set {variable}.",
                variable=variable,
            )
            self._publish(Notice("", text))
        for name, value in command.secrets.items():
            if not await asyncio.to_thread(self._keys.keep, _header_entry(base_url, name), value):
                text = tr(
                    "No system keyring would take the header {name}, so it is held only until you quit. "
                    "To keep it, install or unlock a keyring.",
                    name=name,
                )
                self._publish(Notice("", text))

    async def forget_keys(self, before: Settings, after: Settings) -> None:
        """Delete the key and the secret headers of each server that a change of the settings has forgotten."""
        for entry in _key_entries(before) - _key_entries(after):
            await asyncio.to_thread(self._keys.forget, entry)

    async def handle(self, command: LocalModelCommand) -> None:
        """Start a command about local models and return at once. The work goes on until it ends, or until `close`."""
        self._local_setup.handle(command)

    async def close(self) -> None:
        await self._local_setup.close()
        while self._clients:
            await self._clients.popitem()[1].close()
        await self._local_model.stop()

    def _new_client(self, model: ModelSettings, key: str) -> ModelClient:
        if model.provider == EMBEDDED:
            return EmbeddedClient(model, self._local_model)
        if model.provider == CHATGPT:
            from ctor_desktop.models.chatgpt_client import ChatGptClient

            return ChatGptClient(model, self._chatgpt)
        return ModelClient(model, key)

    async def _access(self, command: ModelCommand) -> tuple[ModelSettings, str]:
        """Return the model with its address normalised and its secret headers filled in, and the key to send there."""
        if command.model.provider == EMBEDDED:
            return command.model, ""
        if command.model.provider == CHATGPT:
            from ctor_desktop.models.chatgpt_account import signed_out

            signed_in, _ = await self._chatgpt.who()
            if not signed_in:
                raise signed_out()
            return command.model, ""
        if command.model.provider == AGENT:
            raise ModelError(
                tr(
                    "An outside agent answers only your own messages, from the start of a turn.\n"
                    "For a second opinion or a Challenge, choose a model that the app calls itself."
                )
            )
        model = command.model.model_copy(update={"base_url": address(command.model.base_url)})
        key = command.key.strip() or await self._known_key(model)
        preset = PRESETS[preset_at(model.base_url)]
        if preset.key_variable and not key:
            raise ModelError(
                tr(
                    "There is no key for {title}.\nEnter one in the model settings, or set {variable}.",
                    title=preset.title,
                    variable=preset.key_variable,
                )
            )
        secrets = {name: command.secrets.get(name) or await self._secret(model, name) for name in model.secret_headers}
        return model.model_copy(update={"headers": model.headers | secrets}), key

    async def _secret(self, model: ModelSettings, header: str) -> str:
        if value := await asyncio.to_thread(self._keys.find, _header_entry(model.base_url, header)):
            return value
        raise ModelError(tr("The header {name} has no value.\nEnter it in the model settings.", name=header))

    async def _known_key(self, model: ModelSettings) -> str:
        """Find the model's key. A typed key comes before a variable, unless the environment chose the model too."""
        variable = key_variable(model.base_url)
        exported = os.environ[variable].strip() if variable else ""
        if exported and model.provider == ENVIRONMENT:
            return exported
        return await asyncio.to_thread(self._keys.find, model.base_url) or exported


def _key_entries(settings: Settings) -> set[str]:
    """The names under which the keyring may hold a key or a secret header for the servers in these settings."""
    entries = set()
    for model in filter(None, (settings.model, *settings.other_models)):
        with suppress(ModelError):  # a file or an agent has no address, and no key
            base_url = address(model.base_url)
            entries |= {base_url, *(_header_entry(base_url, name) for name in model.secret_headers)}
    return entries


def _header_entry(base_url: str, name: str) -> str:
    """The name under which the keyring holds a secret header's value."""
    return f"{base_url} {name.lower()}"
