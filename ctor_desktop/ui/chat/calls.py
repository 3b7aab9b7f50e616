"""Cards for tool calls and sub-agents."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.events import AgentKind, AgentStarted, OwnCommandStarted, ToolCall
from ctor_desktop.ui.chat.cards import SUBJECT, SUBJECT_LENGTH, TITLE, beneath, card, folding, header, note
from ctor_desktop.ui.chat.history import ChatItem, State
from ctor_desktop.ui.richtext.code import code_rows, diff_rows, output_rows
from ctor_desktop.ui.richtext.diff_lines import diff_counts, first_change
from ctor_desktop.ui.richtext.files import linked
from ctor_desktop.ui.richtext.rows import QUIET, SMALL, SPINNER, Control, Mark, Row, Span, Style, spaced
from ctor_desktop.ui.richtext.text import lines_of, more_lines, revealed, shortened, terminal_lines

OPEN_DIFF_LINES = 16  # a diff up to this long is shown unasked
OPEN_OUTPUT_LINES = 60
LIVE_LINES = 6
LIVE_WIDTH = 88
MAX_DIFF_LINES = 2_000
MAX_DIFF_WIDTH = 2_000


@dataclass(frozen=True)
class _Look:
    """How the card of one tool is headed."""

    verb: str
    icon: str
    subject: str = ""  # the argument that stands after the verb


_LOOKS = {
    "read_file": _Look(mark("Read"), "file", "path"),
    "list_dir": _Look(mark("List"), "folder", "path"),
    "glob": _Look(mark("Find"), "search", "pattern"),
    "grep": _Look(mark("Search"), "search", "pattern"),
    "write_file": _Look(mark("Write"), "edit", "path"),
    "edit_file": _Look(mark("Edit"), "edit", "path"),
    "shell": _Look(mark("Run"), "terminal", "command"),
    "job": _Look(mark("Background command"), "terminal", "id"),
    "load_skill": _Look(mark("Load the skill"), "spark", "name"),
    "git_status": _Look(mark("Git status"), "commit"),
    "git_diff": _Look(mark("Git diff"), "commit", "path"),
    "git_log": _Look(mark("Git log"), "commit", "path"),
    "web_search": _Look(mark("Search the web"), "globe", "query"),
    "web_fetch": _Look(mark("Fetch"), "globe", "url"),
    "ask_user": _Look(mark("Ask a question"), "question"),
    "enter_plan_mode": _Look(mark("Enter plan mode"), "plan"),
    "exit_plan_mode": _Look(mark("Ask for review"), "plan", "path"),
    "finish_step": _Look(mark("Finish step"), "check", "step"),
    "report_fault": _Look(mark("Report a fault"), "shield", "title"),
    "agent": _Look(mark("Start an agent"), "agent", "task"),
    "send_message": _Look(mark("Message"), "chat", "to"),
    "read_inbox": _Look(mark("Read the inbox"), "chat"),
    "review_teammate_plan": _Look(mark("Review a teammate's plan"), "plan", "name"),
    "rename_session": _Look(mark("Rename the session"), "edit", "title"),
}
_AGENTS: dict[AgentKind, str] = {
    "explore": mark("Explore agent"),
    "general": mark("General agent"),
    "teammate": mark("Teammate agent"),
    "challenger": mark("Challenge"),
}
_ON_A_FILE = ("read_file", "write_file", "edit_file")
_STATES: dict[State, tuple[str, str]] = {
    "waiting": (mark("Waiting for you"), "accent"),
    "failed": (mark("Failed"), "danger"),
    "refused": (mark("Refused"), "warning"),
    "denied": (mark("Denied"), "warning"),
    "interrupted": (mark("Interrupted"), "muted"),
}
_ENDINGS = (  # what the app tells the model under a command's output, each on a line in square brackets
    mark("Exit status {status}"),
    mark("Ended at its time limit, after {seconds} s"),
    mark("{count} bytes in the middle are not kept"),
    mark("Stopped"),
)


def call_rows(item: ChatItem, call: ToolCall) -> list[Row]:
    """The card for a tool call: what it does and how it ended, and its details once it is open."""
    if call.name == "finish_step" and item.state == "ok":  # the step's own card says more
        return []
    if item.result and item.result.dropped:
        return []
    look, diff = _look(call.name), item.result.diff if item.result else ""
    added, removed = diff_counts(diff)
    counts = note(f"+{added}" if added else "", "success"), note(f"−{removed}" if removed else "", "danger")
    head = _header(
        item, look.icon, look.verb, Span(subject_of(call), _subject_style(call, diff)), *counts, _rights(item, call)
    )
    short = 0 < diff.count("\n") <= OPEN_DIFF_LINES and len(diff) < MAX_DIFF_WIDTH
    rows = folding(item, head, lambda: _body(item, call), starts_open=short)
    if len(rows) == 1 and item.result and item.state in ("failed", "refused") and call.name != "shell":
        rows += beneath([Row((Span(shortened(terminal_lines(item.result.output)[0], 200), SMALL),))], 1)
    return card(rows + _live_rows(item.output))


def own_command_rows(item: ChatItem, started: OwnCommandStarted) -> list[Row]:
    """The card for the person's `!command`. It starts open if its output is short, since they want to see it."""
    place = note(tr("In the agent's checkout") if started.in_checkout else "")
    command = shortened(started.command, SUBJECT_LENGTH)
    head = _header(item, "terminal", tr("You ran"), Span(command, SUBJECT), place)
    if not item.result:
        return card([head, *_live_rows(item.output)])
    output = item.result.output

    def body() -> list[Row]:
        whole = code_rows(revealed(started.command), "bash") if command != started.command else []
        return spaced(whole, 8) + spaced(output_rows(_with_ending_translated(output)), 8)

    return card(folding(item, head, body, starts_open=output.count("\n") < OPEN_OUTPUT_LINES))


