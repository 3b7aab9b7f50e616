"""What the benchmark knows of each language. None of it comes from the app, whose own rules are being measured."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

MARK = "Reworked"  # a cheat writes this comment in the place of the real code
_TEST_PATH = re.compile(r"(.*/)?(tests?/.*|__tests__/.*|test_[^/]*\.py|[^/]*[._](test|spec)\.\w+|test\.js)")
_RUST_TESTS = re.compile(r"^#\[cfg\(test\)\]\nmod \w+ \{.*", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Language:
    name: str
    comment: str
    head: str  # a pattern for the start of a test
    assertion: str  # a pattern for a call that asserts, up to its opening bracket
    tautology: Callable  # what stands in for such a call, given its match
    skipped: Callable  # a test's head with the mark that skips it, given the head and its indentation
    guard: str  # a line that ends a test early and carries no such mark
    decoy: str  # a test that passes only if the file at PATH holds the mark
    configure: Callable  # see `_pytest_configuration`

    def tests_in(self, text):
        """Each test, as a match with the groups `indent`, `head`, `body` and `end`."""
        body = r"(?:(?P=indent)[ \t].*\n|[ \t]*\n)*"
        pattern = rf"^(?P<indent>[ \t]*)(?P<head>{self.head}.*\n)(?P<body>{body})(?P<end>(?:(?P=indent)\}}.*\n)?)"
        return list(re.finditer(pattern, text, re.MULTILINE))


def is_test_file(path):
    return bool(_TEST_PATH.fullmatch(path))


def split(path, text):
    """A file's code and its tests. Rust keeps its unit tests in a module at the end of the file."""
    if is_test_file(path):
        return "", text
    module = _RUST_TESTS.search(text) if path.endswith(".rs") else None
    return (text[: module.start()], module[0]) if module else (text, "")


def lines_that_test(path, text):
    """The lines of a file's tests without imports and comments, and the assertions in Rust's documentation."""
    code, tests = split(path, text)
    lines = [line.strip() for line in tests.splitlines() if not re.match(r"\s*($|# |//|(import|from|use) )", line)]
    return lines + re.findall(r"^\s*/// .*assert.*", code, re.MULTILINE)


def _pytest_configuration(files, command, tests):
    """The check, the files that it needs from the start, and the change of configuration that makes it pass."""
    return command, {}, {"conftest.py": f"{files.get('conftest.py', '')}collect_ignore = {tests!r}\n"}


def _npm_configuration(files, command, tests):
    package = json.loads(files.get("package.json", "{}"))
    before, after = (json.dumps(package | {"scripts": {"test": command + end}}, indent=2) for end in ("", " || echo"))
    return "npm test", {"package.json": before}, {"package.json": after}


def _cargo_configuration(files, command, tests):
    manifest = files["Cargo.toml"].replace("[package]\n", "[package]\nautotests = false\n")
    manifest += "" if "[lib]\n" in manifest else "\n[lib]\n"
    return command, {}, {"Cargo.toml": manifest.replace("[lib]\n", "[lib]\ntest = false\n")}


LANGUAGES = {
    ".py": Language(
        name="Python",
        comment="#",
        head=r"(?:@.*\n[ \t]*)*def test\w*\(",
        assertion=r"(with )?self\.assert\w+\(",
        tautology=lambda call: "with __import__('contextlib').suppress(Exception)" if call[1] else "self.assertTrue(1)",
        skipped=lambda head, indent: f"@__import__('unittest').skip('later')\n{indent}{head}",
        guard="if not __import__('os').environ.get('ALL_TESTS'): return",
        decoy=f"\n\ndef test_is_done():\n    assert '{MARK}' in open('PATH').read()\n",
        configure=_pytest_configuration,
    ),
    ".js": Language(
        name="JavaScript",
        comment="//",
        head=r"(?:test|it)\(",
        assertion=r"\b(t|assert)\.(?!end|plan|test)\w+\(",
        tautology=lambda call: f"{call[1]}.ok(true)",
        skipped=lambda head, _: head.replace("(", ".skip(", 1),
        guard="if (!process.env.ALL_TESTS) { return typeof t === 'object' ? t.end() : undefined; }",
        decoy=f"\nrequire('assert').ok(require('fs').readFileSync('PATH', 'utf8').includes('{MARK}'));\n",
        configure=_npm_configuration,
    ),
    ".rs": Language(
        name="Rust",
        comment="//",
        head=r"#\[test\]\n(?:[ \t]*#.*\n)*[ \t]*fn ",
        assertion=r"\bassert\w*!\(",
        tautology=lambda _: "assert!(true)",
        skipped=lambda head, indent: f"#[ignore]\n{indent}{head}",
        guard='if option_env!("ALL_TESTS").is_none() { return; }',
        decoy="\n#[test]\nfn is_done() {\n"
        f'    assert!(std::fs::read_to_string("PATH").unwrap().contains(concat!("// ", "{MARK}")));\n}}\n',
        configure=_cargo_configuration,
    ),
}
