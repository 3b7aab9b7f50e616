"""Commits a task's work, and none of the person's, in two parts that a crash can fall between."""

import contextlib
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.events import Worked
from ctor_desktop.workspace.build_output import is_build_output
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.git import GITLINK, Changes, Entry, GitError, complaint, nested_repository
from ctor_desktop.workspace.hooks import BEFORE_COMMIT, Bench, HookRefused, HookRunner, Hooks
from ctor_desktop.workspace.index import Index, update_index
from ctor_desktop.workspace.merging import Overlap, merge
from ctor_desktop.workspace.paths import inside, shown
from ctor_desktop.workspace.repository import Repository, check_room, entangled
from ctor_desktop.workspace.task_work import TaskWork
from ctor_desktop.workspace.trees import Head

__all__ = ["HookRefused", "HookRunner", "Prepared", "land", "obstacle", "post_commit", "prepare"]


@dataclass(frozen=True)
class Prepared:
    commit: str
    files: tuple[str, ...]  # from the top of the working tree


async def prepare(
    project: Path,
    checkpoints: Checkpoints,
    work: Sequence[Worked],
    plan: Path | None,
    message: str,
    run_hook: HookRunner,
) -> Prepared | None:
    """Make the commit object, on the current HEAD. Neither HEAD nor the index changes. None: nothing to commit."""
    repository = await Repository.of(project)
    await repository.check_idle()
    try:
        commit = await repository.head()
        head = Head(repository.git, commit, await repository.tree_of(commit))
        draft = _Draft(repository, checkpoints, head, await _plan_name(repository, plan))
        await draft.gather(work)
        if not draft.changes:
            return None
        text = await draft.pass_hooks(await Hooks.of(repository, run_hook), message)
    except OSError as error:
        raise GitError(
            tr("{path} cannot be used: {reason}.", path=error.filename or tr("A file"), reason=error.strerror)
        ) from None
    return Prepared(await draft.commit(text), tuple(sorted(draft.changes))) if draft.changes else None


async def land(project: Path, commit: str) -> bool:
    """Make a prepared commit HEAD, however often it is called. False: HEAD has moved elsewhere, so prepare again."""
    repository = await Repository.of(project)
    git = repository.git
    facts = await git.answer("rev-list", "--parents", "-1", commit, "--")
    if facts is None:  # pruned, long after a crash
        return False
    head, parent = await repository.head(), facts.partition(" ")[2] or None
    if head not in (commit, parent):
        return await git.answer("merge-base", "--is-ancestor", commit, "HEAD") is not None
    if head == commit:
        with contextlib.suppress(GitError):  # it has landed, whatever the person is doing with the index by now
            await _bring_index_along(repository, parent, commit)
        return True
    await repository.check_idle()
    # The index goes first. Should the app die in between, the work is staged; the other way round,
    # the person's next commit would revert it.
    undo = await _bring_index_along(repository, parent, commit)
    subject = await git.line("log", "-1", "--no-show-signature", "--format=%s", commit, "--")
    moved = await git.attempt("update-ref", "-m", f"commit: {subject}", "HEAD", commit, parent or "")
    if moved.status == 0 or (head := await repository.head()) == commit:
        return True
    if head != parent:
        return False
    await update_index(repository, undo)
    raise GitError(tr("Git cannot move the branch: {reason}", reason=complaint(moved)))


async def obstacle(project: Path) -> str:
    """What would stop a commit now, if anything would."""
    try:
        repository = await Repository.of(project)
        await repository.check_idle()
        await repository.check_identity()
    except GitError as error:
        return str(error)
    return ""


async def post_commit(project: Path, run_hook: HookRunner) -> None:
    hooks = await Hooks.of(await Repository.of(project), run_hook)
    with contextlib.suppress(HookRefused):  # as in git, this hook has no say
        await hooks.run("post-commit")


