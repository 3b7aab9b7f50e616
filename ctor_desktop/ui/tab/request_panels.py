"""The cards that ask the person something: an approval, questions, or what to do about blocked work."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QButtonGroup, QFrame, QLayout, QPushButton, QRadioButton, QWidget

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol.events import Asked
from ctor_desktop.protocol.grants import is_grant
from ctor_desktop.ui.richtext.diff import DiffView
from ctor_desktop.ui.richtext.text import revealed
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.tab.file_list import FileList
from ctor_desktop.ui.tab.ways_out import WAYS_OUT, WaysOut
from ctor_desktop.ui.widgets.basics import (
    STRETCH,
    Glyph,
    LineEdit,
    answer_button,
    column,
    label,
    named,
    paragraph,
    row,
    tooltip,
)
from ctor_desktop.ui.widgets.containers import Snug, holder
from ctor_desktop.ui.widgets.mode_names import MEANINGS, choice_of

REMEDIES = {
    "retry": mark("Retry"),
    "skip": mark("Skip"),
    "done": mark("Mark done"),
    "change": mark("Change the plan"),
    "stop": mark("Stop here"),
    "no-hooks": mark("Commit without hooks"),
    "merge": mark("Let the agent resolve it"),
    "here": mark("Land it on this branch"),
    "end": mark("End run"),
    "commit-mine": mark("Commit mine first"),
    "leave-out": mark("Leave them out"),
    "in-place": mark("Work in my folder"),
    "own-checkout": mark("Keep the run's checkout"),
    **WAYS_OUT,
}
# Other words for the same remedies: when the spending cap is reached, and when Resume answers the request.
AT_THE_CAP = REMEDIES | {"retry": mark("Go on"), "stop": mark("Stop")}
RESUMABLE = REMEDIES | {"retry": mark("Resume")}


def panel_for(session: SessionView, asked: Asked) -> QWidget:
    """Make the card for a request of any kind but a review."""
    match asked.request:
        case r.Approval():
            return ApprovalPanel(session, asked.id, asked.request)
        case r.Questions():
            return QuestionsPanel(session, asked.id, asked.request)
        case r.Blocked():
            return BlockedPanel(session, asked.id, asked.request)
        case r.FileChoice():
            return FileChoicePanel(session, asked.id, asked.request)
    raise ValueError("A review belongs in the dock.")


class _Panel(QFrame):
    def __init__(self, session: SessionView, request: str, glyph: Glyph, title: str) -> None:
        super().__init__()
        self.setProperty("role", "outline")
        self._session, self._request = session, request
        self.setAccessibleName(title)
        heading = row(glyph, Snug(column(paragraph(revealed(title), "heading")), 58))
        heading.setStretch(1, 1)
        if asker := session.askers.get(request):
            heading.addWidget(label(asker[:40], "small"))
        self._layout = column(heading, margins=(14, 12, 14, 12))
        self.setLayout(self._layout)

    def _field(self, key: str, name: str, placeholder: str) -> LineEdit:
        """Make a text field whose content the draft keeps under `key`, which is the same in every language."""
        draft = self._session.draft
        field = named(name, LineEdit(draft.note(self._request, key), placeholderText=placeholder))
        field.textChanged.connect(partial(draft.keep_note, self._request, key))
        return field

    def _respond(self, answer: r.Answer) -> None:
        self._session.respond(self._request, answer)


class ApprovalPanel(_Panel):
    """Asks whether a call may run, and shows its command or its diff."""

    def __init__(self, session: SessionView, request: str, approval: r.Approval) -> None:
        super().__init__(session, request, Glyph("shield", "warning"), approval.title)
        if approval.reason:
            self._layout.addWidget(Snug(column(paragraph(approval.reason, "muted")), 76))
        if approval.command:
            self._details().set_code(approval.command, "bash")
        if approval.diff:
            self._details().set_diff(approval.diff)
        allow, deny = self._allowing(tr("Allow"), r.Allow(), "primary"), answer_button(tr("Deny"), "danger")
        reason = self._field("reason", tr("Reason for denying"), tr("Why not? (optional)"))
        for signal in (deny.clicked, reason.returnPressed):
            signal.connect(lambda: self._respond(r.Deny(reason.text().strip())))
        actions = row(allow)
        if approval.always:
            rules = tr("Always allow would permit: {rules}", rules=revealed(", ".join(approval.always)))
            if is_grant(approval.always[0]):
                rules = tr("Allow holds until the run is over. Always allow grants it to this project.")
            self._layout.addWidget(Snug(column(paragraph(rules, "small")), 48))
            actions.addWidget(self._allowing(tr("Always allow"), r.Allow(always=True)))
        actions.addWidget(deny)
        actions.addWidget(reason, 1)
        self._layout.addLayout(actions)
        if approval.modes:
            self._layout.addLayout(self._modes(approval))
        self.setFocusProxy(allow)

    def _details(self) -> DiffView:
        self._layout.addWidget(view := DiffView())
        return view

    def _allowing(self, text: str, answer: r.Allow, role: str = "") -> QPushButton:
        made = answer_button(text, role)
        made.clicked.connect(lambda: self._respond(answer))
        return made

    def _modes(self, approval: r.Approval) -> QLayout:
        line = row(label(tr("Or allow, then"), "small"), gap=6)
        for mode in approval.modes:
            words = choice_of(mode, self._session.context.full_access)
            line.addWidget(choice := self._allowing(words, r.Allow(mode=mode)))
            choice.setAccessibleName(tr("Allow, then {words}", words=words))
            choice.setToolTip(tooltip(tr(MEANINGS[mode])))
        line.addStretch(1)
        return line


class _Question(QWidget):
    """One question, with its options and a field for an answer of the person's own."""

    def __init__(self, question: r.Question, own: LineEdit) -> None:
        super().__init__()
        self._options, self.own = question.options, own
        self._group = QButtonGroup(self)
        layout = column(paragraph(question.text), gap=6)
        self.setLayout(layout)
        for place, option in enumerate(question.options):
            text = paragraph(option)
            text.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
            line = row(choice := self._choice(place, option), text, gap=0)
            line.setStretch(1, 1)
            if option == question.recommended:
                line.addWidget(label(tr("Recommended"), "badge"), 0, Qt.AlignmentFlag.AlignTop)
                choice.setChecked(True)
            line.setAlignment(choice, Qt.AlignmentFlag.AlignTop)
            layout.addWidget(_Option(choice, line))
        other = self._choice(len(question.options), tr("Something else"))
        layout.addLayout(row(other, own, gap=0))
        other.setVisible(bool(question.options))
        own.textEdited.connect(lambda: other.setChecked(True))
        if own.text() or not question.options:
            other.setChecked(True)
        self.setFocusProxy((self._group.checkedButton() or self._group.button(0)) if question.options else own)

    @property
    def reply(self) -> str:
        place = self._group.checkedId()
        return self._options[place] if 0 <= place < len(self._options) else self.own.text().strip()

    def _choice(self, place: int, name: str) -> QRadioButton:
        choice = named(name, QRadioButton())
        self._group.addButton(choice, place)
        return choice


