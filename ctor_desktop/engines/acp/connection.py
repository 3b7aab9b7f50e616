"""Starts an outside agent in its sandbox, talks to it, and words its failures for the person."""

import asyncio
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from acp import PROTOCOL_VERSION, RequestError, connect_to_agent
from acp import schema as acp
from pydantic import ValidationError

from ctor_desktop.engines.acp.client import SERVER, Client, Content
from ctor_desktop.language import tr
from ctor_desktop.models.agents import OutsideAgent, install_hint
from ctor_desktop.models.conversation import ModelError, ToolSpec
from ctor_desktop.settings import ModelSettings
from ctor_desktop.system.paths import config_folder, data_folder
from ctor_desktop.system.processes import Finished, Process, ProcessError, persons_environment, uninterrupted
from ctor_desktop.system.text import abridged

T = TypeVar("T")

START_SECONDS = 60  # for each request that sets the agent up
EXIT_SECONDS = 3  # for the agent to save its history
_SIGN_IN_NEEDED = RequestError.auth_required().code
# An agent that may send no notices or news of compaction would dress them as text or as calls of a tool of its own.
_CAPABILITIES = acp.ClientCapabilities.model_validate({"session": {"compaction": {}, "notices": {}}})


class AgentRefused(ModelError):
    """The agent has answered a request with an error."""


class Connection:
    """A running agent, with one session. Each method raises `ModelError` if the agent refuses, hangs or dies."""

    def __init__(
        self,
        agent: OutsideAgent,
        client: Client,
        pipe: tuple[asyncio.StreamReader, asyncio.StreamWriter],
        process: asyncio.Task[Finished],
    ) -> None:
        self.agent = agent
        self.client = client
        self.session = ""
        self._process = process
        self._peer = connect_to_agent(cast(Any, client), pipe[1], pipe[0], use_unstable_protocol=True)
        self._options: dict[str | None, acp.SessionConfigOptionSelect] = {}  # by category

    @property
    def models(self) -> tuple[str, ...]:
        return self._values("model")

    async def greet(self) -> None:
        """Make sure that the agent can take our tools and resume a session."""
        hello = await self._ask(self._peer.initialize(PROTOCOL_VERSION, _CAPABILITIES))
        match hello.agent_capabilities:
            case acp.AgentCapabilities(
                mcp_capabilities=acp.McpCapabilities(acp=True),
                session_capabilities=acp.SessionCapabilities(resume=resume, system_prompt=system_prompt),
            ) if resume and system_prompt:
                return
        text = tr(
            "{agent} is too old: it must take MCP servers over ACP and a system prompt, and resume sessions.",
            agent=self.agent.title,
        )
        raise ModelError(f"{text}\n{install_hint(self.agent)}")

    async def open_session(self, folder: Path, system: str, earlier: str = "") -> None:
        """Start a session with our tools and our system prompt, or resume the `earlier` one."""
        setup: dict[str, Any] = {
            "cwd": str(folder),
            "mcp_servers": [acp.AcpMcpServer(type="acp", name=SERVER, server_id=SERVER)],
            "system_prompt": acp.SystemPrompt(mode="append", content=[acp.TextContentBlock(type="text", text=system)]),
            **self.agent.options,
        }
        if earlier:
            options = (await self._ask(self._peer.resume_session(earlier, **setup))).config_options
            self.session = earlier
        else:
            opened = await self._ask(self._peer.new_session(**setup))
            options, self.session = opened.config_options, opened.session_id
        self._keep(options)
        if self.agent.mode:  # some agents forget it between starts, and their own default acts unasked
            await self._ask(self._peer.set_session_mode(self.session, self.agent.mode))

    async def choose(self, model: ModelSettings) -> None:
        """Set the session's model, and its effort if the model takes that."""
        await self._set("model", model.name)
        if model.effort in self._values("thought_level"):
            await self._set("thought_level", model.effort)

    async def prompt(self, content: Content) -> str:
        """Send a message, and wait until the agent has nothing more to do. Returns the reason why it stopped."""
        return (await self._ask(self._peer.prompt(self.session, [*content]), timed=False)).stop_reason

    async def cancel(self) -> None:
        with suppress(ConnectionError):
            await self._peer.cancel(self.session)

    async def close(self) -> None:
        await self._peer.close()

    async def _set(self, category: str, value: str) -> None:
        if (option := self._options.get(category)) and option.current_value != value:
            self._keep((await self._ask(self._peer.set_config_option(option.id, self.session, value))).config_options)

    def _keep(self, options: Sequence[object] | None) -> None:
        self._options = {
            each.category: each for each in options or () if isinstance(each, acp.SessionConfigOptionSelect)
        }

    def _values(self, category: str) -> tuple[str, ...]:
        values = []
        for entry in self._options[category].options if category in self._options else ():
            group = entry.options if isinstance(entry, acp.SessionConfigSelectGroup) else [entry]
            values += [option.value for option in group]
        return tuple(values)

    async def _ask(self, request: Awaitable[T], timed: bool = True) -> T:
        """Wait for the answer to a request."""
        title = self.agent.title
        try:
            async with asyncio.timeout(START_SECONDS if timed else None):
                return await request
        except TimeoutError:
            raise silent(self.agent) from None
        except ConnectionError:
            raise ModelError(await self._why_it_ended()) from None
        except ValidationError:
            text = tr("{agent} sent an answer that the app cannot read.", agent=title)
            raise ModelError(f"{text}\n{install_hint(self.agent)}") from None
        except RequestError as error:
            if error.code != _SIGN_IN_NEEDED:
                raise AgentRefused(tr("{agent} says: {words}", agent=title, words=_own_words(error))) from None
            login = self.agent.login or self.agent.command[0]
            text = tr(
                "{agent} is not signed in.\nRun `{login}` in a terminal, and try again.", agent=title, login=login
            )
            raise ModelError(text) from None

    async def _why_it_ended(self) -> str:
        text = tr("{agent} ended unexpectedly.", agent=self.agent.title)
        await asyncio.wait([self._process], timeout=EXIT_SECONDS)
        if not self._process.done():
            return text
        try:
            finished = self._process.result()
        except ProcessError as error:
            return f"{error}\n{install_hint(self.agent)}"
        errors = abridged(finished.errors.decode(errors="replace").strip(), 2000)
        return "\n".join(filter(None, [text, errors, finished.note]))


