"""Files as people really save them, and each limit from past its edge."""

import resource
import subprocess
import sys

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import signals as s
from tests.support.model_server import Call, Say
from tests.support.project import GREET
from tests.support.script import PLAN, first_task, second_task

pytestmark = pytest.mark.anyio

CHINESE = PLAN.replace("Shout the greeting", "大聲問候，讓每個人都聽得見").replace("Verify: ", "**verify：** ")
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "tabs": lambda text: text.replace("    ", "\t").replace("  ", "\t").rstrip("\n").encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.slow
async def test_a_run_is_the_same_however_its_files_were_saved(core, project, form):
    saved, path = FORMS[form], "計畫/我的 計畫.md"
    project.write(path, saved(CHINESE))
    project.write("greet.py", FORMS["notepad" if form == "powershell" else form](GREET))  # its check is grep
    project.write("../home/ctor/settings.json", saved('{\n  "permissions": {"mode": "auto"}\n}\n'))
    project.commit("Save")
    tab = await core.open()
    await tab.say(f"/plan execute {path}", *first_task(), *second_task())
    assert (project.root / path).read_bytes() == saved(CHINESE.replace("[ ]", "[x]"))
    assert tab.state.run.progress.title == "大聲問候，讓每個人都聽得見"
    assert (project.subjects()[2:], project.git("status", "--short")) == (["Add shouting", "Document it"], "")
    assert [len(step.evidence) for step in tab.state.run.settled.values()] == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "limit"), [("x" * 20_001, "2 MB"), ("- [ ] a\n" * 51, "5,000")], ids=["size", "steps"]
)
async def test_a_plan_past_a_limit_is_refused_by_name(core, project, text, limit):
    tab = await core.open(Mode.PLAN)
    project.write("plan/small.md", "@" * 100)
    assert limit in (await tab.call("edit_file", path="plan/small.md", old="@", new=text, replace_all=True)).output
    project.write("plan/big.md", text * 100)
    await tab.say("/plan execute plan/big.md")
    assert limit in tab.signals(s.Returned)[0].reason


async def test_a_message_past_its_limit_comes_back_whole(core):
    tab = await core.open()
    await tab.say("字" * 400_000)
    assert tab.signals(s.Returned)[0].text == "字" * 400_000


@pytest.mark.slow
def test_floods_and_giants_fit_in_capped_memory(project, model, home):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (600_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (100,) * 2)

    project.write(".gitignore", "giant\n")
    with project.write("giant", "text " * 100_000).open("r+b") as giant:
        giant.truncate(1_000_000_000)
    flood = Call("shell", command="yes | head -c 1000000000; echo the end")
    read, edit = Call("read_file", path="giant"), Call("edit_file", path="giant", old="a", new="b")
    model.play(flood, read, edit, Say("Survived."))
    command = [sys.executable, "-P", "-m", "ctor_desktop.cli", "--yolo", "go"]
    done = subprocess.run(command, cwd=project.root, preexec_fn=cap, capture_output=True, text=True, timeout=300)
    assert done.stdout.endswith("Survived.\n"), done.stderr
    assert (len(flood.result.encode()) <= 50_000, "the end" in flood.result) == (True, True)
    assert max(path.stat().st_size for path in home.glob("ctor/sessions/*/outputs/*")) <= 20_000_000
    assert ("more characters on this line" in read.result, "10 MB" in edit.result) == (True, True)
