"""Ends process trees: one when its command is over, and all that remain when the app dies, however it dies.

For the second job this file runs as a program of its own, which imports only the standard library.
"""

import contextlib
import functools
import itertools
import os
import signal
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

_MARK = f"CTOR_JOB_{os.urandom(6).hex()}"  # a name for each app, so that one app can run inside another
_numbers = itertools.count()


def new_mark() -> dict[str, str]:
    """Return an environment variable for one command. Its descendants inherit it, and can be found by it.

    That catches those that have left the command's process group.
    """
    return {_MARK: str(next(_numbers))}


if sys.platform == "win32":
    import ctypes
    import struct

    def watch(leader: int, mark: dict[str, str]) -> Callable[[], None]:
        """Put the tree in a job object, which Windows ends when its last handle closes."""
        kernel = ctypes.WinDLL("kernel32")
        job = kernel.CreateJobObjectW(None, None)
        kill_on_close = struct.pack("16xI124x", 0x2000)  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        kernel.SetInformationJobObject(job, 9, kill_on_close, len(kill_on_close))
        handle = kernel.OpenProcess(0x0101, False, leader)  # PROCESS_SET_QUOTA | PROCESS_TERMINATE
        kernel.AssignProcessToJobObject(job, handle)
        kernel.CloseHandle(handle)
        return functools.partial(kernel.CloseHandle, job)

    def interrupt(leader: int) -> None:
        with contextlib.suppress(OSError):
            os.kill(leader, signal.SIGTERM)

else:

    def watch(leader: int, mark: dict[str, str]) -> Callable[[], None]:
        """Watch the tree of a process group's leader. Returns the function that ends it."""
        _tell_reaper(leader)

        def end() -> None:
            _signal(-leader, signal.SIGSTOP)  # or a shell may see its child die first, and print "Killed"
            _signal(-leader, signal.SIGKILL)
            _kill_marked(f"{_MARK}={mark[_MARK]}\0", lambda: _started_after(leader))
            _tell_reaper(-leader)

        return end

    def interrupt(leader: int) -> None:
        """Ask a tree to end, so that programs such as git can remove their lock files."""
        _signal(-leader, signal.SIGTERM)

    def _signal(target: int, number: int) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.kill(target, number)

    def _processes() -> list[int]:
        return [int(name) for name in os.listdir("/proc") if name.isdigit()] if sys.platform == "linux" else []  # noqa: PTH208

    def _started_after(leader: int) -> list[int]:
        """Return the ids of the processes that are newer than `leader`."""
        if not (pids := _processes()):
            return []
        newest = int(Path("/proc/loadavg").read_bytes().split()[-1])
        return [pid for pid in pids if pid > leader or pid <= newest < leader]  # process ids wrap around

    def _kill_marked(mark: str, candidates: Callable[[], Iterable[int]]) -> None:
        """Kill the candidates whose environment holds the mark, and look again until no new one is found."""
        killed: set[int] = set()
        while found := {pid for pid in candidates() if pid not in killed and _carries(pid, mark)}:
            for number in (signal.SIGSTOP, signal.SIGKILL):  # all are stopped first, so that none sees another die
                for pid in found:
                    _signal(pid, number)
            killed |= found

    def _carries(pid: int, mark: str) -> bool:
        try:
            with open(f"/proc/{pid}/environ", "rb", buffering=0) as file:  # noqa: PTH123 (a Path would double the time)
                return mark.encode() in file.read()
        except OSError:
            return False

    def _tell_reaper(group: int) -> None:
        """Tell the reaper to watch a process group, or to forget it if the number is negative."""
        try:
            os.write(_lifeline(), b"%d\n" % group)
        except BrokenPipeError:  # someone ended the reaper
            os.close(_lifeline())
            _lifeline.cache_clear()
            os.write(_lifeline(), b"%d\n" % group)

    @functools.cache
    def _lifeline() -> int:
        """Start the reaper, once, and return the pipe to it. The kernel closes that pipe when the app dies."""
        from ctor_desktop.system.helpers import helper_argv

        reading, writing = os.pipe()
        silence = [(os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_WRONLY, 0) for number in (1, 2)]
        actions = [(os.POSIX_SPAWN_DUP2, reading, 0), *silence]
        argv = [*helper_argv(sys.modules[__name__]), _MARK]
        os.posix_spawn(argv[0], argv, {}, file_actions=actions, setpgroup=0)
        os.close(reading)
        return writing

    def _outlast_the_app(mark: str) -> None:
        """Be the reaper: keep the list of groups until the app's pipe closes, then kill all that is left."""
        groups: set[int] = set()
        for group in map(int, sys.stdin):
            if group > 0:
                groups.add(group)
            else:
                groups.discard(-group)
        for group in groups:
            _signal(-group, signal.SIGKILL)
        _kill_marked(f"{mark}=", _processes)

    if __name__ == "__main__":
        _outlast_the_app(sys.argv[1])
