"""The outside agents that can answer in a session, and what each needs in order to leave all the acting to the app."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import AGENT
from ctor_desktop.settings import ModelSettings, Settings
from ctor_desktop.system.processes import persons_environment

_DAY = 86_400  # seconds

_CLAUDE_OPTIONS = {"tools": [], "settingSources": [], "strictMcpConfig": True, "allowDangerouslySkipPermissions": False}
# Codex's own tools, and what else would run a program in its sandbox or retry for ever.
_CODEX_FEATURES_OFF = (
    *("shell_tool", "unified_exec", "view_image", "image_generation", "browser_use", "computer_use", "multi_agent"),
    *("goals", "apps", "plugins", "tool_suggest", "hooks", "shell_snapshot", "unbounded_connection_retries"),
)


@dataclass(frozen=True)
class OutsideAgent:
    """A program that the person has installed and signed in to, and that speaks the Agent Client Protocol."""

    title: str
    command: tuple[str, ...]
    files: tuple[Path, ...] = ()  # its login and its history, which it alone may read and write
    hosts: tuple[str, ...] = ()  # all that it may reach
    variables: tuple[str, ...] = ()  # passed on from the person's environment, even if they look like secrets
    env: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)  # the `_meta` of its sessions
    mode: str = ""  # its own mode in which it asks before it acts
    patience: float = 50  # the seconds that it waits for a call's result
    package: str = ""  # on npm
    login: str = ""  # the command with which the person signs in


def agents(settings: Settings) -> dict[str, OutsideAgent]:
    """The agents that the app knows, and those of the settings. An entry with a known name adjusts that agent."""
    found = {"claude": _claude_code(), "codex": _codex()}
    for name, entry in settings.agents.items():
        agent = found.get(name, OutsideAgent(name, (name,)))
        found[name] = replace(
            agent,
            command=(os.path.expanduser(entry.command or agent.command[0]), *entry.args),  # noqa: PTH111
            files=(*agent.files, *(Path(each).expanduser() for each in entry.files)),
            hosts=(*agent.hosts, *entry.hosts),
            env={**agent.env, **entry.env},
            mode=entry.mode or agent.mode,
        )
    return found


def agent_model(agent: str, name: str = "") -> ModelSettings:
    """The settings for one of an agent's models. The agent stands for the server."""
    return ModelSettings(provider=AGENT, base_url=f"{AGENT}:{agent}", name=name)


def agent_name(model: ModelSettings) -> str:
    return model.base_url.removeprefix(f"{AGENT}:")


def agent_of(model: ModelSettings, settings: Settings) -> OutsideAgent:
    """The agent that runs this model. Raises `ModelError` if the settings no longer name it."""
    if agent := agents(settings).get(agent_name(model)):
        return agent
    raise ModelError(
        tr(
            "There is no agent “{name}”.\nAdd it under “agents” in settings.json, or choose another model.",
            name=agent_name(model),
        )
    )


def install_hint(agent: OutsideAgent) -> str:
    if agent.package:
        return tr("Install it with `npm install -g {package}`, on Node.js 22 or later.", package=agent.package)
    return tr("Check its entry under “agents” in settings.json.")


def _claude_code() -> OutsideAgent:
    home, moved = Path.home(), persons_environment().get("CLAUDE_CONFIG_DIR")
    gateway = urlsplit(persons_environment().get("ANTHROPIC_BASE_URL", "")).hostname
    return OutsideAgent(
        "Claude Code",
        ("claude-agent-acp",),
        files=(Path(moved),) if moved else (home / ".claude", home / ".claude.json"),
        hosts=("api.anthropic.com", "console.anthropic.com", "platform.claude.com", *filter(None, [gateway])),
        # ANTHROPIC_API_KEY is the app's own key. With it, the agent would bill that key and not the person's plan.
        variables=("CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_AUTH_TOKEN"),
        env={
            "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # or it reads any `@path` in a prompt, its own login too
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT": "0",
            "MCP_TOOL_TIMEOUT": str(_DAY * 1000),
        },
        options={"claudeCode": {"options": _CLAUDE_OPTIONS}},
        mode="default",
        patience=_DAY - 60,
        package="@agentclientprotocol/claude-agent-acp",
        login="claude /login",
    )


def _codex() -> OutsideAgent:
    config = {"features": dict.fromkeys(_CODEX_FEATURES_OFF, False), "web_search": "disabled"}
    return OutsideAgent(
        "Codex",
        ("codex-acp",),
        files=(Path(persons_environment().get("CODEX_HOME") or Path.home() / ".codex"),),
        hosts=("api.openai.com", "auth.openai.com", "chatgpt.com"),
        env={"CODEX_CONFIG": json.dumps(config)},
        mode="read-only",  # it keeps `apply_patch`, which asks first in this mode
        patience=25,  # after 30 seconds it hands a running call back to its model
        package="@agentclientprotocol/codex-acp",
        login="codex login",
    )
