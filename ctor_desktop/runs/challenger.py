"""The two tools of the agent that challenges a run: a shell on a throwaway copy, and the report of a fault."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from pydantic import Field, PrivateAttr

from ctor_desktop.permissions.effects import Effect, Runs
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.challenge import ChallengeRecord
from ctor_desktop.runs.checks import evidence_of
from ctor_desktop.runs.confirmation import NotConfirmed, confirm
from ctor_desktop.runs.throwaway import ThrowawayCopy
from ctor_desktop.system.paths import inside, shown
from ctor_desktop.tools.shell import result_of
from ctor_desktop.tools.tool import Call, Result, Tool, ToolContext

MAX_COMMANDS = 60  # nobody watches a challenge, so it must end by itself
MAX_FILES = 5
FILE_BYTES = 30_000


class ThrowawayShell(Call):
    """Run a shell command in the root of your throwaway copy, with no input. Files that it writes stay for the next."""

    tool_name = "shell"

    command: str = Field(min_length=1)
    _carry_out: "CarryOut" = PrivateAttr()

    @classmethod
    def tool_of(cls, carry_out: "CarryOut") -> Tool:
        """Describe this class as a tool whose calls `carry_out` runs, since a `ToolContext` has no throwaway copy."""

        def parse(arguments: dict[str, Any]) -> ThrowawayShell:
            call = plain.parse(arguments)
            assert isinstance(call, ThrowawayShell)
            call._carry_out = carry_out
            return call

        plain = cls.tool()
        return Tool(plain.spec, parse)

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [Runs(self.command)]

    async def run(self, context: ToolContext) -> Result:
        return await self._carry_out(self, context)


CarryOut = Callable[[ThrowawayShell, ToolContext], Awaitable[Result]]


class ReportFault(ThrowawayShell):
    """Report a fault by a command that fails because of it. The app runs it on a fresh copy and says if it confirms."""

    tool_name = "report_fault"

    title: str = Field(min_length=1, max_length=200, description="What goes wrong, in one short sentence")
    detail: str = Field(max_length=2000, description="What was asked for, what happens instead, and where in the code")
    shows: str = Field(min_length=3, description="A few words that show the fault, exactly as the command prints them")
    files: list[str] = Field([], max_length=MAX_FILES, description="New files in your copy that the command needs")


class ChallengerTools:
    """Carries out one challenger's calls. It works in `own`, and what it reports is confirmed in `fresh`."""

    def __init__(
        self, own: ThrowawayCopy, fresh: ThrowawayCopy, record: ChallengeRecord, emit: Callable[[e.Event], None]
    ) -> None:
        self.commands = 0  # that it has run or reported
        self._own = own
        self._fresh = fresh
        self._record = record
        self._emit = emit

    @property
    def tools(self) -> list[Tool]:
        return [kind.tool_of(self._carry_out) for kind in (ThrowawayShell, ReportFault)]

    async def _carry_out(self, call: ThrowawayShell, context: ToolContext) -> Result:
        if self.commands >= MAX_COMMANDS:
            return Result("A challenge may run no more commands.", "refused", ends_turn=True)
        self.commands += 1
        if isinstance(call, ReportFault):
            await context.authorize(Runs(call.command), tool="shell")  # so that a rule on the whole shell holds too
            return await self._report(call, context)
        return result_of(await self._own.shell(call.command, context.show_output))

    async def _report(self, call: ReportFault, context: ToolContext) -> Result:
        files = dict([await self._file(spelling, context) for spelling in call.files])
        for number, fault in self._record.faults.items():
            same = fault.evidence.command == call.command and dict(fault.files) == files
            if same and self._record.state_of(number) != "fixed":
                return Result(f"That is fault {number}, which is confirmed already.")
        finished, passed_before = await confirm(self._fresh, call.command, call.shows, files)
        number, evidence = len(self._record.faults) + 1, evidence_of(call.command, finished)
        title = " ".join(call.title.split())
        self._emit(e.FaultConfirmed(number, title, call.detail.strip(), evidence, tuple(files.items()), passed_before))
        return Result(f"Confirmed as fault {number}.")

    async def _file(self, spelling: str, context: ToolContext) -> tuple[str, str]:
        """The path and the text of a file that the challenger wrote, which are kept with its fault."""
        path = context.policy_context.resolve(spelling)
        if not inside(path, context.project) or ".git" in path.relative_to(context.project).parts:
            raise NotConfirmed(f"{spelling} is not among the project's files. Move it there.")
        name = shown(path, context.project)
        if (data := await self._own.read(name, FILE_BYTES)) is None:
            raise NotConfirmed(f"there is no file {name} in your copy.")
        if len(data) > FILE_BYTES or data.decode(errors="replace").encode() != data:
            raise NotConfirmed(f"{name} must be UTF-8 text of at most {FILE_BYTES} bytes. Have the command make it.")
        return name, data.decode()
