import base64

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.session.mentions import best_matches
from tests.support.core import until
from tests.support.model_server import Call, Say, failure

pytestmark = pytest.mark.anyio

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
SKILL = "---\nname: deploy\ndescription: Use when: shipping\n---\nRun the ship script.\n"


async def test_mentioned_files_come_with_the_message(core, model, project):
    project.write("my notes.txt", "spaced words")
    project.write(".env", "TOKEN=hush")
    tab = await core.open(Mode.AUTO)
    await tab.say('看@greet.py:2, @"my notes.txt" and @.env; mail a@README.md @none', Say("Read."))
    assert [model.heard(words) for words in ("def greet", "spaced words", "hush", "Says hello")] == [1, 1, 0, 0]
    assert (await tab.call("write_file", path="greet.py", content="x")).outcome == "ok"
    await tab.say(" ".join(f"@{project.write(f'{number}.txt', 'x').name}" for number in range(11)), Say("Read."))
    assert [notice.text.rpartition(": ")[2] for notice in tab.events(e.UserNotice)] == [
        "The agent may not read .env unasked.",
        "10.txt",
    ]


async def test_completion_ranks_names_before_paths(core, project):
    paths = ["docs/great/text.md", "src/ungreet.py", "greet/main.py", "src/deep/greet.py", "other.py", "a[b]^.py"]
    assert best_matches("Greet", paths) == (
        "src/deep/greet.py",
        "src/ungreet.py",
        "greet/main.py",
        "docs/great/text.md",
    )
    assert best_matches("[]^", paths) == ("a[b]^.py",)
    project.write(".gitignore", "README.md\n")
    tab = await core.open()
    await tab.do(c.FindPaths, "re")
    assert tab.signals(s.PathsFound)[0].paths == ("greet.py", ".gitignore")


async def test_an_image_stays_as_it_was_sent(core, model, project):
    image = project.write("shot.png", PNG)
    tab = await core.open()
    await tab.do(c.KeepImage, PNG)
    await tab.say(f"@{tab.signals(s.ImageKept)[0].name} is not like @shot.png")
    image.unlink()
    await (await core.restart(tab)).say("and now?")
    assert str(model.requests[-1]).count("data:image/png;base64") == 2


async def test_a_model_that_takes_no_images_says_so_and_can_go_on(core, model, project):
    project.write("shot.png", PNG)
    tab = await core.open()
    await tab.say("see @shot.png", failure("This model does not support image input.", 400))
    assert "image" in tab.state.last_turn.error
    await tab.do(c.Resume)
    await tab.rest()
    assert "see @shot.png" in str(model.requests[-1])
    assert "base64" not in str(model.requests[-1])


async def test_an_oversized_image_returns_the_message(core, model, project):
    project.write("huge.png", PNG + bytes(5_000_000))
    tab = await core.open()
    await tab.say("/plan copy @huge.png")
    assert "5 MB" in tab.signals(s.Returned)[0].reason
    assert (model.requests, tab.state.mode) == ([], Mode.DEFAULT)


async def test_a_skill_is_listed_and_loaded_on_demand(core, model, project, home):
    project.write(".claude/skills/deploy/SKILL.md", SKILL.replace("\n", "\r\n").encode("utf-8-sig"))
    project.write("../home/ctor/skills/mine/SKILL.md", "---\ndescription: >\n  My own\n---\nSee more.md.")
    project.write("../home/ctor/skills/mine/more.md", "More words.")
    tab = await core.open()
    assert tab.signals(s.CommandsListed)[-1].commands[-2:] == (("/deploy", "Use when: shipping"), ("/mine", "My own"))
    assert (await tab.call("load_skill", name="mine", file="more.md")).output == "More words."
    assert (await tab.call("load_skill", name="mine", file="../../journal.sqlite")).outcome == "failed"
    assert (model.heard("- deploy: Use when: shipping"), model.heard("ship script")) == (True, False)
    await tab.say("/deploy to staging")
    assert model.heard("ship script")


@pytest.mark.parametrize("text", ["No front matter.", "---\nname: [\n---\n", "---\nname: a\n---\n", b"\0\1\2" * 99])
async def test_a_broken_skill_is_named_once_and_stops_nothing(core, project, text):
    project.write(".agents/skills/bad/SKILL.md", text)
    tab = await core.open()
    await tab.say("hello")
    assert ["bad/SKILL.md" in notice.text for notice in tab.signals(s.Notice)] == [True]
    assert tab.state.last_turn.ending == "finished"


async def test_global_and_nested_instructions_arrive_once(core, model, project):
    project.write("../home/ctor/AGENTS.md", "Be terse.")
    project.write("web/AGENTS.md", "Use hooks.")
    project.write("web/deep/a.js", "x")
    tab = await core.open()
    await tab.call("read_file", path="greet.py")
    assert (model.heard("Be terse."), model.heard("Use hooks.")) == (True, False)
    await tab.say("go", Call("read_file", path="web/deep/a.js"), Call("list_dir", path="web"))
    assert str(model.requests[-1]).count("Use hooks.") == 1


async def test_a_commands_output_shows_while_it_runs(core, model):
    tab = await core.open(Mode.AUTO)
    model.play(call := Call("shell", command="echo first; sleep 600"))
    await tab.do(c.Send, "go")
    assert await until(lambda: tab.signals(s.CallOutput)) == [s.CallOutput(tab.id, e.LEAD, call.id, "first\n")]
