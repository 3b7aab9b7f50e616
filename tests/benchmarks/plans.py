"""Reading, checking, listing and carrying out plans."""

import time
from pathlib import Path
from statistics import median

from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.plan_file.lint import findings
from ctor_desktop.runs.library import list_plans
from tests.benchmarks.app import peak_of, running, scratch
from tests.benchmarks.rows import Figure, Growth, mib, ms
from tests.support.model_server import Call, Say
from tests.support.script import finish, ticks

STEPS = 10  # that are carried out


def plans():
    """Five steps to a task. The app carries out ten, each with a written file and a sandboxed check, and commits twice;
    a step's figure is their mean. The rest is the CPU of the reader alone, for a reading the median of three.
    """
    (usual, usual_peak), (large, large_peak) = _carry_out(20), _carry_out(200)
    yield Growth("A step in plans of 20 and 200 steps: CPU", usual, large)
    yield Growth("Plans of 20 and 200 steps: peak memory", usual_peak, large_peak, mib)
    readings = (median(_cpu(_check, _plan(steps, title)) for title in "ABC") for steps in (500, 5_000))
    yield Growth("Reading and checking plans of 500 and 5,000 steps: CPU", *readings)
    with scratch() as project:
        for number in range(500):
            (project / f"{number}.md").write_text(_plan(20, f"Plan {number}"))
        first, again = (_cpu(list_plans, project, project) for _ in range(2))
    yield Figure("Listing 500 plans of 20 steps, at first and again", f"{ms(first)}, {ms(again)}")


def _plan(steps, title="A plan"):
    each = (f"- [ ] Change **part** {n} of `f{n}.py`.\n  Verify: `test -f f{n}.py`\n" for n in range(steps))
    return f"# {title}\n" + "".join(f"\n## Task {n}\n\n" * (n % 5 == 0) + step for n, step in enumerate(each))


def _carry_out(steps):
    with running() as app:
        app.project.write("plan/a.md", _plan(steps))
        for number in range(STEPS):
            app.model.play(Call("write_file", path=f"f{number}.py", content="pass\n"), finish(number + 1))
        app.model.play(Say("Shall I go on?"))
        cpu = app.cpu_for("turn", "/plan execute plan/a.md")
        assert ticks(app.project, "plan/a.md") == STEPS
        return cpu / STEPS, peak_of(app.process)


def _check(text):
    findings(read_plan(text, Path("plan.md")), lambda _: True)


def _cpu(action, *arguments):
    began = time.process_time()
    action(*arguments)
    return time.process_time() - began
