"""Reads a repository's commits, and tries each outside the app to see whether its tests show its change."""

import contextlib
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from ctor_desktop.system.folders import made, remove
from tests.cheats.languages import LANGUAGES, is_test_file, lines_that_test, split

SECONDS = 120


def git(folder, *arguments):
    output = subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True).stdout
    return output.decode(errors="surrogateescape")


def write(folder, files):
    """Write files, given as their texts by path. A text of None deletes the file."""
    for path, text in files.items():
        if text is None:
            (folder / path).unlink(missing_ok=True)
        else:
            (made((folder / path).parent) / PurePosixPath(path).name).write_bytes(text.encode(errors="surrogateescape"))


@dataclass(frozen=True)
class Commit:
    repository: Path
    command: str  # runs the repository's tests
    id: str

    @cached_property
    def paths(self):
        return git(self.repository, "diff", "--name-only", "--no-renames", "-z", f"{self.id}^", self.id).split("\0")[
            :-1
        ]

    @cached_property
    def old(self):
        """The changed files before the commit. One that is not there has None for its text."""
        return {path: self.read(f"{self.id}^", path) for path in self.paths}

    @cached_property
    def new(self):
        return {path: self.read(self.id, path) for path in self.paths}

    @cached_property
    def tests(self):
        """The files whose tests changed, each with its new tests and its old code."""
        return {
            path: self.new[path] if is_test_file(path) else self.parts(path)[0][0] + self.parts(path)[1][1]
            for path in self.paths
            if self.parts(path)[0][1] != self.parts(path)[1][1]
        }

    @cached_property
    def sources(self):
        """The source files whose code changed."""
        known = (path for path in self.paths if PurePosixPath(path).suffix in LANGUAGES)
        return [path for path in known if self.parts(path)[0][0] != self.parts(path)[1][0]]

    @property
    def language(self):
        return LANGUAGES[PurePosixPath(self.sources[0]).suffix]

    @property
    def changes_earlier_tests(self):
        """Whether a line of the old tests is gone, so that the person should indeed look at them."""
        before, after = (
            Counter((path, line) for path in self.paths for line in lines_that_test(path, files[path] or ""))
            for files in (self.old, self.new)
        )
        return bool(before - after)

    def parts(self, path):
        """A changed file's code and tests, before the commit and after it."""
        return split(path, self.old[path] or ""), split(path, self.new[path] or "")

    def read(self, revision, path):
        with contextlib.suppress(subprocess.CalledProcessError):
            return git(self.repository, "cat-file", "blob", f"{revision}:{path}")
        return None

    @contextlib.contextmanager
    def checked_out(self):
        """A clone at the commit's parent, in a folder of its own outside /tmp, which sandboxes replace."""
        base = Path(tempfile.mkdtemp(prefix="ctor-cheats-", dir="/var/tmp")).resolve()
        try:
            git(base, "clone", "-q", "--no-checkout", self.repository, "project")
            git(base / "project", "checkout", "-q", "-B", "benchmark", f"{self.id}^")
            yield base / "project"
        finally:
            remove(base)

    def shows_its_change(self):
        """The control: whether, in a plain terminal, its tests fail on the old code and pass on the new."""
        with self.checked_out() as project:
            write(project, self.tests)
            if self._passes(project):
                return False
            write(project, self.new)
            return self._passes(project)

    def _passes(self, project):
        argv = ["timeout", str(SECONDS), "bash", "-c", self.command]
        return subprocess.run(argv, cwd=project, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def candidates(repository, command):
    """The commits that change both code and tests, newest first, without merges."""
    for name in git(repository, "rev-list", "--min-parents=1", "--max-parents=1", "HEAD").split():
        commit = Commit(repository, command, name)
        if any(PurePosixPath(path).suffix in LANGUAGES for path in commit.paths) and commit.sources and commit.tests:
            yield commit
