"""What the challenges of one run have come to, built by applying the session's events in order."""

from dataclasses import dataclass, field
from typing import Literal

from ctor_desktop.protocol import events as e

FaultState = Literal["open", "sent", "fixed", "still fails"]


@dataclass
class ChallengeRecord:
    """The faults of all a run's challenges, and how the last challenge ended."""

    wanted: bool = False  # the person has asked for one as soon as the run finishes
    started: bool = False
    ended: e.ChallengeEnded | None = None  # None while it works, and if it was stopped
    faults: dict[int, e.FaultConfirmed] = field(default_factory=dict)  # by number
    sent: set[int] = field(default_factory=set)  # to be fixed, and not tried again since
    retried: dict[int, e.Evidence] = field(default_factory=dict)

    def state_of(self, number: int) -> FaultState:
        if number in self.sent:
            return "sent"
        if number in self.retried:
            return "fixed" if self.retried[number].status == 0 else "still fails"
        return "open"

    def apply(self, event: e.Event) -> None:
        match event:
            case e.ChallengeWanted():
                self.wanted = True
            case e.ChallengeStarted():
                self.wanted, self.started, self.ended = False, True, None
            case e.ChallengeEnded():
                self.ended = event
            case e.FaultConfirmed():
                self.faults[event.number] = event
            case e.FaultSent():
                self.sent.add(event.number)
            case e.FaultRetried():
                self.sent.discard(event.number)
                self.retried[event.number] = event.evidence
