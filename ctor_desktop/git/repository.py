"""The person's repository: its state, and the commits that the app makes in it."""

import asyncio
import os
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ctor_desktop.git.command import (
    Entry,
    Git,
    GitError,
    complaint,
    configured_hooks,
    nested_repository,
    split,
    top_level,
)
from ctor_desktop.git.programs import Programs
from ctor_desktop.language import tr

DETACHED = "HEAD"  # stands for the branch while none is checked out
HOOKS = ("pre-commit", "prepare-commit-msg", "commit-msg", "post-commit")
OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "BISECT_LOG": "bisect",
}
APP_IDENTITY = {  # for commits that join no branch, so that they need no identity of the person's
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "CTOR Desktop"), ("EMAIL", ""))
}
STATUS = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--no-ahead-behind")
_LOCK_WAITS = 20  # of 50 ms: editors lock the index for a moment whenever files change


@dataclass(frozen=True)
class WorkingTreeStatus:
    """What `git status` says. A folder is named without a final slash."""

    changed: tuple[str, ...]  # tracked files, staged or not
    untracked: tuple[str, ...]
    ignored: tuple[str, ...]

    @classmethod
    def read(cls, output: bytes, staged: bool = True) -> "WorkingTreeStatus":
        """Run `git status`. Without `staged`, only what differs from the index counts as changed."""
        rows = [(row[:2], row[3:].removesuffix("/")) for row in split(output)]
        return cls(
            tuple(path for code, path in rows if code not in ("??", "!!") and (staged or code[1] != " ")),
            tuple(path for code, path in rows if code == "??"),
            tuple(path for code, path in rows if code == "!!"),
        )


