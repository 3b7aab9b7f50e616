import pytest

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.challenge import ChallengeRecord
from ctor_desktop.ui.plan.challenge_rows import challenge_rows
from tests.runs.test_challenge import CHALLENGER, PLAN, mending, probing, report, special_case
from tests.support.model_server import Calls, Hang
from tests.support.script import draft
from tests.ui.plan.reading import RUN_VIEW, activate, reads


@pytest.mark.long
def test_a_fault_is_shown_and_sent_to_be_fixed(window, model, project):
    model.play(*draft(PLAN), *special_case(), *mending())
    model.play(Hang(), Calls(probing(), report()), when=CHALLENGER)
    window.send("/plan shout every name")
    window.click("Options")
    window.click("Challenge the result")
    window.click("Approve plan")
    window.click("Show the run")
    reads(window, RUN_VIEW, "Challenge  Looking for faults")
    window.find("Stop challenge")
    window.until(lambda: model.heard(CHALLENGER))
    window.click("Stop challenge")
    reads(window, RUN_VIEW, "Challenge  Stopped")
    window.click("Challenge")
    reads(window, RUN_VIEW, "Challenge  1 fault to fix")
    activate(window, RUN_VIEW, "Fault 1")
    for words in ("Confirmed · failed before this run too", "python3 probe.py", "Hello bo", "from greet import greet"):
        reads(window, RUN_VIEW, words)
    window.click("Fix fault 1")
    reads(window, RUN_VIEW, "Challenge  All faults are fixed")
    assert "upper" in project.read("greet.py")


def test_a_challenge_that_failed_does_not_look_like_one_that_found_nothing(qapp):
    def words(error):
        rows, _ = challenge_rows(ChallengeRecord(started=True, ended=e.ChallengeEnded(error)), False, ())
        return ["".join(span.text for span in row.spans) for row in rows]

    assert words("") == ["Challenge  No fault confirmed"]
    assert words("No key.") == ["Challenge  Did not finish", "No key."]
