"""One review: the plan above, and below it the one thing that the person is doing with it."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import PlanError
from ctor_desktop.plan_file.edits import without_task
from ctor_desktop.protocol.requests import Edited, Review
from ctor_desktop.system.editor import chosen_editor
from ctor_desktop.ui.desktop.plan_editor import ExternalEdit
from ctor_desktop.ui.plan.actions import action
from ctor_desktop.ui.plan.comment_box import CommentBox
from ctor_desktop.ui.plan.comments import Comment
from ctor_desktop.ui.plan.decision import Decision
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.plan.plan_source import PlanSource
from ctor_desktop.ui.plan.reader import PlanReader
from ctor_desktop.ui.richtext.prose import markdown_rows
from ctor_desktop.ui.state.draft import PLAN_TEXT
from ctor_desktop.ui.widgets.basics import STRETCH, button, column, frame, paragraph, row
from ctor_desktop.ui.widgets.containers import holder, holds_keyboard


class ReviewPanel(QFrame):
    """Shows one review.

    Exactly one footer is visible at a time, and it says what the person is doing: deciding, commenting, looking at an
    earlier revision, editing in the dock, or editing in their own editor.
    """

    def __init__(self, dock_state: DockState, request: str, review: Review) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self.request = request
        self._session, self._comments, self._review = dock_state.session, dock_state.comments, review
        self._external: ExternalEdit | None = None
        self._comment = Comment("")  # the comment in the box, as it was before this edit
        self._reader, self._source = PlanReader(dock_state, review), PlanSource()
        self._views = QStackedWidget()
        self._views.addWidget(self._reader)
        self._views.addWidget(self._source)
        self._deciding, self._commenting, self._looking_back, self._editing, self._editing_outside = self._footers = (
            Decision(dock_state, request, review),
            self._make_commenting(),
            self._make_looking_back(),
            self._make_editing(),
            self._make_editing_outside(),
        )
        layout = column(self._views, frame("footer", column(*self._footers, margins=(14, 8, 14, 12))), gap=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._footer: QWidget = self._deciding
        self._return_to_reading()
        if edited := self._session.draft.note(request, PLAN_TEXT):
            self._edit_here(edited)
        self._source.field.textChanged.connect(lambda: self._keep_edit(self._source.text))
        self._source.save_wanted.connect(self._save_edit)
        self._deciding.edit_wanted.connect(self.edit)
        self._reader.revision_chosen.connect(self._follow_revision)
        self._reader.task_unwanted.connect(self._leave_out)
        self._reader.plan.comment_wanted.connect(self._open_comment)
        self._comments.changed.connect(self.refresh)

    def refresh(self) -> None:
        self._reader.refresh()
        self._deciding.refresh()

    def edit(self) -> None:
        """Open the plan in the person's editor if they have chosen one, and otherwise in the dock."""
        if not self._can_answer:
            return
        if chosen_editor():
            self._external = ExternalEdit()
            self._external.ended.connect(self._editor_ended)
            self._external.start(self._review.path)
            self._show(self._editing_outside)
        else:
            self._edit_here(self._review.text)
            self._source.setFocus()

    def reject(self) -> None:
        if self._can_answer:
            self._deciding.reject()

    def approve_with(self, feedback: str) -> None:
        if self._can_answer:
            self._deciding.approve_with(feedback)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Esc leave an unchanged edit, an earlier revision or an empty feedback box, and otherwise reject."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self._footer is self._editing and not self._source.field.document().isModified():
            self._stop_editing()
        elif self._footer is self._looking_back:
            self._reader.show_current()
        elif not self._deciding.close_empty_feedback(self):
            self.reject()

    @property
    def _can_answer(self) -> bool:
        """Whether the current text and its answers are showing.

        A shortcut must not answer for a text that the person is not looking at.
        """
        return self._footer is self._deciding and not self.isHidden()

    def _make_commenting(self) -> CommentBox:
        self._delete = action(tr("Delete comment"), self._delete_comment, "quiet")
        box = CommentBox(tr("Comment"), tr("Save comment"), self._delete)
        box.field.setPlaceholderText(tr("What should change here?"))
        box.field.textChanged.connect(self._keep_comment)
        box.submitted.connect(self._save_comment)
        box.cancelled.connect(self._cancel_comment)
        return box

    def _make_looking_back(self) -> QWidget:
        back = action(tr("Go back to this revision"), lambda: self._replace_text(self._reader.earlier_text))
        buttons = row(action(tr("Show the current one"), self._reader.show_current, "primary"), back, STRETCH)
        text = paragraph(tr("This is an earlier revision. Changes shows what has changed since."), "muted")
        return holder(column(text, buttons, margins=(0, 4, 0, 0)))

    def _make_editing(self) -> QWidget:
        save = action(tr("Save changes"), self._save_edit, "primary", key="Ctrl+S")
        self._previewer = button(tr("Preview"), "quiet")
        self._previewer.setCheckable(True)
        self._previewer.toggled.connect(self._source.preview)
        discard = action(tr("Discard changes"), self._stop_editing)
        return holder(row(save, discard, STRETCH, self._previewer, margins=(0, 4, 0, 0)))

    def _make_editing_outside(self) -> QWidget:
        text = paragraph(tr("The plan is open in your editor. Save and close it to go on."), "muted")
        layout = row(text, action(tr("Done editing"), lambda: self._editor_ended("")), margins=(0, 4, 0, 0))
        layout.setStretch(0, 1)
        return holder(layout)

    def _show(self, footer: QWidget) -> None:
        """Show this footer alone, with the view that belongs to it."""
        self._footer, focused = footer, holds_keyboard(self)
        view = self._source if footer is self._editing else self._reader
        self._views.setCurrentWidget(view)
        self.setFocusProxy(view)
        if focused:
            view.setFocus()  # or Qt would pass the keyboard on to a button
        for each in self._footers:  # hide first, so that the panel never has to hold two
            if each is not footer:
                each.hide()
        footer.show()

    def _return_to_reading(self) -> None:
        self._show(self._deciding if self._reader.earlier_text is None else self._looking_back)

    def _follow_revision(self) -> None:
        if self._footer is not self._editing_outside:
            self._return_to_reading()

    def _replace_text(self, text: str | None) -> None:
        """Answer the review with an edited plan. None means that the person's editor has saved the file."""
        self._session.respond(self.request, Edited(text))

    def _leave_out(self, task: str) -> None:
        if self._footer is self._editing_outside:
            self._session.notify(tr("The plan is open in your editor. Finish there first."))
            return
        try:
            self._replace_text(without_task(self._review.text, task))
        except PlanError as error:
            self._session.notify(str(error))

    def _open_comment(self, comment: Comment) -> None:
        if self._footer is self._editing_outside:
            return
        self._comment, box = comment, self._commenting
        quoted = " ".join(each.text for each in markdown_rows(comment.quote.strip()))
        box.set_subject(comment.words or quoted or tr("The whole plan"))
        with QSignalBlocker(box.field):
            box.field.setPlainText(comment.text)
        box.field.moveCursor(QTextCursor.MoveOperation.End)
        self._delete.setVisible(bool(comment.text))
        self._show(box)
        box.setFocus()

    def _keep_comment(self) -> None:
        """Save the comment as it is typed, so that neither a crash nor the end of the review loses it."""
        if (text := self._commenting.field.toPlainText()).strip():
            self._comments.put(replace(self._comment, text=text, suggested=False))
        else:
            self._comments.drop(self._comment.key)

    def _save_comment(self) -> None:
        self._keep_comment()
        self._return_to_reading()

    def _cancel_comment(self) -> None:
        if self._comment.text:
            self._comments.put(self._comment)
            self._return_to_reading()
        else:
            self._delete_comment()

    def _delete_comment(self) -> None:
        self._comments.drop(self._comment.key)
        self._return_to_reading()

    def _keep_edit(self, text: str) -> None:
        self._session.draft.keep_note(self.request, PLAN_TEXT, text)

    def _edit_here(self, text: str) -> None:
        self._previewer.setChecked(False)
        self._source.field.setPlainText(text)
        self._source.field.document().setModified(text != self._review.text)
        self._show(self._editing)

    def _save_edit(self) -> None:
        if self._source.text == self._review.text.replace("\r\n", "\n"):
            self._stop_editing()
        else:
            self._replace_text(self._source.text)

    def _stop_editing(self) -> None:
        self._keep_edit("")
        self._return_to_reading()

    def _editor_ended(self, problem: str) -> None:
        if self._footer is not self._editing_outside:
            return
        if problem:
            self._session.notify(tr("{problem} You can edit the plan in the dock.", problem=problem))
            self._edit_here(self._review.text)
        else:
            self._replace_text(None)
            self._return_to_reading()
