"""What the window remembers between starts, so that the first paint can show it and a crash loses none of it."""

import json
import threading
from dataclasses import asdict, dataclass, field, fields, is_dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from ctor_desktop.language import tr
from ctor_desktop.system import paths

Preference = TypeVar("Preference", bool, int, str)


@dataclass
class ApprovalChoices:
    """How the person would approve the plan. The choices outlast one review, since the same plan may come back."""

    since: int = 0  # the number of the record that last reset them
    mode: str = ""
    fresh_context: bool = False
    exempt: list[str] = field(default_factory=list)
    model: dict[str, Any] = field(default_factory=dict)  # the fields of a `ModelChoice`, or none
    pausing: bool = False
    worktree: bool = False
    branch: str = ""
    challenge: bool = False


@dataclass
class SavedSession:
    """What the window keeps about one session: what the person has not sent, and what the first paint shows."""

    project: str = ""
    title: str = ""
    mode: str = ""
    draft: str = ""
    notes: dict[str, dict[str, str]] = field(default_factory=dict)  # typed into a request, by its id and the field
    plan: str = ""  # the path of the running plan, which the next four describe
    plan_title: str = ""
    done: int = 0
    total: int = 0
    dismissed: bool = False
    comments: str = ""  # on the plan under review, in the dock's own form
    line_comments: str = ""  # on diffs, likewise
    commit_message: str = ""
    choices: ApprovalChoices = field(default_factory=ApprovalChoices)

    @property
    def would_be_missed(self) -> bool:
        """Whether it holds anything that the person typed or chose."""
        typed = self.draft or self.notes or self.comments or self.line_comments or self.commit_message
        return bool(typed or self.dismissed or self.choices != ApprovalChoices(self.choices.since))


def _fill(saved: Any, stored: dict[str, Any]) -> None:
    """Set a dataclass's fields to the stored values. One that is missing or of the wrong type keeps its default."""
    for each in fields(saved):
        default, value = getattr(saved, each.name), stored.get(each.name)
        if is_dataclass(default) and isinstance(value, dict):
            _fill(default, value)
        elif type(value) is type(default):
            setattr(saved, each.name, value)


class SavedState(QObject):
    """The contents of `window.ini`, read once. Writes go through a thread, since each is synced to the disk."""

    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._path = paths.data_folder() / "window.ini"
        settings = self._settings()
        self._values: dict[str, str] = {key: str(settings.value(key)) for key in settings.allKeys()}
        self._changes: SimpleQueue[tuple[str, str | None] | None] = SimpleQueue()
        self._writer = threading.Thread(target=self._write, name="saved state")

    def start(self) -> None:
        """Begin writing. Until then, changes wait in a queue."""
        self._writer.start()

    def close(self) -> None:
        """Wait until every change has been written."""
        self._changes.put(None)
        if self._writer.ident is None:  # the window closed before it was painted
            self.start()
        self._writer.join()

    def tabs(self) -> tuple[list[str], str]:
        """Return the ids of the open sessions, and that of the one in front."""
        return [tab for tab in self._get("tabs/open", []) if isinstance(tab, str)], self._get("tabs/current", "")

    def keep_tabs(self, sessions: list[str], current: str) -> None:
        self._put("tabs/open", sessions)
        self._put("tabs/current", current)

    def layout(self, name: str) -> QByteArray:
        return QByteArray.fromBase64(self._get(f"layout/{name}", "").encode())

    def keep_layout(self, name: str, state: QByteArray) -> None:
        self._put(f"layout/{name}", bytes(state.toBase64().data()).decode())

    def preference(self, name: str, default: Preference) -> Preference:
        value: Preference = self._get(f"preferences/{name}", default)
        return value

    def keep_preference(self, name: str, value: Preference) -> None:
        self._put(f"preferences/{name}", value)

    def unsent(self) -> dict[str, SavedSession]:
        """Return the sessions that have a draft and nothing else, which the journal does not list."""
        kept = (key.removeprefix("sessions/") for key in self._values if key.startswith("sessions/"))
        return {
            session: saved for session in kept if (saved := self.session(session)).draft.strip() and not saved.title
        }

    def session(self, session: str) -> SavedSession:
        """Return what is kept about a session."""
        saved = SavedSession()
        _fill(saved, self._get(f"sessions/{session}", {}))
        return saved

    def reread_session(self, session: str) -> SavedSession:
        """Read a session from the disk again, since another window may have changed it."""
        self._values[f"sessions/{session}"] = str(self._settings().value(f"sessions/{session}"))
        return self.session(session)

    def keep_session(self, session: str, saved: SavedSession) -> None:
        self._put(f"sessions/{session}", asdict(saved))

    def forget_session(self, session: str) -> None:
        self._values.pop(f"sessions/{session}", None)
        self._changes.put((f"sessions/{session}", None))

    def _get(self, key: str, default: Any) -> Any:
        try:
            value = json.loads(self._values.get(key, "null"))
        except ValueError:
            return default
        return value if type(value) is type(default) else default

    def _put(self, key: str, value: object) -> None:
        text = json.dumps(value)  # QSettings' own types do not come back as they went in
        if self._values.get(key) != text:
            self._values[key] = text
            self._changes.put((key, text))

    def _settings(self) -> QSettings:
        return QSettings(str(self._path), QSettings.Format.IniFormat)

    def _write(self) -> None:
        try:
            paths.private_folder(self._path.parent)
            self._path.touch(0o600)
        except OSError as error:
            self.failed.emit(
                tr("Drafts and tabs cannot be kept in {path}: {cause}.", path=self._path, cause=error.strerror)
            )
            return
        settings, warned = self._settings(), False
        while change := self._changes.get():
            key, text = change
            if text is None:
                settings.remove(key)
            else:
                settings.setValue(key, text)
            if self._changes.empty():
                settings.sync()
                if settings.status() is QSettings.Status.AccessError and not warned:
                    warned = True
                    self.failed.emit(tr("Drafts and tabs cannot be kept: {path} cannot be written.", path=self._path))
        settings.sync()
