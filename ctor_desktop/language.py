"""Marks what the app tells the person, and puts it in their language. See docs/languages.md.

It is English until a front end installs a translator. What only the model reads is never marked.
"""

from collections.abc import Callable

# From the English, what tells it from the same English elsewhere, and a count or -1. It may have no translation.
Translator = Callable[[str, str, int], str | None]

_translator: Translator | None = None


def install(translator: Translator | None) -> None:
    global _translator
    _translator = translator


def tr(text: str, meaning: str = "", /, **values: object) -> str:
    """`text` in the person's language, with its `{placeholders}` filled in. `meaning` tells homonyms apart."""
    translated = (_translator and _translator(text, meaning, -1)) or text
    return translated.format_map(values) if values else translated


def plural(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr`, for a text that counts. The count is `{n}`."""
    translated = (_translator and _translator(one, many, n)) or (one if n == 1 else many)
    return translated.format(n=n, **values)


def mark(text: str) -> str:
    """For a table that is made before the language is known. Pass its entries to `tr` where they are shown."""
    return text
