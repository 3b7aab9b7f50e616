import os
from dataclasses import replace

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.session.instructions import nested_instructions, starting_events
from ctor_desktop.system.paths import config_folder
from ctor_desktop.tools.skills import find_skills
from tests.support.policy_context import policy_context

SKILL = "---\ndescription: {}\n{}---\nThe body.\n"


@pytest.fixture
def policy(project, home):
    return replace(policy_context(), project=project.root, home=project.root.parent / "home")


def told(policy):
    """The system prompt, and the person's warnings."""
    started, *warnings = starting_events(policy)
    return started.system, "\n".join(warning.text for warning in warnings)


def test_imports_are_followed_once_each_from_the_file_that_names_them(project, policy):
    text = "See @docs/a.md. 参见@docs/my\\ b.md，**@c.txt**\n\nAsk @ada or a@d.md: `@d.md`\n\n```\n@d.md\n```\n"
    project.write("CLAUDE.md", text.replace("\n", "\r\n").encode("utf-16"))
    project.write("docs/a.md", "rule-a @deep/e.md#part @../CLAUDE.md @a.md")
    for name in ("docs/my b.md", "c.txt", "d.md", "docs/deep/e.md"):
        project.write(name, f"rule-{name.split('.')[0][-1]}")
    system, warnings = told(policy)
    assert ([system.count(f"rule-{letter}") for letter in "abcde"], warnings) == ([1, 1, 1, 0, 1], "")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".env", "may not read .env unasked"),
        ("../outside.md", "may not read"),
        ("link.md", "leads to"),
        ("large.md", "limit of 100 KB"),
        ("gone.md", "does not exist"),
        ("pipe.md", "not an ordinary file"),
        ("0.md", "5 imports deep"),
    ],
)
def test_an_import_obeys_the_limits_of_the_file_that_names_it(project, policy, name, cause):
    project.write("AGENTS.md", f"rule-kept @{name}")
    for path, text in {".env": "", "../outside.md": "", "large.md": " " * 99_990, "5.md": ""}.items():
        project.write(path, f"rule-lost{text}")
    for depth in range(5):
        project.write(f"{depth}.md", f"@{depth + 1}.md")
    (project.root / "link.md").symlink_to("../outside.md")
    os.mkfifo(project.root / "pipe.md")
    system, warnings = told(policy)
    assert ("rule-kept" in system, "rule-lost" in system) == (True, False)
    assert cause in warnings


def test_the_persons_own_file_may_import_from_anywhere_but_lends_that_to_no_project(project, policy):
    project.write("../mine.md", "rule-mine")
    project.write("../other.md", "rule-lost")
    project.write("theirs.md", "rule-theirs @../other.md")
    folder = str(project.root).replace(" ", "\\ ")
    project.write(config_folder() / "AGENTS.md", f"@{folder}/../mine.md @{folder}/theirs.md")
    assert [word in told(policy)[0] for word in ("rule-mine", "rule-theirs", "rule-lost")] == [True, True, False]


def test_a_project_in_a_subfolder_gets_the_repositorys_instructions_and_skills(project, policy):
    files = ["AGENTS.md", "apps/.claude/CLAUDE.md", "apps/web/CLAUDE.md", "apps/web/CLAUDE.local.md"]
    for name in [*files, "../AGENTS.md", "apps/api/AGENTS.md"]:
        project.write(name, f"<{name}>")
    project.write(".claude/skills/ship/SKILL.md", SKILL.format("long " * 200 + "end", ""))
    for folder in (".", "apps/web"):
        project.write(f"{folder}/.agents/skills/test/SKILL.md", SKILL.format(f"From {folder}", ""))
    inner = replace(policy, project=project.root / "apps/web")
    system = told(inner)[0]
    assert [line[1:-1] for line in system.splitlines() if line.endswith(".md>")] == files
    assert ("long end" in system, find_skills(inner)[0]["test"].description) == (True, "From apps/web")
    assert "<AGENTS.md>" not in told(replace(inner, home=project.root))[0]


def test_a_subfolders_instructions_bring_their_imports(project, policy):
    project.write("web/CLAUDE.md", "@style.md")
    project.write("web/style.md", "rule-style")
    [note] = nested_instructions(policy, [project.root / "web/.claude/a"], ())
    assert "rule-style" in note.text


@pytest.mark.anyio
async def test_a_skill_for_the_person_alone_is_kept_from_the_model(core, model, project):
    project.write(".claude/skills/deploy/SKILL.md", SKILL.format("Ships it", "disable-model-invocation: true\n"))
    tab = await core.open(Mode.BYPASS)
    for file in ("", "./SKILL.md"):
        assert "typing /deploy" in (await tab.call("load_skill", name="deploy", file=file)).output
    assert not model.heard("Ships it")
    assert not model.heard("The body.")
    await tab.say("/deploy")
    assert model.heard("The body.")
