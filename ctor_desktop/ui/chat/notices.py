"""The quiet lines and alerts by which the app tells what happened to a session."""

from dataclasses import replace

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.ui.chat.cards import alert, quiet_fold, quiet_line
from ctor_desktop.ui.chat.history import ChatItem, Lookups
from ctor_desktop.ui.richtext.prose import markdown_rows
from ctor_desktop.ui.richtext.rows import QUIET, Mark, Row, Span
from ctor_desktop.ui.widgets.effort_names import EFFORTS
from ctor_desktop.ui.widgets.mode_names import MEANINGS, name_of

_WORKTREE_ENDINGS: dict[e.WorktreeEnding, str] = {
    "merge": mark("Merged the branch {branch}"),
    "keep": mark("Kept the branch {branch}"),
    "discard": mark("Discarded the branch {branch}"),
}


def notice_rows(item: ChatItem) -> list[Row]:
    """The alert or quiet line for an item, or no rows if its event has none."""
    match item.event:
        case Lookups():
            return []
        case e.UserNotice(text, link=link) if link:
            return _with_link(quiet_line("info", text), link)
        case e.UserNotice(text, "warning"):
            title, _, detail = text.partition("\n")
            return alert("warning", title, detail)
        case e.MessageTakenBack(refusal=refusal) if refusal:
            return alert("warning", tr("Your hook refused the message, so the model did not get it"), refusal)
        case e.TurnEnded("failed", error):
            return alert("danger", tr("The turn failed"), error)
        case e.SecondOpinionGiven(error=error) if error:
            return alert("warning", tr("No second opinion"), error)
        case e.Compacted(summary):
            title = tr("The model now has a summary of the messages above")
            return quiet_fold(item, Mark(icon="history"), title, lambda: markdown_rows(summary, QUIET))
    line = _of_the_session(item.event) or _of_the_work(item.event)
    return quiet_line(*line) if line else []


def _with_link(rows: list[Row], link: str) -> list[Row]:
    """Make an address in a line's text one that opens."""
    first, *rest = rows
    before, address, after = "".join(span.text for span in first.spans).partition(link)
    spans = Span(before, QUIET), Span(address, replace(QUIET, colour="accent", link=link)), Span(after, QUIET)
    return [replace(first, spans=tuple(span for span in spans if span.text)), *rest]


def _of_the_session(event: e.Event | e.ToolCall) -> tuple[str, str] | None:
    """The icon and words for an event about the session's mode, model, context or turn."""
    match event:
        case e.UserNotice(text):
            return "info", text
        case e.ModeChanged(mode):
            return (
                "plan" if mode is Mode.PLAN else "shield",
                tr("{name} mode. {meaning}", name=name_of(mode, full_access=False), meaning=tr(MEANINGS[mode])),
            )
        case e.ModelChosen(None):
            return "spark", tr("The model is now the one in Settings")
        case e.ModelChosen(model) if model and model.effort:
            effort = tr(EFFORTS[model.effort]).lower()
            return "spark", tr("The model is now {name}, with {effort} effort", name=model.name, effort=effort)
        case e.ModelChosen(model) if model:
            return "spark", tr("The model is now {name}", name=model.name)
        case e.ContextCleared():
            return "history", tr("Fresh context: the model no longer sees the messages above")
        case e.ImagesDropped():
            return "info", tr("This model takes no images, so it gets your messages without them")
        case e.TurnEnded(ending):
            return "stop", tr("Stopped") if ending == "stopped" else tr("The app closed during this turn")
    return None


def _of_the_work(event: e.Event | e.ToolCall) -> tuple[str, str] | None:
    """The icon and words for a rewind, a change of worktree or a second opinion."""
    match event:
        case e.Rewound(undoes=undoes):
            return "history", tr("You took the rewind back") if undoes else tr("You rewound the session to here")
        case e.WorktreeEntered(branch=branch):
            return "folder", tr("Working on the branch {branch}", branch=branch)
        case e.WorktreeLeft("merge", branch, into) if into:
            return "folder", tr("Merged the branch {branch} into {target}", branch=branch, target=into)
        case e.WorktreeLeft(ending, branch):
            return "folder", tr(_WORKTREE_ENDINGS[ending], branch=branch)
        case e.SecondOpinionGiven(_, model, points):
            return "chat", _second_opinion(model, len(points))
    return None


def _second_opinion(model: str, points: int) -> str:
    found = tr("no objections")
    if points:
        found = plural("{n:,} point, shown beside the plan", "{n:,} points, shown beside the plan", points)
    if model:
        return tr("Second opinion from {model}: {found}", model=model, found=found)
    return tr("Second opinion: {found}", found=found)