class _Option(QWidget):
    """A row that acts as the label of a radio button, whose own text cannot wrap."""

    def __init__(self, choice: QRadioButton, layout: QLayout) -> None:
        super().__init__()
        self._choice = choice
        self.setLayout(layout)

    def mousePressEvent(self, event: QEvent) -> None:
        self._choice.click()


class QuestionsPanel(_Panel):
    """Puts the agent's questions, and sends the answers once each has one."""

    def __init__(self, session: SessionView, request: str, questions: r.Questions) -> None:
        count = len(questions.items)
        title = plural("A question for you", "{n} questions for you", count)
        super().__init__(session, request, Glyph("question", "accent"), title)
        self._questions = [
            _Question(item, self._answer_field(number, item)) for number, item in enumerate(questions.items, 1)
        ]
        self._scroll = Snug(column(*self._questions, gap=16, margins=(0, 0, 4, 0)), 300)
        self._missing = label("", "warning")
        send = answer_button(plural("Send answer", "Send answers", count), "primary")
        send.clicked.connect(self._send)
        for question in self._questions:
            question.own.returnPressed.connect(partial(self._advance, question))
        self._layout.addWidget(self._scroll)
        self._layout.addLayout(row(send, self._missing, STRETCH, gap=12))
        self.setFocusProxy(next(iter(self._questions), send))

    def _answer_field(self, number: int, question: r.Question) -> LineEdit:
        placeholder = tr("Something else") if question.options else tr("Your answer")
        return self._field(str(number), tr("Answer {number}", number=number), placeholder)

    def _advance(self, question: _Question) -> None:
        if later := self._questions[self._questions.index(question) + 1 :]:
            self._go_to(later[0])
        else:
            self._send()

    def _send(self) -> None:
        if unanswered := [question for question in self._questions if not question.reply]:
            self._missing.setText(tr("Choose or type an answer first."))
            self._go_to(unanswered[0])
        else:
            self._respond(r.Replies(tuple(question.reply for question in self._questions)))

    def _go_to(self, question: _Question) -> None:
        question.setFocus()
        self._scroll.ensureWidgetVisible(question)


class BlockedPanel(_Panel):
    """Says why the work cannot go on, with a button for each remedy that the core offers."""

    def __init__(self, session: SessionView, request: str, blocked: r.Blocked) -> None:
        super().__init__(session, request, Glyph("warning", "warning"), blocked.title)
        if blocked.detail:
            about, line_end, rest = blocked.detail.partition("\n")  # a step's own markdown, and then its output
            detail = about.replace("`", "") + line_end + rest if blocked.step else blocked.detail
            self._layout.addWidget(Snug(column(paragraph(detail, "muted")), 160))
        commits = "commit-mine" in blocked.remedies
        hint = tr("A message for your commit (optional)") if commits else tr("A note for the agent (optional)")
        note = self._field("note", tr("Note"), hint)
        actions, words = row(), REMEDIES
        if blocked.spending:
            words = AT_THE_CAP
        elif blocked.resumable:
            words = RESUMABLE
        if blocked.grants or blocked.command:
            self._layout.addWidget(
                WaysOut(blocked, lambda answer: self._respond(replace(answer, note=note.text().strip())))
            )
        for place, remedy in enumerate(remedy for remedy in blocked.remedies if remedy not in WAYS_OUT):
            actions.addWidget(choice := answer_button(tr(words[remedy]), "" if place or blocked.grants else "primary"))
            choice.clicked.connect(lambda _=False, remedy=remedy: self._respond(r.Unblock(remedy, note.text().strip())))
        actions.addStretch(1)
        self._layout.addWidget(note)
        self._layout.addWidget(holder(actions))
        self.setFocusProxy(note)


class FileChoicePanel(_Panel):
    """Asks the person to choose among some files."""

    def __init__(self, session: SessionView, request: str, choice: r.FileChoice) -> None:
        super().__init__(session, request, Glyph("question", "accent"), choice.title)
        files = FileList(tr("Files to choose from"))
        files.show_files(choice.files)
        go_on = answer_button(tr("Go on"), "primary")
        go_on.clicked.connect(lambda: self._respond(r.FilesChosen(files.chosen)))
        self._layout.addWidget(paragraph(choice.detail, "muted"))
        self._layout.addWidget(files)
        self._layout.addLayout(row(go_on, STRETCH, files.toggle))
        self.setFocusProxy(files)
