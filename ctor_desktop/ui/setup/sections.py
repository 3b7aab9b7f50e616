"""The pages that each edit one section of the settings."""

import re
from typing import Any, ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLayout, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.modes import Mode
from ctor_desktop.settings import PermissionSettings, PlanSettings, WebSettings
from ctor_desktop.ui.setup.parts import CodeBox, Field, choice, choose
from ctor_desktop.ui.widgets.basics import STRETCH, LineEdit, column, frame, label, paragraph
from ctor_desktop.ui.widgets.mode_names import MEANINGS, name_of

RULE_LISTS = {
    "allow": (mark("Allow"), mark("Runs unasked, unless the mode refuses it.")),
    "ask": (mark("Ask"), mark("Asks, in plan and bypass mode too.")),
    "deny": (mark("Deny"), mark("Is always refused.")),
    "disabled": (mark("Disabled"), mark("Tools that are switched off.")),
}
RULE_FORMS = {
    "web_search": mark("Every call of a tool"),
    "shell(npm test*)": mark("A command; * stands for any text"),
    "edit_file(docs/**)": mark("A file, or all in a folder"),
    "host(example.com)": mark("A host on the network"),
    "port(5432)": mark("A grant for every project; also env, env_file, socket and folder"),
    "mcp__SERVER__TOOL": mark("An MCP tool, or without __TOOL all of a server's"),
}


class InvalidEdit(Exception):
    """What is typed cannot be saved. The text says why."""


class SectionPage(QWidget):
    """The base of a page that edits one section of the settings."""

    section: ClassVar[str]  # the field of `Settings`
    changed = Signal()

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def value(self) -> Any:
        """The section as it is typed now. Raises `InvalidEdit`."""
        raise NotImplementedError

    def _lay_out(self, *parts: QWidget | QLayout) -> None:
        """Stack the parts, and make each control among them emit `changed`."""
        self.setLayout(column(*parts, STRETCH, gap=18))
        for box in self.findChildren(CodeBox):
            box.textChanged.connect(self.changed)
        for line in self.findChildren(LineEdit):
            line.textChanged.connect(self.changed)
        for options in self.findChildren(QComboBox):
            options.currentIndexChanged.connect(self.changed)
        for switch in self.findChildren(QCheckBox):
            switch.toggled.connect(self.changed)


class PermissionsPage(SectionPage):
    """The page for the starting mode and the permission rules."""

    section = "permissions"

    def __init__(self) -> None:
        super().__init__()
        self._mode = choice({mode: name_of(mode, full_access=False) for mode in Mode})
        mode = Field(tr("Starting mode"), self._mode, self._meaning())
        self._mode.currentIndexChanged.connect(lambda: mode.set_hint(self._meaning()))
        self._auto = QCheckBox(tr("Offer auto mode where a sandbox holds"))
        self._rules = {kind: CodeBox(lines=3) for kind in RULE_LISTS}
        lists = QGridLayout()
        lists.setSpacing(14)
        for place, (kind, (name, meaning)) in enumerate(RULE_LISTS.items()):
            lists.addWidget(Field(tr(name), self._rules[kind], tr(meaning)), *divmod(place, 2))
        self._lay_out(mode, self._auto, lists, _rule_help())

    def show_value(self, value: PermissionSettings) -> None:
        choose(self._mode, value.mode)
        self._auto.setChecked(value.auto)
        for kind, box in self._rules.items():
            box.set_entries(getattr(value, kind))

    def value(self) -> PermissionSettings:
        rules = {kind: box.entries() for kind, box in self._rules.items()}
        return PermissionSettings(mode=self._mode.currentData(), auto=self._auto.isChecked(), **rules)

    def _meaning(self) -> str:
        return tr(MEANINGS[Mode(self._mode.currentData())])


