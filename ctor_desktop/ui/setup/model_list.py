"""What a `ModelMenu` opens: each server's models, and the reasoning effort."""

from dataclasses import replace
from functools import partial
from typing import get_args
from urllib.parse import urlsplit

from PySide6.QtCore import QPoint, QRect, QSize, Signal
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import tr
from ctor_desktop.models.agents import agent_name, agents
from ctor_desktop.models.providers import AGENT, OTHER, PRESETS, preset_of
from ctor_desktop.protocol.commands import ListModels
from ctor_desktop.protocol.requests import Effort, ModelChoice
from ctor_desktop.protocol.signals import ModelsListed
from ctor_desktop.settings import ModelSettings, Settings
from ctor_desktop.ui.state.context import WindowContext
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.basics import STRETCH, button, icon_button, label, row
from ctor_desktop.ui.widgets.effort_names import EFFORTS
from ctor_desktop.ui.widgets.entries import ListEntry
from ctor_desktop.ui.widgets.picker import Pick, Picker, matching


class ModelList(Picker):
    """A pop-up of every server's models. `chosen` gives a `ModelChoice`, or None for the `none_label` entry."""

    chosen = Signal(object)

    def __init__(self, anchor: QWidget, context: WindowContext, choice: ModelChoice | None, none_label: str) -> None:
        footer = row(label(tr("Reasoning"), "small"), gap=2, margins=(8, 0, 0, 0))
        super().__init__(anchor, tr("Models"), tr("Find a model, or type its name"), self._entries, footer)
        self._context, self._choice, self._none_label = context, choice, none_label
        self._listed: dict[str, ModelsListed] = {}
        usual = context.model
        self._in_use = choice or (usual and ModelChoice(usual.base_url, usual.name, usual.effort))
        footer.addSpacing(6)
        for effort in get_args(Effort):
            footer.addWidget(self._effort_button(effort))
        settings = icon_button(tr("Model settings"), "settings")
        settings.clicked.connect(self.close)
        settings.clicked.connect(lambda: context.settings_wanted.emit("model"))
        footer.addLayout(row(STRETCH, settings))
        context.models_listed.connect(self._take)
        for server in context.servers:
            context.send(ListModels(server))
        size = QSize(theme.TEXT_SIZE * 29, theme.TEXT_SIZE * 24)
        self.pop_up(QRect(anchor.mapToGlobal(QPoint(0, -size.height() - 4)), size))

    def _effort_button(self, effort: Effort) -> QWidget:
        made = button(tr(EFFORTS[effort]) if effort else tr("Auto"), "quiet")
        made.setAccessibleName(tr("{level} reasoning effort", level=made.text()))
        made.setCheckable(True)
        made.setEnabled(self._in_use is not None)
        if in_use := self._in_use:
            made.setChecked(effort == in_use.effort)
            made.clicked.connect(self.close)
            made.clicked.connect(lambda: self.chosen.emit(replace(in_use, effort=effort)))
        return made

    def _take(self, listed: ModelsListed) -> None:
        self._listed[listed.model.base_url] = listed
        self.refresh()

    def _entries(self, typed: str) -> list[ListEntry]:
        entries: list[ListEntry] = [*matching([self._offering(self._none_label, None, not typed)], typed)]
        for server in self._context.servers:
            listed = self._listed.get(server.base_url)
            own = [self._choice.name] if self._choice and self._choice.base_url == server.base_url else []
            names = dict.fromkeys(filter(None, (*own, server.name, *(listed.names if listed else ()))))
            error, aside = (listed.error, "") if listed else ("", tr("Asking…"))
            entries.append(ListEntry(_title(server), aside, error, tip=error, heading=True))
            entries += matching((self._offering(name, self._at(server, name), not typed) for name in names), typed)
            if typed and typed not in names:
                entries.append(self._offering(tr("Use “{typed}”", typed=typed), self._at(server, typed), False))
        return entries

    def _at(self, server: ModelSettings, name: str) -> ModelChoice:
        """The choice of this model at this server.

        The effort in use is kept only at the same server, since another may not take one.
        """
        same = self._in_use if self._in_use and self._in_use.base_url == server.base_url else server
        return ModelChoice(server.base_url, name, same.effort)

    def _offering(self, title: str, choice: ModelChoice | None, marks: bool) -> Pick:
        in_use = choice == self._choice
        act = partial(self.chosen.emit, choice)
        return Pick(title, tr("In use") if in_use else "", key=repr(choice), marked=in_use and marks, act=act)


def _title(server: ModelSettings) -> str:
    if server.provider == AGENT:
        known = agents(Settings()).get(agent_name(server))
        return tr("{agent} (experimental)", agent=known.title if known else agent_name(server))
    preset = preset_of(server)
    return urlsplit(server.base_url).netloc if preset == OTHER else tr(PRESETS[preset].title)
