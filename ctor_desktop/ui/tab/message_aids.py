"""Gives the message box what only the core knows: commands, paths, kept images and earlier messages."""

from PySide6.QtCore import QObject

from ctor_desktop.protocol.commands import FindPaths, KeepImage
from ctor_desktop.protocol.events import LEAD, OwnCommandStarted, Record, UserMessage
from ctor_desktop.protocol.signals import CommandsListed, ImageKept, Output, PathsFound
from ctor_desktop.ui.chat.composer import MessageEdit
from ctor_desktop.ui.state.session import SessionView


class MessageAids(QObject):
    """Passes the message box's questions to the core, and the core's answers back. The box owns it."""

    def __init__(self, message: MessageEdit, session: SessionView) -> None:
        super().__init__(message)
        self._message, self._session = message, session
        message.paths_wanted.connect(lambda query: session.send(FindPaths, query))
        message.image_pasted.connect(lambda png: session.send(KeepImage, png))
        message.set_commands(session.commands)
        session.streamed.connect(self._take)
        session.reloaded.connect(self._recall)
        self._recall()

    def _take(self, output: Output) -> None:
        match output:
            case PathsFound():
                self._message.show_paths(output.query, output.paths)
            case ImageKept():
                self._message.mention(output.name)
            case CommandsListed():
                self._message.set_commands(self._session.commands)
            case Record(event=UserMessage() | OwnCommandStarted()):
                self._recall()

    def _recall(self) -> None:
        events = (record.event for record in self._session.records if record.agent == LEAD)
        typed = (event for event in events if isinstance(event, UserMessage | OwnCommandStarted))
        self._message.set_history(
            [each.text if isinstance(each, UserMessage) else f"!{each.command}" for each in typed]
        )
