"""Puts a session together, handing each of its parts just the others that it needs."""

from collections.abc import Callable

from ctor_desktop.protocol.events import LEAD
from ctor_desktop.session.challenges import Challenges
from ctor_desktop.session.engine import Engine
from ctor_desktop.session.environment import Environment, FrontEndOptions
from ctor_desktop.session.gate import Gate
from ctor_desktop.session.git_controls import GitControls
from ctor_desktop.session.hooks import Hooks
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.mentions import Mentions
from ctor_desktop.session.pending_requests import PendingRequests
from ctor_desktop.session.plan_watcher import PlanWatcher
from ctor_desktop.session.review_aids import ReviewAids
from ctor_desktop.session.run_controls import RunControls
from ctor_desktop.session.session import Session
from ctor_desktop.session.steering import Steering
from ctor_desktop.session.supervisor import Supervisor
from ctor_desktop.session.toolbox import Toolbox
from ctor_desktop.session.turns import Turns
from ctor_desktop.session.vigil import Vigil
from ctor_desktop.tools.mcp_accounts import McpAccounts

EngineFactory = Callable[[SessionLog, Environment, Toolbox, Supervisor], Engine]


def assemble_session(
    log: SessionLog, options: FrontEndOptions, accounts: McpAccounts, make_engine: EngineFactory
) -> Session:
    """Make a session from its loaded log."""

    async def may_reach(host: str, private: bool) -> bool:
        return await gate.may_reach(host, private)

    async def may_connect(port: int) -> bool:
        return await gate.may_connect(port)

    async def before_asking() -> None:
        """What the person saves while the agent waits for them is no part of its work."""
        await environment.checkouts.recorder.close_span()

    environment = Environment(log, options, accounts, may_reach, may_connect)
    requests = PendingRequests(log, before_asking)
    gate = Gate(log, requests, environment)
    hooks = Hooks(log, environment)
    toolbox = Toolbox(log, environment, gate, requests, hooks)
    supervisor = Supervisor(log, environment, toolbox, hooks)
    engine = make_engine(log, environment, toolbox, supervisor)
    turns = Turns(log, environment, gate, supervisor, engine)
    controls = RunControls(log, environment, turns, toolbox.run_context)
    aids = ReviewAids(log, environment, gate, engine)
    watcher = PlanWatcher(log) if options.attended else None
    return Session(
        log,
        environment,
        gate,
        requests,
        turns,
        toolbox.run_context,
        controls,
        GitControls(log, environment, turns, engine, toolbox.run_context(LEAD)),
        aids,
        Challenges(log, environment, gate, engine, turns),
        Mentions(log, environment),
        Steering(log, environment, toolbox.run_context(LEAD)),
        Vigil(log),
        watcher,
    )
