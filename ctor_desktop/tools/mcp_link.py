"""What the ways of reaching an MCP server have in common, and how they read its entry."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from ctor_desktop.language import tr
from ctor_desktop.settings import McpServer
from ctor_desktop.system.processes import persons_environment

MESSAGE_BYTES = 20_000_000
_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+|/|input:[^}]+)(?::-([^}]*))?\}")


class ServerError(Exception):
    """A server cannot be started or used. The message is for the person."""


class Link(ABC):
    """The transport to one server, with what it has learned that could explain a failure."""

    reconnects = False  # whether a connection that is lost is made again

    def __init__(self, entry: McpServer, project: Path) -> None:
        self.ended = False  # the server has stopped talking on the latest transport
        self.older = False  # speak to it as servers of the protocol's first years expect
        self.needs_sign_in = False  # the latest failure was one that only a sign-in mends
        self._entry = entry
        self._project = project

    @abstractmethod
    def transport(self, on_end: Callable[[], None]) -> AbstractAsyncContextManager[Any]:
        """Open a new transport. `on_end` is called when the server stops talking."""

    @property
    @abstractmethod
    def may_be_older(self) -> bool:
        """Whether the failed start is one that `older` could mend."""

    @abstractmethod
    def explain(self, cause: str) -> str:
        """The cause of a failure, with what else is known of it."""

    def refusal(self, error: BaseException) -> str:
        """If a failure is a matter of signing in, what to tell the person. It sets `needs_sign_in` if they must."""
        return ""

    def _expanded(self, text: str) -> str:
        return expanded(text, self._project)


class OAuthOptions(BaseModel):
    """An entry's `oauth`, for a server that needs more than its own metadata says. Other apps' keys are ignored."""

    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, coerce_numbers_to_str=True)

    client_id: str = ""
    client_secret: str = Field(default="", repr=False)
    issuer: str = ""
    callback_port: int = Field(default=0, ge=0, le=65535)
    scopes: str = ""

    @classmethod
    def of(cls, entry: McpServer, project: Path) -> "OAuthOptions":
        given = value if isinstance(value := getattr(entry, "oauth", None), dict) else {}
        joined = {key: " ".join(map(str, each)) if isinstance(each, list) else each for key, each in given.items()}
        filled = {key: expanded(each, project) if isinstance(each, str) else each for key, each in joined.items()}
        try:
            return cls.model_validate(filled)
        except ValidationError as error:
            first = error.errors()[0]
            raise ServerError(f"oauth.{first['loc'][0]}: {first['msg']}.") from None


def url_of(entry: McpServer) -> str:
    """An entry's address, under the name that any of the usual apps gives it."""
    return entry.url or str(getattr(entry, "httpUrl", None) or getattr(entry, "serverUrl", None) or "")


def expanded(text: str, project: Path) -> str:
    """Fill in `${NAME}`, `${env:NAME}` and `${NAME:-default}`, from the environment or as editors do."""
    variables = {
        **persons_environment(),
        **dict.fromkeys(("workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR"), str(project)),
        "workspaceFolderBasename": project.name,
        "userHome": str(Path.home()),
        **dict.fromkeys(("pathSeparator", "/"), os.sep),
    }

    def value(match: re.Match[str]) -> str:
        name, default = match.groups()
        if default is not None:
            return variables.get(name) or default
        if name.startswith("input:"):
            raise ServerError(
                tr("Only VS Code fills in {text}. Put the value in a variable, and name that.", text=match[0])
            )
        if name not in variables:
            raise ServerError(
                tr("The variable {name} is not set. Set it, or give a default as ${{{name}:-value}}.", name=name)
            )
        return variables[name]

    return _VARIABLE.sub(value, text)
