"""Events as JSON. Each object carries its class's name under `type`."""

import dataclasses
import json
from functools import cache
from typing import Any, cast

from pydantic import TypeAdapter

from ctor_desktop.protocol import events, requests

_CLASSES = {
    name: value
    for module in (events, requests)
    for name, value in vars(module).items()
    if isinstance(value, type) and dataclasses.is_dataclass(value)
}


def encode(event: events.Event) -> str:
    return json.dumps(event, default=lambda value: {"type": type(value).__name__, **vars(value)})


def decode(text: str) -> events.Event:
    return cast("events.Event", _DECODER.decode(text))


def _revive(fields: dict[str, Any]) -> object:
    return _adapter(fields.pop("type")).validate_python(fields)


@cache
def _adapter(name: str) -> TypeAdapter[object]:
    return TypeAdapter(_CLASSES[name])


_DECODER = json.JSONDecoder(object_hook=_revive)  # `json.loads` would make one for each event
