"""Says which of a task's changes are tests and which are code, and builds the old code with the new tests."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ctor_desktop.checkout.versions import Change, Version
from ctor_desktop.git.command import FILE
from ctor_desktop.plan_file.document import Plan, Step
from ctor_desktop.plan_file.file_lists import Listed, listed_files
from ctor_desktop.plan_file.outline import outline_of
from ctor_desktop.runs.proof import inline, names
from ctor_desktop.runs.proof.lines import data_of, lines_of, stretches
from ctor_desktop.runs.proof.scripts import is_among, runner_lines, runs_tests

Files = dict[str, Version | None]


@dataclass(frozen=True)
class TaskTests:
    """A task's tests: test files, runner configuration, the scripts of its checks, and tests among the code.

    With a `failing` step, changes are counted from that step, and `written` are the changes that came before it.
    """

    plan: Plan
    commands: Sequence[str]
    scripts: Collection[str]
    failing: Step | None = None
    written: Mapping[str, Change] = field(default_factory=dict)

    def without_code(self, changes: Mapping[str, Change]) -> Files:
        """Each changed file as it would be if only its tests had changed."""
        return {path: self._mixed(path, *change, new_tests=True) for path, change in changes.items()}

    def without_tests(self, changes: Mapping[str, Change]) -> Files:
        """Each changed file as it would be if only its code had changed."""
        return {path: self._mixed(path, *change, new_tests=False) for path, change in changes.items()}

    def test_lines(self, path: str, version: Version | None) -> list[str]:
        """The lines of a file that are tests. After a failing step, `version` is the file as that step saw it."""
        lines = lines_of(version)
        if self.is_test_file(path):
            return lines
        return [lines[index] for index in sorted(self._standing(path, lines) | self._written_tests(path))]

    def lines_now(self, path: str, change: Change) -> list[str]:
        """The lines of a changed file that are tests after the change."""
        before, after = map(lines_of, change)
        if self.is_test_file(path):
            return after
        own = self._standing(path, after) | _successors(before, after, self._written_tests(path))
        return [after[index] for index in sorted(own)]

    def runner_lines(self, path: str, version: Version | None) -> list[str]:
        """The lines of a file that say which tests run and how, whether or not the plan says to change it."""
        lines = lines_of(version)
        if shared := runner_lines(path, "".join(lines), self.commands):
            return shared
        is_checking_script = self._is_script(path) and runs_tests(path, "".join(lines))
        return lines if names.is_runner_configuration(path) or is_checking_script or self._is_mere_script(path) else []

    def is_test_file(self, path: str) -> bool:
        return names.is_test_file(path) and not names.is_runner_configuration(path)

    def has_loose_tests(self, path: str) -> bool:
        """Whether some of a file's lines are tests only because they were written before the failing step."""
        return bool(self._written_tests(path) - inline.test_blocks(lines_of(self.written.get(path, (None, None))[1])))

    def _mixed(self, path: str, before: Version | None, after: Version | None, new_tests: bool) -> Version | None:
        """A file with the tests of one version and the code of the other."""
        for_code, for_tests = (before, after) if new_tests else (after, before)
        if self._is_all_tests(path, before, after):
            return for_tests
        if names.is_test_file(path):  # the plan sets out to change it
            return for_code
        old, new = lines_of(before), lines_of(after)
        written = self._written_tests(path)
        in_old, in_new = (inline.test_blocks(lines) if names.is_source(path) else set() for lines in (old, new))
        in_old, in_new = in_old | written, in_new | _successors(old, new, written)
        if _content(old, in_old) == _content(new, in_new):
            return for_code
        if _content(old, set(range(len(old))) - in_old) == _content(new, set(range(len(new))) - in_new):
            return for_tests
        lines = _grafted(old, in_old, new, in_new) if new_tests else _grafted(new, in_new, old, in_old)
        return Version((for_code or for_tests or Version(FILE, b"")).mode, data_of(lines))

    def _is_all_tests(self, path: str, before: Version | None, after: Version | None) -> bool:
        """Whether every change in a file is a change of the tests."""
        is_script = self._is_script(path)
        if names.is_test_file(path) or path.endswith("conftest.py") or (is_script and names.has_checking_name(path)):
            is_subject = self._is_listed(path) if self._file_list else self._is_named_later(path)
            return self.failing is None or path in self.written or not is_subject
        if is_script and names.is_shell_script(path) and path in self.written and self.written[path][0] is None:
            return not self._is_named_later(path)
        if self._is_planned(path):
            return False
        return is_script or self.runner_lines(path, before) != self.runner_lines(path, after)

    def _standing(self, path: str, lines: Sequence[str]) -> set[int]:
        """The marked tests of a source file. Examples change with their code, so a failing step has only its own."""
        return inline.test_blocks(lines) if self.failing and names.is_source(path) else _marked(path, lines)

    def _written_tests(self, path: str) -> set[int]:
        """The lines that were written as tests before the failing step, in a file that may hold code too.

        Beside tests that can be recognised, other new lines in a source file are stubs that let the tests compile.
        """
        if path not in self.written or names.is_test_file(path):
            return set()
        added, recognised = self._written_lines[path]
        if recognised or names.is_document(path):
            return recognised
        if not (names.is_source(path) or self._is_script(path)):
            return set() if self._is_named_later(path) else added
        if self._wrote_recognised_tests:
            return set()
        return added if self._is_script(path) or not self._is_named_later(path) else set()

    @cached_property
    def _written_lines(self) -> dict[str, tuple[set[int], set[int]]]:
        """For each file, the lines that were written before the failing step, and those that look like tests."""
        found = {}
        for path, change in self.written.items():
            before, after = map(lines_of, change)
            added = {index for each in stretches(before, after) if not each.same for index in each.after}
            recognised = added & _marked(path, after)
            if names.is_source(path) and not recognised:
                recognised = inline.asserting(after, added)
            found[path] = added, recognised
        return found

    @cached_property
    def _wrote_recognised_tests(self) -> bool:
        return any(names.is_test_file(path) or lines for path, (_, lines) in self._written_lines.items())

    def _is_script(self, path: str) -> bool:
        return is_among(path, self.scripts)

    def _is_mere_script(self, path: str) -> bool:
        """Whether a check runs a file that is not the subject of the plan's work."""
        return self._is_script(path) and not self._is_planned(path)

    def _is_planned(self, path: str) -> bool:
        return self._is_listed(path) or self._is_named_later(path)

    def _is_listed(self, path: str) -> bool:
        return any(each.covers(path) or path.endswith(f"/{each.path}") for each in self._file_list)

    @cached_property
    def _file_list(self) -> list[Listed]:
        """The files that the plan's lists say it will change."""
        return [each for each in listed_files(outline_of(self.plan.text)) if each.action not in ("allow", "name")]

    def _is_named_later(self, path: str) -> bool:
        return self._later_words.mentions(path)

    @cached_property
    def _later_words(self) -> Plan:
        """The plan from after the failing step, without its checks, which name files only to run them."""
        text = "\n".join(self.plan.text.splitlines()[self.failing.end if self.failing else 0 :])
        for command in sorted(self.plan.commands, key=len, reverse=True):
            text = text.replace(command, "")
        return replace(self.plan, text=text)


