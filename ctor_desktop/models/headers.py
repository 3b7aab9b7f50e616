"""Checks the extra headers that a person gives a server."""

import re

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError

_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_OF_THE_CONNECTION = ("connection", "content-length", "content-type", "host", "transfer-encoding")


def check_header(name: str, value: str) -> None:
    """Raise `ModelError` if this header cannot be sent. The message quotes nothing that may be a secret."""
    if not _NAME.fullmatch(name):
        raise ModelError(tr("A header's name must be one word, such as X-Team. Its value is given separately."))
    if name.lower() in _OF_THE_CONNECTION:
        raise ModelError(tr("The app sets the header {name} itself. Remove it from the model settings.", name=name))
    if not (value.isascii() and value.isprintable()):
        raise ModelError(tr("The header {name} holds a line break or a character that cannot be sent.", name=name))
