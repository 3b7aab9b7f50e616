"""Follows the running plan's file, so that its progress is right whoever saves it and however."""

import asyncio
import contextlib
from pathlib import Path

from watchdog import events as changes
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from ctor_desktop.protocol.events import LEAD
from ctor_desktop.runs.files import progress_news
from ctor_desktop.session.log import SessionLog
from ctor_desktop.store.journal import JournalError

QUIET_SECONDS = 0.05  # an editor saves in several steps
_KINDS: list[type[changes.FileSystemEvent]] = [  # all but reading, which this does itself
    *(changes.FileCreatedEvent, changes.FileDeletedEvent, changes.FileModifiedEvent, changes.FileMovedEvent),
    *(changes.DirCreatedEvent, changes.DirDeletedEvent, changes.DirMovedEvent),
]


class PlanWatcher(changes.FileSystemEventHandler):
    """Records the plan's progress whenever its file changes.

    It watches folders and not the file, because editors and git replace the file, and may remove its folder for a
    while.
    """

    def __init__(self, log: SessionLog) -> None:
        self._log = log
        self._loop = asyncio.get_running_loop()
        self._path: Path | None = None
        self._watched: list[tuple[Path, int]] = []  # each folder, with its inode
        self._observer: BaseObserver | None = None
        self._timer: asyncio.TimerHandle | None = None
        log.watchers.append(self._follow_run)
        self._follow_run()

    def close(self) -> None:
        self._log.watchers.remove(self._follow_run)
        self._path = None
        if self._timer:
            self._timer.cancel()
        self._watch([])

    def on_any_event(self, event: changes.FileSystemEvent) -> None:
        """Have the plan read again if a change concerns it. This runs on the observer's thread."""
        path = self._path
        if path and any(name and path.is_relative_to(str(name)) for name in (event.src_path, event.dest_path)):
            with contextlib.suppress(RuntimeError):  # the loop has ended
                self._loop.call_soon_threadsafe(self._look_soon)

    def _follow_run(self) -> None:
        run = self._log.state.run
        if run and Path(run.path) != self._path:
            self._path = Path(run.path)
            self._look_soon()

    def _look_soon(self) -> None:
        if self._path and self._timer is None:
            self._timer = self._loop.call_later(QUIET_SECONDS, self._look)

    def _look(self) -> None:
        self._timer = None
        assert self._path
        with contextlib.suppress(OSError):  # a folder has just gone, or the system allows no more watches
            # The nearest folder that exists, and its parent, which alone sees it renamed.
            folders = [folder for folder in self._path.parents if folder.is_dir()][:2]
            self._watch([(folder, folder.stat().st_ino) for folder in folders])
        with contextlib.suppress(JournalError):  # the next turn says that the disk is full
            self._log.append(LEAD, *progress_news(self._log.state.run))

    def _watch(self, folders: list[tuple[Path, int]]) -> None:
        if folders == self._watched and self._observer and all(each.is_alive() for each in self._observer.emitters):
            return
        if self._observer:
            self._observer.stop()
        self._observer, self._watched = None, []
        if folders:
            observer = Observer()
            for folder, _ in folders:
                observer.schedule(self, str(folder), event_filter=_KINDS)
            observer.start()
            self._observer, self._watched = observer, folders