def _marked(path: str, lines: Sequence[str]) -> set[int]:
    """The lines of a source file that its language marks as tests."""
    return inline.test_blocks(lines) | inline.examples(lines) if names.is_source(path) else set()


def _content(lines: Sequence[str], chosen: Collection[int]) -> list[str]:
    return [lines[index].rstrip() for index in sorted(chosen) if lines[index].strip()]


def _successors(old: Sequence[str], new: Sequence[str], tests: set[int]) -> set[int]:
    """The new lines that repeat or replace these old ones, or were put in among them."""
    found: set[int] = set()
    for same, before, after in stretches(old, new) if tests else ():
        replaced = {index for index in before if old[index].strip()}
        if same:
            found.update(now for was, now in zip(before, after, strict=True) if was in tests)
        elif replaced <= tests if replaced else {before.start - 1, before.stop} <= tests:
            found.update(after)
        elif replaced & tests:
            found |= inline.asserting(new, after)
    return found


def _grafted(old: Sequence[str], old_tests: set[int], new: Sequence[str], new_tests: set[int]) -> list[str]:
    """The old version's code with the new version's tests, each in its place."""
    before = [(line, index in old_tests) for index, line in enumerate(old)]
    after = [(line, index in new_tests) for index, line in enumerate(new)]
    lines = []
    for each in stretches(before, after):
        lines += [old[index] for index in each.before if each.same or index not in old_tests]
        lines += [new[index] for index in each.after if not each.same and index in new_tests]
    return lines
