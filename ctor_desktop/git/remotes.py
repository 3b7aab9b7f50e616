"""Pushes a branch, and says why a remote would not take it."""

import re
from dataclasses import dataclass

from ctor_desktop.git.branch_names import started_from
from ctor_desktop.git.command import GitError, complaint
from ctor_desktop.git.repository import Repository
from ctor_desktop.language import tr
from ctor_desktop.system.processes import Finished

_USUAL_DEFAULTS = ("main", "master", "trunk", "develop")
_USER_INFO = re.compile(r"(?<=://)[^/@\s]+@")
_OUTPUT_LENGTH = 2000


@dataclass(frozen=True)
class Remote:
    """One of a repository's remotes."""

    repository: Repository
    name: str

    @classmethod
    async def for_pushing(cls, repository: Repository, branch: str) -> "Remote":
        """The remote that `git push` would choose for a branch, or else the only one."""
        names = (await repository.git.line("remote")).split()
        if not names:
            raise GitError(tr("This repository has no remote. Add one with `git remote add origin URL`."))
        settings = (f"branch.{branch}.pushremote", "remote.pushdefault", f"branch.{branch}.remote")
        wanted = (*map(repository.config.get, settings), "origin", names[0] if len(names) == 1 else None)
        if chosen := next((name for name in wanted if name in names), None):
            return cls(repository, chosen)
        raise GitError(
            tr(
                "There are several remotes: {names}. Choose one with `git config remote.pushDefault NAME`.",
                names=", ".join(names),
            )
        )

    async def url(self) -> str:
        """Its address, without any user name or password."""
        return _USER_INFO.sub("", await self.repository.git.line("remote", "get-url", "--", self.name))

    async def known_tip(self, branch: str) -> str:
        """Where its branch was at the last fetch or push. It is empty if there was no such branch."""
        return await self.repository.tip(f"refs/remotes/{self.name}/{branch}")

    async def base_for(self, branch: str) -> str:
        """Ask the remote which of its branches this one should join: the one that it came from, or the default."""
        start = started_from(self.repository, branch)
        wanted = ["HEAD", f"refs/heads/{start}"] if start else ["HEAD"]
        listed = await self.repository.git.attempt("ls-remote", "--symref", "--", self.name, *wanted)
        if listed.status != 0:
            raise GitError(self._unreachable(listed))
        if start and f"\trefs/heads/{start}\n" in listed.text:
            return start
        if default := re.search(r"^ref: refs/heads/(.+)\tHEAD$", listed.text, re.MULTILINE):
            return default[1]
        raise GitError(
            tr("{remote} has no default branch for a pull request to join. Push that branch first.", remote=self.name)
        )

    async def push(self, branch: str, commit: str) -> bool:
        """Move the remote's branch of this name on to a commit, with no hook. Returns False if it was there already."""
        git, ref = self.repository.git, f"refs/heads/{branch}"
        if any((self.repository.common / "lfs/objects").glob("*")):  # which Git LFS would upload from its hook
            await git.output("lfs", "push", "--", self.name, commit)
        pushed = await git.attempt("push", "--porcelain", "--", self.name, f"{commit}:{ref}")
        verdict = next((line for line in pushed.text.splitlines() if f":{ref}\t" in line), "")
        if pushed.status != 0:
            raise GitError(self._refusal(branch, verdict, pushed) if verdict else self._unreachable(pushed))
        if f"branch.{branch}.merge" not in self.repository.config:
            await git.script(
                ["config", f"branch.{branch}.remote", self.name], ["config", f"branch.{branch}.merge", ref]
            )
        return not verdict.startswith("=")

    def _refusal(self, branch: str, verdict: str, pushed: Finished) -> str:
        if "\t[rejected]" in verdict:
            return tr(
                "Nothing was pushed, as {remote} has commits on {branch} that you do not have. "
                "With that branch checked out, run `git pull --rebase {remote} {branch}`, and push again.",
                remote=self.name,
                branch=branch,
            )
        cause = tr(
            "{remote} refused {branch}, and your commits are as they were. "
            "Mend what it names or, if that branch is protected, push a new one.",
            remote=self.name,
            branch=branch,
        )
        said = [
            line.removeprefix("remote:").strip() for line in _said(pushed).splitlines() if line.startswith("remote:")
        ]
        return "\n".join([cause, *filter(None, said), verdict.rpartition("\t")[2]])

    def _unreachable(self, finished: Finished) -> str:
        cause = tr(
            "Git could not reach {remote}, or sign in to it. Check its address and the network. "
            "Git cannot ask for a password here, so use a credential helper or an SSH agent.",
            remote=self.name,
        )
        return f"{cause}\n{_said(finished)}"


async def branch_point(repository: Repository, branch: str) -> tuple[str, str]:
    """The branch that this one will join, as far as the last fetch shows, and the commit at which they parted.

    The default branch joins its own copy on the remote. Both are empty if there is nothing to join.
    """
    try:
        remote = (await Remote.for_pushing(repository, branch)).name
    except GitError:
        remote = "origin"
    default = await repository.git.answer("symbolic-ref", "-q", f"refs/remotes/{remote}/HEAD") or ""
    names = started_from(repository, branch), default.removeprefix(f"refs/remotes/{remote}/"), *_USUAL_DEFAULTS
    for name in filter(None, names):
        for ref, shown in ((f"refs/remotes/{remote}/{name}", f"{remote}/{name}"), (f"refs/heads/{name}", name)):
            if point := await repository.git.answer("merge-base", ref, f"refs/heads/{branch}" if branch else "HEAD"):
                return shown, point
    return "", ""


def _said(finished: Finished) -> str:
    return _USER_INFO.sub("", complaint(finished))[-_OUTPUT_LENGTH:]
