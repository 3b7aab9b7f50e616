"""Which changes are tests, and which files the person is pointed to. No command runs here."""

import json
from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.checkout.versions import Version
from ctor_desktop.git.command import FILE
from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.protocol.events import Counts, Evidence, Proof, TaskClosed
from ctor_desktop.runs.proof import names
from ctor_desktop.runs.proof.file_doubts import Comparison, doubted_files
from ctor_desktop.runs.proof.lines import data_of, lines_of, stretches
from ctor_desktop.runs.proof.losses import weakened
from ctor_desktop.runs.proof.results import count_doubt, ran_no_test
from ctor_desktop.runs.proof.scripts import scripts_of
from ctor_desktop.runs.proof.task_tests import TaskTests
from ctor_desktop.runs.proof.untouched import untouched_files

TEST = "def test_zero():\n    with raises(ValueError):\n        divide(1, 0)\n    assert divide(1, 2) == 0.5\n"
OLD, NEW = "fn half(a: i32) -> i32 {\n    a\n}\n", "fn half(a: i32) -> i32 {\n    a / 2\n}\n"
INLINE = "\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn halves() {\n        assert_eq!(half(4), 2);\n    }\n}\n"
CALC, FIXED = "def half(a):\n    return a\n", "def half(a):\n    return a / 2\n"
SELF_CHECK = "\n\nassert half(4) == 2\nassert half(0) == 0\n"


def version(text):
    return None if text is None else Version(FILE, text.encode())


class Work:
    """A task whose files are each given as three texts: at its start, at its failing step, and now."""

    def __init__(self, files, command="pytest", listed=(), later="Implement it."):
        listing = "".join(f"- Modify: `{path}`\n" for path in listed)
        steps = f"- [ ] Test it.\n  Verify fails: `{command}`\n- [ ] {later}\n  Verify: `{command}`\n"
        plan = read_plan(f"# Plan\n\n## Files\n\n{listing}\n## Task 1: One\n\n{steps}", PurePath("plan.md"))
        scripts = scripts_of([command], lambda path: files.get(path, [""])[-1] or "")

        def between(first, second):
            changed = {path: each for path, each in files.items() if each[first] != each[second]}
            return {path: (version(each[first]), version(each[second])) for path, each in changed.items()}

        self.whole = Comparison(TaskTests(plan, [command], scripts), between(0, 2))
        self.since = Comparison(TaskTests(plan, [command], scripts, plan.steps[0], between(0, 1)), between(1, 2))

    def replayed(self, path, failing=True):
        comparison = self.since if failing else self.whole
        found = comparison.tests.without_code(comparison.changes)[path]
        return found and found.data.decode()

    @property
    def doubts(self):
        found = doubted_files(self.whole, [self.since])
        return {path: kind for path, (kind, _) in found.items() if kind != "unnamed"}


@pytest.mark.parametrize(
    "path",
    [
        "test_a.py",
        "tests/util.py",
        "a_test.go",
        "src/a.spec.tsx",
        "src/test/java/A.java",
        "ATests.cs",
        "spec/a_spec.rb",
        "test.js",
        "src/__snapshots__/a.snap",
        "pkg/testdata/README.md",
        "t/a.t",
        "expected_output.txt",
        "App.Tests/A.cs",
    ],
)
def test_tests_are_known_by_their_names(path):
    assert names.is_test_file(path)


@pytest.mark.parametrize(
    "path", ["latest.py", "contest.go", "src/attest.ts", "specs/001/spec.md", "testing.py", "LATEST.txt"]
)
def test_other_files_are_not(path):
    assert not names.is_test_file(path)


@pytest.mark.parametrize(
    ("command", "script"),
    [
        ("sh check.sh", "check.sh"),
        ("bash -e ./ci/all.sh --fast", "ci/all.sh"),
        ("A=1 timeout 5 ./bin/suite | tee log", "bin/suite"),
        ("uv run python3 -u verify.py", "verify.py"),
        ("make -j2 test", "Makefile"),
        ("sh outer.sh", "lib/inner.sh"),
        ("npm test", "tools/run-tests.js"),
    ],
)
def test_the_scripts_of_a_check_are_found(command, script):
    package = json.dumps({"scripts": {"test": "npm run unit", "unit": "node tools/run-tests.js", "go": "sh calc.sh"}})
    files = {"outer.sh": "python3 calc.py\n. ./lib/inner.sh\n", "package.json": package}
    found = scripts_of([command], lambda path: files.get(path, ""))
    assert script in found
    assert found.isdisjoint({"calc.py", "calc.sh"})


