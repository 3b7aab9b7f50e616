"""Events as JSON. Each object carries its tag under `type`."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from pydantic import TypeAdapter

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r

# The tags are the stored format, so a released one never changes. A class can be renamed freely.
CLASSES: dict[str, type] = {
    "SessionStarted": e.SessionStarted,
    "ProjectMoved": e.ProjectMoved,
    "Renamed": e.SessionRenamed,
    "Archived": e.SessionArchived,
    "ModelChosen": e.ModelChosen,
    "ModeChanged": e.ModeChanged,
    "TurnStarted": e.TurnStarted,
    "TurnEnded": e.TurnEnded,
    "Told": e.UserNotice,
    "Usage": e.Usage,
    "ContextStarted": e.ContextStarted,
    "ContextCleared": e.ContextCleared,
    "Compacted": e.Compacted,
    "ResultsShortened": e.ResultsShortened,
    "Said": e.UserMessage,
    "MessageDelivered": e.MessageDelivered,
    "MessageTakenBack": e.MessageTakenBack,
    "OwnCommandStarted": e.OwnCommandStarted,
    "OwnCommandFinished": e.OwnCommandFinished,
    "ImagesDropped": e.ImagesDropped,
    "Noted": e.ModelNote,
    "ToolCall": e.ToolCall,
    "Replied": e.AssistantMessage,
    "CallFinished": e.CallFinished,
    "RepetitionNoted": e.RepetitionNoted,
    "FileSeen": e.FileSeen,
    "Asked": e.Asked,
    "Answered": e.Answered,
    "Withdrawn": e.Withdrawn,
    "AgentStarted": e.AgentStarted,
    "Mailed": e.MailReceived,
    "MailRead": e.MailRead,
    "PlanDrafted": e.PlanDrafted,
    "FindingsReturned": e.FindingsReturned,
    "CheckTried": e.CheckTried,
    "Point": e.OpinionPoint,
    "Critiqued": e.SecondOpinionGiven,
    "ReviewAnswerApplied": e.ReviewAnswerApplied,
    "PlanRejected": e.PlanRejected,
    "RunStarted": e.RunStarted,
    "RunPlaced": e.RunPlaced,
    "CheckoutOpened": e.CheckoutOpened,
    "CheckoutClosed": e.CheckoutClosed,
    "StepsReopened": e.StepsReopened,
    "WorkHeld": e.WorkHeld,
    "WorkResumed": e.WorkResumed,
    "WorkSaved": e.WorkSaved,
    "PausingSet": e.PausingSet,
    "WorktreeEntered": e.WorktreeEntered,
    "WorktreeLeft": e.WorktreeLeft,
    "RunRevised": e.RunRevised,
    "Progressed": e.PlanProgress,
    "Counts": e.Counts,
    "Evidence": e.Evidence,
    "StepSettled": e.StepSettled,
    "Ticked": e.BoxesTicked,
    "StepFailed": e.StepFailed,
    "Reminded": e.ReminderSent,
    "FileEdited": e.FileEdited,
    "CheckStarted": e.CheckStarted,
    "CheckEnded": e.CheckEnded,
    "CheckRepeated": e.CheckRepeated,
    "CheckWaived": e.CheckWaived,
    "HooksChanged": e.HooksChanged,
    "Doubt": e.Doubt,
    "Proof": e.Proof,
    "FilesDecided": e.FilesDecided,
    "WorkBegan": e.SpanStarted,
    "Worked": e.WorkSpan,
    "CommitPrepared": e.CommitPrepared,
    "TaskClosed": e.TaskClosed,
    "TaskUndone": e.TaskUndone,
    "TaskRedone": e.TaskRedone,
    "Rewound": e.Rewound,
    "Recheck": e.Recheck,
    "Rechecked": e.Rechecked,
    "FollowUpStarted": e.FollowUpStarted,
    "FollowUpDescribed": e.FollowUpDescribed,
    "FollowUpDropped": e.FollowUpDropped,
    "RunFinished": e.RunFinished,
    "ChangeReverted": e.ChangeReverted,
    "RevertUndone": e.RevertUndone,
    "ChangesCommitted": e.ChangesCommitted,
    "ChallengeWanted": e.ChallengeWanted,
    "ChallengeStarted": e.ChallengeStarted,
    "FaultConfirmed": e.FaultConfirmed,
    "ChallengeEnded": e.ChallengeEnded,
    "FaultSent": e.FaultSent,
    "FaultRetried": e.FaultRetried,
    "ModelChoice": r.ModelChoice,
    "Approval": r.Approval,
    "Question": r.Question,
    "Questions": r.Questions,
    "Finding": r.Finding,
    "Review": r.Review,
    "ListedFile": r.ListedFile,
    "FileChoice": r.FileChoice,
    "Blocked": r.Blocked,
    "Allow": r.Allow,
    "Deny": r.Deny,
    "Replies": r.Replies,
    "FilesChosen": r.FilesChosen,
    "Approve": r.Approve,
    "Revise": r.Revise,
    "Edited": r.Edited,
    "Reject": r.Reject,
    "Unblock": r.Unblock,
}
_TAGS = {kind: tag for tag, kind in CLASSES.items()}


def encode(event: e.Event) -> str:
    return json.dumps(event, default=lambda value: {"type": _TAGS[type(value)], **vars(value)})


def decode(text: str) -> e.Event:
    return cast("e.Event", _DECODER.decode(text))


def _revive(fields: dict[str, Any]) -> object:
    return _validator(fields.pop("type"))(fields)


@cache
def _validator(tag: str) -> Callable[[object], object]:
    return TypeAdapter(CLASSES[tag]).validator.validate_python


_DECODER = json.JSONDecoder(object_hook=_revive)  # `json.loads` would make one for each event
