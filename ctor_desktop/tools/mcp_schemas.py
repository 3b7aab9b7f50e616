"""Rewrites a server's schema of a tool's arguments in the plain form that every provider takes.

A provider refuses the whole request over one odd schema. What is loosened here, the server still checks itself.
"""

import re
from typing import Any
from urllib.parse import unquote

Schema = dict[str, Any]

MAX_DEPTH = 20
INLINED_REFERENCES = 300  # in one schema, since references that share their targets can multiply without end
_TYPES = {name: name for name in ("object", "array", "string", "integer", "number", "boolean", "null")}
_TYPES |= {"dict": "object", "list": "array", "str": "string", "int": "integer", "float": "number", "bool": "boolean"}
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_COUNTS = ("minLength", "maxLength", "minItems", "maxItems")
_IN_WORDS = ("format", "pattern")  # providers each know different ones, and refuse the rest
_ARGUMENT_NAME = re.compile(r"[A-Za-z0-9_.-]{1,64}")  # Anthropic's rule


def portable(schema: Any, keep: tuple[str, ...] = ()) -> Schema:
    """An object's schema with no references, no choice at its root, and only valid and well-known keywords.

    The keywords in `keep` are also kept.
    """
    root = _Rewriter(schema, keep).rewritten(schema, 0, ())
    choices = root.get("anyOf", [])
    plain: Schema = {"type": "object", "properties": _properties_of(root)}
    needs = [choice.get("required", []) for choice in choices]
    shared = [name for name in needs[0] if all(name in each for each in needs)] if needs else []
    if required := [name for name in dict.fromkeys(root.get("required", []) + shared) if name in plain["properties"]]:
        plain["required"] = required
    if len(needs) > 1 and all(len(each) > len(shared) for each in needs):
        plain["description"] = "Give " + ", or ".join(dict.fromkeys(" and ".join(each) for each in needs)) + "."
    if extra := root.get("additionalProperties"):
        plain["additionalProperties"] = extra
    return plain


def with_plain_names(schema: Schema) -> tuple[Schema, dict[str, str]]:
    """A portable schema with arguments such as `$filter` renamed, and the server's own name for each new one."""
    names: dict[str, str] = {}
    for name in schema["properties"]:
        if not _ARGUMENT_NAME.fullmatch(name):
            plain = re.sub(r"[^A-Za-z0-9_.-]", "_", name)[:56]
            taken = not plain or plain in schema["properties"] or plain in names.values()
            names[name] = f"{plain}_{len(names) + 1}" if taken else plain
    renamed = {**schema, "properties": {names.get(name, name): each for name, each in schema["properties"].items()}}
    if "required" in schema:
        renamed["required"] = [names.get(name, name) for name in schema["required"]]
    return renamed, {plain: name for name, plain in names.items()}


def _properties_of(schema: Schema) -> Schema:
    """The properties of a schema and of all its choices. One that differs between them becomes a choice itself."""
    forms: dict[str, list[Schema]] = {}
    for properties in (schema.get("properties", {}), *map(_properties_of, schema.get("anyOf", []))):
        for name, form in properties.items():
            if form not in forms.setdefault(name, []):
                forms[name].append(form)
    return {name: each[0] if len(each) == 1 else {"anyOf": each} for name, each in forms.items()}


class _Rewriter:
    """Walks one schema, and puts the target of each reference in its place."""

    def __init__(self, root: Any, keep: tuple[str, ...]) -> None:
        self._root = root
        self._keep = keep
        self._references_left = INLINED_REFERENCES

    def rewritten(self, given: Any, depth: int, within: tuple[str, ...]) -> Schema:
        """`within` has the references that led here. One that leads back to itself takes any value."""
        given = {"type": given} if isinstance(given, str) else given
        if not isinstance(given, dict) or depth > MAX_DEPTH:
            return {}
        schema = _plain_keywords(given) | {key: given[key] for key in self._keep if key in given}
        schema |= self._parts(given, depth + 1, within)
        bases = [self.rewritten(each, depth + 1, within) for each in _listed(given.get("allOf"))]
        if isinstance(reference := given.get("$ref"), str) and reference not in within and self._references_left:
            self._references_left -= 1
            bases.append(self.rewritten(self._target(reference), depth + 1, (*within, reference)))
        for base in bases:
            schema = _merged(base, schema)
        if "array" in _listed(schema.get("type")):
            schema.setdefault("items", {})
        if depth and "properties" in schema and not given.keys() & {"anyOf", "oneOf"} and schema.get("type"):
            schema["required"] = [name for name in schema.get("required", []) if name in schema["properties"]]
        return {key: value for key, value in schema.items() if key != "required" or value}

    def _parts(self, given: Schema, depth: int, within: tuple[str, ...]) -> Schema:
        """The keywords that hold other schemas, and the names that are required."""
        parts: Schema = {}
        names = given.get("required")
        required = [name for name in names if isinstance(name, str)] if isinstance(names, list) else []
        if isinstance(properties := given.get("properties"), dict):
            parts["properties"] = {name: self.rewritten(each, depth, within) for name, each in properties.items()}
            # An old draft marks the property itself.
            required += [
                name for name, each in properties.items() if isinstance(each, dict) and each.get("required") is True
            ]
        parts["required"] = list(dict.fromkeys(required))
        if choices := _listed(given.get("anyOf") or given.get("oneOf")):
            parts["anyOf"] = [self.rewritten(each, depth, within) for each in choices]
        if items := _listed(given.get("prefixItems")) + _listed(given.get("items") or None):
            forms = [self.rewritten(each, depth, within) for each in items]
            parts["items"] = forms[0] if len(forms) == 1 else {"anyOf": forms}
        if isinstance(extra := given.get("additionalProperties"), dict | bool):
            parts["additionalProperties"] = (
                extra if isinstance(extra, bool) else self.rewritten(extra, depth, within) or True
            )
        return parts

    def _target(self, reference: str) -> Any:
        """What a reference within the schema points to, or None."""
        target = self._root if reference.startswith("#/") or reference == "#" else None
        for step in unquote(reference).split("/")[1:]:
            steps = {str(index): each for index, each in enumerate(target)} if isinstance(target, list) else target
            target = steps.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(steps, dict) else None
        return target


def _plain_keywords(given: Schema) -> Schema:
    """The well-known keywords that hold no schema, where their values are valid."""
    schema = {key: given[key] for key in _BOUNDS if type(given.get(key)) in (int, float)}
    schema |= {key: given[key] for key in _COUNTS if type(given.get(key)) is int and given[key] >= 0}
    types = list(dict.fromkeys(_TYPES.get(str(name).lower()) for name in _listed(given.get("type"))))
    if types and all(types):
        schema["type"] = types[0] if len(types) == 1 else types
    if values := [given["const"]] if "const" in given else _listed(given.get("enum")):
        schema["enum"] = values
    if given.get("default") is not None:
        schema["default"] = given["default"]
    words = [str(given.get("description") or ""), *(f"({key}: {given[key]})" for key in _IN_WORDS if given.get(key))]
    if description := " ".join(filter(None, words)):
        schema["description"] = description
    return schema


def _merged(base: Schema, own: Schema) -> Schema:
    """A schema with the keywords of both, and the properties that either has or requires."""
    merged = base | own | {"required": list(dict.fromkeys(base.get("required", []) + own.get("required", [])))}
    if "properties" in merged:
        merged["properties"] = base.get("properties", {}) | own.get("properties", {})
    return merged


def _listed(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value is None else [value]