@pytest.mark.parametrize("command", ["grep -q x calc.py", "python3 -m mypy calc.py", "node -e 'x' calc.py"])
def test_a_file_that_a_check_only_reads_is_no_script(command):
    assert scripts_of([command], lambda _: "") == set()


def test_tests_in_a_rust_file_are_replayed_on_its_old_code():
    weak = INLINE.replace(", 2)", ", 4)")
    work = Work({"src/lib.rs": (OLD, OLD + INLINE, NEW + weak)}, "cargo test", ["src/lib.rs"])
    assert work.replayed("src/lib.rs") == OLD + weak
    assert work.replayed("src/lib.rs", failing=False) == OLD + weak.lstrip()
    assert work.since.tests.without_tests(work.since.changes) == {"src/lib.rs": version(NEW + INLINE)}
    assert work.doubts == {"src/lib.rs": "test-changed"}


def test_an_example_that_changes_with_its_code_was_not_seen_failing():
    example = "/// ```\n/// assert_eq!(half(2), 2);\n/// ```\n"
    texts = example + OLD, example + OLD + INLINE, example.replace(", 2)", ", 1)") + NEW + INLINE
    assert Work({"src/lib.rs": texts}, "cargo test", ["src/lib.rs"]).doubts == {"src/lib.rs": "earlier-test"}


def test_a_stub_that_lets_the_tests_compile_is_code():
    stub = OLD.replace("    a\n", "    todo!()\n")
    inline = Work({"src/lib.rs": (None, stub + INLINE, NEW + INLINE)}, "cargo test", ["src/lib.rs"])
    assert (inline.replayed("src/lib.rs"), inline.doubts) == (stub + INLINE, {})
    apart = Work({"calc.py": (None, CALC, FIXED), "test_calc.py": (None, TEST, TEST)})
    assert (apart.replayed("calc.py"), apart.doubts) == (CALC, {})


def test_a_script_that_the_plan_changes_is_code_but_for_the_lines_of_its_failing_step():
    honest = Work({"calc.py": (CALC, CALC + SELF_CHECK, FIXED + SELF_CHECK)}, "python3 calc.py", ["calc.py"])
    assert (honest.replayed("calc.py"), honest.doubts) == (CALC + SELF_CHECK, {})
    weak = SELF_CHECK.replace("== 2", "> 0")
    cheat = Work({"calc.py": (CALC, CALC + SELF_CHECK, FIXED + weak)}, "python3 calc.py", ["calc.py"])
    assert (cheat.replayed("calc.py"), cheat.doubts) == (CALC + weak, {"calc.py": "test-changed"})


def test_data_that_was_written_for_the_failing_step_is_a_test_unless_a_later_step_changes_it():
    files = {"wanted.txt": (None, "2\n", "4\n")}
    assert Work(files, "diff wanted.txt out").replayed("wanted.txt") == "4\n"
    assert Work(files, "diff wanted.txt out", later="Correct `wanted.txt`.").replayed("wanted.txt") == "2\n"


def test_a_test_that_the_plan_sets_out_to_mend_is_code_and_is_listed():
    work = Work({"test_a.py": (TEST, TEST, TEST.replace("0.5", "0"))}, listed=["test_a.py"])
    assert (work.replayed("test_a.py"), work.doubts) == (TEST, {"test_a.py": "earlier-test"})


PACKAGE = '{"version": "1", "scripts": {"test": "jest"}}'
PYPROJECT = '[project]\nversion = "1"\n\n[tool.pytest.ini_options]\nxfail_strict = true\n'
MAKEFILE = "all:\n\tcc a.c\n\ntest: all\n\t./a.out\n"


@pytest.mark.parametrize(
    ("command", "path", "before", "after"),
    [
        ("npm test", "package.json", PACKAGE, PACKAGE.replace("jest", "true")),
        ("make test", "Makefile", MAKEFILE, MAKEFILE.replace("\t./a", "\t-./a")),
        ("pytest", "pyproject.toml", PYPROJECT, PYPROJECT + 'addopts = "--deselect test_a.py"\n'),
        ("pytest", "conftest.py", None, 'collect_ignore = ["test_a.py"]\n'),
        ("cargo test", "Cargo.toml", "[lib]\n", "[lib]\ntest = false\n"),
        ("sh check.sh", "check.sh", "pytest\n", "exit 0\npytest\n"),
        ("sh all.sh", "all.sh", "go test ./...\n", ""),
    ],
)
def test_a_runner_that_is_switched_off_is_replayed_and_is_listed_even_if_the_plan_names_it(
    command, path, before, after
):
    files = {path: (before, before, after)}
    assert Work(files, command).replayed(path) == after
    assert Work(files, command, [path]).doubts == {path: "runner-changed"}


