"""What a challenge is about, and what the challenger and the agent that fixes a fault are told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.checkout.diffs import diffs
from ctor_desktop.checkout.versions import Change
from ctor_desktop.git.repository import Repository
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.policy import hidden_from_search
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs.changes import finished_changes
from ctor_desktop.system.excerpts import failure_excerpt
from ctor_desktop.system.text import abridged

PLAN_BYTES = 20_000
WISHES_BYTES = 10_000
DIFF_BYTES = 60_000
_SEE_FILE = " Read the file."


@dataclass(frozen=True)
class ChallengedWork:
    """The work of a finished run."""

    commit: str  # that holds it; empty if it is only in the person's folder
    changes: Mapping[str, Change]  # by their paths from the project

    @classmethod
    async def of(cls, run: Run, checkouts: Checkouts) -> "ChallengedWork":
        """The work as its branch has it now, since a fix would go there, or else as the run's last commit has it."""
        changes = await finished_changes(run, checkouts)
        commits = [task.commit for task in run.closed if task.commit]
        if not commits:
            return cls("", changes)
        repository = await Repository.of(Path(run.project))
        branch = run.branch or "HEAD"
        on_branch = await repository.holds(branch, commits[-1])
        return cls(await repository.tip(branch) if on_branch else commits[-1], changes)


async def challenge_task(run: Run, work: ChallengedWork, wishes: Sequence[str], policy: PolicyContext) -> str:
    """The person's request, the plan and the diff, without the files that the agent may not read unasked."""
    readable = {
        path: each for path, each in work.changes.items() if not hidden_from_search(policy.resolve(path), policy)
    }
    texts = [text for _, text in await diffs(readable)]
    if sum(map(len, texts)) > DIFF_BYTES:  # so that a lock file does not crowd out the code
        texts = [abridged(text, max(DIFF_BYTES // len(texts), 1_000), _SEE_FILE) for text in texts]
    record = run.challenge
    known = [f"- {fault.title}" for number, fault in record.faults.items() if record.state_of(number) != "fixed"]
    return prompt(
        "challenge",
        wishes=abridged("\n\n".join(wishes), WISHES_BYTES),
        plan=abridged(run.text, PLAN_BYTES),
        diff=abridged("".join(texts), DIFF_BYTES),
        known="\n".join(["# Faults that are known already\n", *known]) if known else "",
    ).strip()


def fix_note(fault: e.FaultConfirmed) -> e.ModelNote:
    """All that the agent needs to reproduce a fault, since the challenger's copy is gone."""
    files = "".join(
        f"\n\nIt needs `{path}`, which is not in the project:\n\n{text.rstrip()}" for path, text in fault.files
    )
    evidence = fault.evidence
    words = {"command": evidence.command, "output": failure_excerpt(evidence.output) + files}
    return e.ModelNote(prompt("fix-fault", title=fault.title, detail=fault.detail, **words))
