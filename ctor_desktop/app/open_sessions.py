"""The stored sessions, and those of them that this process has open."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.snapshots import SnapshotStore
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.session.assembly import EngineFactory, assemble_session
from ctor_desktop.session.environment import FrontEndOptions
from ctor_desktop.session.errors import Declined
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.project_settings import with_project
from ctor_desktop.session.session import Session
from ctor_desktop.store import settings_file
from ctor_desktop.store.journal import Journal, JournalError
from ctor_desktop.store.locks import Claim
from ctor_desktop.store.salvage import salvage
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.system.paths import data_folder, resolve, session_folder
from ctor_desktop.tools.mcp_accounts import McpAccounts
from ctor_desktop.tools.person import as_title


class OpenSessions:
    """Opens, closes, renames and deletes sessions, and passes other commands on to the session that they name."""

    def __init__(
        self, publish: Callable[[s.Output], None], options: FrontEndOptions, make_engine: EngineFactory
    ) -> None:
        self.open: dict[str, Session] = {}
        self.mcp_accounts = McpAccounts()
        self._claims: dict[str, Claim] = {}
        self._publish = publish
        self._options = options
        self._make_engine = make_engine

    @cached_property
    def journal(self) -> Journal:
        return Journal(data_folder())

    async def handle(self, command: c.SessionCommand) -> None:
        session = self.open.get(command.session)
        match command:
            case c.Open():
                await self._close(command.session)
                await self._open(command)
            case c.Close():
                await self._close(command.session)
            case c.Rename():
                self._rename(command.session, command.title)
            case c.Archive():
                self._record(command.session, e.SessionArchived(command.archived))
            case c.Delete():
                await self._delete(command.session)
            case c.Rewind() | c.UndoRewind() if session:
                await self._rewind(session, command)
            case c.MoveProject() if session:
                await self._move(session, command)
            case c.SetGrant() if session:
                await session.handle(command)
                await self.refresh()  # the project's other sessions
            case _ if session:
                await session.handle(command)
            case _:
                raise Declined(tr("This session is not open."))

    async def refresh(self) -> None:
        """Have every open session read the settings again."""
        for session in list(self.open.values()):
            with suppress(SettingsError):  # a project's own broken file is reported when its turn would start
                await session.refresh()

    def close_journal(self) -> None:
        if "journal" in vars(self):
            self.journal.close()

    async def _open(self, command: c.Open) -> None:
        with self._claimed(command.session):
            stored = self.journal.last_number(command.session) > 0
            if not stored:
                self._begin(command)
            session = self._load(command.session)
        await session.open(command.mode if stored else None, "closed")

    def _begin(self, command: c.Open) -> None:
        """Store the first events of a new session."""
        if not command.project:
            raise Declined(tr("There is no session {session}.", session=command.session))
        project = resolve(Path.cwd(), command.project)
        if not project.is_dir():
            raise Declined(tr("{project} is not a folder. Choose the folder that holds the project.", project=project))
        started = e.SessionStarted(str(project)), e.ModeChanged(command.mode or _starting_mode(project))
        SessionLog(command.session, self.journal, self._publish).append_unseen(*started)

    def _load(self, identity: str) -> Session:
        """Read a session from the journal, put it together, and show it to the front end."""
        log = SessionLog(identity, self.journal, self._publish)
        past = log.load()
        session = assemble_session(log, self._options, self.mcp_accounts, self._make_engine)
        self.open[identity] = session
        self._publish(s.Opened(identity, past))
        return session

    async def _close(self, identity: str) -> None:
        if session := self.open.pop(identity, None):
            try:
                await session.close()
            finally:
                self._claims.pop(identity).release()

    async def _rewind(self, session: Session, command: c.Rewind | c.UndoRewind) -> None:
        """Rewind a session. That changes its past, so it is closed and loaded again."""
        message, events = await session.controls.rewind(command)
        async with self._closed(session):
            session.log.append_unseen(*events)
        # The mode stays as the person has it now, unless the conversation is back in its planning.
        rewound = self._load(command.session)
        await rewound.open(session.ordinary_mode, "stopped" if message else "closed")
        if message and session.state.mode is Mode.PLAN:
            await rewound.handle(c.SetMode(command.session, Mode.PLAN))
        if message:
            self._publish(s.Returned(command.session, message, ""))

    async def _move(self, session: Session, command: c.MoveProject) -> None:
        """Point a session at the new place of a project folder that was moved."""
        old, new = Path(session.state.origin), resolve(Path.cwd(), command.project)
        if old.exists():
            raise Declined(tr("{project} is still there. Start a new session for another folder.", project=old))
        if not new.is_dir():
            raise Declined(tr("{project} is not a folder. Choose the folder that holds the project.", project=new))
        async with self._closed(session):
            SnapshotStore.of(old).move_to(SnapshotStore.of(new))
            session.log.append_unseen(e.ProjectMoved(str(new)), e.ModelNote(prompt("project-moved", project=new)))
        await self._load(command.session).open(None, "closed")
        self._publish(s.SessionsListed(self.journal.sessions()))

    @asynccontextmanager
    async def _closed(self, session: Session) -> AsyncIterator[None]:
        """Close a session for a change to its past. If that fails, as on a full disk, it opens again as it was."""
        try:
            await session.close()
            yield
        except Exception:
            await self._load(session.log.session).open(None, "closed")
            raise

    def repair_journal(self) -> None:
        """Rebuild a damaged journal from what can be read of it. No session may be open, since it holds the old one."""
        if self.open:
            raise Declined(tr("Close the other sessions first."))
        self.close_journal()
        vars(self).pop("journal", None)
        kept = salvage(data_folder())
        self._publish(
            s.Notice("", tr("The damaged journal is kept as {path}. All that could be read is back.", path=kept))
        )

    def _rename(self, identity: str, title: str) -> None:
        """Give a session a title, unless the title is blank."""
        if title.strip():
            self._record(identity, e.SessionRenamed(as_title(title)))

    def _record(self, identity: str, event: e.Event) -> None:
        """Add an event to a session, whether or not it is open."""
        if identity in self.open:
            self.open[identity].emit(event)
        else:
            with self._claimed(identity):
                SessionLog(identity, self.journal, self._publish).append_unseen(event)
        self._publish(s.SessionsListed(self.journal.sessions()))

    async def _delete(self, identity: str) -> None:
        await self._close(identity)
        with self._claimed(identity):
            if self.journal.last_number(identity):
                await self._abandon_runs(identity)
                self.journal.delete(identity)
                await asyncio.to_thread(shutil.rmtree, session_folder(identity), ignore_errors=True)
        self._publish(s.SessionsListed(self.journal.sessions()))

    async def _abandon_runs(self, identity: str) -> None:
        log = SessionLog(identity, self.journal, lambda _: None)
        with suppress(JournalError):  # a session that cannot be read can still be deleted
            log.load()
        if any(run.slot for run in log.state.runs.values()):
            session = assemble_session(log, self._options, self.mcp_accounts, self._make_engine)
            try:
                await session.controls.abandon_runs()
            finally:
                await session.close()

    @contextmanager
    def _claimed(self, identity: str) -> Iterator[None]:
        """Lock a session against other processes. If it is open afterwards, the lock is kept until it closes."""
        claim = Claim(f"session {identity}")
        if not claim.take():
            raise Declined(tr("This session is open in another window or terminal. Close it there first."))
        try:
            yield
        finally:
            if identity in self.open:
                self._claims[identity] = claim
            else:
                claim.release()


def _starting_mode(project: Path) -> Mode:
    try:
        return with_project(settings_file.load(), project)[0].permissions.mode
    except SettingsError:  # the session opens all the same, and says so
        return Mode.DEFAULT
