"""Drafts the message of a commit that the person makes."""

import re
from collections.abc import Collection

from ctor_desktop.assets import prompt
from ctor_desktop.changes.scopes import ChangeReader
from ctor_desktop.checkout.diffs import diffs
from ctor_desktop.git.command import name_files
from ctor_desktop.git.repository import Repository
from ctor_desktop.permissions.effects import Grant, Reads
from ctor_desktop.permissions.policy import decide
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.placement import RECENT_SUBJECTS
from ctor_desktop.system.text import abridged

DIFF_BYTES = 24_000
_FENCED = re.compile(r"^```\w*\n(.*?)\n```$", re.DOTALL | re.MULTILINE)


async def drafting_task(context: RunContext, names: Collection[str], wishes: str) -> str:
    """The request for a message. A file that the agent may not read unasked is named, and its diff is left out."""
    files = (await ChangeReader(context.state, context.checkouts).read("uncommitted")).files
    chosen = {path: (file.before, file.after) for path, file in files.items() if name_files([path]) in names}
    readable = {path: change for path, change in chosen.items() if _may_read(context, path)}
    share = max(DIFF_BYTES // max(len(readable), 1), 500)
    shown = "\n".join(abridged(context.secrets.blank(diff), share) for _, diff in await diffs(readable))
    subjects = await (await Repository.of(context.project)).subjects(RECENT_SUBJECTS)
    return prompt(
        "commit-message",
        files=name_files(list(chosen)),
        subjects="\n".join(subjects),
        wishes=abridged(wishes, 2000),
        diff=abridged(shown, DIFF_BYTES),
    )


def message_in(reply: str) -> str:
    """The message in a model's reply, without a code fence around it."""
    return (found[1] if (found := _FENCED.search(reply)) else reply).strip()


def _may_read(context: RunContext, path: str) -> bool:
    return isinstance(decide("read_file", [Reads(context.project / path)], context.policy_context), Grant)
