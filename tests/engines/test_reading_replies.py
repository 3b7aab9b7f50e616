"""What is made of the calls that weaker models send."""

import json

import pytest

from ctor_desktop.engines.builtin.replies import CALL_AS_TEXT, slip_in, understood
from ctor_desktop.models.conversation import ToolSpec
from ctor_desktop.protocol.events import AssistantMessage, ToolCall
from ctor_desktop.session.builtin_tools import built_in_tools

SERVERS_TOOL = {"count": {"type": "integer"}, "tags": {"type": "array"}, "path": {"type": ["string", "null"]}}
SPECS = [
    *(tool.spec for tool in built_in_tools()),
    ToolSpec("mcp__notes__add", "", {"type": "object", "properties": SERVERS_TOOL}),
]
READ = '{"name": "read_file", "arguments": {"path": "a.py", "limit": 5}}'
QWEN = "<function=read_file>\n<parameter=path>\na.py\n</parameter>\n<parameter=limit>\n5\n</parameter>\n</function>"


def calls_of(reply):
    return [(call.name, json.loads(call.arguments)) for call in reply.calls]


@pytest.mark.parametrize(
    ("prose", "written"),
    [
        ("", f"<tool_call>\n{QWEN}\n</tool_call>"),
        ("I will read `a.py`.", f"\n\n{QWEN}\n</tool_call>"),
        ("Reading.", f"<tool_call>\n{READ}\n</tool_call>\n"),
        ("", f"<tool_call>[{READ}]</tool_call>"),
        ("", READ),
        ("", "<|python_tag|>" + READ.replace("arguments", "parameters")),
        ("", '<function=read_file>{"path": "a.py", "limit": 5}</function>'),
        ("", '[TOOL_CALLS]read_file[ARGS]{"path": "a.py", "limit": 5}'),
        (
            "",
            '<function_calls><invoke name="read_file"><parameter name="path">a.py</parameter>'
            '<parameter name="limit">5</parameter></invoke></function_calls>',
        ),
    ],
)
def test_a_whole_call_at_the_end_of_the_text_is_taken(prose, written):
    reply = understood(AssistantMessage(prose + written, opaque="as text"), SPECS)
    assert (reply.text, calls_of(reply), reply.opaque) == (prose, [("read_file", {"path": "a.py", "limit": 5})], "")


def test_a_written_file_keeps_its_indent_its_fences_and_its_last_line_break():
    content = "  x\n```\n42\n"
    written = (
        f"<function=write_file><parameter=path>7</parameter><parameter=content>\n{content}\n</parameter></function>"
    )
    assert calls_of(understood(AssistantMessage(written + QWEN), SPECS))[0][1] == {"path": "7", "content": content}


@pytest.mark.parametrize(
    "text",
    [
        f"<tool_call>{READ}</tool_call>\nThe file defines divide.",
        f"<tool_call>{READ[:-1]}</tool_call>",
        f"<tool_call>{READ.replace('read_file', 'open')}</tool_call>",
        QWEN.replace("</parameter>", "", 1),
        f"```xml\n{QWEN}\n```",
        f"I will read it:\n```json\n{READ}\n```",
        f"I will read it.\n\n{READ}",
        'read_file(path="a.py")',
        f"Reading. <tool_call>{READ[:-1]}",
        "<tool_call>read_file<arg_key>path</arg_key><arg_value>a.py</arg_value></tool_call>",
        '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>read_file<｜tool▁sep｜>{"path": "a.py"}',
    ],
)
def test_a_doubtful_call_is_not_run_and_is_no_answer(text):
    reply = understood(AssistantMessage(text), SPECS)
    assert (reply.calls, slip_in(reply, SPECS)) == ((), CALL_AS_TEXT)


@pytest.mark.parametrize(
    "text",
    [
        f"Qwen writes a call so:\n```xml\n<tool_call>\n{QWEN}\n</tool_call>\n```",
        f"The log holds this:\n```\n{READ}\n```\nSo it read the file.",
        "It looks for `<tool_call>` before it calls read_file.",
        "The parser looks for a <tool_call> tag, and then the agent runs grep.",
        '{"name": "shop", "arguments": {}}',
        "42",
        "[]",
    ],
)
def test_an_answer_that_speaks_of_calls_is_an_answer(text):
    reply = understood(AssistantMessage(text), SPECS)
    assert (reply, slip_in(reply, SPECS)) == (AssistantMessage(text), None)


def test_nothing_is_taken_from_text_that_was_cut_off():
    assert not understood(AssistantMessage(f"<tool_call>{READ}", cut_off=True), SPECS).calls


def sent(tool, arguments):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return AssistantMessage("", calls=(ToolCall("a", tool, text),))


@pytest.mark.parametrize(
    ("tool", "given", "meant"),
    [
        ("shell", {"cmd": "ls", "timeout": 120_000, "description": "List"}, {"command": "ls", "timeout": 120}),
        ("shell", {"timeout": "2m", "run_in_background": "True"}, {"timeout": 120, "background": True}),
        ("shell", {"timeout_ms": 1500}, {"timeout": 2}),
        ("shell", {"timeout": 0.5}, {"timeout": 1}),
        ("job", {"id": "1", "wait": "30 seconds"}, {"id": 1, "wait": 30}),
        (
            "edit_file",
            {"filePath": "a", "old_string": 1, "new_string": "", "replaceAll": True},
            {"path": "a", "old": "1", "new": "", "replace_all": True},
        ),
        ("read_file", {"arguments": {"path": "a"}}, {"path": "a"}),
        ("read_file", json.dumps('{"path": "a"}'), {"path": "a"}),
        ("write_file", '{"content": "a\nb"}', {"content": "a\nb"}),
        ("ask_user", {"questions": '[{"question": "Which?"}]'}, {"questions": [{"question": "Which?"}]}),
        (
            "ask_user",
            {"questions": {"question": "Which?", "options": [1, 2]}},
            {"questions": [{"question": "Which?", "options": ["1", "2"]}]},
        ),
        ("mcp__notes__add", {"count": "3", "tags": "a", "file": "b"}, {"count": 3, "tags": ["a"], "file": "b"}),
    ],
)
def test_arguments_with_one_reading_are_mended(tool, given, meant):
    assert calls_of(understood(sent(tool, given), SPECS)) == [(tool, meant)]


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("shell", {"command": ["cd src", "make"], "timeout": 3600}),
        ("shell", {"command": "ls", "cwd": "src", "timeout": 1800}),
        ("read_file", {"path": "a", "file_path": "b"}),
        ("write_file", {"content": {"name": "shop"}}),
        ("write_file", '{"content":"{\\"a\\": 1}"}'),
        ("edit_file", {"old": 1.0, "replace_all": "maybe"}),
        ("read_file", '{"path": "a'),
        ("mcp__notes__add", {"description": "Kept", "path": 1}),
    ],
)
def test_other_arguments_are_left_as_they_came(tool, given):
    assert understood(sent(tool, given), SPECS) == sent(tool, given)


def test_a_tools_name_may_have_a_prefix_or_capitals():
    assert calls_of(understood(sent("functions.Read_File", {}), SPECS)) == [("read_file", {})]