@asynccontextmanager
async def started(agent: OutsideAgent, folder: Path, tools: Sequence[ToolSpec]) -> AsyncIterator[Connection]:
    """Run an agent for the length of a `with` block, in which it believes that it works in `folder`."""
    (to_agent, stdin), (from_agent, stdout) = socket.socketpair(), socket.socketpair()
    _, writer = await asyncio.open_connection(sock=to_agent)
    reader, unused = await asyncio.open_connection(sock=from_agent)
    process = asyncio.create_task(_run(agent, folder, (stdin.fileno(), stdout.fileno())))
    process.add_done_callback(lambda _: stdout.close())  # so that the reader sees that the agent is gone
    connection = Connection(agent, Client(tools), (reader, writer), process)

    async def end() -> None:
        await connection.close()
        writer.close()  # an agent exits when its input ends
        await asyncio.wait([process], timeout=EXIT_SECONDS)
        process.cancel()
        await asyncio.gather(process, return_exceptions=True)
        stdin.close()
        unused.close()

    try:
        await connection.greet()
        yield connection
    finally:
        await uninterrupted(end())


async def model_names(agent: OutsideAgent) -> tuple[str, ...]:
    """Start an agent just to ask for its models. That also shows that it is installed and signed in."""
    with tempfile.TemporaryDirectory() as folder:
        async with started(agent, Path(folder), ()) as connection:
            await connection.open_session(Path(folder), "")
            return connection.models or ("default",)


def silent(agent: OutsideAgent) -> ModelError:
    return ModelError(tr("{agent} has stopped answering, so it was ended.\nTry again.", agent=agent.title))


async def _run(agent: OutsideAgent, folder: Path, stdio: tuple[int, int]) -> Finished:
    if sys.platform != "linux":
        raise ProcessError(tr("An outside agent needs the sandbox that the app has on Linux."))
    from ctor_desktop.sandbox.outside_agent import run_agent

    passed = {name: value for name, value in persons_environment().items() if name in agent.variables}
    # An agent's parts talk to each other at 127.0.0.1. The name `localhost` goes by the proxy to the person's gateway.
    env = {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1", **passed, **agent.env}
    process = Process(agent.command, folder, env, timeout=None, stdio=stdio, split_errors=True, limit=20_000)
    return await run_agent(process, (config_folder(), data_folder()), agent.files, agent.hosts)


def _own_words(error: RequestError) -> str:
    """The vendor's message. Agents put it in the error's data when its code is a general one."""
    match error.data:
        case {"message": str(words)} | {"details": str(words)} | str(words) if words not in str(error):
            return f"{error}: {words}"
    return str(error)
