import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ctor_desktop.system.text import unified_diff
from ctor_desktop.ui.richtext.diff_lines import REMARK, diff_lines, paired
from tests.support.model_server import Call, Say
from tests.ui.plan.diffs import SUMMARY, cells, comment, select
from tests.ui.story import first_task, second_task

TEXTS = st.lists(st.sampled_from(["a", "b", "", "-- a/x", "++ b/x", "@@ -1 +1 @@", "\\ c"]), max_size=20)


@given(TEXTS, TEXTS)
def test_each_line_has_its_number_and_its_side(old, new):
    before, after = ("".join(f"{line}\n" for line in lines) for lines in (old, new))
    lines = [line for line in diff_lines(unified_diff(before, after, "x")) if line.sign != REMARK]
    assert all(old[line.old - 1] == line.text for line in lines if line.old)
    assert all(new[line.new - 1] == line.text for line in lines if line.new)
    assert sum((line.sign == "+") - (line.sign == "-") for line in lines) == len(new) - len(old)
    assert [left for left, _ in paired(lines) if left] == [line for line in lines if line.old]
    assert [right for _, right in paired(lines) if right] == [line for line in lines if line.new]


@pytest.mark.slow
def test_a_tasks_changes_take_the_room_that_they_need(finished, launch):
    width = finished.main.dock.width()
    finished.click("Changes of Task 2: Describe it")
    finished.holds(SUMMARY, "1 file · +1 −0")
    assert cells(finished) == [["Added line 1: Call `farewell`."]]
    finished.until(lambda: finished.main.dock.width() > width + 200)
    finished.click("Back to the run")
    finished.until(lambda: finished.main.dock.width() == width)
    finished.click("All changes")
    finished.holds(SUMMARY, "2 files · +3 −0")
    finished.quit()
    window = launch()
    window.menu("Session", "Show run")
    window.until(lambda: window.main.dock.width() == width)


@pytest.mark.slow
def test_a_file_outside_the_plan_is_marked_and_a_comment_on_it_reaches_the_agent(reviewing, model):
    stray = Call("read_file", path="greet.py"), Call("edit_file", path="greet.py", old="Hello", new="Hi")
    model.play(*stray, *first_task(), *second_task(), Say("I will put it back."))
    reviewing.click("Approve plan")
    reviewing.shows("Both tasks are done.")
    reviewing.click("All changes")
    reviewing.holds(SUMMARY, "3 files · +4 −1 · 1 not named in the plan")
    reviewing.find("Changed files").setCurrentRow(2)
    reviewing.shows("greet.py\nNot named in the plan")
    reviewing.click("Side by side")
    assert cells(reviewing)[1] == [
        'Removed line 2:     return "Hello " + name',
        'Added line 2:     return "Hi " + name',
    ]

    reviewing.type("Message", "a draft")
    table = reviewing.find("Diff")
    QTest.mouseClick(
        table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(table.model().index(1, 1)).center()
    )
    reviewing.type("Comment on these lines", "Why this?")
    reviewing.press("Return")
    reviewing.click("Send 1 comment")
    reviewing.shows("I will put it back.")
    assert model.heard('On `greet.py`, line 2:\n\n```diff\n+    return "Hi " + name\n```\n\nWhy this?')
    assert not any(raw in reviewing.text() for raw in ("`greet.py`", "```"))
    assert reviewing.value("Message") == "a draft"
    assert not reviewing.has("Send 1 comment")


@pytest.mark.slow
def test_a_comment_outlasts_a_cancelled_edit_and_a_restart_while_it_is_written(window, project, launch):
    project.write("new.txt", "one\ntwo\n")
    window.send("/diff uncommitted")
    comment(window, "new.txt", "one", "First")
    window.click("Edit comment 1")
    window.type("Comment on these lines", "Not ")
    window.press("Esc")
    select(window, "new.txt", "two")
    window.type("Comment on these lines", "Half")
    window.find("Send 1 comment")
    window.quit()
    window = launch()
    window.send("/diff uncommitted")
    window.click("Send 2 comments")
    window.shows("+one\nFirst\n\nOn new.txt, line 2:\n+two\nHalf")