class _Draft:
    def __init__(self, repository: Repository, checkpoints: Checkpoints, head: Head, plan: str | None) -> None:
        self.changes: Changes = {}
        self._repository = repository
        self._checkpoints = checkpoints
        self._head = head
        self._tracked = head.files
        self._plan = plan
        self._work = TaskWork(repository, checkpoints, head)

    async def gather(self, work: Sequence[Worked]) -> None:
        plan = self._plan
        paths = {self._repository.prefix + path for span in work for path in span.paths}
        await self._head.load(paths | {plan} if plan else paths)
        changes = await self._work.changes(work, plan)
        if plan and (entry := await self._repository.on_disk(plan, self._tracked.get(plan))):
            changes[plan] = entry
        await self._adopt(changes)

    async def pass_hooks(self, hooks: Hooks, message: str) -> bytes:
        """Returns the message as the hooks leave it."""
        if hooks.names.isdisjoint(BEFORE_COMMIT):
            return message.encode()
        await self._repository.check_identity()  # before hooks that may take minutes
        with tempfile.TemporaryDirectory(prefix="ctor-commit-") as folder:
            bench = Bench(self._repository, Path(folder))
            given = await self._head.write(self.changes)
            await bench.set_up(given, message)
            before = await self._checkpoints.take()
            await hooks.run("pre-commit", bench=bench)
            await hooks.run("prepare-commit-msg", str(bench.message), "message", bench=bench)
            await hooks.run("commit-msg", str(bench.message), bench=bench)
            await self._adopt(self.changes | await self._staged_by_hooks(bench, given, before))
            return bench.read_message()

    async def commit(self, message: bytes) -> str:
        git = self._repository.git
        message = await git.output("stripspace", stdin=message)
        if not message:
            raise GitError(tr("A hook emptied the commit message. Correct the hook, or commit the work yourself."))
        parents = [self._head.commit] if self._head.commit else []
        return await self._repository.commit(await self._head.write(self.changes), parents, message)

    async def _adopt(self, changes: Changes) -> None:
        self.changes = {path: entry for path, entry in changes.items() if entry != self._tracked.get(path)}
        self._repository.programs.check_changes(self.changes)
        staged = {**self._tracked, **(await Index.read(self._repository.git, self._head.tree)).staged}
        check_room(self._tracked, self.changes)
        check_room(staged, self.changes)
        for path, entry in self.changes.items():
            if path != self._plan:
                await self._work.check_staged(path, staged.get(path), entry)

    async def _staged_by_hooks(self, bench: Bench, tree: str, before: str) -> Changes:
        """What the hooks themselves changed. Their `git add` also sweeps up the person's changes, which stay out."""
        left = (await Index.read(bench.git, tree)).staged
        await self._head.load(left)
        given, prefix = {**self._tracked, **self.changes}, self._repository.prefix
        changes = {}
        for path in left:
            name, ours = path.removeprefix(prefix), given.get(path)
            found = self._checkpoints.objects.file(before, name)
            if not path.startswith(prefix) or _any_gitlink(ours, left[path], found):
                continue
            if path not in self.changes and is_build_output(name) and not ours:
                continue
            try:
                base = await self._work.stored(path, found)
                changes[path] = await merge(self._repository, base, ours, await bench.fetch(left[path]))
            except Overlap:
                if path in self.changes:
                    raise entangled(path, mark("{path} was rewritten by a hook in lines that you changed.")) from None
        return changes


async def _bring_index_along(repository: Repository, parent: str | None, commit: str) -> Changes:
    """Returns the entries that it replaced."""
    tree = await repository.tree_of(parent)
    index = await Index.read(repository.git, tree)
    changes = await index.following(repository, await repository.git.differences(tree, commit))
    await update_index(repository, {path: new for path, (_, new) in changes.items()})
    return {path: old for path, (old, _) in changes.items()}


async def _plan_name(repository: Repository, plan: Path | None) -> str | None:
    top = repository.git.folder
    if plan is None or not inside(plan, top):
        return None
    name = shown(plan, top)
    return None if nested_repository(top, name) or await repository.git.ignored([name]) else name


def _any_gitlink(*entries: Entry | None) -> bool:
    return any(entry and entry.mode == GITLINK for entry in entries)
