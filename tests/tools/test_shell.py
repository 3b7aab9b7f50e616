import re
import socket
from itertools import pairwise

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.events import Asked
from ctor_desktop.protocol.requests import Allow
from ctor_desktop.system import processes
from ctor_desktop.tools.tool import RESULT_BYTES
from tests.support.core import until
from tests.support.model_server import Call, Say

pytestmark = pytest.mark.anyio


async def test_a_failure_gives_its_output_and_status(core):
    result = await (await core.open(Mode.BYPASS)).call("shell", command="echo out; echo err >&2; env | grep KEY=sk-")
    assert (result.outcome, result.output) == ("failed", "out\nerr\n[Exit status 1]")


async def test_a_slow_command_ends_with_its_output_so_far(core):
    result = await (await core.open(Mode.BYPASS)).call("shell", command="echo so far; sleep 600", timeout=2)
    assert result.output.startswith("so far\n[Ended at its time limit")


async def test_a_long_result_is_kept_where_the_agent_can_read_it(core):
    tab = await core.open(Mode.AUTO)
    output = (await tab.call("shell", command="seq 100000")).output
    assert len(output.encode()) <= RESULT_BYTES
    assert (output[:2], output[-6:]) == ("1\n", "100000")
    kept = re.search(r"grep it in (.*)\]", output)[1]
    assert (await tab.call("read_file", path=kept, offset=50_000, limit=1)).output.startswith("50000\t50000\n")
    assert (await tab.call("shell", command=f"grep -cx 50000 {kept}")).output == "1"


async def test_a_background_job_is_read_in_pieces(core, project):
    tab = await core.open(Mode.AUTO)
    await tab.call("shell", command="until [ -e go ]; do sleep 0.02; done; echo late; exit 3", background=True)
    project.write("go", "")
    assert (await tab.call("job", id=1, wait=60)).output == "Job 1 ended with exit status 3.\nlate"
    assert (await tab.call("job", id=1)).output == "Job 1 ended with exit status 3."


async def test_the_agent_and_the_person_can_each_stop_a_job(core):
    tab = await core.open(Mode.AUTO)
    for _ in range(2):
        await tab.call("shell", command="echo up; sleep 600", background=True)
    assert (await tab.call("job", id=1, stop=True)).output.startswith("Job 1 was stopped.")
    await until(lambda: tab.signals(s.JobsChanged)[-1].jobs[1].output == "up\n")
    await tab.do(c.StopJob, 2)
    assert [job.running for job in tab.signals(s.JobsChanged)[-1].jobs] == [False, False]


async def test_the_agent_is_told_once_of_each_job_that_ended_unseen(core, model):
    tab = await core.open(Mode.AUTO)
    await tab.call("shell", command="echo Job 7 is running.")
    await tab.call("shell", command="sleep 600 # server", background=True)
    tab = await core.restart(tab)
    assert (await tab.call("shell", command="sleep 600 # again", background=True)).output == "Job 2 is running."
    await tab.do(c.StopJob, 2)
    await tab.call("list_dir")
    await (await core.restart(tab)).say("And now?")
    assert re.findall(r"Background job (\d) (ended when|was stopped).*?# (\w+)", str(model.requests[-1])) == [
        ("1", "ended when", "server"),
        ("2", "was stopped", "again"),
    ]
    sent = [request["messages"] for request in model.requests]
    assert all(later[: len(earlier)] == earlier for earlier, later in pairwise(sent))


async def test_the_agent_is_told_that_a_command_waited_for_the_person(core, project, monkeypatch):
    monkeypatch.setattr(processes, "NOTICEABLE_WAIT_SECONDS", 0)
    tab = await core.open(Mode.AUTO)
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"bash -c ': </dev/tcp/127.0.0.1/{server.getsockname()[1]}'"
        impatient = Call("shell", command=f"{connect} & until [ -e late ]; do sleep 0.02; done; exit 1")
        await tab.say("Test.", impatient, piped := Call("shell", command=f"{connect} | tail"))
        project.write("late", "")
        await until(lambda: len(tab.events(Asked)) == 2)
        await tab.answer(Allow(), Say("Done."))
    assert "ended before they answered" in impatient.result
    assert "was held while the person decided" in piped.result


async def test_colours_and_redrawn_lines_do_not_reach_the_agent(core):
    tab = await core.open(Mode.BYPASS)
    command = r"printf '10%%\r90%%\r\033[32m2 passed\033[0m\n'"
    assert (await tab.call("shell", command=command)).output == "2 passed"
    started = (await tab.call("shell", command=command, background=True)).output
    assert (started + (await tab.call("job", id=1, wait=60)).output).count("\n2 passed") == 1
