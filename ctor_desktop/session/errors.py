"""Errors in words for the person."""

import logging

from ctor_desktop.git.command import GitError
from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.store.journal import JournalError
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.system.browser_callback import SignInError
from ctor_desktop.system.files import FileError
from ctor_desktop.system.paths import log_path
from ctor_desktop.system.processes import ProcessError


class Declined(Exception):
    """A command does not apply. The message says why."""


class UnhandledCommand(Exception):
    """Nothing in the core handles a command, which is a fault of the app's."""

    def __init__(self, command: object) -> None:
        super().__init__(type(command).__name__)


def explain(error: Exception) -> str:
    """Put an error into words for the person. One that we did not foresee goes to the log as well."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(
        error, Declined | FileError | GitError | JournalError | ModelError | ProcessError | SettingsError | SignInError
    ):
        return str(error)
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return tr(
        "The app met an unexpected error ({kind}: {error}). The details are in {log}.",
        kind=type(error).__name__,
        error=error,
        log=log_path(),
    )