class PlansPage(SectionPage):
    """The page for where plans are kept and how they are run."""

    section = "plan"

    def __init__(self) -> None:
        super().__init__()
        self._location = choice({"project": tr("In the project's plan folder"), "data": tr("In the app's data folder")})
        self._commit = QCheckBox(tr("Commit each finished task"))
        self._signoff = QCheckBox(tr("Sign off each commit"))
        self._checkout = choice({"copy": tr("In a checkout of its own"), "in-place": tr("In my folder")})
        self._copy_limit = PlanSettings().copy_limit  # it has no control, so the file's value is passed on
        self._mcp = choice(
            {
                "off": tr("Refuse them all"),
                "declared": tr("Run those marked read-only, and ask about unmarked ones"),
                "trusting": tr("Run those marked read-only, and unmarked ones too"),
            }
        )
        self._writable = CodeBox(lines=3)
        self._cap = LineEdit(placeholderText=tr("No cap"))
        self._lay_out(
            Field(tr("Where plans are saved"), self._location),
            Field(
                tr("Where a run works"),
                self._checkout,
                tr("In its own checkout, a run never meets your uncommitted work."),
            ),
            self._commit,
            self._signoff,
            Field(
                tr("Spending cap"),
                self._cap,
                tr(
                    "US dollars for one run, which pauses when its estimated cost gets there. "
                    "A model whose price is not known counts as free."
                ),
            ),
            Field(
                tr("MCP tools while planning"), self._mcp, tr("A tool that says it makes changes is always refused.")
            ),
            Field(
                tr("Folders that planning may write"),
                self._writable,
                tr("One on each line, such as a code index beside the project. Changes there are real."),
            ),
        )

    def show_value(self, value: PlanSettings) -> None:
        choose(self._location, value.location)
        self._commit.setChecked(value.commit)
        self._signoff.setChecked(value.signoff)
        choose(self._checkout, value.checkout)
        self._copy_limit = value.copy_limit
        choose(self._mcp, value.mcp)
        self._writable.set_entries(value.writable)
        self._cap.setText(f"{value.spending_cap:f}".rstrip("0").rstrip(".") if value.spending_cap else "")

    def value(self) -> PlanSettings:
        cap = self._cap.text().strip().strip("$ ") or "0"
        if not re.fullmatch(r"\d{1,9}(\.\d*|,\d\d?)?|\.\d+", cap):
            raise InvalidEdit(tr("The spending cap must be an amount such as 5 or 2.50, or empty for no cap."))
        return PlanSettings(
            location=self._location.currentData(),
            commit=self._commit.isChecked(),
            checkout=self._checkout.currentData(),
            copy_limit=self._copy_limit,
            signoff=self._signoff.isChecked(),
            mcp=self._mcp.currentData(),
            writable=self._writable.entries(),
            spending_cap=float(cap.replace(",", ".")),
        )


class WebSettingsPage(SectionPage):
    """The page for the server that web searches go to."""

    section = "web"

    def __init__(self) -> None:
        super().__init__()
        self._searxng = LineEdit(placeholderText="https://searx.example.org")
        hint = tr("Leave it empty to search public engines, with no key. The server must allow the JSON format.")
        self._lay_out(Field(tr("SearXNG address"), self._searxng, hint))

    def show_value(self, value: WebSettings) -> None:
        self._searxng.setText(value.searxng)

    def value(self) -> WebSettings:
        typed = self._searxng.text().strip()
        if typed and not typed.lower().startswith(("http://", "https://")):
            raise InvalidEdit(tr("The SearXNG address must start with http:// or https://."))
        return WebSettings(searxng=typed)


def _rule_help() -> QWidget:
    forms = QGridLayout()
    forms.setHorizontalSpacing(16)
    forms.setVerticalSpacing(3)
    forms.setColumnStretch(1, 1)
    for line, (form, meaning) in enumerate(RULE_FORMS.items()):
        forms.addWidget(label(form, "code"), line, 0)
        forms.addWidget(paragraph(tr(meaning), "small"), line, 1)
    return frame("card", column(label(tr("One rule on each line"), "small"), forms, margins=(14, 10, 14, 12)))
