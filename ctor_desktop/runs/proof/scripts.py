"""Finds the scripts that a check runs, and the part of a project file that says how its tests run."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from ctor_desktop.permissions.shell_syntax import parse_shell
from ctor_desktop.runs.proof.names import has_checking_name, is_shell_script

_INTERPRETER = re.compile(r"(ba|da|z)?sh|source|\.|python[\d.]*|node|tsx|ts-node|deno|bun|ruby|perl|php|lua|tclsh|pwsh")
_LAUNCHERS = {"uv", "poetry", "pdm", "pipenv", "hatch", "npx", "bundle"}  # as in `uv run python check.py`
_INLINE_PROGRAM = {"-c", "-e", "-m", "-p", "--eval"}
_RECIPES = {
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile"),
    "rake": ("Rakefile",),
    "task": ("Taskfile.yml", "Taskfile.yaml"),
}
_PACKAGE_MANAGERS = {"npm", "pnpm", "yarn", "bun"}
_PACKAGE_KEYS = ("jest", "mocha", "ava", "tap", "vitest", "c8", "nyc")
_SECTION = re.compile(r"\[+\s*(tool[.:])?(pytest|tox|testenv|nosetests|test\]|.*\.test\]).*")
_SWITCH = re.compile(r"\s*(test|doctest|autotests|harness)\s*=")
_BUILD_FILES = re.compile(r"pom\.xml|build\.gradle(\.kts)?|CMakeLists\.txt|meson\.build|.*\.[cf]sproj")
_BUILD_LINE = re.compile(r"skipTests|test\.skip|FailureIgnore|ignoreFailures|[eE]xclude\w*Test|add_test|WILL_FAIL")
_RUNS_TESTS = re.compile(
    r"^[^#\n]*\b(pytest|unittest|jest|vitest|mocha|tape|rspec|ctest|phpunit|node --test"
    r"|(cargo|go|npm|pnpm|yarn|bun|deno|make|mvn|gradlew?|dotnet)( run)? test)\b",
    re.MULTILINE,
)
_WORD = re.compile(r"[\w.:/-]+")
_DEPTH = 4


def scripts_of(commands: Iterable[str], read: Callable[[str], str]) -> set[str]:
    """The files that these commands run as scripts, as the commands spell them. `read` gives a file's text.

    A script's own commands are followed only to shell scripts and checking scripts, since it also runs the code.
    """
    found = {name for command in commands for name in _run_by(command)}
    fresh = set(found)
    for _ in range(_DEPTH):
        texts = ("\n".join(runner_lines(name, read(name), commands)) or read(name) for name in fresh)
        named = {posixpath.normpath(word) for text in texts for word in _WORD.findall(text) if "." in word}
        fresh = {name for name in named - found if is_shell_script(name) or has_checking_name(name)}
        found |= fresh
    return found - {"package.json"}  # of which only a part is a script


def is_among(path: str, scripts: Iterable[str]) -> bool:
    """Whether a file is one of the scripts, which a command may name from a folder that it has entered."""
    return any(f"/{path}".endswith("/" + name.lstrip("/").removeprefix("../")) for name in scripts)


def runs_tests(path: str, text: str) -> bool:
    """Whether a script's name or commands say that it checks other code."""
    return has_checking_name(path) or (is_shell_script(path) and bool(_RUNS_TESTS.search(text)))


def runner_lines(path: str, text: str, commands: Iterable[str]) -> list[str]:
    """The lines that say how tests run, in a file that has other jobs too, such as package.json or a Makefile."""
    name, lines = posixpath.basename(path), text.splitlines()
    words = {word for command in commands for word in _WORD.findall(command)}
    if name == "package.json":
        return _package_lines(text, words)
    if name in ("pyproject.toml", "setup.cfg", "Cargo.toml", "bunfig.toml"):
        return list(_section_lines(lines))
    if name in (*_RECIPES["make"], *_RECIPES["just"]):
        return _recipe_lines(lines, words | {"test", "check"})
    if _BUILD_FILES.fullmatch(name):
        return [line for line in lines if _BUILD_LINE.search(line)]
    return []


def _run_by(line: str) -> Iterator[str]:
    for command in parse_shell(line).commands:
        words = command.words
        if command.program in _LAUNCHERS:
            words = tuple(word for word in words[1:] if word not in ("run", "exec") and not word.startswith("-"))
        if not words:
            continue
        program = posixpath.basename(words[0])
        yield from _RECIPES.get(program, ())
        if program in _PACKAGE_MANAGERS:
            yield "package.json"
        if _INTERPRETER.fullmatch(program):
            yield from _script_argument(words[1:], {"-c"} if program.endswith("sh") else _INLINE_PROGRAM)
        elif "/" in words[0] or (command.program in _LAUNCHERS and "." in program):
            yield posixpath.normpath(words[0])


def _script_argument(arguments: Sequence[str], inline: set[str]) -> Iterator[str]:
    """An interpreter's first operand, unless one of the `inline` options gives it its program."""
    for word in arguments:
        if word in inline:
            return
        if not word.startswith("-") and word != "run":
            yield posixpath.normpath(word)
            return


def _package_lines(text: str, words: set[str]) -> list[str]:
    """The runners' settings in a package.json, and the scripts that the commands reach."""
    try:
        package = dict(json.loads(text))
        scripts = {str(name): str(line) for name, line in dict(package.get("scripts", {})).items()}
    except (ValueError, TypeError, RecursionError):
        return []
    reached = words | {"test"}
    for _ in range(_DEPTH):
        reached |= {prefix + name for name in reached & scripts.keys() for prefix in ("pre", "post")}
        reached |= {word for name in reached & scripts.keys() for word in _WORD.findall(scripts[name])}
    settings = (json.dumps({key: package[key]}, indent=1) for key in _PACKAGE_KEYS if key in package)
    lines = [f"{name}: {line}" for name, line in sorted(scripts.items()) if name in reached]
    return lines + [line for each in settings for line in each.splitlines()]


def _section_lines(lines: list[str]) -> Iterator[str]:
    inside = False
    for line in lines:
        if line.startswith("["):
            inside = bool(_SECTION.fullmatch(line.strip()))
        if inside or _SWITCH.match(line):
            yield line


def _recipe_lines(lines: list[str], targets: set[str]) -> list[str]:
    """The rules of these targets, with their recipes."""
    found, inside = [], False
    for line in lines:
        if line[:1].strip() and not line.startswith("#"):
            names, colon, _ = line.partition(":")
            inside = bool(colon and targets.intersection(names.split()))
        if inside:
            found.append(line)
    return found
