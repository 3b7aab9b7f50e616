"""Reading a repository. These run in the read-only sandbox, since a repository's configuration can run programs."""

import os
from collections.abc import Sequence

from pydantic import Field

from ctor_desktop.git.command import working_tree
from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import Effect, InspectsGit, Reads
from ctor_desktop.permissions.policy import hidden_from_search
from ctor_desktop.system.processes import Finished, Process
from ctor_desktop.tools.shell import result_of
from ctor_desktop.tools.tool import Call, Preview, Result, ToolContext, ToolError

GIT = ["git", "--no-optional-locks", "-c", "core.quotePath=false", "-c", "diff.autoRefreshIndex=false"]


class GitCall(Call):
    """A call that runs one git command, given by `arguments`, and returns its output."""

    def arguments(self) -> list[str]:
        raise NotImplementedError

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [InspectsGit()]

    async def preview(self, context: ToolContext) -> Preview:
        return Preview(tr("Read the repository"), " ".join(["git", *self.arguments()]))

    async def run(self, context: ToolContext) -> Result:
        return _result(await _git(context, *self.arguments()))


class GitStatus(GitCall):
    """Show the branch and the changed files."""

    tool_name = "git_status"

    def arguments(self) -> list[str]:
        return ["status", "--short", "--branch"]


class GitHistoryCall(GitCall):
    """A git call that can be narrowed to a commit or range, and to a path."""

    ref: str = Field("", description="A commit, or a range")
    path: str = ""

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [InspectsGit(), Reads(context.policy_context.resolve(self.path))]

    def selection(self) -> list[str]:
        return ["--end-of-options", *filter(None, [self.ref]), "--", self.path or "."]


class GitDiff(GitHistoryCall):
    """Show unstaged changes, staged ones, or those since `ref`."""

    tool_name = "git_diff"

    staged: bool = False

    def arguments(self) -> list[str]:
        arguments = ["diff", "--no-color", "--no-ext-diff"]
        if self.staged:
            arguments.append("--staged")
        return [*arguments, *self.selection()]

    async def run(self, context: ToolContext) -> Result:
        """Show the diff without the files that hold secrets, unless the gate passed one by name."""
        command, *options = self.arguments()
        listing = await _git(context, command, "--name-only", "--no-renames", "-z", *options, split_errors=True)
        policy, top = context.policy_context, await working_tree(context.project)
        named = policy.resolve(self.path)
        names = [name for name in os.fsdecode(listing.output).split("\0")[:-1] if top / name != named]
        hidden = [f":(top,exclude,literal){name}" for name in names if hidden_from_search(top / name, policy)]
        if listing.status != 0:
            raise ToolError(listing.errors.decode(errors="replace"))
        return _result(await _git(context, command, *options, *hidden))


class GitLog(GitHistoryCall):
    """List commits, newest first."""

    tool_name = "git_log"

    limit: int = Field(20, ge=1)

    def arguments(self) -> list[str]:
        return ["log", "--no-color", f"--max-count={self.limit}", "--format=%h %as %an: %s", *self.selection()]


async def _git(context: ToolContext, *arguments: str, split_errors: bool = False) -> Finished:
    return await context.run(Process([*GIT, *arguments], context.project, split_errors=split_errors))


def _result(finished: Finished) -> Result:
    """Git's output as it is, since a control character in a diff belongs to the file and erases nothing."""
    if finished.status != 0 or finished.dropped:
        return result_of(finished)
    return Result(finished.output.decode(errors="replace").rstrip() or "Nothing to show.")
