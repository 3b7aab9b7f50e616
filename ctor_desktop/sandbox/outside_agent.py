"""The sandbox of an outside agent's own process, on Linux. It is the same in every mode."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.sandbox import masks, mounts
from ctor_desktop.sandbox.access import Places, confined_environment
from ctor_desktop.sandbox.launcher import copy_entry_program, finish_table, run_confined
from ctor_desktop.system.processes import Finished, Process


async def run_agent(
    process: Process, app_folders: Sequence[Path], files: Sequence[Path], hosts: Sequence[str]
) -> Finished:
    """Run an agent that can write only its own `files`, and reach only its vendor's `hosts`.

    It sees an empty, read-only folder in place of the project. So it reads the project only through the app's tools,
    and neither the project's settings for it nor the repository's configuration can run a program beside its login.
    """

    async def may_reach(host: str, _private: bool) -> bool:
        return host in hosts

    with tempfile.TemporaryDirectory(prefix="ctor-agent-") as name:
        private = Path(name)
        places = Places(process.cwd.resolve(), Path.home().resolve(), private, tuple(app_folders))
        table = _table(places, [path.resolve() for path in files if path.exists()])
        finish_table(table, copy_entry_program(private))
        return await run_confined(process, table, confined_environment(), may_reach)


def _table(places: Places, own: list[Path]) -> mounts.Mounts:
    table = mounts.Mounts()
    table.reveal(places.home)
    if not places.home.is_relative_to(places.project):  # the agent itself may be installed in the home folder
        table.update(dict.fromkeys((*places.trees(), places.project), mounts.HIDDEN))
    others = [path for path in places.hidden() if not any(map(path.is_relative_to, own))]
    masks.hide(table, others, places.folder, places.home)
    table.update({path: mounts.writable(path) for path in own})
    return table
