"""A turn that an outside agent takes. The agent is only the loop: it acts through the session's toolbox."""

from dataclasses import replace

from ctor_desktop.assets import prompt
from ctor_desktop.engines.acp.connection import AgentRefused, Connection, started
from ctor_desktop.engines.acp.exchange import Ending, Exchange
from ctor_desktop.engines.acp.memory import Bookmark, as_prompt
from ctor_desktop.models.agents import agent_of
from ctor_desktop.protocol import events as e
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.supervisor import Supervisor
from ctor_desktop.session.toolbox import Toolbox
from ctor_desktop.settings import ModelSettings
from ctor_desktop.system.paths import session_folder
from ctor_desktop.tools import team
from ctor_desktop.tools.tool import Result

# Sub-agents belong to the app's own loop.
_TEAM_TOOLS = {call.tool_name for call in (team.StartAgent, team.SendMessage, team.ReadInbox, team.ReviewTeammatePlan)}


class OutsideTurn:
    """Runs the agent's process for one turn, and prompts it until the supervisor has nothing more to say."""

    def __init__(
        self, model: ModelSettings, log: SessionLog, environment: Environment, toolbox: Toolbox, supervisor: Supervisor
    ) -> None:
        self._model = model
        self._log = log
        self._environment = environment
        self._toolbox = toolbox
        self._supervisor = supervisor
        self._history = log.agents.lead.history
        self._bookmark_file = session_folder(log.session) / "agent.json"
        self._bookmark = Bookmark.load(self._bookmark_file)

    async def take(self) -> None:
        while calls := self._history.open_calls:  # from before a restart
            if (await self._toolbox.perform(e.LEAD, calls[0])).ends_turn:
                return
        if not await self._may_go_on():
            return
        agent = agent_of(self._model, self._environment.settings)
        tools = [tool for tool in self._toolbox.specs if tool.name not in _TEAM_TOOLS]
        async with started(agent, self._environment.project, tools) as connection:
            while await self._prompt(connection):
                pass

    async def _prompt(self, connection: Connection) -> bool:
        """Tell the agent what it does not know yet, and let it work. Returns True if it must be prompted again."""
        known = await self._open_session(connection)
        exchange = Exchange(self._log, connection, self._perform, lambda: self._mark(connection))
        ending = await exchange.run(as_prompt(self._history.messages[known:]))
        if ending is not Ending.REPLIED:
            return ending is Ending.INTERRUPTED
        more = self._history.has_news or await self._supervisor.after_last_reply(exchange.reply.text)
        return more and await self._may_go_on()

    async def _open_session(self, connection: Connection) -> int:
        """Put the agent in a session that agrees with the history. Returns how many of its messages the agent knows."""
        bookmark, project = self._bookmark, self._environment.project
        system = f"{self._history.system}\n\n{prompt('outside-system')}"
        earlier = bookmark.session if bookmark.holds(self._model.base_url, self._history) else ""
        if earlier and earlier == connection.session:
            return bookmark.length
        try:
            await connection.open_session(project, system, earlier)
        except AgentRefused:
            if not earlier:
                raise
            await connection.open_session(project, system)  # it has lost that session
        await connection.choose(self._model)
        return bookmark.length if connection.session == earlier else 0

    async def _perform(self, call: e.ToolCall) -> Result:
        """Perform a call. The agent asks its model as soon as it has the result, so the supervisor comes first."""
        result = await self._toolbox.perform(e.LEAD, call)
        return replace(result, ends_turn=result.ends_turn or not await self._may_go_on())

    async def _may_go_on(self) -> bool:
        if not await self._supervisor.before_request():
            return False
        self._supervisor.brief(e.LEAD)
        return True

    def _mark(self, connection: Connection) -> None:
        """Note that the agent knows the history up to its reply, which has just been recorded."""
        reply = self._history.exchanged[-1]
        assert isinstance(reply, e.AssistantMessage)
        self._bookmark = Bookmark(
            agent=self._model.base_url, session=connection.session, length=len(self._history.exchanged), seen=reply.seen
        )
        self._bookmark.save(self._bookmark_file)
