"""What a run's checks have given so far, which proof compares each new result with."""

from dataclasses import dataclass, field

from ctor_desktop.protocol import events as e

_READING_TOOLS = {"finish_step", "read_file", "list_dir", "glob", "grep", "git_status", "git_diff", "git_log"}


@dataclass
class CheckHistory:
    """Every result of a run's checks, oldest first."""

    results: list[e.Evidence] = field(default_factory=list)
    task_from: int = 0  # the results from this index on belong to the current work
    quiet_from: int = 0  # since this one, nothing has happened that could change a result unseen
    waived: dict[str, e.Evidence] = field(default_factory=dict)  # by command: the failures that the person let pass
    by_hooks: set[str] = field(default_factory=set)  # the files of the current work that only hooks changed

    @property
    def current(self) -> list[e.Evidence]:
        """The results of the current work."""
        return self.results[self.task_from :]

    @property
    def comparable(self) -> list[e.Evidence]:
        """The current work's results, after the last one of each check in earlier tasks."""
        return [*{each.command: each for each in self.results[: self.task_from]}.values(), *self.current]

    def latest(self, command: str, since: int = 0) -> e.Evidence | None:
        return next((each for each in reversed(self.results[since:]) if each.command == command), None)

    def apply(self, event: e.Event) -> None:
        match event:
            case e.StepSettled():
                self.results += event.evidence
            case e.StepFailed(evidence=evidence) | e.CheckRepeated(evidence=evidence) if evidence.snapshot:
                self.results.append(evidence)
            case e.CheckWaived():
                self.waived[event.evidence.command] = event.evidence
            case e.HooksChanged():
                self.by_hooks.update(event.paths)
            case e.FileEdited():
                self.by_hooks.discard(event.path)
            case e.TaskClosed():
                self.task_from, self.by_hooks = len(self.results), set()
            case e.TaskUndone() | e.TaskRedone():  # the tests have changed at the person's wish
                self.results, self.task_from, self.quiet_from = [], 0, 0
            case e.TurnStarted() | e.CallFinished() if getattr(event, "tool", "") not in _READING_TOOLS:
                self.quiet_from = len(self.results)
