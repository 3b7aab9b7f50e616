"""Runs a program to its end: with no input, a time limit and capped output, and with nothing left running."""

import asyncio
import base64
import codecs
import contextlib
import errno
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar, cast

from ctor_desktop.language import tr
from ctor_desktop.system import helpers, reaper
from ctor_desktop.system.screen import plain_output

T = TypeVar("T")

_GRACE = 0.5  # seconds for a program to tidy up when it is stopped, and for its pipes to close
NOTICEABLE_WAIT_SECONDS = 1
_WAITED = "A connection was held while the person decided. If that made something time out, run the command again."
_UNANSWERED = (
    "A connection was held for the person to allow, and the command ended before they answered. "
    "If it timed out for that reason, run it again."
)
_UNATTENDED = {
    "PAGER": "cat",
    "GIT_PAGER": "cat",
    "EDITOR": "false",
    "VISUAL": "false",
    "GIT_EDITOR": "true",  # keeps git's own message for a merge or a rebase
    "GIT_TERMINAL_PROMPT": "0",
    "TERM": "dumb",
    "NO_COLOR": "1",
    # Python trusts cached bytecode whose source has the same size and second, so a quick edit would go unseen.
    "PYTHONDONTWRITEBYTECODE": "1",
}
# The variables that the app reads its models' keys from. No command gets them, in any mode.
APP_KEYS = tuple(f"{owner}_API_KEY" for owner in ("CTOR", "ANTHROPIC", "OPENAI", "DEEPSEEK", "OPENROUTER", "GEMINI"))
_APP_VARIABLES = re.compile(
    "|".join((*APP_KEYS, "_PYI_.*", "LD_LIBRARY_PATH_ORIG", "PYDANTIC_AI_NO_VERSION_CHECK")), re.IGNORECASE
)
LOGIN_VARIABLES: dict[str, str] = {}  # what the login shell sets beyond the app's own environment
_SEARCH_PATHS = ("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "VIRTUAL_ENV")


class ProcessError(Exception):
    """A program could not start. The message says why, and how to fix it."""


@dataclass(frozen=True)
class Process:
    """A program to run, and how to run it."""

    argv: Sequence[str]
    cwd: Path
    env: Mapping[str, str] | None = None  # added to clean_environment()
    timeout: float | None = 120
    stdin: bytes = b""
    stdio: tuple[int, int] | None = None  # the descriptors of its input and output, if the app talks to it
    on_output: Callable[[str], None] | None = None
    split_errors: bool = False  # keep standard error apart from the output
    limit: int = 20_000_000  # bytes of output to keep
    starts_programs: bool = True  # False for one that only reads, such as a search
    on_serving: Callable[[Mapping[int, int]], None] | None = None  # is told the person's port for each of its servers


@dataclass(frozen=True)
class Finished:
    """How a program ended, and what it printed."""

    status: int | None  # None after a timeout; 128 + N after signal N, as in a shell
    output: bytes
    errors: bytes = b""
    dropped: int = 0  # bytes left out of the middle of the output
    seconds: float = 0
    note: str = ""  # what the sandbox has to say about the command
    withheld: tuple[str, ...] = ()  # the grants that it lacked, and may have needed
    reached: tuple[str, ...] = ()  # the grants of ports and sockets that it used

    @cached_property
    def text(self) -> str:
        """The output as a person would read it in a terminal. Data that must be exact is in `output`."""
        return plain_output(self.output.decode(errors="replace"))

    def with_notes(self, *notes: str) -> "Finished":
        """Return the result with those of these lines that are not empty added to its note."""
        return replace(self, note="\n".join(filter(None, [self.note, *notes])))


class Clock:
    """A time limit that stands still while a command waits for the person."""

    def __init__(self, seconds: float | None) -> None:
        self.expired = asyncio.get_running_loop().create_future()
        self._left = seconds
        self._stops = 1  # it runs while this is 0, so it stands still until `start`
        self._timer: asyncio.TimerHandle | None = None
        self.note = ""  # for the model, if the command has waited, since its own time limits do not stand still

    def start(self) -> None:
        self._stops -= 1
        if not self._stops and self._left is not None and not self.expired.done():
            self._timer = self.expired.get_loop().call_later(self._left, self.expired.set_result, None)

    def stop(self) -> None:
        self._stops += 1
        if self._timer:
            self._left = self._timer.when() - self.expired.get_loop().time()
            self._timer.cancel()
            self._timer = None

    @contextlib.contextmanager
    def stopped(self) -> Iterator[None]:
        """Stand still while the person is asked. The question is cancelled if the command ends first."""
        self.stop()
        began, note = time.monotonic(), _UNANSWERED
        try:
            yield
            note = self.note or _WAITED
        finally:
            self.start()
            if time.monotonic() - began > NOTICEABLE_WAIT_SECONDS:
                self.note = note


def shell_argv(line: str, strict: bool = False) -> list[str]:
    """Return the command line that runs `line` in the shell. A strict line fails as soon as any part of it does."""
    if sys.platform == "win32":
        return powershell_argv(line, strict)
    return ["bash", *(["-e", "-o", "pipefail"] if strict else []), "-c", "--", line]


def powershell_argv(line: str, strict: bool) -> list[str]:
    """Return the command line that runs `line` in PowerShell, with UTF-8 output and a shell's exit status."""
    script = ["[Console]::OutputEncoding = [Text.UTF8Encoding]::new()", "$ProgressPreference = 'SilentlyContinue'"]
    if strict:
        script += ["$ErrorActionPreference = 'Stop'", "$PSNativeCommandUseErrorActionPreference = $true"]
    script += [line, "if (-not $?) { if ($LASTEXITCODE) { exit $LASTEXITCODE } else { exit 1 } }"]
    encoded = base64.b64encode("\n".join(script).encode("utf-16-le")).decode()  # no quoting to get wrong
    program = "pwsh" if shutil.which("pwsh") else "powershell"
    options = ["-NoProfile", "-NonInteractive", "-OutputFormat", "Text"]
    # Windows refuses every script by default, and `npm` is one. This holds for the one process only.
    return [program, *options, "-ExecutionPolicy", "Bypass", "-EncodedCommand", encoded]


def persons_environment() -> dict[str, str]:
    """The variables that the person's terminal has."""
    return {**os.environ, **LOGIN_VARIABLES}


def persons_variable(name: str) -> str:
    """One variable of the person's terminal, or nothing if it is not set."""
    return LOGIN_VARIABLES.get(name, os.environ.get(name, ""))


def clean_environment() -> dict[str, str]:
    """The person's environment, without providers' keys or the app's own libraries, and asking for no input."""
    environment = {name: value for name, value in persons_environment().items() if not _APP_VARIABLES.fullmatch(name)}
    virtual_environment = sys.prefix if sys.prefix != sys.base_prefix else None
    if own := helpers.BUNDLE or virtual_environment:
        for name in environment.keys() & _SEARCH_PATHS:
            entries = environment.pop(name).split(os.pathsep)
            if kept := [entry for entry in entries if not _lies_in(entry, own)]:
                environment[name] = os.pathsep.join(kept)
    return environment | _UNATTENDED


@cache
def _lies_in(entry: str, folder: Path | str) -> bool:
    return Path(entry).is_relative_to(folder)


async def run(process: Process) -> Finished:
    """Run a program until it exits. Its exit, its time limit and cancellation each end all that it started."""
    return await launch(process, {**clean_environment(), **(process.env or {})}, Clock(process.timeout))


async def run_to_its_end(process: Process) -> Finished:
    """Run a brief program that neither Stop nor the app's death may interrupt, since it would leave a lock file."""

    def start() -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            process.argv,
            cwd=process.cwd,
            env={**clean_environment(), **(process.env or {})},
            input=process.stdin,
            capture_output=True,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    try:
        done = await in_thread(start)
    except OSError as error:
        raise ProcessError(why_not_started(process, error.errno or 0)) from None
    return Finished(done.returncode, done.stdout, done.stderr)


async def in_thread(work: Callable[[], T]) -> T:
    """Do blocking work in a thread. Cancellation waits for it, so that nothing goes on behind the caller's back."""
    return await uninterrupted(asyncio.to_thread(work))


async def uninterrupted(work: Awaitable[T]) -> T:
    """Finish this work even if the caller is cancelled, and only then pass the cancellation on."""
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        while not task.done():  # however often it is cancelled
            with contextlib.suppress(asyncio.CancelledError):
                await asyncio.wait([task])
        if not task.cancelled():
            task.exception()  # marks an error as seen, since the cancellation is raised instead
        raise


async def launch(process: Process, environment: dict[str, str], clock: Clock, fds: Sequence[int] = ()) -> Finished:
    """Run a program as `run` does, but with exactly this environment, a clock to stop, and descriptors to inherit."""
    began = time.monotonic()
    stop = asyncio.get_running_loop().create_future()
    # A task of its own, so that cancellation cannot fall between starting a program and ending it.
    task = asyncio.create_task(_supervise(process, environment, clock, fds, stop))
    try:
        status, child = await asyncio.shield(task)
    except asyncio.CancelledError:
        stop.set_result(None)
        while not task.done():  # however often it is cancelled
            with contextlib.suppress(asyncio.CancelledError):
                await asyncio.wait([task])
        raise
    return Finished(status, child.output.kept(), child.errors.kept(), child.output.dropped, time.monotonic() - began)


class _Capped:
    """Keeps the start and the end of a stream, `limit` bytes in all, and counts what it drops between them."""

    def __init__(self, limit: int) -> None:
        self.dropped = 0
        self._limit = limit
        self._start = bytearray()
        self._end = bytearray()

    def add(self, data: bytes) -> None:
        room = self._limit // 2 - len(self._start)
        self._start += data[:room]
        self._end += data[room:]
        if (excess := len(self._start) + len(self._end) - self._limit) > 0:
            del self._end[:excess]
            self.dropped += excess

    def kept(self) -> bytes:
        return bytes(self._start + self._end)


class _Child(asyncio.SubprocessProtocol):
    """Collects a program's output, and tells when it has exited and when its pipes have closed."""

    def __init__(self, process: Process) -> None:
        self.output = _Capped(process.limit)
        self.errors = _Capped(process.limit)
        self.exited = asyncio.get_running_loop().create_future()
        self.drained = asyncio.get_running_loop().create_future()
        self._on_output = process.on_output
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        (self.output if fd == 1 else self.errors).add(data)
        if fd == 1 and self._on_output and (text := self._decoder.decode(data)):
            self._on_output(text)

    def process_exited(self) -> None:
        self.exited.set_result(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self.drained.set_result(None)


async def _supervise(
    process: Process, environment: dict[str, str], clock: Clock, fds: Sequence[int], stop: asyncio.Future[None]
) -> tuple[int | None, _Child]:
    """Start a program, wait for its exit, its time limit or `stop`, and then end its whole process tree.

    The status is None if the program did not exit by itself.
    """
    mark = reaper.new_mark()
    transport, child = await _spawn(process, environment | mark, fds)
    end_tree = reaper.watch(transport.get_pid(), mark)
    clock.start()
    try:
        if stdin := cast("asyncio.WriteTransport | None", transport.get_pipe_transport(0)):
            stdin.write(process.stdin)
            stdin.close()
        await asyncio.wait([child.exited, clock.expired, stop], return_when=asyncio.FIRST_COMPLETED)
        if (status := transport.get_returncode()) is None:
            reaper.interrupt(transport.get_pid())
            await asyncio.wait([child.exited], timeout=_GRACE)
    finally:
        clock.stop()
        end_tree()
        try:
            await asyncio.wait([child.drained], timeout=_GRACE)
        finally:  # the loop itself may be ending
            transport.close()
        await asyncio.wait([child.drained], timeout=_GRACE)
    if status is not None and status < 0:  # asyncio gives -N for signal N
        status = 128 - status
    return status, child


async def _spawn(
    process: Process, environment: dict[str, str], fds: Sequence[int]
) -> tuple[asyncio.SubprocessTransport, _Child]:
    stdin, stdout = process.stdio or (subprocess.PIPE if process.stdin else subprocess.DEVNULL, subprocess.PIPE)
    try:
        return await asyncio.get_running_loop().subprocess_exec(
            lambda: _Child(process),
            *process.argv,
            cwd=process.cwd,
            env=environment,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE if process.split_errors else subprocess.STDOUT,
            pass_fds=fds,
            start_new_session=True,  # no terminal to ask for a password on, and one group to end
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except ValueError:
        raise ProcessError(tr("The command holds a NUL character, which no program can be given.")) from None
    except OSError as error:
        raise ProcessError(why_not_started(process, error.errno or 0)) from None


def why_not_started(process: Process, code: int) -> str:
    """Explain to the person why a program did not start, given the error's number."""
    if not process.cwd.is_dir():
        return tr("The folder {cwd} does not exist.", cwd=process.cwd)
    if code == errno.ENOENT:
        return tr("{program} was not found. Install it, or add its folder to PATH.", program=process.argv[0])
    if code == errno.E2BIG:
        return tr("The command is too long. Put it in a file and run that.")
    return tr("{program} could not start: {reason}.", program=process.argv[0], reason=os.strerror(code))
