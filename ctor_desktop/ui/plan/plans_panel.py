"""The project's plans with their progress, to open, execute or revise."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame

from ctor_desktop.language import tr
from ctor_desktop.protocol.commands import ExecutePlan, ListPlans
from ctor_desktop.protocol.signals import PlansListed, PlanSummary
from ctor_desktop.ui.chat.cards import CARD, TITLE, beneath, card, header, note
from ctor_desktop.ui.desktop.launch import open_file
from ctor_desktop.ui.plan.actions import RowAction, RowButtons, icon_action
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.richtext.controls import ControlView
from ctor_desktop.ui.richtext.prose import aside, plain_rows
from ctor_desktop.ui.richtext.rows import ICON_ROOM, SMALL, Mark, Row, Span
from ctor_desktop.ui.richtext.text import shortened
from ctor_desktop.ui.widgets.basics import LineEdit, column, frame, named, row

BUTTON_ROOM = 190
_EMPTY_REVISE_REQUEST = re.compile(r"/plan revise .*: *")


class _List(ControlView):
    margin = 14


class PlansPanel(QFrame):
    """The dock's page that lists the project's plans, with a filter."""

    def __init__(self, dock_state: DockState) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self._dock_state, self._session = dock_state, dock_state.session
        self._plans: tuple[PlanSummary, ...] | None = None
        self._by_row: dict[int, PlanSummary] = {}
        self._asked_at: object = None
        self._filter, self._list = named(tr("Filter plans"), LineEdit()), _List(tr("Plans of the project"))
        self._filter.setPlaceholderText(tr("Filter by title or path"))
        self._filter.textChanged.connect(self._draw)
        self._buttons = RowButtons(self._list, self._actions_of)
        heading = row(self._filter, icon_action(tr("Look again"), "retry", self._ask), margins=(14, 8, 8, 8))
        self.setLayout(column(frame("masthead", heading), self._list, gap=0))
        self.setFocusProxy(self._filter)
        self._session.streamed.connect(self._take)

    def refresh(self) -> None:
        """Ask the core for the plans when the page appears, the run advances, or a turn starts or ends."""
        state = self._session.state
        if self._session.opened and (now := (state.run and state.run.progress, state.turn_open)) != self._asked_at:
            self._asked_at = now
            self._ask()
            self._buttons.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._asked_at = None

    def _ask(self) -> None:
        self._session.send(ListPlans)

    def _take(self, output: object) -> None:
        if isinstance(output, PlansListed) and output.plans != self._plans:
            self._plans = output.plans
            self._draw()

    def _draw(self) -> None:
        words = self._filter.text().casefold().split()
        found = [plan for plan in self._plans or () if all(w in f"{plan.title} {plan.path}".casefold() for w in words)]
        cards = [_card(plan) for plan in found]
        self._by_row = {id(rows[1]): plan for rows, plan in zip(cards, found, strict=True)}
        nothing = tr("No plan matches.") if self._plans else tr("This project has no plans yet. Start one with /plan.")
        self._list.fill([row for rows in cards for row in rows] or aside(Mark(icon="info"), nothing))
        self._buttons.refresh()

    def _actions_of(self, row: Row, _pointed: bool) -> Sequence[RowAction]:
        if not (plan := self._by_row.get(id(row))):
            return ()
        state, path = self._session.state, plan.path
        ready = plan.done < plan.total and not (plan.error or state.turn_open)
        return (
            RowAction(
                tr("Open"),
                tr("Open {title}", title=plan.title),
                path,
                lambda: open_file(Path(state.project, path).expanduser()),
            ),
            RowAction(tr("Revise"), tr("Revise {title}", title=plan.title), path, lambda: self._revise(path)),
            RowAction(tr("Execute"), tr("Execute {title}", title=plan.title), path, lambda: self._execute(path), ready),
        )

    def _execute(self, path: str) -> None:
        self._session.attempt(ExecutePlan, path)
        self._dock_state.turn_to("run")

    def _revise(self, path: str) -> None:
        """Start a message that asks for a revision, for the person to finish. What they had typed is kept in it."""
        typed = self._session.draft.text
        self._session.draft.replace(f"/plan revise {path}: {'' if _EMPTY_REVISE_REQUEST.fullmatch(typed) else typed}")
        self._dock_state.message_wanted.emit()


def _card(plan: PlanSummary) -> list[Row]:
    finished = 0 < plan.total == plan.done
    icon, colour = ("check", "success") if finished else ("plan", "accent" if plan.done else "muted")
    mark = Mark(icon="warning", colour="warning") if plan.error else Mark(icon=icon, colour=colour)
    progress = f"{plan.done}/{plan.total}" if plan.total else "" if plan.error else tr("No steps")
    head = header(mark, Span(shortened(plan.title, 120), TITLE), note(progress, colour))
    path = Row((Span(shortened(plan.path, 200), SMALL),), 7, ICON_ROOM, BUTTON_ROOM)
    error = beneath(plain_rows(plan.error, replace(SMALL, colour="warning")), 6) if plan.error else []
    return card([head, path, *error], replace(CARD, pad=8))
