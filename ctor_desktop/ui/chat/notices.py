"""The quiet lines and alerts by which the app tells what happened to a session."""

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.ui.chat.cards import alert, quiet_fold, quiet_line
from ctor_desktop.ui.chat.history import Item
from ctor_desktop.ui.chat.prose import markdown_rows
from ctor_desktop.ui.chat.rows import QUIET, Mark, Row
from ctor_desktop.ui.chat.text import counted
from ctor_desktop.ui.mode_names import MEANINGS, name_of

_WORKTREE_ENDINGS: dict[e.WorktreeEnding, str] = {
    "merge": "Merged the branch {}, and went back to the project's folder",
    "keep": "Kept the branch {}, and went back to the project's folder",
    "discard": "Discarded the branch {}, and went back to the project's folder",
}


def notice_rows(item: Item) -> list[Row]:
    match item.event:
        case e.Told(text, "warning"):
            return alert("warning", text, "")
        case e.TurnEnded("failed", error):
            return alert("danger", "The turn failed", error)
        case e.Critiqued(error=error) if error:
            return alert("warning", "No second opinion", error)
        case e.Compacted(summary):
            title = "The model now has a summary of the messages above"
            return quiet_fold(item, Mark(icon="history"), title, lambda: markdown_rows(summary, QUIET))
    line = _of_the_session(item.event) or _of_the_work(item.event)
    return quiet_line(*line) if line else []


def _of_the_session(event: e.Event | e.ToolCall) -> tuple[str, str] | None:
    match event:
        case e.Told(text):
            return "info", text
        case e.ModeChanged(mode):
            return (
                "plan" if mode is Mode.PLAN else "shield",
                f"{name_of(mode, full_access=False)} mode. {MEANINGS[mode]}",
            )
        case e.ModelChosen(None):
            return "spark", "The model is now the one in Settings"
        case e.ModelChosen(model) if model:
            return "spark", f"The model is now {model.name}{model.effort and f', with {model.effort} effort'}"
        case e.ContextCleared():
            return "history", "Fresh context: the model no longer sees the messages above"
        case e.ImagesDropped():
            return "info", "This model takes no images, so it gets your messages without them"
        case e.TurnEnded(ending):
            return "stop", "Stopped" if ending == "stopped" else "The app closed during this turn"
    return None


def _of_the_work(event: e.Event | e.ToolCall) -> tuple[str, str] | None:
    match event:
        case e.Rewound(undoes=undoes):
            return "history", "You took the rewind back" if undoes else "You rewound the session to here"
        case e.WorktreeEntered(_, folder, branch):
            return "folder", f"Working on the branch {branch}, in {folder}"
        case e.WorktreeLeft(ending, branch):
            return "folder", _WORKTREE_ENDINGS[ending].format(branch)
        case e.Critiqued(_, model, points):
            found = f"{counted(len(points), 'point')}, shown beside the plan" if points else "no objections"
            return "chat", f"Second opinion{model and f' from {model}'}: {found}"
    return None
