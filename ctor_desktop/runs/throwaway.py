"""A finished run's files on a scratch layer, where commands can try anything and nothing of the person's changes."""

import shlex
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from ctor_desktop.checkout.caches import IGNORE_PATTERNS
from ctor_desktop.checkout.versions import Change, Version, archive
from ctor_desktop.git.command import joined
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.runs.checks import check_process
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.sandbox.scratch import WROTE
from ctor_desktop.system.excerpts import last_lines
from ctor_desktop.system.processes import Finished, Process, ProcessError, shell_argv

COMMAND_SECONDS = 300


class ThrowawayCopy:
    """The project as a run left it, seen at its real path.

    With a `commit`, the copy holds that and the ignored files, so that neither the person's uncommitted changes nor the
    branch that they are on decides a result. Without one it holds the person's folder as it is.
    """

    def __init__(self, sandbox: Sandbox, project: Path, commit: str, changes: Mapping[str, Change]) -> None:
        self._sandbox = sandbox
        self._project = project
        self._commit = commit
        self._changes = changes

    async def reset(self) -> None:
        """Forget all that commands have written."""
        await self._sandbox.drop_scratch()
        if self._commit:
            # Git may fail on a file that the sandbox hides, such as `.env`, and still do all the rest.
            spared = shlex.join(f"--exclude={pattern}" for pattern in IGNORE_PATTERNS)
            await self._prepare(
                f"git -c core.hooksPath=/dev/null checkout -qf --detach {self._commit}; git clean -fdq {spared}; "
                f'test "$(git rev-parse HEAD)" = {self._commit}'
            )

    async def put_back_old_files(self) -> None:
        """Make the files that the run changed what they were before it."""
        await self.put({path: before for path, (before, _) in self._changes.items()})

    async def remove_changed_files(self) -> None:
        await self.put(dict.fromkeys(self._changes))

    async def put(self, files: Mapping[str, Version | None]) -> None:
        """Write these files, and remove those that are None."""
        if gone := [path for path, version in files.items() if version is None]:
            await self._prepare("xargs -0 rm -rf --", joined(gone))
        if any(files.values()):
            await self._prepare("tar -xmPf - --no-same-owner", archive(files))

    async def read(self, path: str, limit: int) -> bytes | None:
        """A file's content, up to one byte past `limit`, or None if there is no such file."""
        argv = ["head", "-c", str(limit + 1), "--", path]
        finished = await self._run(Process(argv, self._project, split_errors=True))
        return finished.output if finished.status == 0 else None

    async def checksums(self) -> bytes:
        """A value that changes whenever one of the run's changed files does."""
        return (
            await self._run(Process(["xargs", "-0r", "cksum", "--"], self._project, stdin=joined(self._changes)))
        ).output

    async def check(self, command: str) -> Finished:
        """Run a command as a plan's checks are run."""
        return await self._run(check_process(command, self._project, COMMAND_SECONDS))

    async def shell(self, command: str, on_output: Callable[[str], None]) -> Finished:
        return await self._run(
            Process(shell_argv(command), self._project, timeout=COMMAND_SECONDS, on_output=on_output)
        )

    async def aclose(self) -> None:
        await self._sandbox.close()

    async def _prepare(self, line: str, stdin: bytes = b"") -> None:
        finished = await self._run(Process(shell_argv(line), self._project, stdin=stdin))
        if finished.status != 0:
            reason = last_lines(finished.text, 500)
            raise ProcessError(tr("The throwaway copy could not be prepared. {reason}", reason=reason))

    async def _run(self, process: Process) -> Finished:
        finished = await self._sandbox.run(process, SandboxProfile.SCRATCH)
        return replace(finished, note=finished.note.replace(WROTE, "").strip())
