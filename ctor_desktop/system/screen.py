"""Turns what a program printed for a terminal into the plain text that a person would be left looking at."""

import io
import re

# Escape sequences that move nothing: colours, titles, links and modes.
_DECORATION = re.compile(
    r"""\x1b(?:
        \[[0-?]*+[ -/]*+[@HIL-~]  # a control sequence, except those of _MOVE
        | [\]P_][^\x07\x1b\n]*+(?:\x07|\x1b\\)?  # a string for the terminal itself
        | [ -/]*+[0-Z\\^`-~]
    )|[\x07\x0e\x0f]""",
    re.VERBOSE,
)
_MOVE = re.compile(r"([\r\n\b])|\x1b(?:\[\??(\d{0,6})[0-?]*+[ -/]*+([A-GJK])?)?")


def plain_output(output: str) -> str:
    """The output without colour codes, and with only the last state of each line that was redrawn.

    Clearing the whole screen erases nothing, since a person could still scroll back to it.
    """
    decorated = any(control in output for control in "\x1b\x07\x0e\x0f")  # far quicker to learn than by the pattern
    text = (_DECORATION.sub("", output) if decorated else output).replace("\r\n", "\n")
    if not any(control in text for control in "\r\b\x1b"):
        return text
    screen, position = _Screen(), 0
    for move in _MOVE.finditer(text):
        screen.write(text[position : move.start()])
        screen.obey(move[1] or move[3] or "", int(move[2] or 0))
        position = move.end()
    screen.write(text[position:])
    return screen.text()


class _Screen:
    """Lines of any length, with a cursor."""

    def __init__(self) -> None:
        self._lines = [""]
        self._row = 0
        self._line = io.StringIO()  # the cursor's line, whose position is the cursor's column

    def write(self, text: str) -> None:
        """Write at the cursor. This ends the line, so that nothing is left of a longer state before it."""
        if text:
            self._line.write(text)
            self._line.truncate()

    def obey(self, command: str, number: int) -> None:
        """Carry out a control character, or the control sequence that ends in this letter."""
        column, count = self._line.tell(), number or 1
        match command:
            case "\n":
                self._go_to_row(self._row + 1)
            case "B" | "E":
                self._go_to_row(min(self._row + count, len(self._lines)))
            case "A" | "F":
                self._go_to_row(max(self._row - count, 0))
            case "\r" | "G":
                self._go_to_column(count - 1)
            case "\b" | "D":
                self._line.seek(max(column - count, 0))
            case "C":
                self._go_to_column(column + count)
            case "K":
                self._line.seek(0 if number else column)
                self._line.truncate()
            case "J" if number == 0:
                self._line.truncate()
                del self._lines[self._row + 1 :]

    def text(self) -> str:
        self._lines[self._row] = self._line.getvalue()
        return "\n".join(self._lines)

    def _go_to_row(self, row: int) -> None:
        self._lines[self._row] = self._line.getvalue()
        if row == len(self._lines):
            self._lines.append("")
        self._row, self._line = row, io.StringIO(self._lines[row])

    def _go_to_column(self, column: int) -> None:
        """Move along the line. One space stands for any gap past its end."""
        if column > self._line.seek(0, io.SEEK_END):
            self._line.write(" ")
        else:
            self._line.seek(column)