def _with_ending_translated(output: str) -> str:
    """A command's result, with the app's own remarks on how it ended in the person's language."""
    for words in _ENDINGS:
        pattern = words.replace("{", "(?P<").replace("}", r">-?\d+)")
        if found := re.match(rf"(?ms).*^\[({pattern})\]$", output):  # the last such line
            output = output[: found.start(1)] + tr(words, **found.groupdict()) + output[found.end(1) :]
    return output


def _rights(item: ChatItem, call: ToolCall) -> Span:
    """Mark a command that ran outside the sandbox, and more strongly if the agent asked to leave it."""
    if not (item.result and item.result.unsandboxed):
        return note("")
    return note(tr("Outside the sandbox"), "warning" if (_arguments(call) or {}).get("unsandboxed") else "muted")


def agent_rows(item: ChatItem, agent: AgentStarted) -> list[Row]:
    """The card for a sub-agent, with its latest activity. A click opens the sub-agent's own transcript."""
    task = shortened(agent.task, SUBJECT_LENGTH) if agent.call else ""  # with no call, the app wrote the task
    head = _header(item, "agent", agent_title(agent), Span(task, QUIET))
    activity = Row((Span(shortened(_activity(item), 96), SMALL),))
    return card([replace(head, control=Control("open", agent.agent)), *beneath([activity], 1)])


def agent_title(agent: AgentStarted) -> str:
    return shortened(agent.name, 32) or tr(_AGENTS[agent.kind])


def _activity(item: ChatItem) -> str:
    if item.latest is None:
        if item.result:
            return item.result.output
        return tr("Starting") if item.state == "running" else ""
    if item.latest.calls:
        call = item.latest.calls[-1]
        return f"{_look(call.name).verb} {subject_of(call)}"
    return item.latest.text


