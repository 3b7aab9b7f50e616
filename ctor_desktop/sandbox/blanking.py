"""Finds the secrets among granted values, and keeps them out of output."""

import re
import urllib.parse
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from ctor_desktop.sandbox.secrets import is_secret_variable
from ctor_desktop.system.processes import Finished, Process

SHORTEST_SECRET = 8  # a shorter value would match too much ordinary text

_ASSIGNMENT = re.compile(
    r"""^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*[=:][ \t]*(?:(["'`])((?:\\.|(?!\2)[^\\])*)\2|([^\r\n]*))""",
    re.MULTILINE | re.DOTALL,
)
_PASSWORD_IN_URL = re.compile(r"://[^/\s@:]*:([^/\s]+)@|\b(?:password|pwd|token|secret|key)=([^&;\s]+)", re.IGNORECASE)
_RANDOM_TOKEN = re.compile(r"(?=.*\d)(?=.*[A-Za-z])(?=.*[A-Za-z\d]{16})[\w+=-][\w+/=.-]{19,}")
_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_COLOUR_CUT_SHORT = re.compile(r"\x1b(\[[\d;]{0,40})?\Z")


def assignments(env_file: str) -> Iterator[tuple[str, str]]:
    """Yield the names and values in an env file's text. A value that programs read in two ways is yielded in both."""
    for name, quote, quoted, bare in _ASSIGNMENT.findall(env_file):
        if quote:
            yield name, quoted
            yield name, re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], quoted)
        else:
            yield name, re.split(r"\s#", bare)[0].strip()


def secrets_among(variables: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Return each text in these variables that looks like a secret, with its variable's name.

    A password in an address is one by itself, and so is each line of a longer value.
    """
    found: dict[str, str] = {}
    for name, value in variables:
        passwords = [in_login or in_query for in_login, in_query in _PASSWORD_IN_URL.findall(value)]
        texts = [*passwords, *map(urllib.parse.unquote, passwords)]
        if is_secret_variable(name, value) or _RANDOM_TOKEN.fullmatch(value):
            texts += (line.strip() for line in value.splitlines() if not line.startswith("-----") or "\\n" in line)
        found |= {text: name for text in texts if len(text) >= SHORTEST_SECRET and text.isprintable()}
    return found


def _mark(name: str) -> str:
    return f"[secret {name}]"


class Secrets:
    """The values that must not be shown, stored, sent to a model or committed."""

    def __init__(self, names: Mapping[str, str] | None = None) -> None:
        self._names = dict(names or {})  # of the variables, by value
        self._pattern = re.compile("|".join(map(re.escape, sorted(self._names, key=len, reverse=True))))

    def __bool__(self) -> bool:
        return bool(self._names)

    def names_in(self, text: str) -> list[str]:
        """Return the names of the variables whose secrets a text holds."""
        return sorted({name for value, name in self._names.items() if value in text})

    def blank(self, text: str) -> str:
        """Put a mark in the place of each secret, even of one that a colour code divides."""
        if not (self and self._pattern.search(plain := _COLOUR.sub("", text))):
            return text
        return self._pattern.sub(lambda match: _mark(self._names[match[0]]), plain)

    def would_be_overwritten(self, before: str, after: str) -> bool:
        """Whether a file's new text has the mark of a secret that its old text holds, as a copy of what was shown."""
        return any(after.count(_mark(name)) > before.count(_mark(name)) for name in self.names_in(before))

    async def run_blanked(self, process: Process, run: Callable[[Process], Awaitable[Finished]]) -> Finished:
        """Run a process with the secrets blanked, both in its live output and in its result."""

        def blank(data: bytes) -> bytes:
            return self.blank(data.decode(errors="surrogateescape")).encode(errors="surrogateescape")

        if not self:
            return await run(process)
        stream = BlankedStream(self, process.on_output) if process.on_output else None
        finished = await run(replace(process, on_output=stream.write if stream else None))
        if stream:
            stream.close()
        return replace(finished, output=blank(finished.output), errors=blank(finished.errors))

    def undecided_from(self, text: str) -> int:
        """Return where the end of a text begins that more output could still turn into a secret."""
        cut = match.start() if (match := _COLOUR_CUT_SHORT.search(text)) else len(text)
        for start in range(max(0, cut - max(map(len, self._names), default=0)), cut):
            if any(len(value) > cut - start and value.startswith(text[start:cut]) for value in self._names):
                cut = start
                break
        return next((match.start() for match in self._pattern.finditer(text) if match.start() < cut < match.end()), cut)


class BlankedStream:
    """Passes a running command's output on without secrets, wherever its pieces happen to end."""

    def __init__(self, secrets: Secrets, sink: Callable[[str], None]) -> None:
        self._secrets = secrets
        self._sink = sink
        self._held = ""

    def write(self, text: str) -> None:
        text = _COLOUR.sub("", self._held + text)
        cut = self._secrets.undecided_from(text)
        self._held = text[cut:]
        if cut:
            self._sink(self._secrets.blank(text[:cut]))

    def close(self) -> None:
        if self._held:
            self._sink(self._secrets.blank(self._held))
