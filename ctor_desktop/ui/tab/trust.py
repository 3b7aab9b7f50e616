"""The notice about a project's own settings, which are left out until the person trusts them."""

from PySide6.QtWidgets import QFrame

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.signals import Untrusted
from ctor_desktop.ui.richtext.diff import DiffView
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import STRETCH, button, column, paragraph, row
from ctor_desktop.ui.widgets.containers import Fold, holder

WARNING = mark(
    "They can start programs and widen what the agent may do. Trust them only if you understand what they say."
)


class TrustCard(QFrame):
    """Shows the project's untrusted settings in full, with a button that trusts them."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "warning-card")
        self._session = session
        self._shown: Untrusted | None = None
        self._content = DiffView()
        self._content.setAccessibleName(tr("The project's settings"))
        self._content.setMaximumHeight(160)
        trust, later = button(tr("Trust these settings")), button(tr("Not now"), "quiet")
        body = column(paragraph(tr(WARNING)), self._content, row(trust, later, STRETCH), margins=(6, 0, 6, 8))
        self._fold = Fold(tr("This project's own settings are left out until you trust them"), holder(body))
        self.setLayout(column(self._fold, margins=(8, 3, 8, 3)))
        trust.clicked.connect(session.trust)
        later.clicked.connect(self._fold.heading.toggle)

    def refresh(self) -> None:
        untrusted = self._session.untrusted
        if untrusted and untrusted != self._shown:
            self._content.set_code("\n\n".join(f"// {name}\n{text.strip()}" for name, text in untrusted.files), "js")
            self._fold.heading.setChecked(True)
        self._shown = untrusted
        self.setVisible(untrusted is not None)
