"""Does what the core does around a task: notes the agent's work between checkpoints, and commits it."""

import contextlib

from ctor_desktop.protocol.events import Worked
from ctor_desktop.workspace import commits, processes
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.git import GitError


def numbered(**changes):
    """Twenty distinct lines; `l3="x"` replaces the third."""
    return "".join(changes.get(f"l{number}", f"line {number}") + "\n" for number in range(1, 21))


async def unconfined(process, writable):
    return await processes.run(process)


class Task:
    def __init__(self, project, store, folder=""):
        self.project = project
        self.root = project.root / folder
        self.checkpoints = Checkpoints(self.root, store)
        self.work = []
        self.plan = None
        self.run_hook = unconfined

    @contextlib.asynccontextmanager
    async def agent(self):
        before = await self.checkpoints.take()
        yield
        after = await self.checkpoints.take()
        self.work.append(Worked(before, after, await self.checkpoints.changed(before, after)))

    async def writes(self, name, content):
        async with self.agent():
            self.project.write(name, content)

    async def prepare(self):
        return await commits.prepare(self.root, self.checkpoints, self.work, self.plan, "Do the task", self.run_hook)

    async def commit(self):
        prepared = await self.prepare()
        assert await commits.land(self.root, prepared.commit)
        self.work = []
        return set(prepared.files)

    async def refusal(self):
        """Why there is no commit. All must be as it was, but for objects that nothing refers to."""
        before = self._state()
        try:
            await self.commit()
        except GitError as error:
            reason = str(error)
        else:
            raise AssertionError("The work was committed.")
        assert self._state() == before
        return reason

    def _state(self):
        return {path: state for path, state in self.project.snapshot().items() if "objects" not in path.parts}
