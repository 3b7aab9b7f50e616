from pathlib import PurePath

from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.protocol.events import CheckTried
from ctor_desktop.ui.plan.plan_check import PlanCheck
from tests.support.model_server import Call, Hang
from tests.ui.plan.reading import PLAN_VIEW, activate, after, reads
from tests.ui.story import PATH, PLAN, drafting, review

FAULTY = """# Say farewell

## Task 1: Keep the greeting

- [ ] Touch it up.
  Verify: `grep -q Hello greet.py`

## Task 2: Add the function

- [ ] Write it, TBD.
  Verify: `echo not yet; false`
- [ ] Lint it.
  Verify: `no-such-linter .`
"""


def test_a_sound_plan_gets_one_calm_line(reviewing):
    reviewing.holds("Plan check", "No faults found · 2 checks fail now, as expected")
    assert not reviewing.has("Go to the next flagged line")
    assert not reviewing.has("Pause after each task")


def test_faults_and_trials_stand_beside_their_lines_and_block_nothing(window, model):
    model.play(*drafting(FAULTY), Call("exit_plan_mode", path=PATH), Hang())
    window.send("/plan add a farewell")
    reads(window, "Plan check", "1 fault · 1 check cannot run · 1 task proves nothing · 1 check fails now")
    assert "proves nothing" in after(window, PLAN_VIEW, "Keep the greeting")
    assert after(window, PLAN_VIEW, "grep -q Hello") == "Already passes"
    assert "TBD" in after(window, PLAN_VIEW, "echo not yet")
    assert after(window, PLAN_VIEW, "no-such-linter") == "Cannot run"
    activate(window, PLAN_VIEW, "Fails now")
    assert window.value("Output of the check").strip() == "not yet"
    window.click("Hide the output")
    window.click("Go to the next flagged line")
    window.click("Approve plan")
    window.reaches(0, 3)


def test_a_check_that_a_new_test_will_make_fail_is_not_said_to_pass_already():
    text = "# Mend\n\n- [ ] Add a test.\n  Verify fails: `make test`\n- [ ] Mend it.\n  Verify: `make test`\n"
    check = PlanCheck(read_plan(text, PurePath(PATH)), ())
    check.trials = {"make test": CheckTried("digest", "make test", "already passes", "")}
    said = [note.text for notes in check.notes.values() for note in notes]
    assert said == ["Passes now, and this step must make it fail", "Already passes"]


def test_trials_stop_and_start_again(window, model, project):
    review(window, model, PLAN.replace("test -s USAGE.md", "test -e quick || sleep 100"))
    window.holds("Plan check", "Trying checks, 1 of 2")
    window.click("Stop trying the checks")
    window.holds("Plan check", "No faults found · 1 check fails now, as expected · 1 not tried")
    project.write("quick", "")
    window.click("Try the checks")
    reads(window, "Plan check", "1 already passes")
