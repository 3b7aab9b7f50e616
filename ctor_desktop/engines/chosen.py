"""Hands each of a session's turns to the engine that its model needs, so that the person can change it at any time."""

import asyncio
import importlib
import shutil

from ctor_desktop.engines.builtin.clients import Models
from ctor_desktop.engines.builtin.engine import BuiltinEngine
from ctor_desktop.language import tr
from ctor_desktop.models.agents import OutsideAgent, agent_of, install_hint
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import AGENT, model_for
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.errors import Declined
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.supervisor import Supervisor
from ctor_desktop.session.toolbox import Toolbox
from ctor_desktop.settings import ModelSettings


class ChosenEngine(BuiltinEngine):
    """The app's own engine, except that an outside agent takes the turns of a session that has chosen one."""

    def __init__(
        self, models: Models, log: SessionLog, environment: Environment, toolbox: Toolbox, supervisor: Supervisor
    ) -> None:
        super().__init__(models, log, environment, toolbox, supervisor)
        self._environment = environment

    async def check_ready(self) -> None:
        if not (model := self._outside_model):
            await super().check_ready()
            return
        _require_installed(agent_of(model, self._environment.settings))
        if not (status := await self._environment.sandbox.probe()).writable:
            raise ModelError(
                tr("An outside agent needs the sandbox that the app has on Linux.") + f"\n{status.problem}"
            )

    async def take_turn(self) -> None:
        if not (model := self._outside_model):
            await super().take_turn()
            return
        await _load_sdk()
        from ctor_desktop.engines.acp.turn import OutsideTurn

        await OutsideTurn(model, self._log, self._environment, self._toolbox, self._supervisor).take()

    async def compact(self) -> None:
        if self._outside_model:
            raise Declined(tr("An outside agent compacts its conversation by itself, when it needs to."))
        await super().compact()

    @property
    def _outside_model(self) -> ModelSettings | None:
        model = model_for(self._environment.settings, self._log.state.model)
        return model if model and model.provider == AGENT else None


async def agent_models(agent: OutsideAgent) -> tuple[str, ...]:
    """Ask an agent for the names of its models. Raises `ModelError` with the fix if it cannot say."""
    _require_installed(agent)
    await _load_sdk()
    from ctor_desktop.engines.acp.connection import model_names

    return await model_names(agent)


def _require_installed(agent: OutsideAgent) -> None:
    if not shutil.which(agent.command[0]):
        missing = tr("{agent} needs {program}, which was not found.", agent=agent.title, program=agent.command[0])
        raise ModelError(f"{missing}\n{install_hint(agent)}")


async def _load_sdk() -> None:
    """Import the SDK in a thread, since that takes a second in which other sessions would stall."""
    await asyncio.to_thread(importlib.import_module, "acp")
