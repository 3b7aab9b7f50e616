import pytest

from ctor_desktop.runs.slash import Enter, Execute, Leave, parse_command


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("/plan", Enter("")),
        ("  /Plan  add dark mode\nand more ", Enter("add dark mode\nand more")),
        ("/plan\u3000加上深色模式", Enter("加上深色模式")),
        ("/plan stop the flicker", Enter("stop the flicker")),
        ("/plan run the linter in CI", Enter("run the linter in CI")),
        ("/plan execute jobs in parallel", Enter("execute jobs in parallel")),
        ("/plan OFF ", Leave()),
        ("/plan execute", Execute("")),
        ("/plan execute notes.txt", Execute("notes.txt")),
        ('/plan run "plan/my plan.md"', Execute("plan/my plan.md")),
        ("/plan execute @plan/計畫.MD", Execute("plan/計畫.MD")),
        ('/plan execute @"my tasks.md"', Execute("my tasks.md")),
        ("/planet", None),
        ("/usr/bin/plan is missing", None),
        ("make a /plan", None),
    ],
)
def test_a_message_is_read_as_its_writer_meant(text, meaning):
    assert parse_command(text) == meaning
