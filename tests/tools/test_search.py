import pytest

from ctor_desktop.modes import Mode
from tests.support.core import configure

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def files(project):
    project.write(".gitignore", "made.ts\nbuild/\n")
    for name in ("src/a.ts", "src/deep/乙.tsx", ".github/ci.yml", "made.ts", "build/b.ts", ".env", "private/c.ts"):
        project.write(name, "needle\r\n")
    configure(permissions={"deny": ["read_file(private/**)"]})


@pytest.mark.parametrize(
    ("arguments", "found"),
    [
        ({"pattern": "*.ts"}, "src/a.ts"),
        ({"pattern": "src/**/*.{ts,tsx}"}, "src/a.ts\nsrc/deep/乙.tsx"),
        ({"pattern": "deep/*", "path": "src"}, "src/deep/乙.tsx"),
        ({"pattern": "**/*.yml"}, ".github/ci.yml"),
        ({"pattern": "HEAD"}, "No files."),
    ],
)
async def test_glob_finds_what_is_neither_ignored_nor_hidden(core, arguments, found):
    assert (await (await core.open()).call("glob", **arguments)).output == found


async def test_grep_skips_secrets_in_every_mode(core):
    tab = await core.open(Mode.BYPASS)
    rows = [".github/ci.yml:1:needle", "src/a.ts:1:needle", "src/deep/乙.tsx:1:needle"]
    assert (await tab.call("grep", pattern="needle$")).output.splitlines() == rows
    assert (await tab.call("grep", pattern="needle", glob="*.ts")).output == rows[1]
    assert (await tab.call("grep", pattern="needle", glob="!*.ts*")).output == rows[0]
    assert (await tab.call("grep", pattern="needle", glob=".env")).output == "No matches."


async def test_a_pattern_is_never_an_option(core):
    tab = await core.open()
    assert (await tab.call("grep", pattern="--files")).output == "No matches."
    assert "unclosed group" in (await tab.call("grep", pattern="(")).output


async def test_a_long_listing_says_how_much_is_left(core, project):
    project.write("many.txt", "hay\n" * 520)
    assert "[20 more matches" in (await (await core.open()).call("grep", pattern="hay")).output
