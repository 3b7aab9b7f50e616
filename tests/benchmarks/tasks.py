"""What the app itself spends on a task of a run, in a large repository."""

from itertools import count
from statistics import median
from unittest.mock import patch

from tests.benchmarks.app import adopting_orphans, cpu_of, orphans_cpu, running, scratch
from tests.benchmarks.projects import FILES, large_project
from tests.benchmarks.rows import Figure, Target, ms
from tests.support.model_server import Call, Calls
from tests.support.script import finish, ticks

ROUNDS = 5
EARLIER_STEPS = 297  # so that step 300 is the middle one of those that are measured
_edits = count()


def tasks():
    """A task edits three files and has one step, whose check is a `grep`. The figure is the CPU of all processes, the
    window's too, from the request that the edits answer to the one that follows the landing. Medians of five tasks: at
    the start of a plan of nine steps, and after 297 steps that each wrote a file, of which every tenth had a check.
    A task that also adds a test has its check replayed on the old code, in a second copy; those are single runs.
    """
    with scratch() as base, adopting_orphans(), running(large_project(base / "project", FILES)) as app:
        early = [_task(number) for number in range(1, ROUNDS + 1)]
        with_tests = [_task(number, with_test=True) for number in range(ROUNDS + 1, ROUNDS + 4)]
        *usual, first_replay, _, replay = _carry_out(app, "plan/short.md", [], [*early, *with_tests])
        earlier = [_earlier_step(number) for number in range(1, EARLIER_STEPS + 1)]
        late = _carry_out(app, "plan/long.md", earlier, [_task(EARLIER_STEPS + 1 + each) for each in range(ROUNDS)])
    yield Target.within("The app's own CPU for a task in 50,000 files", median(usual), 1.5)
    yield Target.ratio("The same at step 300", median(late), median(usual), "at the start", 1.2)
    yield Figure("A task whose new test is replayed there, at first and again", f"{ms(first_replay)}, {ms(replay)}")


def _task(step, with_test=False):
    """Its part of the plan, and the replies that carry it out."""
    edit, names = next(_edits), [f"part{number}/{number}/{number}.py" for number in range(3)]
    calls = [Call("edit_file", path=name, old="value =", new=f"edit_{edit} = value =") for name in names]
    check = f"grep -qw edit_{edit} {names[0]}"
    if with_test:
        calls.append(Call("write_file", path=f"tests/test_{edit}.sh", content=f"{check}\n"))
        check = f"sh tests/test_{edit}.sh"
    text = f"\n## Change {edit}\n\n- [ ] Change `{'`, `'.join(names)}`.\n  Verify: `{check}`\n"
    return text, [Calls(*calls), Calls(finish(step))]


def _earlier_step(step):
    name = f"earlier/{step}.py"
    text = f"- [ ] Write `{name}`.\n" + (f"  Verify: `test -f {name}`\n" if step % 10 == 0 else "")
    return text, [Calls(Call("write_file", path=name, content="pass\n"), finish(step))]


def _carry_out(app, path, earlier, measured):
    """The CPU of each measured task. One more follows them, since the last task runs every earlier check again."""
    parts = [*earlier, *measured, _task(len(earlier) + len(measured) + 1)]
    app.project.write(path, "# A plan\n" + ("\n## Earlier work\n\n" if earlier else "") + "".join(t for t, _ in parts))
    app.model.play(*(reply for _, replies in parts for reply in replies))
    samples, answer = [], app.model.answer

    def sampled(request):
        samples.append(cpu_of(app.process) + orphans_cpu())
        return answer(request)

    with patch.object(app.model, "answer", sampled):
        app.do("turn", f"/plan execute {path}")
    assert ticks(app.project, path) == len(parts)
    starts = samples[len(earlier) :: 2]
    return [starts[place + 1] - starts[place] for place in range(len(measured))]
