"""One review: the plan, and the ways to answer it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFrame, QPlainTextEdit, QPushButton, QStackedWidget, QWidget

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.requests import Approve, Edited, Reject, Review, Revise
from ctor_desktop.ui.chat.composer import MessageEdit
from ctor_desktop.ui.chat.diff import DiffView
from ctor_desktop.ui.chat.markdown import MarkdownView
from ctor_desktop.ui.containers import Snug, holder, holds_keyboard
from ctor_desktop.ui.draft import PLAN_TEXT
from ctor_desktop.ui.mode_names import choice_of
from ctor_desktop.ui.outside import open_file
from ctor_desktop.ui.plan.checks import Checks
from ctor_desktop.ui.plan.editor import ExternalEdit, chosen_editor
from ctor_desktop.ui.session import Session
from ctor_desktop.ui.widgets import (
    STRETCH,
    ElidedLabel,
    answer_button,
    button,
    column,
    combo_box,
    frame,
    label,
    named,
    paragraph,
    restyle,
    row,
    tooltip,
)
from ctor_desktop.workspace.paths import shown

FEEDBACK = "feedback"


def _action(text: str, slot: Callable[[], object], role: str = "", icon: str = "", key: str = "") -> QPushButton:
    made = answer_button(text, role, icon)
    made.clicked.connect(lambda: slot())
    if key:
        made.setToolTip(tooltip(f"{text} ({QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)})"))
    return made


class ReviewPanel(QFrame):
    def __init__(self, session: Session, request: str, review: Review) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self.request = request
        self._session, self._review = session, review
        self._external: ExternalEdit | None = None
        self._plan = named("Plan under review", MarkdownView())
        self._plan.set_plan(review.text)
        self._source = named("Plan text", QPlainTextEdit(tabChangesFocus=True))
        self._source.setProperty("role", "source")
        self._views = QStackedWidget()
        self._views.addWidget(self._plan)
        self._views.addWidget(self._source)
        self._reading: QWidget = self._plan
        self._switch = self._make_switch()
        self._deciding, self._editing, self._waiting = self._footers = (
            self._make_choices(),
            self._make_editing(),
            self._make_waiting(),
        )
        footer = frame("footer", column(*self._footers, margins=(14, 8, 14, 12)))
        layout = column(self._make_heading(), self._views, footer, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._show(self._deciding)
        if edited := session.draft.note(request, PLAN_TEXT):
            self._edit_here(edited)
        self._source.textChanged.connect(lambda: self._keep(PLAN_TEXT, self._edited_text()))

    def edit(self) -> None:
        if self._deciding.isHidden():
            return
        if chosen_editor():
            self._external = ExternalEdit()
            self._external.ended.connect(self._editor_ended)
            self._external.start(self._review.path)
            self._show(self._waiting)
        else:
            self._edit_here(self._review.text)
            self._source.setFocus()

    def reject(self) -> None:
        if not self._deciding.isHidden():
            self._session.respond(self.request, Reject())

    def approve_with(self, feedback: str) -> None:
        """Shift+Tab: approve, with edits approved manually."""
        if feedback.strip():
            self._approve(Mode.DEFAULT if self._review.modes else None, feedback)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self._editing.isVisible() and not self._source.document().isModified():
            self._stop_editing()
        elif self._feedback.hasFocus() and not self._feedback.toPlainText():
            self.setFocus()
            self._show_feedback(False)
        else:
            self.reject()

    def _make_heading(self) -> QWidget:
        path = Path(self._review.path)
        name = ElidedLabel(shown(path, Path(self._session.state.project)), "small")
        opener = _action("Open plan file", lambda: open_file(path), "quiet", "file")
        layout = column(row(self._switch, name, STRETCH, opener), gap=4, margins=(14, 6, 8, 4))
        if self._review.remark:
            remark = Snug(column(paragraph(self._review.remark)), 90)
            layout.addLayout(row(frame("warning-card", row(remark, margins=(12, 8, 12, 8))), margins=(0, 0, 6, 4)))
        return holder(layout)

    def _make_switch(self) -> QWidget:
        switch = holder(box := row(gap=2))
        if not self._review.diff:
            return switch
        diff = named("Changes to the plan", DiffView())
        diff.set_diff(self._review.diff)
        self._views.addWidget(changes := holder(column(diff, margins=(14, 4, 14, 12))))
        changes.setFocusProxy(diff)
        if not self._review.modes:  # a running plan changed, and the change is what there is to judge
            self._reading = changes
        group = QButtonGroup(switch)
        for text, view in (("Full plan", self._plan), ("Changes", changes)):
            choice = button(text, "quiet")
            choice.setCheckable(True)
            choice.setChecked(view is self._reading)
            choice.clicked.connect(lambda _=False, view=view: self._read(view))
            group.addButton(choice)
            box.addWidget(choice)
        return switch

    def _make_choices(self) -> QWidget:
        review, chosen = self._review, self._session.choices
        self._checks = Checks(review.commands, chosen.exempt)
        self._mode = combo_box("Mode after approval")
        self._mode.addItems([choice_of(mode, self._session.context.full_access) for mode in review.modes])
        self._mode.setCurrentIndex(review.modes.index(chosen.mode) if chosen.mode in review.modes else 0)
        self._mode.currentIndexChanged.connect(self._remember)
        self._fresh = QCheckBox("Start with fresh context")
        self._fresh.setChecked(chosen.fresh_context)
        self._fresh.toggled.connect(self._remember)
        self._fresh.setToolTip(tooltip("Archive the conversation, and start from the plan's full text."))
        self._approval, then = _action("Approve plan", self._approve_as_chosen), label("then", "muted")
        self._ask_for_changes = _action("Request changes", self._open_feedback)
        edit, reject = _action("Edit", self.edit, key="Ctrl+G"), _action("Reject", self.reject, "danger", key="Esc")
        self._feedback_box = self._make_feedback()
        others = row(self._ask_for_changes, edit, STRETCH, reject)
        approval = row(self._approval, then, self._mode, STRETCH)
        choices = holder(layout := column(self._feedback_box, approval, self._fresh, others, gap=9))
        layout.insertWidget(0, self._checks)  # added last, so that Tab reaches the answers before its many boxes
        choices.setContentsMargins(0, 0 if review.commands else 4, 0, 0)
        self._checks.setVisible(bool(review.commands))
        for part in (then, self._mode, self._fresh):
            part.setVisible(bool(review.modes))
        self._show_feedback(bool(self._feedback.toPlainText()))
        return choices

    def _make_feedback(self) -> QWidget:
        self._feedback = MessageEdit("Feedback")
        self._feedback.setPlaceholderText("What should change?")
        self._feedback.setPlainText(self._session.draft.note(self.request, FEEDBACK))
        self._feedback.textChanged.connect(lambda: self._keep(FEEDBACK, self._feedback.toPlainText()))
        self._feedback.submitted.connect(self._revise)
        self._feedback.shift_tabbed.connect(lambda: self.approve_with(self._feedback.toPlainText()))
        hint = ElidedLabel("Shift+Tab approves with this feedback", "small")
        send = row(hint, STRETCH, _action("Send feedback", self._revise, "primary"), margins=(4, 0, 0, 0))
        box = frame("outline", column(self._feedback, send, gap=4, margins=(8, 8, 8, 8)))
        box.setProperty("active", True)
        return box

    def _make_editing(self) -> QWidget:
        save = _action("Save changes", self._save_edit, "primary", key="Ctrl+S")
        shortcut = QShortcut(QKeySequence.StandardKey.Save, self._source, self._save_edit)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        return holder(row(save, _action("Discard changes", self._stop_editing), STRETCH, margins=(0, 4, 0, 0)))

    def _make_waiting(self) -> QWidget:
        text = paragraph("The plan is open in your editor. Save and close it to go on.", "muted")
        layout = row(text, _action("Done editing", lambda: self._editor_ended("")), margins=(0, 4, 0, 0))
        layout.setStretch(0, 1)
        return holder(layout)

    def _show(self, footer: QWidget) -> None:
        view = self._source if footer is self._editing else self._reading
        self._views.setCurrentWidget(view)
        self._switch.setVisible(bool(self._review.diff) and footer is not self._editing)
        if holds_keyboard(self):
            view.setFocus()  # or Qt would pass the keyboard on to a button
        self.setFocusProxy(view)
        for each in self._footers:
            each.setVisible(each is footer)

    def _read(self, view: QWidget) -> None:
        self._reading = view
        self._views.setCurrentWidget(view)
        self.setFocusProxy(view)

    def _keep(self, name: str, text: str) -> None:
        self._session.draft.keep_note(self.request, name, text)

    def _remember(self) -> None:
        self._session.choices.mode = self._review.modes[self._mode.currentIndex()]
        self._session.choices.fresh_context = self._fresh.isChecked()

    def _approve_as_chosen(self) -> None:
        modes = self._review.modes
        self._approve(modes[self._mode.currentIndex()] if modes else None, self._feedback.toPlainText())

    def _approve(self, mode: Mode | None, feedback: str) -> None:
        answer = Approve(self._review.digest, mode, self._fresh.isChecked(), feedback.strip(), self._checks.exempt)
        self._session.respond(self.request, answer)

    def _open_feedback(self) -> None:
        self._show_feedback(True)
        self._feedback.setFocus()

    def _show_feedback(self, wanted: bool) -> None:
        self._feedback_box.setVisible(wanted)
        self._ask_for_changes.setHidden(wanted)
        restyle(self._approval, "role", "" if wanted else "primary")

    def _revise(self) -> None:
        if feedback := self._feedback.toPlainText().strip():
            self._session.respond(self.request, Revise(feedback))
        else:
            self._feedback.setFocus()

    def _edit_here(self, text: str) -> None:
        self._source.setPlainText(text)
        self._source.document().setModified(text != self._review.text)
        self._show(self._editing)

    def _edited_text(self) -> str:
        """`toPlainText` would turn no-break spaces into plain ones."""
        return self._source.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def _save_edit(self) -> None:
        text = self._edited_text()
        if text == self._review.text.replace("\r\n", "\n"):
            self._stop_editing()
        else:
            self._session.respond(self.request, Edited(text))

    def _stop_editing(self) -> None:
        self._keep(PLAN_TEXT, "")
        self._show(self._deciding)

    def _editor_ended(self, problem: str) -> None:
        if self._waiting.isHidden():
            return
        if problem:
            self._session.notify(f"{problem} You can edit the plan in the dock.")
            self._edit_here(self._review.text)
        else:
            self._session.respond(self.request, Edited())
            self._show(self._deciding)
