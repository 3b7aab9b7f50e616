"""Asks OpenAI's models on the person's ChatGPT plan: the Responses API, with a token that is renewed as it goes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from http import HTTPStatus
from typing import Any

import httpx2

from ctor_desktop.language import tr
from ctor_desktop.models import chatgpt_account
from ctor_desktop.models.chatgpt_account import ChatGptAccount
from ctor_desktop.models.client import ModelClient
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.faults import Faults, OptionRefused
from ctor_desktop.models.providers import CHATGPT, CHATGPT_USAGE_PAGE
from ctor_desktop.protocol.events import AssistantMessage
from ctor_desktop.settings import ModelSettings


def at_the_api(model: ModelSettings) -> ModelSettings:
    """The model at the address that its requests go to. Its settings have another, to tell it from a key's model."""
    return model.model_copy(update={"provider": CHATGPT, "base_url": chatgpt_account.API, "protocol": "responses"})


class _TokenRefused(ModelError):
    """The API did not take the access token."""


class PlanFaults(Faults):
    """Adds the errors that only a ChatGPT plan has. No request is ever moved to a paid key instead."""

    def refused(self, status: int | None, body: object, retry_after: float | None = None) -> ModelError:
        said, clues = self.quote(body), str(body)
        if "subscription_sharing_usage_limit_exceeded" in clues:  # OpenAI asks that no time of reset be guessed
            fix = tr("Usage limit reached. Manage usage at {page}, and then go on.", page=CHATGPT_USAGE_PAGE)
        elif "subscription_sharing_user_not_eligible" in clues:
            fix = tr("This account's ChatGPT plan cannot be used in other apps. Use another account, or a key.")
        elif status == HTTPStatus.UNAUTHORIZED:
            return _TokenRefused(tr("{said}\nSign out in the model settings, and in again.", said=said).strip())
        elif status == HTTPStatus.FORBIDDEN:
            fix = tr("OpenAI does not allow this request on your ChatGPT plan. Use another model, or a key.")
        else:
            match body:
                case {"code": "subscription_sharing_unsupported_capability", "param": str(part)}:
                    if (options := self.options.without_refused(f"unsupported {part}")) != self.options:
                        return OptionRefused(said, options)
            return super().refused(status, body, retry_after)
        return ModelError(f"{said}\n{fix}".strip())


class ChatGptClient(ModelClient):
    """The client for a model on the person's ChatGPT plan."""

    def __init__(self, model: ModelSettings, account: ChatGptAccount) -> None:
        super().__init__(at_the_api(model), "")
        self._account = account
        self._faults = PlanFaults(self._faults.model, "", self._faults.options)
        self._token = ""
        self._http.event_hooks["request"].append(self._add_token)

    async def _attempt(self, *request: Any, **options: Any) -> AssistantMessage:
        try:
            return await super()._attempt(*request, **options)
        except _TokenRefused:  # only a refresh tells whether the sign-in itself is over
            await self._account.access_token(refused=self._token)
        return await super()._attempt(*request, **options)

    @asynccontextmanager
    async def _serving(self) -> AsyncIterator[None]:
        self._token = await self._account.access_token()
        self._faults = replace(self._faults, key=self._token)
        yield

    async def _add_token(self, request: httpx2.Request) -> None:
        request.headers["authorization"] = f"Bearer {self._token}"
