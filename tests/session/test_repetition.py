import json
from itertools import cycle, islice

import pytest

from ctor_desktop.protocol.events import CallFinished, ToolCall
from ctor_desktop.session.repetition import Repetition


def step(tool="read_file", output="same", **arguments):
    return ToolCall("id", tool, json.dumps(arguments)), CallFinished("id", tool, "ok", output)


def outcome(steps):
    """After how many of these steps the agent is warned, and after how many it is stuck."""
    repetition, warnings = Repetition(), []
    for count, each in enumerate(steps, 1):
        repetition.add(*each)
        if repetition.is_stuck:
            return warnings, count
        if repetition.needs_warning:
            repetition.note_warning()
            warnings.append(count)
    return warnings, None


@pytest.mark.parametrize("length", [1, 2, 3, 7, 10])
def test_a_cycle_is_warned_after_five_rounds_and_stopped_after_six(length):
    assert outcome(islice(cycle(step(path=n) for n in range(length)), 99)) == ([5 * length], 6 * length)


def test_an_agent_that_heeds_the_warning_goes_on():
    assert outcome([*[step()] * 5, step(path="other"), *[step()] * 5]) == ([5, 11], None)


def test_a_new_result_is_progress_and_a_new_duration_is_not():
    assert outcome(step("shell", f"{n} failed") for n in range(20)) == ([], None)
    assert outcome(step("shell", f"1 failed in 0.{n}s") for n in range(20)) == ([5], 6)


def test_waiting_for_a_background_command_is_no_loop():
    running, ended = step("job", "Job 1 is running.", id=1), step("job", "Job 1 ended with exit status 0.", id=1)
    assert outcome([running] * 20 + [step("shell", command="sleep 5"), running] * 20) == ([], None)
    assert outcome([ended] * 20) == ([5], 6)
