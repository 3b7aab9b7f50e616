"""What every model looks up first in a project: its top-level files, the state of git, and how it runs its tests."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.git.command import split
from ctor_desktop.permissions.effects import Grant, InspectsGit, PolicyContext, Reads
from ctor_desktop.permissions.policy import decide
from ctor_desktop.session.environment import Environment
from ctor_desktop.system.files import FileError, read_text
from ctor_desktop.system.folders import entries
from ctor_desktop.system.processes import Process, ProcessError
from ctor_desktop.system.tool_caches import is_tool_cache
from ctor_desktop.tools.git import GIT

GIT_SECONDS = 2  # a repository that takes longer does not hold up the first request
MANIFEST_BYTES = 200_000
NAMES_BYTES = 400
CHANGES_BYTES = 120
LINE_CHARACTERS = 80

# A file at the top of the project, a pattern in it that shows how tests are run, and the command.
_RUNNERS = (
    ("Makefile", r"^test *:", "make test"),
    ("justfile", r"^test\b.*:", "just test"),
    ("pytest.ini", "", "pytest"),
    ("pyproject.toml", r"^\[tool\.pytest", "pytest"),
    ("setup.cfg", r"^\[tool:pytest\]", "pytest"),
    ("tox.ini", r"^\[pytest\]", "pytest"),
    ("Cargo.toml", "", "cargo test"),
    ("go.mod", "", "go test ./..."),
    ("pom.xml", "", "mvn test"),
    ("gradlew", "", "./gradlew test"),
    (".rspec", "", "rspec"),
    ("package.json", r'"test"\s*:\s*"(?!echo )', "npm test"),
)
# A command, a file that shows that the project starts it in another way, and that way.
_LAUNCHERS = (
    ("pytest", "uv.lock", "uv run pytest"),
    ("pytest", "poetry.lock", "poetry run pytest"),
    ("pytest", ".venv/bin/pytest", ".venv/bin/pytest"),
    ("mvn test", "mvnw", "./mvnw test"),
    ("rspec", "Gemfile", "bundle exec rspec"),
    ("npm test", "pnpm-lock.yaml", "pnpm test"),
    ("npm test", "yarn.lock", "yarn test"),
    ("npm test", "bun.lock", "bun run test"),
)


async def project_facts(environment: Environment, policy: PolicyContext) -> str:
    """A short note for the model. It holds nothing that a tool would have to ask the person for."""
    facts = {
        "Files": _top_level(policy),
        "Git": await _git_state(environment, policy),
        "Tests": ", ".join(f"`{command}`" for command in dict.fromkeys(_test_commands(policy))),
    }
    rows = "\n".join(f"{name}: {words}" for name, words in facts.items() if words)
    return prompt("project-facts", facts=rows) if rows else ""


def _top_level(policy: PolicyContext) -> str:
    if not isinstance(decide("list_dir", [Reads(policy.project)], policy), Grant):
        return ""
    found = entries(policy.view.locate(policy.project))
    found = [entry for entry in found if entry.name != ".git" and not is_tool_cache(entry.name)]
    names = [entry.name + ("/" if entry.is_dir(follow_symlinks=False) else "") for entry in found]
    names.sort(key=lambda name: (name.startswith("."), not name.endswith("/"), name))
    return _listed(names, NAMES_BYTES) or "none"


async def _git_state(environment: Environment, policy: PolicyContext) -> str:
    async def git(tool: str, *arguments: str) -> list[str]:
        if isinstance(verdict := decide(tool, [InspectsGit()], policy), Grant):
            process = Process([*GIT, *arguments], policy.project, timeout=GIT_SECONDS, split_errors=True)
            with suppress(ProcessError):
                finished = await environment.run(process, verdict.profile)
                return split(finished.output) if finished.status == 0 else []
        return []

    status = await git("git_status", "status", "--short", "-z", "--branch", "--no-ahead-behind", "--no-renames")
    if not status:
        return ""
    branch = status[0].removeprefix("## ").partition("...")[0][:LINE_CHARACTERS]
    changes = _listed([row[3:] for row in status[1:]], CHANGES_BYTES)
    subjects = await git("git_log", "log", "-z", "--max-count=1", "--no-show-signature", "--format=%s")
    last = "".join(f"; last commit {_quoted(subject[:LINE_CHARACTERS])}" for subject in subjects)
    return f"{branch}{last}; uncommitted: {changes or 'nothing'}"


def _test_commands(policy: PolicyContext) -> Iterator[str]:
    for name, sign, command in _RUNNERS:
        if (text := _read(policy, name)) is not None and re.search(sign, text, re.MULTILINE):
            ways = (way for usual, file, way in _LAUNCHERS if usual == command and _locate(policy, file).exists())
            yield next(ways, command)


def _read(policy: PolicyContext, name: str) -> str | None:
    if _locate(policy, name).is_file():
        path = policy.resolve(name)
        if isinstance(decide("read_file", [Reads(path)], policy), Grant):
            with suppress(FileError):
                return read_text(policy.view.locate(path), MANIFEST_BYTES).text
    return None


def _locate(policy: PolicyContext, name: str) -> Path:
    return policy.view.locate(policy.project / name)


def _listed(names: Sequence[str], room: int) -> str:
    """The names that fit in `room` bytes, and how many more there are."""
    words: list[str] = []
    for name in names:
        word = name if re.fullmatch(r"[\w.@+/-]+", name) else _quoted(name)
        room -= len(word.encode()) + 1
        if room < 0:
            return " ".join([*words, f"and {len(names) - len(words)} more"])
        words.append(word)
    return " ".join(words)


def _quoted(text: str) -> str:
    """Text from the project on one line and in quotes, so that it cannot pass for the app's own words."""
    return json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)
