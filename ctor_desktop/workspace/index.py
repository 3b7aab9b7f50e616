"""The person's index: what they have staged, and how it follows a commit that was made without it."""

from dataclasses import dataclass

from ctor_desktop.language import tr
from ctor_desktop.workspace.git import Changes, Differences, Entry, Git, GitError, differences_in, each, joined
from ctor_desktop.workspace.merging import Overlap, merge
from ctor_desktop.workspace.repository import Repository

_MAX_PATHS = 100  # on a command line


@dataclass(frozen=True)
class Index:
    staged: Changes  # how it differs from a tree

    @classmethod
    async def read(cls, git: Git, tree: str) -> "Index":
        records = await git.records("diff-index", "--cached", "-z", "--ignore-submodules=none", tree, "--")
        for facts, path in zip(records[::2], records[1::2], strict=True):
            if facts.endswith("U"):
                raise GitError(tr("{path} has an unresolved conflict. Resolve it, then commit the work.", path=path))
        return cls({path: entry for path, (_, entry) in differences_in(records).items()})

    async def following(self, repository: Repository, commit: Differences) -> Differences:
        """What must change here, so that it holds a commit's changes and, on top of them, all that was staged."""

        async def follow(path: str) -> tuple[Entry | None, Entry | None]:
            old, new = commit[path]
            staged = self.staged.get(path, old)
            try:
                return staged, await merge(repository, old, staged, new)
            except Overlap:
                # Preparing the commit made sure that this is an earlier state of the same work, unless it came since.
                return staged, new if await repository.on_disk(path, new) == new else staged

        return {path: (old, new) for path, (old, new) in (await each(commit, follow)).items() if old != new}


async def update_index(repository: Repository, changes: Changes) -> None:
    if not changes:
        return
    git = repository.git
    present = {path: f":(literal){path}" for path, entry in changes.items() if entry}
    rows = await git.records("ls-files", "-z", "-v", "--", *(present.values() if len(present) <= _MAX_PATHS else ()))
    await repository.wait_for_index()
    absent = Entry("0", "0" * len(await repository.tree_of(None)))
    entries = (f"{' '.join(changes[path] or absent)}\t{path}" for path in changes)
    await git.output("update-index", "-z", "--index-info", stdin=joined(entries))
    if present:  # without the files' status, git's plumbing would take them for modified
        await git.attempt(
            "add", "--refresh", "--pathspec-from-file=-", "--pathspec-file-nul", stdin=joined(present.values())
        )
    for flag, tags in (("--assume-unchanged", "hs"), ("--skip-worktree", "Ss")):
        if flagged := [row[2:] for row in rows if row[0] in tags and row[2:] in present]:
            await git.output("update-index", flag, "-z", "--stdin", stdin=joined(flagged))
