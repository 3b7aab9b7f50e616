"""What the app asks a person, and what they can answer."""

import os
from dataclasses import dataclass
from typing import Literal

from ctor_desktop.modes import Mode

Effort = Literal["", "low", "medium", "high"]  # of reasoning; empty leaves it to the provider


@dataclass(frozen=True)
class ModelChoice:
    """A model at one of the servers that the settings or the environment name."""

    base_url: str
    name: str
    effort: Effort = ""


@dataclass(frozen=True)
class Approval:
    """Asks whether a call may run. Answered by `Allow` or `Deny`."""

    title: str
    reason: str = ""
    command: str = ""
    diff: str = ""
    always: tuple[str, ...] = ()  # the rules that Always allow stores; with none, it is not offered
    modes: tuple[Mode, ...] = ()  # modes to switch to while allowing, so that the person can walk away
    under_way: bool = False  # asked by a call that is already running, so it ends with that call


@dataclass(frozen=True)
class Question:
    """One question from the agent. The person picks an option or answers in their own words."""

    text: str
    options: tuple[str, ...] = ()
    recommended: str = ""


@dataclass(frozen=True)
class Questions:
    """Asks the agent's questions. Answered by `Replies`."""

    items: tuple[Question, ...]


FindingKind = Literal["missing file", "existing file", "no check", "unread check", "placeholder"]


@dataclass(frozen=True)
class Finding:
    """A plain fault in a plan, found without running anything. It never blocks approval."""

    kind: FindingKind
    text: str  # names the file, word or task
    line: int  # of the plan, from 1


@dataclass(frozen=True)
class Review:
    """Asks whether a plan is approved. Answered by `Approve`, `Revise`, `Edited` or `Reject`."""

    path: str  # absolute
    title: str
    text: str
    digest: str
    commands: tuple[str, ...]  # the checks that approval lets run
    modes: tuple[Mode, ...]  # the first and second choice; empty when a running plan changed, as its mode stays
    diff: str = ""  # from the text that was approved or shown before, if this one replaces it
    remark: str = ""  # why the person is asked again, or what they should know first
    findings: tuple[Finding, ...] = ()
    worktree: bool = False  # whether the plan can run in a worktree of its own
    branch: str = ""  # that its commits would go on: `HEAD` while that is detached, and empty if it makes none
    new_branch: str = ""  # a free name for a new branch, or empty if it cannot have one


@dataclass(frozen=True)
class ListedFile:
    """One file in a list that the person chooses from."""

    path: str
    note: str = ""  # what the person should know before they choose it
    chosen: bool = True  # whether it is ticked when the list is first shown
    fixed: bool = False  # it is listed for information, and cannot be ticked or unticked


@dataclass(frozen=True)
class FileChoice:
    """Asks the person to choose among files. Answered by `FilesChosen`."""

    title: str
    detail: str
    files: tuple[ListedFile, ...]


Remedy = Literal[
    "retry",
    "skip",
    "done",  # mark the step done without its check
    "change",  # change the plan
    "stop",
    "no-hooks",  # commit without the hooks
    "merge",  # let the agent resolve a conflict with the branch
    "here",  # land on the branch that is checked out now
    "end",  # end the run
    "commit-mine",  # commit the person's uncommitted changes before the run starts
    "leave-out",  # start without those changes
    "in-place",  # work in the person's folder
    "own-checkout",  # work in a private copy
    "grant",  # give the project's commands what the sandbox kept from them
    "outside",  # run the check outside the sandbox
]


@dataclass(frozen=True)
class Blocked:
    """Asks what to do about work that cannot go on by itself. Answered by `Unblock`."""

    title: str
    detail: str
    remedies: tuple[Remedy, ...]
    step: str = ""  # the key of the step that is blocked, if it is a step
    spending: bool = False  # the spending cap is what blocks, and `retry` allows as much again
    resumable: bool = False  # the person can remove the cause themselves, and Resume then tries again
    files: tuple[str, ...] = ()  # the files that it is about, relative to the project
    grants: tuple[str, ...] = ()  # the rules that `grant` can store
    command: str = ""  # the check that `outside` lets out


@dataclass(frozen=True)
class Allow:
    """Lets the call run. `always` also stores the request's rules, and `mode` also switches to that mode."""

    always: bool = False
    mode: Mode | None = None


@dataclass(frozen=True)
class Deny:
    """Refuses the call. The reason goes to the agent."""

    reason: str = ""


@dataclass(frozen=True)
class Replies:
    """The person's answers, one text for each question."""

    texts: tuple[str, ...]


@dataclass(frozen=True)
class FilesChosen:
    """The files that the person chose."""

    paths: tuple[str, ...]


@dataclass(frozen=True)
class Approve:
    """Approves the plan, with the options for its run."""

    digest: str  # of the text that the person saw
    mode: Mode | None = None  # None takes the first choice
    fresh_context: bool = False
    feedback: str = ""
    exempt: tuple[str, ...] = ()  # checks that may run outside the sandbox
    model: ModelChoice | None = None  # the model that carries out the plan; None keeps the session's
    pausing: bool = False  # whether the run pauses after each task
    worktree: bool = False  # whether the run lands on a new branch that the person's folder stays off
    branch: str = ""  # the name of a new branch for the run. Without `worktree`, the person's folder switches to it
    challenge: bool = False  # whether the run is challenged as soon as it finishes


@dataclass(frozen=True)
class Revise:
    """Sends the plan back to the agent with the person's feedback."""

    feedback: str


@dataclass(frozen=True)
class Edited:
    """Says that the person has changed the plan's text themselves."""

    text: str | None = None  # what the person wrote in the dock; None when their own editor saved the file


@dataclass(frozen=True)
class Reject:
    """Turns down the plan, or the change to a running plan."""


@dataclass(frozen=True)
class Unblock:
    """Chooses one of the remedies that `Blocked` offered."""

    remedy: Remedy
    note: str = ""
    grants: tuple[str, ...] = ()  # for `grant`: those of the offered rules that the person chose


Request = Approval | Questions | Review | Blocked | FileChoice
Answer = Allow | Deny | Replies | Approve | Revise | Edited | Reject | Unblock | FilesChosen


def new_request_id() -> str:
    return os.urandom(8).hex()


def fits(request: Request, answer: Answer) -> bool:
    """Whether the answer is of the right kind for the request, and chooses only what the request offers."""
    match request:
        case Approval():
            return isinstance(answer, Deny) or (isinstance(answer, Allow) and answer.mode in (None, *request.modes))
        case Questions():
            return isinstance(answer, Replies)
        case Review():
            if isinstance(answer, Approve):
                offered = (request.worktree or not answer.worktree) and bool(request.new_branch or not answer.branch)
                return offered and answer.mode in (None, *request.modes)
            return isinstance(answer, Revise | Edited | Reject)
        case Blocked():
            if not (isinstance(answer, Unblock) and answer.remedy in request.remedies):
                return False
            return set(answer.grants) <= set(request.grants) and bool(answer.grants) == (answer.remedy == "grant")
        case FileChoice():
            return isinstance(answer, FilesChosen) and set(answer.paths) <= {file.path for file in request.files}
