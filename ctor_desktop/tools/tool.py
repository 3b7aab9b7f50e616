"""What a tool is, and all that it may ask of the session around it."""

import inspect
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Protocol

from pydantic import BaseModel, ConfigDict

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ToolSpec
from ctor_desktop.permissions.effects import Effect, PolicyContext
from ctor_desktop.protocol.events import AgentKind, FileSeen, MailRead, MailReceived, Outcome, SessionRenamed
from ctor_desktop.protocol.requests import Answer, Request
from ctor_desktop.system.processes import Finished, Process
from ctor_desktop.tools.jobs import Jobs

RESULT_BYTES = 50_000  # the toolbox keeps a longer result in a file, and sends its start and end


class ToolError(Exception):
    """The call cannot be done. The message goes to the model, so it says what to do instead."""

    outcome: ClassVar[Outcome] = "failed"


class Refused(ToolError):
    """The mode or a rule forbids it."""

    outcome = "refused"


class Denied(ToolError):
    """The person said no."""

    outcome = "denied"


@dataclass(frozen=True)
class Preview:
    """What a person sees when asked to allow a call."""

    title: str
    command: str = ""
    diff: str = ""


@dataclass(frozen=True)
class Result:
    """What a call gives back: the output for the model, and what the session should do next."""

    output: str
    outcome: Outcome = "ok"
    diff: str = ""
    then: tuple[FileSeen | MailRead | SessionRenamed, ...] = ()  # stored in one transaction with the result
    voids_rest: bool = False  # skip the reply's later calls, which were written before this answer was known
    ends_turn: bool = False
    images: tuple[bytes, ...] = ()  # shown to the model after the output
    withheld: tuple[str, ...] = ()  # the grants that its command lacked, and may have needed
    unsandboxed: bool = False  # it ran a command with all the person's rights


class Team(Protocol):
    """The session's other agents, as one of them sees them."""

    async def spawn(self, call: str, kind: AgentKind, name: str, task: str) -> Result:
        """Start a sub-agent for the tool call with the id `call`, and return that call's result."""

    def send(self, to: str, text: str) -> None:
        """Send a message to the agent with this name."""

    def unread(self) -> Sequence[MailReceived]:
        """Return the messages that this agent has not read."""

    def review(self, name: str, approve: bool, feedback: str) -> None:
        """Approve a teammate's plan, or send it back with feedback."""


class ToolContext(Protocol):
    """One call's view of its session."""

    @property
    def agent(self) -> str:
        """The id of the agent that made the call."""

    @property
    def call(self) -> str:
        """The id of the call."""

    @property
    def policy_context(self) -> PolicyContext:
        """The project, the settings and the calling agent's mode, as they are now."""

    @property
    def project(self) -> Path: ...

    @property
    def jobs(self) -> Jobs: ...

    @property
    def team(self) -> Team: ...

    @property
    def result_bytes(self) -> int:
        """The most that a result should hold, which is less than `RESULT_BYTES` for a model with a small window."""

    @property
    def vouched(self) -> set[str]:
        """The URLs that the person gave or a search returned. A search adds to it."""

    async def authorize(self, *effects: Effect, preview: Preview | None = None, tool: str = "") -> None:
        """Pass the gate for effects that were not known beforehand, or raise `Refused` or `Denied`.

        A host that the person has allowed in this session counts as vouched for.
        """

    async def run(self, process: Process) -> Finished:
        """Run a process in the sandbox that the gate last chose for this call."""

    async def ask(self, request: Request) -> Answer:
        """Put a request to the person, and wait for their answer."""

    def show_output(self, text: str) -> None:
        """Let the person watch a running command."""

    def has_seen(self, path: Path, digest: str) -> bool:
        """Whether this agent has read the whole file, or written it, with that content."""

    def in_scratch(self, path: Path) -> bool:
        """Whether a command made something at this path in planning's scratch copy."""

    def is_foreign_plan(self, path: Path) -> bool:
        """Whether this path is another session's plan, which the person has not named in this one."""

    def vet_write(self, path: Path, before: str, after: str) -> None:
        """Raise `Refused` if the change would move a plan's ticks."""


class Runnable(Protocol):
    """A call with valid arguments. The gate judges its effects, shows its preview if it must ask, then runs it."""

    def effects(self, context: ToolContext) -> Sequence[Effect]: ...

    def preview(self, context: ToolContext) -> Awaitable[Preview]: ...

    def run(self, context: ToolContext) -> Awaitable[Result]: ...


@dataclass(frozen=True)
class Tool:
    """A tool as the model is offered it, with the function that turns the model's arguments into a call."""

    spec: ToolSpec
    parse: Callable[[dict[str, Any]], Runnable]  # may raise pydantic's ValidationError


class Call(BaseModel):
    """A built-in tool. Its fields are the arguments, and its docstring is what the model reads.

    A subclass sets `tool_name`, writes `run`, and declares in `effects` whatever the gate must judge.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    tool_name: ClassVar[str]

    @classmethod
    def tool(cls) -> Tool:
        """Describe this class as a tool for the model."""
        schema = cls.model_json_schema()
        del schema["description"]
        description = " ".join((inspect.getdoc(cls) or "").split())
        return Tool(ToolSpec(cls.tool_name, description, _lean(schema, schema.get("$defs", {}))), cls._parse)

    @classmethod
    def _parse(cls, arguments: dict[str, Any]) -> Runnable:
        """Validate the model's arguments. A null counts as an argument that was left out."""
        return cls.model_validate({name: value for name, value in arguments.items() if value is not None})

    @abstractmethod
    def effects(self, context: ToolContext) -> Sequence[Effect]:
        """Return what the call would read, write, run or reach, for the gate to judge.

        There is no default, because a call that declares nothing runs unasked, even in plan mode.
        """

    async def preview(self, context: ToolContext) -> Preview:
        """Return what the person sees if they are asked to allow the call."""
        return Preview(tr("Call {tool}", tool=self.tool_name), self.model_dump_json(indent=2, exclude_defaults=True))

    async def run(self, context: ToolContext) -> Result:
        """Do the call, once the gate has passed it. Raises ToolError if it cannot be done."""
        raise NotImplementedError


class CallWithoutEffects(Call):
    """A tool that gives the gate nothing to judge: it writes no file, runs no command and reaches no host."""

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return ()


def _lean(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Return a schema without references, which some providers reject, and without keys that tell a model nothing."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    lean = {key: value for key, value in schema.items() if key not in ("title", "$defs", "additionalProperties")}
    if not lean.get("default"):
        lean.pop("default", None)
    if "items" in lean:
        lean["items"] = _lean(lean["items"], definitions)
    if "properties" in lean:
        lean["properties"] = {name: _lean(value, definitions) for name, value in lean["properties"].items()}
    return lean
