"""The shape of `settings.json`. Unknown keys are errors, since a misspelt `deny` must not pass in silence."""

import re
from difflib import get_close_matches
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from ctor_desktop.language import tr
from ctor_desktop.modes import Mode

ModelProtocol = Literal["chat", "responses", "anthropic"]
PlanMcp = Literal["off", "declared", "trusting"]
HOOK_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure", "UserPromptSubmit", "Stop")


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, validate_by_name=True, serialize_by_alias=True)


class PermissionSettings(_Section):
    """The mode that a session starts in, and the rules for what the agent may do."""

    mode: Mode = Mode.DEFAULT
    auto: bool = True
    allow: tuple[str, ...] = ()
    ask: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()
    disabled: tuple[str, ...] = ()


class PlanSettings(_Section):
    """Where plans are kept, and how they are run and committed."""

    location: Literal["project", "data"] = "project"
    commit: bool = True
    checkout: Literal["copy", "in-place"] = "copy"
    copy_limit: float = Field(default=2, ge=0)  # gigabytes of ignored files that a run's checkout copies
    signoff: bool = False
    mcp: PlanMcp = "declared"
    writable: tuple[str, ...] = ()
    spending_cap: float = Field(default=0, ge=0)  # US dollars for one run; 0 is no cap


class ModelSettings(_Section):
    """Which model answers. Its key is in the keyring or the environment."""

    provider: str
    base_url: str
    protocol: ModelProtocol = "chat"
    name: str = ""
    effort: Literal["", "low", "medium", "high"] = ""
    context_window: int = Field(default=0, ge=0)  # tokens; 0 asks the server or the price list
    headers: dict[str, str] = Field(default={}, repr=False)  # sent with every request to the server
    secret_headers: tuple[str, ...] = ()  # the names of more headers, whose values are in the keyring

    def __hash__(self) -> int:
        return hash((self.base_url, self.name))  # pydantic's own would fail on `headers`


class AgentSettings(_Section):
    """An entry of `agents`: a program that speaks the Agent Client Protocol, and what its sandbox must allow."""

    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, str] = {}
    files: tuple[str, ...] = ()  # its own files and folders, which it may write
    hosts: tuple[str, ...] = ()
    mode: str = ""  # its own mode in which it asks before it acts


class WebSettings(_Section):
    """How the web is searched. `searxng` is the address of the person's own server, if they have one."""

    searxng: str = ""


class McpServer(_Section):
    """An entry of `mcpServers`. People paste these from other apps, so keys that we do not use are kept."""

    model_config = ConfigDict(extra="allow")

    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, str] = {}
    type: str = ""
    url: str = ""
    headers: dict[str, str] = {}


class Hook(_Section):
    """One of the person's commands. People paste these from Claude Code, so keys that we do not use are kept."""

    model_config = ConfigDict(extra="allow")

    type: str = "command"
    command: str = ""
    timeout: float = Field(default=60, gt=0)  # seconds
    condition: str = Field(default="", alias="if")  # a rule that the call must also fit
    unsandboxed: bool = False


class HookGroup(_Section):
    """The hooks for the tools that `matcher` names."""

    matcher: str = ""
    hooks: tuple[Hook, ...]
    description: str = ""

    @field_validator("matcher")
    @classmethod
    def _must_compile(cls, matcher: str) -> str:
        try:
            re.compile(matcher.strip().removeprefix("*") and matcher)
        except re.error as error:
            raise ValueError(tr("this is not a regular expression: {error}", error=error)) from None
        return matcher


class Settings(_Section):
    """Everything in `settings.json`."""

    model: ModelSettings | None = None
    other_models: tuple[ModelSettings, ...] = ()  # the last one used at each other server, for a session to choose
    agents: dict[str, AgentSettings] = {}
    permissions: PermissionSettings = PermissionSettings()
    plan: PlanSettings = PlanSettings()
    web: WebSettings = WebSettings()
    mcp_servers: dict[str, McpServer] = Field(default={}, alias="mcpServers")
    hooks: dict[str, tuple[HookGroup, ...]] = {}  # by event; those of Claude Code's that we lack are kept, and not run

    @field_validator("hooks")
    @classmethod
    def _must_not_misspell(cls, hooks: dict[str, tuple[HookGroup, ...]]) -> dict[str, tuple[HookGroup, ...]]:
        ours = {event.lower(): event for event in HOOK_EVENTS}
        for event in hooks.keys() - HOOK_EVENTS:
            if close := get_close_matches(event.lower(), ours, 1, 0.85):
                raise ValueError(tr("there is no event {event}. Write {meant}", event=event, meant=ours[close[0]]))
        return hooks

    @property
    def unused_hooks(self) -> list[str]:
        """The events and the kinds of hook that the settings name, and that the app does not run."""
        events = [event for event in self.hooks if event not in HOOK_EVENTS]
        groups = [group for event in HOOK_EVENTS for group in self.hooks.get(event, ())]
        kinds = {hook.type for group in groups for hook in group.hooks if hook.type != "command" or not hook.command}
        return [*events, *(f'"type": "{kind}"' for kind in sorted(kinds))]
