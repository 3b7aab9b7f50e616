"""The shape of `settings.json`. Unknown keys are errors, since a misspelt `deny` must not pass in silence."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ctor_desktop.modes import Mode

ModelProtocol = Literal["chat", "responses", "anthropic"]
PlanMcp = Literal["off", "declared", "trusting"]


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


class Settings(_Section):
    """Everything in `settings.json`."""

    model: ModelSettings | None = None
    other_models: tuple[ModelSettings, ...] = ()  # the last one used at each other server, for a session to choose
    agents: dict[str, AgentSettings] = {}
    permissions: PermissionSettings = PermissionSettings()
    plan: PlanSettings = PlanSettings()
    web: WebSettings = WebSettings()
    mcp_servers: dict[str, McpServer] = Field(default={}, alias="mcpServers")
