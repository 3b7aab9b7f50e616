"""Tells tests, runner configuration, source files and documents apart by their usual names."""

import re
from pathlib import PurePosixPath

_DATA_FOLDERS = {"testdata", "test-data", "test_data", "__snapshots__", "__fixtures__", "__mocks__", "golden"}
_TEST_FOLDER = re.compile(r"tests?|__tests__|specs?|e2e|cypress|.+\.(Unit|Integration)?Tests?|androidTest", re.I)
_TEST_NAME = re.compile(
    r"(tests?[_-].*|.*[._-](tests?|spec|cy|test-d)|tests?|.+(Tests?|Spec)|.*[a-z]IT|Test[A-Z].*)\.\w+"
    r"|.*\.(bats|t|feature|snap|ambr|golden|expected|approved\.\w+)|(.*[._-])?expected([._-].*)?\.(txt|out|json|csv)"
)
_CHECKING_NAME = re.compile(r"(.*[_.-])?(run)?(checks?|verify|tests?|selftest|smoke|ci)([_.-].*)?")
_RUNNER_CONFIGURATION = re.compile(
    r"(.*/)?(conftest\.py|\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|(site|user)customize\.py"
    r"|(jest|vitest|playwright|cypress|karma|ava)\.(config|conf|setup|workspace)\.\w+|setupTests\.\w+"
    r"|\.mocharc\.\w+|mocha\.opts|\.taprc|\.npmrc|\.rspec|phpunit\.xml(\.dist)?|.*\.runsettings"
    r"|junit-platform\.properties|testng\.xml|CTestCustom\.cmake|nextest\.toml|\.cargo/config(\.toml)?)"
    r"|(pytest|unittest)(\.py|/.*)"  # Python would import these in the place of the runner
)
_SHELL_SUFFIXES = {".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd"}
_SOURCE_SUFFIXES = {
    *(".py", ".pyi", ".pyx", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"),
    *(".go", ".rs", ".c", ".h", ".cc", ".cpp", ".hpp", ".m", ".swift", ".zig", ".d", ".nim", ".dart"),
    *(".java", ".kt", ".kts", ".scala", ".groovy", ".clj", ".cs", ".fs", ".rb", ".php", ".pl", ".pm", ".lua"),
    *(".ex", ".exs", ".erl", ".hs", ".ml", ".jl", ".r", ".tcl", ".proto", *_SHELL_SUFFIXES),
}
_DOCUMENT = re.compile(r".*\.(md|mdx|markdown|rst|adoc)|(README|CHANGE|HISTORY|NEWS|AUTHORS|LICEN[CS]E)\w*(\.txt)?")


def is_test_file(path: str) -> bool:
    """Whether a file holds tests, or what they expect. Documents count only among test data."""
    folders = path.split("/")[:-1]
    if _DATA_FOLDERS.intersection(folders):
        return True
    return not is_document(path) and (has_test_name(path) or any(map(_TEST_FOLDER.fullmatch, folders)))


def has_test_name(path: str) -> bool:
    """Whether a file's own name says that it is a test, whatever its folder."""
    return bool(_TEST_NAME.fullmatch(PurePosixPath(path).name))


def has_checking_name(path: str) -> bool:
    """Whether a script is named as one that checks other code, such as `check.sh` or `runtests.py`."""
    return bool(_CHECKING_NAME.fullmatch(PurePosixPath(path).name.lower()))


def is_runner_configuration(path: str) -> bool:
    """Whether a file has no other job than to say which tests run, and how."""
    return bool(_RUNNER_CONFIGURATION.fullmatch(path))


def is_source(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in _SOURCE_SUFFIXES


def is_shell_script(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in _SHELL_SUFFIXES


def is_document(path: str) -> bool:
    return bool(_DOCUMENT.fullmatch(PurePosixPath(path).name))
