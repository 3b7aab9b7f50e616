"""Tells apart the parallel calls in a chat stream, whose `index` some servers leave out or keep at 0."""

import json
from dataclasses import dataclass, field

from openai.types.chat.chat_completion_chunk import ChoiceDeltaToolCall


@dataclass
class _Call:
    number: int
    name: str
    arguments: list[str] = field(default_factory=list)

    def is_whole(self) -> bool:
        """Whether the arguments so far are complete JSON."""
        try:
            json.loads("".join(self.arguments))
        except ValueError:
            return False
        return True


class CallNumbers:
    """Numbers the tool calls of one streamed reply, going by their ids, names and arguments."""

    def __init__(self) -> None:
        self._count = 0
        self._by_id: dict[tuple[int | None, str | None], _Call] = {}
        self._latest: dict[int | None, _Call] = {}

    def assign(self, piece: ChoiceDeltaToolCall) -> None:
        """Give the piece the index of the call that it opens or continues."""
        name = (piece.function and piece.function.name) or ""
        arguments = (piece.function and piece.function.arguments) or ""
        call = self._continued(piece, name)
        if call is None or (name and arguments.startswith("{") and call.is_whole()):
            call = self._by_id[piece.index, piece.id] = _Call(self._count, name)
            self._count += 1
        else:
            piece.id = None
            if piece.function and name == call.name:
                piece.function.name = None  # a name that is sent again would be appended
        call.arguments.append(arguments)
        self._latest[piece.index] = call
        piece.index = call.number

    def _continued(self, piece: ChoiceDeltaToolCall, name: str) -> _Call | None:
        """The call that this piece seems to continue, or None if it opens a new one."""
        if piece.id and (piece.index, piece.id) in self._by_id:
            return self._by_id[piece.index, piece.id]
        return None if piece.id and name else self._latest.get(piece.index)
