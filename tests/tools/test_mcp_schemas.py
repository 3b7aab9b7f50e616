import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from ctor_desktop.tools.mcp_schemas import portable, with_plain_names

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


@pytest.mark.parametrize(
    ("given", "plain"),
    [
        ({"type": "array"}, {"type": "array", "items": {}}),
        ({"type": ["array", "null"], "items": True}, {"type": ["array", "null"], "items": {}}),
        ({"type": "array", "items": [TEXT, NUMBER]}, {"type": "array", "items": {"anyOf": [TEXT, NUMBER]}}),
        ({"type": "int", "minimum": 0, "exclusiveMinimum": True}, {"type": "integer", "minimum": 0}),
        ({"type": "any", "description": None, "enum": []}, {}),
        ("string", TEXT),
        ({"const": "a"}, {"enum": ["a"]}),
        (TEXT | {"pattern": r"\p{L}", "description": "Name"}, TEXT | {"description": r"Name (pattern: \p{L})"}),
        ({"$ref": "#/$defs/a~1b", "description": "Own"}, TEXT | {"description": "Own"}),
        ({"$ref": "https://example.test/a"}, {}),
        ({"$ref": "#/$defs/tree"}, {"type": "array", "items": {}}),
    ],
)
def test_an_odd_argument_is_made_plain(given, plain):
    definitions = {
        "a/b": TEXT | {"description": "Shared"},
        "tree": {"type": "array", "items": {"$ref": "#/$defs/tree"}},
    }
    assert portable({"properties": {"a": given}, "$defs": definitions}) == {
        "type": "object",
        "properties": {"a": plain},
    }


def test_what_is_required_is_a_list_of_names_that_exist():
    schema = {"properties": {"a": TEXT | {"required": True}, "b": TEXT | {"required": False}}, "required": ["gone"]}
    assert portable(schema) == {"type": "object", "properties": {"a": TEXT, "b": TEXT}, "required": ["a"]}


def test_a_choice_at_the_root_becomes_one_object():
    page = {"properties": {"kind": {"const": "page"}, "page": TEXT}, "required": ["kind", "page"]}
    row = {"properties": {"kind": {"const": "row"}, "row": NUMBER}, "required": ["kind", "row"]}
    assert portable({"allOf": [{"properties": {"note": TEXT}}, {"oneOf": [page, row]}], "not": {}}) == {
        "type": "object",
        "properties": {
            "note": TEXT,
            "kind": {"anyOf": [{"enum": ["page"]}, {"enum": ["row"]}]},
            "page": TEXT,
            "row": NUMBER,
        },
        "required": ["kind"],
        "description": "Give kind and page, or kind and row.",
    }


def test_references_do_not_multiply_without_end():
    definitions = {str(n): {"properties": {name: {"$ref": f"#/$defs/{n + 1}"} for name in "abcdef"}} for n in range(30)}
    assert len(json.dumps(portable({"$ref": "#/$defs/0", "$defs": definitions}))) < 50_000


def test_arguments_get_names_that_providers_take():
    schema, own = with_plain_names(
        portable({"properties": {"$top": TEXT, "_top": TEXT, "ids[]": TEXT}, "required": ["$top"]})
    )
    assert (list(schema["properties"]), schema["required"]) == (["_top_1", "_top", "ids__"], ["_top_1"])
    assert own == {"_top_1": "$top", "ids__": "ids[]"}


KEYS = st.sampled_from(
    [
        "type",
        "properties",
        "required",
        "items",
        "anyOf",
        "allOf",
        "$ref",
        "enum",
        "minimum",
        "additionalProperties",
        "a",
    ]
)
VALUES = st.sampled_from([None, True, False, 1, "a", "array", "object", "#", "#/properties/a"])


@settings(max_examples=100)
@given(st.recursive(VALUES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4)))
def test_whatever_a_server_sends_becomes_a_valid_schema(anything):
    Draft202012Validator.check_schema(portable({"properties": {"a": anything}, "allOf": [anything]}))
