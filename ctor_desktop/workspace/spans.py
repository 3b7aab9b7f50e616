"""What the agent did to each file, read from the checkpoints on both sides of its calls."""

import asyncio
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

from ctor_desktop.protocol.events import Worked
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.files import exists
from ctor_desktop.workspace.git import Differences, Entry, Git, folders_of, is_file
from ctor_desktop.workspace.objects import ObjectStore

Run = list[Entry | None]  # a file's states in the checkpoints, with none but the agent's changes between them


async def runs_of(checkpoints: Checkpoints, work: Sequence[Worked]) -> dict[str, list[Run]]:
    """Each file's runs, oldest first. Between two of them, someone else changed it."""
    objects = checkpoints.objects
    runs: dict[str, list[Run]] = {}
    for span in work:
        changed = await changes_of(objects, span)
        # A file that came into or out of git's view, as when .gitignore changed, was neither made nor removed.
        new = [path for path, (old, _) in changed.items() if not old and path not in runs]
        left = [path for path, (_, now) in changed.items() if not now and exists(checkpoints.project / path)]
        hidden = await ignored_at(objects, span.after, left)
        hidden -= await ignored_at(objects, span.before, hidden)
        for path in hidden | await ignored_at(objects, span.before, new):
            del changed[path]
        extend(runs, changed)
    return runs


async def changes_of(objects: ObjectStore, span: Worked) -> Differences:
    if not span.paths:
        return {}
    differences = await asyncio.to_thread(objects.differences, span.before, span.after)
    return {path: differences[path] for path in span.paths if path in differences}


def extend(runs: dict[str, list[Run]], changed: Differences) -> None:
    for path, (old, new) in changed.items():
        mine = runs.setdefault(path, [])
        if mine and old in mine[-1]:  # not only its last state: calls that ran side by side overlap
            mine[-1].append(new)
        else:
            mine.append([old, new])


async def ignored_at(objects: ObjectStore, tree: str, paths: Collection[str]) -> set[str]:
    """By the .gitignore files that a checkpoint holds."""
    folders = {"", *(f"{folder}/" for path in paths for folder in folders_of(path))} if paths else set()
    found = ((folder, objects.file(tree, f"{folder}.gitignore")) for folder in folders)
    if not (rules := {folder: entry for folder, entry in found if is_file(entry)}):
        return set()
    with tempfile.TemporaryDirectory(prefix="ctor-rules-") as top:
        for folder, entry in rules.items():
            file = Path(top, folder, ".gitignore")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(objects.read(entry.id))  # noqa: ASYNC240
        return await Git(Path(top), {**objects.git.env, "GIT_WORK_TREE": top}).ignored(paths)
