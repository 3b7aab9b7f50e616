"""The person's index: what they have staged, and how it follows a commit that was made without it."""

from dataclasses import dataclass

from ctor_desktop.workspace.git import Changes, Differences, Entry, Git, GitError, each, joined
from ctor_desktop.workspace.merging import Overlap, merge
from ctor_desktop.workspace.repository import Repository


@dataclass(frozen=True)
class Index:
    files: dict[str, Entry]
    tags: dict[str, str]  # as `git ls-files -v` gives them

    @classmethod
    async def read(cls, git: Git) -> "Index":
        files, tags = {}, {}
        for record in await git.records("ls-files", "-z", "--stage", "-v"):
            facts, path = record.split("\t", 1)
            tags[path], mode, object_id, stage = facts.split()
            if stage != "0":
                raise GitError(f"{path} has an unresolved conflict. Resolve it, then commit the work.")
            files[path] = Entry(mode, object_id)
        return cls(files, tags)

    async def following(self, repository: Repository, commit: Differences) -> Changes:
        """What must change here, so that it holds a commit's changes and, on top of them, all that was staged."""

        async def follow(path: str) -> Entry | None:
            (old, new), staged = commit[path], self.files.get(path)
            try:
                return await merge(repository, old, staged, new)
            except Overlap:
                # Preparing the commit made sure that this is an earlier state of the same work, unless it came since.
                return new if await repository.on_disk(path, new) == new else staged

        return {path: entry for path, entry in (await each(commit, follow)).items() if entry != self.files.get(path)}

    async def update(self, repository: Repository, changes: Changes) -> None:
        if not changes:
            return
        git = repository.git
        await repository.wait_for_index()
        await repository.stage(git, changes)
        present = [path for path, entry in changes.items() if entry]
        if present:  # without the files' status, git's plumbing would take them for modified
            names = joined(f":(literal){path}" for path in present)
            await git.attempt("add", "--refresh", "--pathspec-from-file=-", "--pathspec-file-nul", stdin=names)
        for flag, tags in (("--assume-unchanged", "hs"), ("--skip-worktree", "Ss")):
            if flagged := [path for path in present if self.tags.get(path, "H") in tags]:
                await git.output("update-index", flag, "-z", "--stdin", stdin=joined(flagged))
