"""Work in the person's folder, read from the snapshots on both sides of each span of it."""

import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.checkout.caches import is_cache
from ctor_desktop.checkout.snapshots import Snapshots, why_not_kept
from ctor_desktop.checkout.transaction import renamed_by_case
from ctor_desktop.checkout.versions import Change, Overlap, Version, file_status, merge_versions, read_version
from ctor_desktop.git.command import FILE, GITLINK, Entry, Git, folders_of
from ctor_desktop.git.trees import entries_in, scratch_index
from ctor_desktop.language import tr
from ctor_desktop.protocol.events import WorkSpan
from ctor_desktop.protocol.requests import ListedFile
from ctor_desktop.system.files import exists


@dataclass(frozen=True)
class Reversal:
    """What taking some work back would do to the files as they are now."""

    changes: dict[str, Change]
    doubts: dict[str, str]  # the files that the person may have changed, each with the reason
    stuck: dict[str, str]  # the files that cannot go back, each with the reason

    @property
    def listing(self) -> tuple[ListedFile, ...]:
        files = [ListedFile(path, self.doubts.get(path, "")) for path in self.changes]
        files += [ListedFile(path, reason, chosen=False, fixed=True) for path, reason in self.stuck.items()]
        return tuple(sorted(files, key=lambda file: (not file.note, file.path)))


async def changes_in(snapshots: Snapshots, work: Sequence[WorkSpan]) -> dict[str, list[Change]]:
    """Each file's changes, oldest first. Between two of them, someone else changed it."""
    steps: dict[str, list[tuple[Entry | None, Entry | None]]] = {}
    for span in work:
        for path, (old, new) in (await _visible_changes(snapshots, span, steps)).items():
            mine = steps.setdefault(path, [])
            if mine and mine[-1][1] == old:
                mine[-1] = mine[-1][0], new
            else:
                mine.append((old, new))
    versions = await snapshots.read(entry for mine in steps.values() for step in mine for entry in step)
    changes = {
        path: [(versions[old], versions[new]) for old, new in mine if old != new] for path, mine in steps.items()
    }
    return {path: mine for path, mine in changes.items() if mine}


async def plan_reversal(snapshots: Snapshots, work: Sequence[WorkSpan]) -> Reversal:
    """Take the work out of each file by three-way merges, which leave everyone else's changes in."""
    changes, stuck = {}, {}
    for path, steps in (await changes_in(snapshots, work)).items():
        if has_stand_in(steps):
            stuck[path] = why_not_kept(path)
            continue
        result = now = read_version(snapshots.project, path)
        try:
            for before, after in reversed(steps):
                result = await merge_versions(after, result, before)
        except Overlap:
            stuck[path] = tr("Stays as it is, since later changes overlap this work")
            continue
        changes[path] = now, result
    for path in renamed_by_case(snapshots.project, changes):
        stuck[path] = tr("Stays as it is, since later changes overlap this work")
    changes = {path: (now, result) for path, (now, result) in changes.items() if now != result and path not in stuck}
    return Reversal(changes, doubts_in(work), {path: reason for path, reason in stuck.items() if not is_cache(path)})


def doubts_in(work: Sequence[WorkSpan]) -> dict[str, str]:
    """The files whose change may be the person's, each with the reason."""
    doubts = {path: tr("Changed while a command ran") for span in work for path in span.by_commands}
    return doubts | {path: tr("Changed between the agent's calls") for span in work for path in span.between_calls}


async def net_change(steps: Sequence[Change]) -> Change:
    """A file's changes as one, with the person's changes on both sides of it unless they overlap it."""
    before, after = steps[-1]
    try:
        for old, new in reversed(steps[:-1]):
            before = await merge_versions(new, before, old)
    except Overlap:
        return steps[0][0], after
    return before, after


def has_stand_in(steps: Sequence[Change]) -> bool:
    return any(version and version.mode == GITLINK for step in steps for version in step)


async def _visible_changes(
    snapshots: Snapshots, span: WorkSpan, known: Collection[str]
) -> dict[str, tuple[Entry | None, Entry | None]]:
    """A span's changes, without the files that only came into or out of git's view, as when .gitignore changed."""
    differences = await snapshots.changed(span.before, span.after) if span.paths else {}
    changed = {path: differences[path] for path in span.paths if path in differences}
    if span.reversal:
        return changed
    new = [path for path, (old, _) in changed.items() if not old and path not in known]
    left = [path for path, (_, now) in changed.items() if not now and exists(snapshots.project / path)]
    hidden = await _ignored_in(snapshots, span.after, [path for path in left if file_status(snapshots.project, path)])
    hidden -= await _ignored_in(snapshots, span.before, hidden)
    hidden |= await _ignored_in(snapshots, span.before, new)
    return {path: change for path, change in changed.items() if path not in hidden}


async def _ignored_in(snapshots: Snapshots, tree: str, paths: Collection[str]) -> set[str]:
    """Those of the paths that a snapshot's own .gitignore files ignore."""
    names = {f"{folder}/.gitignore".lstrip("/") for path in paths for folder in ("", *folders_of(path))}
    entries = await entries_in(snapshots.store.git, tree, names)
    versions: dict[Entry | None, Version | None] = await snapshots.read(entries.values())
    rules = {name: rule.data for name, entry in entries.items() if (rule := versions[entry]) and rule.mode == FILE}
    if not rules:
        return set()
    with tempfile.TemporaryDirectory(prefix="ctor-rules-") as top:
        for name, data in rules.items():
            file = Path(top, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        # Git ignores nothing that its index holds, and the store's holds the last snapshot.
        with scratch_index(Git(Path(top), {**snapshots.store.git.env, "GIT_WORK_TREE": top})) as git:
            return await git.ignored(paths)
