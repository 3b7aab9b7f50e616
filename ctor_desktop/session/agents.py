"""A session's agents and the mode that each is in, as a fold over the records."""

from dataclasses import dataclass, field

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.session.history import History


@dataclass
class AgentState:
    """One agent of a session: the lead, or a sub-agent."""

    id: str
    name: str
    kind: e.AgentKind = "general"
    parent: "AgentState | None" = None
    task: str = ""
    history: History = field(default_factory=History)
    own_mode: Mode = Mode.DEFAULT
    mode_record: int = 0  # the record that set `own_mode`
    unapproved: bool = False  # a teammate whose plan the lead has not approved

    @property
    def mode(self) -> Mode:
        """The mode that the agent is in.

        A sub-agent follows its parent. It may be stricter by planning, until its parent's mode next changes. A
        challenger always has plan mode's rights, since all its commands run on a throwaway copy.
        """
        if self.parent is None:
            return self.own_mode
        planning = self.own_mode is Mode.PLAN and self.mode_record == self._last_change
        return Mode.PLAN if planning or self.unapproved or self.kind == "challenger" else self.parent.mode

    @property
    def read_only(self) -> bool:
        return self.kind == "explore" or bool(self.parent and self.parent.read_only)

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 0

    @property
    def _last_change(self) -> int:
        return max(self.mode_record, self.parent._last_change if self.parent else 0)


class AgentTree(dict[str, AgentState]):
    """A session's agents by id."""

    def __init__(self) -> None:
        super().__init__({e.LEAD: AgentState(e.LEAD, "lead")})

    @property
    def lead(self) -> AgentState:
        return self[e.LEAD]

    def apply(self, record: e.Record) -> None:
        agent = self[record.agent]
        agent.history.apply(record)
        match event := record.event:
            case e.AgentStarted():
                name, teammate = event.name or event.kind, event.kind == "teammate"
                history = History(jobs=agent.history.jobs)
                self[event.agent] = AgentState(
                    event.agent, name, event.kind, agent, event.task, history, unapproved=teammate
                )
            case e.ModeChanged():
                agent.own_mode, agent.mode_record = event.mode, record.number
                agent.unapproved = agent.unapproved and event.mode is Mode.PLAN