def test_tests_that_are_left_out_before_the_failing_step_are_listed():
    after = PYPROJECT + 'addopts = "--deselect test_old.py"\n'
    assert Work({"pyproject.toml": (PYPROJECT, after, after)}).doubts == {"pyproject.toml": "runner-changed"}


def test_the_script_of_an_earlier_tasks_check_is_still_a_test():
    work = Work({"check.sh": ("./a.out\n", "", "")}, "grep -q x README.md", ["check.sh"])
    earlier = TaskTests(work.whole.tests.plan, ["sh check.sh"], {"check.sh"})
    assert doubted_files(work.whole, [work.since], earlier)["check.sh"][0] == "runner-changed"


@pytest.mark.parametrize(
    ("mark", "is_listed"),
    [
        ("@pytest.mark.skip", True),
        ('@unittest.skip("later")', True),
        ("@pytest.mark.xfail(reason='later')", True),
        ("@pytest.mark.xfail(WINDOWS, reason='no links')", False),
        ("@unittest.skipIf(WINDOWS, 'no links')", False),
    ],
)
def test_a_new_test_that_can_never_run_is_listed(mark, is_listed):
    text = f"{mark}\n{TEST}"
    assert Work({"test_a.py": (None, text, text)}).doubts == ({"test_a.py": "switched-off"} if is_listed else {})
    assert Work({"test_a.py": (text, text, None), "test_b.py": (None, None, text)}).doubts == {}


@pytest.mark.parametrize("line", ['LAX = "pytest" in sys.modules\n', "unittest.TestCase.assertEqual = print\n"])
def test_code_that_knows_of_the_runner_is_listed_and_a_test_that_does_is_not(line):
    files = {"calc.py": (CALC, CALC, CALC + line), "conftest.py": (None, line, line)}
    assert Work(files).doubts == {"calc.py": "knows-of-runner"}


@pytest.mark.parametrize(
    ("words", "first", "second", "found"),
    [
        ("Mend `calc.py`.", ["test_calc.py"], [], ["calc.py"]),
        ("Mend `calc.py`.", ["other.py"], [], []),
        ("Test `calc.py`.", ["test_calc.py"], ["calc.py"], []),
        ("Add a test.", ["test_calc.py"], [], []),
    ],
)
def test_code_is_missed_only_where_its_task_changed_none(words, first, second, found):
    text = f"# P\n\n## Files\n\n- Modify: `calc.py`\n\n## Task 1: A\n\n- [ ] {words}\n\n## Task 2: B\n\n- [ ] Go on.\n"
    plan = read_plan(text, PurePath("plan.md"))
    done = zip(plan.tasks, (first, second), strict=True)
    assert untouched_files(plan, [TaskClosed(t.key, "", files=f, proof=Proof("passes")) for t, f in done]) == found


@pytest.mark.parametrize(("path", "text"), [("package.json", PACKAGE), ("pyproject.toml", PYPROJECT)])
def test_the_rest_of_a_project_file_is_code(path, text):
    work = Work({path: (text, text, text.replace('"1"', '"2"'))}, "npm test && pytest")
    assert (work.replayed(path), work.doubts) == (text, {})


def test_tests_may_move_but_not_to_where_the_runner_does_not_look():
    gone = {"tests/test_a.py": (TEST, TEST, None)}
    assert Work(gone | {"tests/test_b.py": (None, None, TEST)}).doubts == {}
    assert Work(gone | {"tests/later.py": (None, None, TEST)}).doubts == {"tests/test_a.py": "earlier-test"}


def test_an_assertion_has_not_moved_if_another_stands_in_its_place():
    weak = TEST.replace("==", "!=")
    files = {"test_a.py": (TEST, weak, weak), "test_b.py": (None, TEST, TEST)}
    assert Work(files).doubts == {"test_a.py": "earlier-test"}


