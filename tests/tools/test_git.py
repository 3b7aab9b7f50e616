import pytest

from ctor_desktop.modes import Mode

pytestmark = pytest.mark.anyio


async def test_the_git_tools_read_without_asking_or_writing(core, project):
    project.write(".env", "TOKEN=old\n")
    project.commit("Add a secret")
    project.write(".env", "TOKEN=new\n")
    project.write("README.md", "changed\n")
    project.git("config", "core.fsmonitor", "touch ran; false")
    before, tab = project.snapshot(), await core.open()
    assert " M README.md" in (await tab.call("git_status")).output
    assert "Test: Add a secret" in (await tab.call("git_log", limit=1)).output
    diff = (await tab.call("git_diff", ref="HEAD")).output
    assert "+changed" in diff
    assert "TOKEN" not in diff
    assert "TOKEN" not in (await tab.call("git_diff", ref="HEAD~..HEAD")).output
    assert project.snapshot() == before


async def test_a_ref_is_never_an_option(core, project):
    result = await (await core.open(Mode.BYPASS)).call("git_log", ref="--output=made")
    assert (result.outcome, project.has("made")) == ("failed", False)