@dataclass(frozen=True)
class Repository:
    """A repository with a working tree. Paths here start at the top of that tree."""

    git: Git
    folder: Path  # .git, or a linked worktree's own folder in it
    common: Path  # the folder of the objects and the branches, which worktrees share
    prefix: str  # the project's place in the working tree: empty, or with a final slash
    config: Mapping[str, str]
    programs: Programs

    @classmethod
    async def of(cls, project: Path) -> "Repository":
        top = await top_level(project)
        if top is None:
            raise GitError(
                tr("{project} is not in a git repository. Run `git status` there to see why.", project=project)
            )
        places = await Git(project).line("rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir")
        folder, common = places.split("\n")
        prefix = "".join(f"{part}/" for part in project.resolve().relative_to(top).parts)
        rows = (row.partition("\n") for row in await Git(top, settings=()).records("config", "-z", "--list"))
        config = {key: value if given else "true" for key, given, value in rows}
        programs = await Programs.of(Git(top), config)
        return cls(
            programs.disarm(Git(top).without_hooks_of(config)), Path(folder), Path(common), prefix, config, programs
        )

    @property
    def top(self) -> Path:
        return self.git.folder

    def from_project(self, path: str) -> str:
        """A path that starts at the project, as one that starts at the top."""
        return posixpath.normpath(self.prefix + path)

    def to_project(self, path: str) -> str:
        return posixpath.relpath(f"/{path}", f"/{self.prefix}")

    def is_on(self, setting: str, default: str) -> bool:
        return self.config.get(setting, default).lower() not in ("false", "no", "off", "0", "")

    async def branch(self) -> str:
        """The full name of the branch that is checked out, or `DETACHED`."""
        return await self.git.answer("symbolic-ref", "-q", "HEAD") or DETACHED

    async def tip(self, branch: str = "HEAD") -> str:
        """The branch's last commit. It is empty if there is none."""
        return await self.git.answer("rev-parse", "-q", "--verify", f"{branch}^{{commit}}") or ""

    async def holds(self, branch: str, commit: str) -> bool:
        return await self.git.answer("merge-base", "--is-ancestor", commit, branch) is not None

    async def tree_of(self, commit: str) -> str:
        """The commit's tree, or with no commit the empty one."""
        return await self.git.line("rev-parse", f"{commit}^{{tree}}") if commit else await self.git.empty_tree()

    async def status(self) -> WorkingTreeStatus:
        return WorkingTreeStatus.read(await self.git.output(*STATUS, "--ignored=matching", "--ignore-submodules=dirty"))

    async def hooks(self, names: Sequence[str] = HOOKS) -> list[str]:
        """Those of the hooks that are installed. By default they are the ones that a commit runs."""
        folder = self.top / os.path.expanduser(self.config.get("core.hookspath") or self.common / "hooks")  # noqa: PTH111
        return [name for name in names if os.access(folder / name, os.X_OK) or await self._configures_hook(name)]

    async def _configures_hook(self, event: str) -> bool:
        """Whether the configuration has a hook for this event. A git that is too old to run one cannot list it."""
        git = Git(self.top, settings=())
        return bool(configured_hooks(self.config) and await git.answer("hook", "list", event))

    async def subjects(self, count: int) -> list[str]:
        """The subjects of the latest commits."""
        log = await self.git.answer("log", f"-{count}", "--no-merges", "--no-show-signature", "--format=%s")
        return os.fsencode(log or "").decode(errors="replace").splitlines()

    async def check_idle(self, branch: str = "") -> None:
        """Raise `GitError` if the person is in the middle of something that a new commit on a branch would upset."""
        for name, operation in OPERATIONS.items():
            if (self.folder / name).exists():
                raise GitError(tr("A git {operation} is in progress. Finish or abort it first.", operation=operation))
        if await _stays(lock := self.folder / "index.lock"):
            raise GitError(tr("Git's index is locked. If no other git program is running, delete {lock}.", lock=lock))
        for lock in (self.folder / "HEAD.lock", self.common / f"{branch}.lock") if branch else ():
            if await _stays(lock):
                raise GitError(
                    tr("The branch is locked. If no other git program is running, delete {lock}.", lock=lock)
                )

    async def identity(self) -> dict[str, str]:
        """The person's name and address, as variables for a git that cannot read all of their settings."""
        variables: dict[str, str] = {}
        for role in ("GIT_AUTHOR", "GIT_COMMITTER"):
            if (ident := await self.git.answer("var", f"{role}_IDENT")) is None:
                raise GitError(
                    tr(
                        "Git has no identity to commit under. "
                        'Run `git config --global user.name "Your Name"` and `git config --global user.email '
                        "you@example.com`."
                    )
                )
            name, _, rest = ident.partition(" <")
            variables |= {f"{role}_NAME": name, f"{role}_EMAIL": rest.partition(">")[0]}
        return variables

    async def committable(self, path: str) -> str:
        """The path, unless git ignores the file or it belongs to another repository. Then this is empty."""
        if not path or nested_repository(self.top, path) or await self.git.ignored([path]):
            return ""
        return path

    def name_of(self, path: Path) -> str:
        """A file's path from the top. It is empty for one outside the working tree."""
        return path.relative_to(self.top).as_posix() if path.is_relative_to(self.top) else ""

    async def entry_for(self, path: str, mode: str, data: bytes, store: bool = False) -> Entry:
        """The entry that `git add` would make of a file, through its filters and line-end rules."""
        await self.programs.check_filters(self.git, [path])
        options = ["-w"] if store else []
        return Entry(mode, await self.git.line("hash-object", *options, f"--path={path}", "--stdin", stdin=data))

    async def commit(self, tree: str, parents: Sequence[str], message: bytes) -> str:
        """Make a commit object, under the person's identity and signed if they sign."""
        signs = self.is_on("commit.gpgsign", "false")
        if signs:
            self.programs.check_signing()
        options = [*_as_parents(parents), *(["-S"] if signs else [])]
        made = await self.git.attempt("commit-tree", *options, tree, stdin=message)
        if made.status == 0:
            return made.text.strip()
        await self.identity()
        failure = (
            tr("Git could not sign the commit. Unlock or correct your signing key.")
            if signs
            else tr("Git could not make the commit.")
        )
        raise GitError(f"{failure}\n{complaint(made)}")


async def scratch_commit(git: Git, tree: str, parents: Sequence[str], message: str = "Unfinished work") -> str:
    """Make an unsigned commit in the app's own name, to merge or to keep a tree by."""
    as_app = replace(git, env={**git.env, **APP_IDENTITY})
    return await as_app.line("commit-tree", "--no-gpg-sign", *_as_parents(parents), "-m", message, tree)


def short_name(branch: str) -> str:
    return branch.removeprefix("refs/heads/")


async def _stays(lock: Path) -> bool:
    """Whether a lock file is still there after a short wait."""
    for _ in range(_LOCK_WAITS):
        if not lock.exists():
            return False
        await asyncio.sleep(0.05)
    return True


def _as_parents(commits: Sequence[str]) -> list[str]:
    return [word for commit in commits if commit for word in ("-p", commit)]
