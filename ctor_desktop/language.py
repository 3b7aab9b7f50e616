"""Marks what the app tells the person, and puts it in their language. See docs/languages.md.

It is English until a front end installs a translator. What only the model reads is never marked.
"""

from collections.abc import Callable

# Takes the English text, a hint that tells homonyms apart, and a count or -1. Returns None if it has no translation.
Translator = Callable[[str, str, int], str | None]

_translator: Translator | None = None


def install(translator: Translator | None) -> None:
    """Use this translator for every later text. None means English."""
    global _translator
    _translator = translator


def tr(text: str, meaning: str = "", /, **values: object) -> str:
    """Translate `text` and fill in its `{placeholders}`. `meaning` tells homonyms apart."""
    translated = (_translator and _translator(text, meaning, -1)) or text
    return translated.format_map(values) if values else translated


def plural(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a text that counts something, as `tr` does. The count fills `{n}`."""
    translated = (_translator and _translator(one, many, n)) or (one if n == 1 else many)
    return translated.format(n=n, **values)


def mark(text: str) -> str:
    """Mark a text for translation, and return it unchanged.

    This is for tables that are made before the language is known. Pass their entries to `tr` where they are shown.
    """
    return text
