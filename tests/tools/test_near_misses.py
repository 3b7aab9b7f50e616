import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.tools.near_paths import closest
from ctor_desktop.tools.near_text import why_no_match
from tests.support.core import configure

pytestmark = pytest.mark.anyio

SOURCE = """\
func divide(a, b int) int {
\tif b == 0 {  
\t\tpanic(“no divisor”)
\t}

\treturn a / b  // 整除，向零取整
}
"""  # noqa: W291


@pytest.mark.parametrize(
    ("old", "told"),
    [
        ("    return a / b  // 整除，向零取整\n}", "Line 6 is indented by 1 tab, and `old` by 4 spaces."),
        ("\tif b == 0 {\n\t\tpanic(", "Line 2 ends in 2 spaces, and `old` in nothing."),
        ('panic("no divisor")', "Line 3 has U+201C left double quotation mark where `old` has U+0022 quotation mark."),
        ("整除,向零取整", "Line 6 has U+FF0C fullwidth comma where `old` has U+002C comma."),
        ("return a / b // 整除", "where `old` has 'return a / b // 整除'"),
        ("func divde(a, b int)", "Line 1 has 'func divide(a, b int) int {' where `old` has 'func divde(a, b int)'."),
        ("\t}\n\treturn a / b", "`old` leaves out line 5."),
        ("int) int {\n\t// Guard\n\tif b == 0 {  \n", "The file does not have the line '\\t// Guard' before line 2."),
        ("4\t\t}\n5\t\n6\t\treturn", "Leave out the line numbers"),
        ("\\t}\\n\\n\\treturn", "a backslash too many"),
        ("return a / b  // 整除，向零取整\n}\n\n\n", "the line breaks at its start or its end"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_edit_is_told_how_the_file_differs(old, told, line_end):
    assert told in why_no_match(SOURCE.replace("\n", line_end), old, "new text")


def test_the_likeliest_place_is_shown_as_it_is():
    text = "".join(f"def f{n}(x):\n\treturn x + {n}\n\n" for n in range(500))
    assert why_no_match(text, "def f321(x):\n  return x + 321", "").endswith(
        ":\n964\tdef f321(x):\n965\t\treturn x + 321\n966\t"
    )


def test_an_edit_that_was_made_before_is_named():
    assert "made before" in why_no_match("limit = compute(20)\n", "limit = compute(10)", "limit = compute(20)")


@pytest.mark.parametrize("old", ["class Unrelated: pass", " \n\n ", "x"])
def test_nothing_is_shown_for_text_that_is_like_nothing(old):
    assert why_no_match(SOURCE, old, "") == ""


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("/app/calc.py", ["src/calc.py"]),
        ("readme.md", ["README.md"]),
        ("web/button.js", ["web/ui/Button.tsx"]),
        ("web/index.ts", ["web/ui/index.ts", "api/index.ts"]),
        ("src/clac.py", ["src/calc.py"]),
        ("ui", ["web/ui"]),
        ("Shot 9.41 AM.png", ["Shot 9.41\u202fAM.png"]),
        ("unheard_of.py", []),
    ],
)
def test_the_closest_paths(name, meant):
    files = [
        "README.md",
        "src/calc.py",
        "web/ui/Button.tsx",
        "web/ui/index.ts",
        "api/index.ts",
        "Shot 9.41\u202fAM.png",
    ]
    assert closest(name, files) == meant


async def test_each_file_tool_says_what_is_there(core, project):
    project.write("src/calc.py", "")
    project.write(".gitignore", "build\n")
    project.write("build/out.js", "")
    tab = await core.open(Mode.AUTO)
    for tool, path, more, meant in [
        ("read_file", "calc.py", {}, "src/calc.py"),
        ("read_file", "Build/out.js", {}, "build/out.js"),
        ("edit_file", "scr/calc.py", {"old": "a", "new": "b"}, "src/calc.py"),
        ("list_dir", "SRC", {}, "src"),
        ("grep", "srcs", {"pattern": "a"}, "src"),
    ]:
        assert f"{path} does not exist. Did you mean {meant}?" in (await tab.call(tool, path=path, **more)).output


async def test_a_glob_that_finds_nothing_says_what_nearly_matches(core, project):
    for name in ("src/deep/Calc.py", "src/view.tsx", "build/out.js", "ci.yaml"):
        project.write(name, "")
    project.write(".gitignore", "build\n")
    tab = await core.open()
    for pattern, told in {
        "calc.*": "letter case: src/deep/Calc.py",
        "src/*.py": "as **/src/**/*.py: src/deep/Calc.py",
        "deep": "**/deep/**: src/deep/Calc.py",
        "*.js": "as `path`: build/out.js",
        "*.ts": "suffix: src/view.tsx",
        "ci.yml": "suffix: ci.yaml",
        "srcs/**/*.py": "Did you mean src?",
        "../*.py": "Give the other folder as `path`.",
        "*.rs": "No files.",
    }.items():
        assert (await tab.call("glob", pattern=pattern)).output.endswith(told)
    assert "src/deep/Calc.py" in (await tab.call("grep", pattern="x", glob="src/*.py")).output


async def test_a_near_miss_tells_nothing_that_a_read_would_not(core, project):
    configure(permissions={"deny": ["read_file(private*)"]})
    project.write("private.txt", "password = hunter2\n")
    (project.root.parent / "outside.txt").write_text("password = hunter2\n")
    tab = await core.open()
    for path in ("private.txt", "../outside.txt"):
        assert "hunter2" not in (await tab.call("edit_file", path=path, old="password = x", new="")).output
    assert "private" not in (await tab.call("read_file", path="privat.txt")).output
    assert "private" not in (await tab.call("glob", pattern="PRIV*")).output


async def test_a_file_that_only_the_scratch_copy_has_is_named_as_such(core):
    tab = await core.open(Mode.PLAN)
    await tab.call("shell", command="mkdir out; echo made > out/log")
    for tool, path in (("read_file", "out/log"), ("list_dir", "out")):
        assert "only in planning's scratch copy" in (await tab.call(tool, path=path)).output
    assert "does not exist" in (await tab.call("read_file", path="out/other")).output
