"""Runs an MCP server as a child process, and talks to it on its standard streams."""

import asyncio
import os
import shutil
import subprocess
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp.shared.message import SessionMessage
from mcp_types import jsonrpc_message_adapter

from ctor_desktop.language import tr
from ctor_desktop.sandbox.secrets import is_secret_variable
from ctor_desktop.settings import McpServer
from ctor_desktop.system import reaper
from ctor_desktop.system.processes import Process, clean_environment, why_not_started
from ctor_desktop.system.screen import plain_output
from ctor_desktop.tools.mcp_link import MESSAGE_BYTES, Link, ServerError

_LOG_BYTES = 2000
_GRACE = 0.5  # seconds for a server to end by itself


class StdioLink(Link):
    """A server that is a program."""

    def __init__(self, entry: McpServer, project: Path) -> None:
        super().__init__(entry, project)
        self._log = b""  # the end of what the server printed
        self._detail = ""

    def transport(self, on_end: Callable[[], None]) -> AbstractAsyncContextManager[Any]:
        if not self._entry.command:
            raise ServerError(tr('The entry needs a "command" or a "url".'))
        self.ended, self._log, self._detail = False, b"", ""
        return self._stdio(on_end)

    @property
    def may_be_older(self) -> bool:
        """Whether it exited, as some servers do if the first request is not the one that they know."""
        return self.ended

    def explain(self, cause: str) -> str:
        """Return the cause of a failure, followed by the server's status and the last of what it printed."""
        parts = (cause.rstrip(".") + ".", self._detail, plain_output(self._log.decode(errors="replace")).strip())
        return "\n".join(part for part in parts if part)

    @asynccontextmanager
    async def _stdio(self, on_end: Callable[[], None]) -> AsyncIterator[Any]:
        """Run the server as a child process, and yield the streams of its messages.

        The package's own transport keeps the process to itself, so it could not be ended if the app were killed.
        """
        mark = reaper.new_mark()
        process = await self._spawn(mark)
        end_tree = reaper.watch(process.pid, mark)
        received, incoming = anyio.create_memory_object_stream[SessionMessage | Exception]()
        outgoing, sent = anyio.create_memory_object_stream[SessionMessage]()
        log = asyncio.create_task(self._read_log(process))
        reader = asyncio.create_task(self._read_messages(process, received, log))
        reader.add_done_callback(lambda _: on_end())
        writer = asyncio.create_task(_write_messages(process, sent))
        try:
            with received, incoming, outgoing, sent:
                yield incoming, outgoing
        finally:
            writer.cancel()
            try:
                with anyio.CancelScope(shield=True):
                    await _ask_to_end(process, log)
            finally:
                end_tree()
                reader.cancel()
            with anyio.move_on_after(_GRACE * 4, shield=True):
                await asyncio.wait([log, reader, writer])
                await process.communicate()

    def _command(self) -> tuple[list[str], Path, dict[str, str]]:
        """Return the server's command line, folder and environment. It gets only the secrets that its entry names."""
        environment = {name: text for name, text in clean_environment().items() if not is_secret_variable(name, text)}
        environment |= {name: self._expanded(value) for name, value in self._entry.env.items()}
        folder = self._project / Path(self._expanded(str(getattr(self._entry, "cwd", None) or "."))).expanduser()
        command = self._expanded(self._entry.command)
        command = str(Path(command).expanduser()) if command.startswith("~") else command
        if os.name == "nt":  # only this look-up finds `npx.cmd`
            command = shutil.which(command, path=environment.get("PATH")) or command
        return [command, *map(self._expanded, self._entry.args)], folder, environment

    async def _spawn(self, mark: dict[str, str]) -> asyncio.subprocess.Process:
        argv, folder, environment = self._command()
        try:
            return await asyncio.create_subprocess_exec(
                *argv,
                cwd=folder,
                env=environment | mark,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                limit=MESSAGE_BYTES,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise ServerError(why_not_started(Process(argv, folder), error.errno or 0)) from None

    async def _read_log(self, process: asyncio.subprocess.Process) -> None:
        while process.stderr and (piece := await process.stderr.read(65536)):
            self._add_to_log(piece)

    def _add_to_log(self, printed: bytes) -> None:
        self._log = (self._log + printed)[-_LOG_BYTES:]

    async def _read_messages(
        self,
        process: asyncio.subprocess.Process,
        received: MemoryObjectSendStream[SessionMessage | Exception],
        log: asyncio.Task[None],
    ) -> None:
        with received, suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
            try:
                while process.stdout and (line := await process.stdout.readline()):
                    if message := self._parsed(line):
                        await received.send(message)
            except ValueError:
                self._detail = tr("It sent a message larger than the limit of {limit:g} MB.", limit=MESSAGE_BYTES / 1e6)
            else:
                await asyncio.wait([log], timeout=_GRACE)  # for the last of what it printed
                with anyio.move_on_after(_GRACE):
                    self._detail = tr("It ended with status {status}.", status=await process.wait())
            self.ended = True

    def _parsed(self, line: bytes) -> SessionMessage | None:
        try:
            return SessionMessage(jsonrpc_message_adapter.validate_json(line.decode(errors="replace"), by_name=False))
        except ValueError:  # a banner, or logging on the wrong stream
            self._add_to_log(line)
            return None


async def _write_messages(process: asyncio.subprocess.Process, sent: MemoryObjectReceiveStream[SessionMessage]) -> None:
    with suppress(anyio.ClosedResourceError):
        async for item in sent:
            if process.stdin and not process.stdin.is_closing():
                process.stdin.write(item.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n")


async def _ask_to_end(process: asyncio.subprocess.Process, log: asyncio.Task[None]) -> None:
    """Close the server's input, and interrupt it if it does not end soon after."""
    if process.stdin:
        process.stdin.close()
    await asyncio.wait([log], timeout=_GRACE)
    if not log.done():
        reaper.interrupt(process.pid)
        await asyncio.wait([log], timeout=_GRACE)
