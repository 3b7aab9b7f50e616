"""The buttons that sign in to an account through the browser, and out of it."""

from collections.abc import Callable

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import tr
from ctor_desktop.protocol.commands import Command
from ctor_desktop.protocol.sign_in import AccountChanged, AskAccount, CancelSignIn, SignIn, SignOut
from ctor_desktop.protocol.signals import Output
from ctor_desktop.ui.setup.parts import StatusLine
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, button, column, row


class SignInRow(QWidget):
    """Shows whether the person is signed in, and offers what they can do next. `title` is the sign-in button's."""

    changed = Signal()  # they have signed in or out

    def __init__(self, send: Callable[[Command], None], account: str, title: str) -> None:
        super().__init__()
        self.state = AccountChanged(account)
        self._send = send
        self._opening = False  # whether this row asked for the page that comes next
        self._lapsed = False
        self._sign_in = button(title, icon="external")
        self._another = button(tr("Use another account"), "quiet")
        self._words = ElidedLabel()
        self._copy, self._cancel = button(tr("Copy link"), "quiet"), button(tr("Cancel sign-in"))
        self._sign_out, self._got_it = button(tr("Sign out")), button(tr("Got it"), "quiet")
        self._status = StatusLine(tr("Sign-in status"), self._got_it)
        line = row(self._sign_in, self._another, self._words, STRETCH, self._copy, self._cancel, self._sign_out)
        self.setLayout(column(line, self._status))
        self._sign_in.clicked.connect(lambda: self._start(anew=False))
        self._another.clicked.connect(lambda: self._start(anew=True))
        self._copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(self.state.url))
        self._cancel.clicked.connect(lambda: send(CancelSignIn(account)))
        self._sign_out.clicked.connect(lambda: send(SignOut(account)))
        self._got_it.clicked.connect(lambda: self._status.say(""))
        self._show()

    def take(self, output: Output) -> None:
        if not isinstance(output, AccountChanged) or output.account != self.state.account:
            return
        earlier, self.state = self.state, output
        if self._opening and (output.url or output.error):
            self._opening = False
            if output.url:
                QDesktopServices.openUrl(QUrl(output.url))
        self._show()
        if output.signed_in != earlier.signed_in:
            self.changed.emit()

    def set_lapsed(self, lapsed: bool) -> None:
        """Say whether the sign-in no longer serves. The person can then sign in again, as well as out."""
        self._lapsed = lapsed
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._send(AskAccount(self.state.account))

    def _start(self, anew: bool) -> None:
        self._opening = True
        self._send(SignIn(self.state.account, anew))

    def _show(self) -> None:
        state, had_focus = self.state, any(each.hasFocus() for each in self.findChildren(QWidget))
        if state.url:
            words, action = tr("Waiting for you in the browser…"), self._cancel
        elif state.signed_in and not self._lapsed:
            words, action = (
                tr("Signed in as {name}", name=state.name) if state.name else tr("Signed in"),
                self._sign_out,
            )
        else:
            words, action = "", self._sign_in
        self._words.setText(words)
        self._words.setVisible(bool(words))
        action.show()
        self.setFocusProxy(action)
        if had_focus:
            action.setFocus()
        for each in (self._sign_in, self._cancel):
            each.setVisible(each is action)
        self._sign_out.setVisible(state.signed_in and not state.url)
        self._copy.setVisible(action is self._cancel)
        self._another.setVisible(action is self._sign_in and bool(state.name))
        self._got_it.setVisible(not state.error)
        self._status.say(state.error or state.remark, "danger" if state.error else "info")