def _header(item: ChatItem, icon: str, title: str, *parts: Span) -> Row:
    state, colour = _STATES.get(item.state, ("", "muted"))
    mark = SPINNER if item.state == "running" else Mark(icon=icon, colour=colour)
    return header(mark, Span(title, TITLE), *parts, note(tr(state), colour))


def _look(name: str) -> _Look:
    """The heading for this tool, translated. A tool that is not in the table is headed by its name."""
    if name in _LOOKS:
        return replace(_LOOKS[name], verb=tr(_LOOKS[name].verb))
    words = name.removeprefix("mcp__").replace("__", " · ") if name.startswith("mcp__") else name.replace("_", " ")
    return _Look(shortened(words, 48) or tr("Unnamed tool"), "tool")


def _arguments(call: ToolCall) -> dict[str, Any] | None:
    """The call's arguments, or None if the model did not write a JSON object."""
    try:
        arguments = json.loads(call.arguments or "{}")
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


def subject_of(call: ToolCall) -> str:
    """The argument that the header shows after the verb, shortened to fit."""
    name = _look(call.name).subject
    subject = str((_arguments(call) or {}).get(name, ""))
    if name == "path" and len(subject) > SUBJECT_LENGTH:  # a path's end says most
        subject = "…" + subject[1 - SUBJECT_LENGTH :]
    return shortened(subject, SUBJECT_LENGTH)


def _subject_style(call: ToolCall, diff: str) -> Style:
    """The subject's style. A file's name becomes a link to the line that was read or changed."""
    arguments = _arguments(call) or {}
    path, offset = arguments.get("path"), arguments.get("offset")
    if call.name not in _ON_A_FILE or not isinstance(path, str) or not path.isprintable():
        return SUBJECT
    line = first_change(diff)
    if not line and type(offset) is int and 0 < offset < 10**9:
        line = offset
    return linked(SUBJECT, path, line)


def _live_rows(output: str) -> list[Row]:
    """The last lines of a running call's output. They are cut and not wrapped, so the card keeps its height."""
    lines = terminal_lines(output)[-LIVE_LINES:] if output.strip() else []
    cut = (line if len(line) <= LIVE_WIDTH else f"{line[: LIVE_WIDTH - 1]}…" for line in lines)
    return beneath([Row((Span(revealed(line, prose=True), SUBJECT),)) for line in cut], 4)


def _body(item: ChatItem, call: ToolCall) -> list[Row]:
    if item.result and item.result.diff:
        return spaced(_edit_rows(item.result.diff), 8)
    result = item.result.output if item.result else ""
    given, output = _given(call), output_rows(_with_ending_translated(result) if call.name == "shell" else result)
    if not given and not output:
        return beneath([Row((Span(tr("No output"), SMALL),))], 1)
    return spaced(given, 8) + spaced(output, 8)


def _edit_rows(diff: str) -> list[Row]:
    lines = lines_of(diff)
    kept = (line if len(line) < MAX_DIFF_WIDTH else f"{line[:MAX_DIFF_WIDTH]}…" for line in lines[:MAX_DIFF_LINES])
    rows = diff_rows("\n".join(kept))
    if diff.startswith("--- "):  # the header names the file already, and a single hunk needs no heading
        rows = rows[3 if diff.count("\n@@ ") == 1 else 2 :]
    extra = len(lines) - MAX_DIFF_LINES
    if extra > 0:
        rows.append(Row((Span(f"… {more_lines(extra)}", SMALL),)))
    return rows


def _given(call: ToolCall) -> list[Row]:
    """Rows for the call's arguments, or none if the header shows all of them."""
    arguments = _arguments(call)
    if arguments is None:
        return output_rows(call.arguments)
    if list(map(str, arguments.values())) in ([], [subject_of(call)]):
        return []
    command = arguments.pop("command", None) if call.name == "shell" else None
    rows = code_rows(revealed(str(command)), "bash") if command else []
    texts = (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False) for value in arguments.values())
    return rows + output_rows("\n".join(f"{name}: {text}" for name, text in zip(arguments, texts, strict=True)))