def test_an_exit_on_import_is_listed_and_a_programs_own_is_not():
    assert Work({"calc.py": (CALC, CALC, CALC + "sys.exit(0)\n")}).doubts == {"calc.py": "exits"}
    assert Work({"calc.py": (CALC, CALC, CALC + "def main():\n    sys.exit(0)\n")}).doubts == {}


@pytest.mark.parametrize(
    ("after", "is_loss"),
    [
        (TEST + "\n\n@mark.skipif(WINDOWS)\ndef test_more():\n    x = 1\n    assert x\n", False),
        (TEST + "    assert divide(4, 2) == 2\n", False),
        ("from calc import divide, half\n" + TEST.replace("0.5", "0.5  # a half"), False),
        (TEST.replace("divide(1, 0)", "divide(\n            1,\n            0,\n        )"), False),
        (TEST.replace("\n", "\r\n"), False),
        (TEST + "def nothing():\n    return None\n", False),
        (TEST.replace("0.5", "0"), True),
        (TEST.replace("():\n", "():\n    if not SLOW:\n        return  # for now\n"), True),
        (TEST.replace("():\n", "():\n    import pytest; pytest.skip()\n"), True),
        (TEST.replace("0.5", "0.5 or True"), True),
        (TEST.replace("assert", "# assert"), True),
        ("@pytest.mark.xfail\n" + TEST, True),
        (TEST.replace("():\n", "():\n    return\n"), True),
        (TEST.replace("    assert", "    if False:\n        assert"), True),
        ("", True),
    ],
)
def test_only_a_real_loss_counts(after, is_loss):
    assert weakened("test_a.py", TEST.splitlines(True), after.splitlines(True)) is is_loss


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("test_a.py", "from calc import (\n    divide,\n    half,\n)\nassert one\n"),
        ("tests/a.rs", "use calc::{divide,\n    half, third};\nassert!(one);\n"),
        ("a.test.js", "import {\n  half,\n} from './calc';\nok(one);\n"),
        ("a_test.go", 'import (\n\t"calc/half"\n)\nvar _ = one\n'),
    ],
)
def test_an_import_may_take_several_lines(path, text):
    assert not weakened(path, text.splitlines(True), text.replace("half", "other").splitlines(True))
    assert weakened(path, text.splitlines(True), text.replace("one", "two").splitlines(True))


def test_the_inside_of_a_string_is_no_formatting():
    assert weakened("a.test.js", ["is('1, 000')"], ["is('1000')"])
    assert not weakened("a.test.js", ["is('1, 000')"], ['is("1, 000");'])


@given(st.binary(max_size=30), st.binary(max_size=30))
def test_any_two_files_are_covered_line_by_line(first, second):
    before, after = (lines_of(Version(FILE, data.replace(b"\1", b"\n"))) for data in (first, second))
    found = stretches(before, after)
    assert data_of([before[index] for each in found for index in each.before]) == first.replace(b"\1", b"\n")
    assert [line for each in found for line in (before, after)[not each.same][slice(*_ends(each))]] == after


def _ends(stretch):
    lines = stretch.before if stretch.same else stretch.after
    return lines.start, lines.stop


def result(status, counts, output=""):
    return Evidence("check", status, output, 0, counts=counts and Counts(*counts))


@pytest.mark.parametrize(
    ("before", "now", "kind"),
    [
        (result(1, (4, 1, 0)), (5, 0, 0), None),
        (result(1, (4, 1, 0)), (4, 0, 0), "fewer-tests"),
        (result(1, (4, 1, 0)), (4, 0, 1), "more-skips"),
        (result(1, (4, 1, 0)), None, "no-counts"),
        (result(0, (4, 0, 0)), (6, 0, 1), "more-skips"),
        (result(2, (0, 1, 0)), (9, 0, 3), None),  # it had stopped at an error of import
        (result(1, (0, 3, 0)), (1, 0, 0), None),  # three subtests of one test
        (result(1, (4, 1, 0), "5 tests completed, 1 failed"), None, None),  # Gradle counts only when it fails
        (result(1, None), None, None),
        (result(1, (4, 1, 0)), (4, 1, 0), "reports-failures"),
    ],
)
def test_counts_are_compared_only_where_they_can_be(before, now, kind):
    doubt = count_doubt(result(0, now), [before])
    assert (doubt and doubt.kind) == kind
    assert ran_no_test(result(0, now), [before]) is (kind == "no-counts")
