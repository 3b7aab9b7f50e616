"""A branch and a folder of its own for a run, and the three ways to end them. Each can be done again after a crash."""

import asyncio
import contextlib
import re
import shutil
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import WorktreeEntered
from ctor_desktop.workspace.build_output import INSTALLED, is_build_output, is_cache, is_compiled_file
from ctor_desktop.workspace.files import exists
from ctor_desktop.workspace.git import Git, GitError, complaint, has_repository, joined, named, split, top_level
from ctor_desktop.workspace.repository import Repository

DISCARDED = "refs/discarded/"
_MAX_SLUG = 40
_APP = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "CTOR Desktop"), ("EMAIL", ""))
}


async def can_branch(project: Path) -> bool:
    return (
        await top_level(project) is not None and await Git(project).answer("rev-parse", "--verify", "HEAD") is not None
    )


async def create(project: Path, slug: str) -> WorktreeEntered:
    repository = await Repository.of(project)
    git, top = repository.git, repository.git.folder
    if (head := await repository.head()) is None:
        raise GitError(tr("A worktree starts from a commit, and this repository has none yet. Make one first."))
    if repository.programs.barred:
        await repository.programs.check_filters(git, await git.entries(head))
    stem = re.sub(r"\W+", "-", slug)[:_MAX_SLUG].strip("-") or "plan"
    refs = await git.line("for-each-ref", "--format=%(refname)", "refs/heads/ctor", DISCARDED)
    taken = {ref.partition("ctor/")[2].partition("/")[0].casefold() for ref in refs.splitlines()}
    parent = top.with_name(f"{top.name}.worktrees")
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    name = next(name for name in names if name.casefold() not in taken and not exists(parent / name))
    folder, branch = parent / name, f"ctor/{name}"
    try:
        parent.mkdir(exist_ok=True)
        await git.output("worktree", "add", "--quiet", "-b", branch, str(folder), head)
        (folder / repository.prefix).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GitError(
            tr(
                "{filename} cannot be made: {reason}. Run without a worktree.",
                filename=error.filename,
                reason=error.strerror,
            )
        ) from None
    return WorktreeEntered(str((folder / repository.prefix).resolve()), str(folder.resolve()), branch)


async def merge(project: Path, entered: WorktreeEntered, message: str) -> None:
    """Bring the branch into the person's current one, then remove it and its folder."""
    repository = await Repository.of(project)
    if worktree := await _open(entered):
        changed, new = await _uncommitted(worktree)
        top, prefix = worktree.git.folder, Path(entered.project).relative_to(entered.folder).as_posix() + "/"
        new = [path for path in new if not (is_build_output(path.removeprefix(prefix)) or is_compiled_file(top / path))]
        if changed or new:
            raise GitError(
                tr(
                    "Nothing was merged, as {folder} has uncommitted changes in {files}. "
                    "Commit or remove them there, or keep the branch, which commits them.",
                    folder=entered.folder,
                    files=named(changed + new),
                )
            )
    if tip := await _tip(repository, entered):
        await _bring_in(repository, entered.branch, tip, message)
    await _remove_folder(repository, entered)
    if tip:
        await repository.git.output("branch", "--quiet", "-D", entered.branch)


async def keep(project: Path, entered: WorktreeEntered) -> None:
    """Remove the folder, once all its work is on the branch."""
    repository = await Repository.of(project)
    if (worktree := await _open(entered)) and (tree := await _snapshot(worktree, vetted=True)):
        head = await worktree.git.line("rev-parse", "HEAD")
        commit = await worktree.commit(tree, [head], b"Keep uncommitted work\n")
        await worktree.git.output("update-ref", "-m", "commit: Keep uncommitted work", "HEAD", commit, head)
    await _remove_folder(repository, entered)


async def discard(project: Path, entered: WorktreeEntered) -> None:
    """Remove the folder and the branch. The work, committed or not, stays under `refs/discarded/`."""
    repository = await Repository.of(project)
    git, saved = repository.git, DISCARDED + entered.branch
    tip = last = await _tip(repository, entered)
    if tip and (worktree := await _open(entered)) and (tree := await _snapshot(worktree, vetted=False)):
        last = await replace(git, env=_APP).line("commit-tree", tree, "-p", tip, "-m", "Discarded uncommitted work")
    if last and await git.answer("merge-base", "--is-ancestor", last, saved) is None:  # or a crash came after it
        await git.output("update-ref", saved, last)
    await _remove_folder(repository, entered)
    if tip:
        await git.output("branch", "--quiet", "-D", entered.branch)


async def _tip(repository: Repository, entered: WorktreeEntered) -> str | None:
    return await repository.git.answer("rev-parse", "-q", "--verify", f"refs/heads/{entered.branch}")


async def _open(entered: WorktreeEntered) -> Repository | None:
    """None if the folder has vanished."""
    folder = Path(entered.folder)
    if not exists(folder):
        return None
    if not has_repository(folder):
        raise GitError(
            tr("{folder} is no longer a git worktree. Move what you need out of it, and delete it.", folder=folder)
        )
    worktree = await Repository.of(folder)
    await worktree.check_idle()
    if await worktree.git.answer("symbolic-ref", "-q", "HEAD") != f"refs/heads/{entered.branch}":
        raise GitError(
            tr(
                "{folder} has left its branch. Run `git switch {branch}` there first.",
                folder=folder,
                branch=entered.branch,
            )
        )
    if (worktree.folder / "locked").exists():
        raise GitError(tr("{folder} is locked. Run `git worktree unlock .` there first.", folder=folder))
    return worktree


