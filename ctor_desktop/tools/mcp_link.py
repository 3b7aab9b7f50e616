"""What the ways of reaching an MCP server have in common."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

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

    def _expanded(self, text: str) -> str:
        """Fill in `${NAME}`, `${env:NAME}` and `${NAME:-default}`, from the environment or as editors do."""
        project = str(self._project)
        variables = {
            **persons_environment(),
            **dict.fromkeys(("workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR"), project),
            "workspaceFolderBasename": self._project.name,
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
