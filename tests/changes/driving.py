"""Works a session's changes through the core, as the Changes panel does."""

from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import git as g
from ctor_desktop.protocol import signals as s
from tests.support.core import until
from tests.support.model_server import Call


def edit(old, new, path="greet.py"):
    return Call("edit_file", path=path, old=old, new=new)


async def changes(tab, scope):
    await tab.do(c.ShowChanges, "", scope)
    shown = tab.signals(s.ChangesShown)[-1]
    assert not shown.error
    return {file.path: file for file in shown.files}


async def changed_lines(tab, scope):
    """By path, the lines that the scope's diff adds and removes."""
    return {
        path: [line for line in file.diff.splitlines()[2:] if line[0] in "+-"]
        for path, file in (await changes(tab, scope)).items()
    }


async def work(tab, command, *arguments):
    """Start work that goes on in the background, and return how it ended."""
    before = len(tab.signals(g.GitWorkEnded))
    await tab.do(command, *arguments)
    return (await until(lambda: tab.signals(g.GitWorkEnded)[before:]))[0]


async def commit(tab, message, *paths, hooks=True):
    files = await changes(tab, "uncommitted")
    return await work(tab, g.CommitChanges, tuple((path, files[path].digest) for path in paths), message, hooks)


async def revert(tab, scope, path, hunk=None):
    await tab.do(g.RevertChange, scope, path, (await changes(tab, scope))[path].digest, hunk)


def notice(tab):
    return tab.signals(s.Notice)[-1].text