async def _uncommitted(worktree: Repository) -> tuple[list[str], list[str]]:
    """The changed files and the new ones, but for caches and installed packages."""
    git = worktree.git
    rows = await git.records("status", "--porcelain", "-z", "--no-renames", "-uno", "--ignore-submodules=dirty")
    excluded = (f"--exclude={name}/" for name in INSTALLED)
    new = await git.records("ls-files", "-z", "--others", "--exclude-standard", *excluded)
    submodules = [row.partition("\t")[2] for row in await git.records("ls-files", "-z", "--stage") if row[:2] == "16"]
    if nested := [path for path in (*new, *submodules) if has_repository(git.folder / path)]:
        raise GitError(
            tr(
                "{files} in {folder} is a repository of its own, which the branch cannot hold. "
                "Move or delete it first.",
                files=named(nested),
                folder=git.folder,
            )
        )
    return [row[3:] for row in rows if not is_cache(row[3:])], [path for path in new if not is_cache(path)]


async def _snapshot(worktree: Repository, vetted: bool) -> str | None:
    """The tree of the folder as it is. None if that is HEAD's."""
    changed, new = await _uncommitted(worktree)
    if vetted:
        worktree.programs.check_changes(changed + new)
        await worktree.programs.check_filters(worktree.git, changed + new)
    with tempfile.TemporaryDirectory(prefix="ctor-index-") as folder:
        git = worktree.git.with_index(Path(folder, "index"))
        await git.output("read-tree", "HEAD")
        await git.output("update-index", "--add", "--remove", "--replace", "-z", "--stdin", stdin=joined(changed + new))
        tree = await git.line("write-tree")
    return None if tree == await git.line("rev-parse", "HEAD^{tree}") else tree


async def _bring_in(repository: Repository, branch: str, tip: str, message: str) -> None:
    """The merge is made apart from the person's files, which then only have to move forward to it."""
    git, head = repository.git, await repository.head()
    if head is None or await git.answer("symbolic-ref", "-q", "HEAD") in (None, f"refs/heads/{branch}"):
        raise GitError(
            tr("Nothing was merged. Switch to the branch that {branch} should join, then merge again.", branch=branch)
        )
    if await git.answer("merge-base", "--is-ancestor", tip, head) is not None:
        return
    await repository.check_idle()
    if await git.answer("merge-base", "--is-ancestor", head, tip) is None:
        tree = await _merged_tree(git, branch, head, tip)
        tip = await repository.commit(tree, [head, tip], f"{message.rstrip()}\n".encode())
    changed = await git.differences(head, tip)
    repository.programs.check_changes(changed)
    await repository.programs.check_filters(git, changed)
    forward = replace(git, env={"GIT_REFLOG_ACTION": f"merge {branch}"})
    options = ("--ff-only", "--commit", "--no-squash", "--no-autostash", "--no-overwrite-ignore", "--quiet")
    moved = await forward.attempt("-c", "maintenance.auto=false", "merge", *options, tip)
    if moved.status != 0:
        # Git lists the files in its way below its message, each after a tab.
        if files := re.findall(r"^\t(.+)", complaint(moved), re.MULTILINE):
            raise GitError(
                tr(
                    "Nothing was merged, as {branch} changes {files}, where you have uncommitted changes. "
                    "Commit or stash those, then merge again.",
                    branch=branch,
                    files=named(files),
                )
            )
        raise GitError(
            tr("Git could not merge {branch}, which is kept. {reason}", branch=branch, reason=complaint(moved))
        )


async def _merged_tree(git: Git, branch: str, head: str, tip: str) -> str:
    merged = await git.attempt("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", head, tip)
    if not merged.output or merged.status not in (0, 1):
        raise GitError(
            tr(
                "Git could not merge {branch}, which is kept. This needs git 2.38. {reason}",
                branch=branch,
                reason=complaint(merged),
            )
        )
    tree, *conflicts = split(merged.output)
    if merged.status:
        raise GitError(
            tr(
                "Nothing was merged, as {branch} conflicts with your branch in {files}. "
                "Keep the branch, then run `git merge {branch}` and resolve the conflict.",
                branch=branch,
                files=named(conflicts) or tr("a folder"),
            )
        )
    return tree


async def _remove_folder(repository: Repository, entered: WorktreeEntered) -> None:
    """It goes by one rename, as a half-removed folder would look like work that deletes files."""
    folder = Path(entered.folder)
    going = folder.with_name(f".{folder.name}.removed")
    await asyncio.to_thread(shutil.rmtree, going, ignore_errors=True)
    try:
        with contextlib.suppress(FileNotFoundError):
            await asyncio.to_thread(folder.rename, going)
    except OSError as error:
        raise GitError(
            tr(
                "{folder} cannot be removed: {reason}. Close what uses it, and try again.",
                folder=folder,
                reason=error.strerror,
            )
        ) from None
    await repository.git.attempt("worktree", "remove", "--force", str(folder))  # git's record of it, if there is one
    await asyncio.to_thread(shutil.rmtree, going, ignore_errors=True)
    with contextlib.suppress(OSError):  # other worktrees are still in it
        folder.parent.rmdir()
