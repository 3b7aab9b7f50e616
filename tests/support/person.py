"""A person who goes on working in the project, and can tell afterwards whether any of that was lost."""

import subprocess
from itertools import count

from tests.support.project import GREET

FILLER = "".join(f"# filler {number}\n" for number in range(8))


class Worker:
    """Their git commands may meet a lock or a branch that has just moved, and then simply fail, as in life."""

    def __init__(self, project, chance):
        self.project, self.chance = project, chance
        self.saved = {"greet.py": [], "notes.txt": [], "untracked.txt": []}
        self.staged, self.committed = [], []
        self._numbers = count()
        project.write("greet.py", GREET + FILLER)
        project.write("notes.txt", "")
        project.commit("Notes")
        project.write("untracked.txt", "")
        self._colleague = project.root.with_name("colleague")
        project.git("clone", "-q", ".", str(self._colleague))

    def act(self):
        self.chance.choice([self.save, self.save, self.save, self.stage, self.commit, self.pull])()

    def save(self):
        name, line = self.chance.choice(list(self.saved)), f"# mine {next(self._numbers)}\n"
        with (self.project.root / name).open("a") as file:
            file.write(line)
        self.saved[name].append(line)

    def stage(self):
        self.project.write(name := f"staged-{next(self._numbers)}.txt", "mine")
        if self._git("add", name):
            self.staged.append(name)

    def commit(self):
        self.project.write(name := f"own-{next(self._numbers)}.txt", "mine")
        if self._git("add", name) and self._git("commit", "-qm", f"Mine: {name}", "--", name):
            self.committed.append(name)

    def pull(self):
        name, there = f"theirs-{next(self._numbers)}.txt", ("-C", str(self._colleague))
        assert self._git(*there, "fetch", "-q")
        assert self._git(*there, "reset", "-q", "--hard", "origin/main")
        (self._colleague / name).write_text("theirs")
        assert self._git(*there, "add", name)
        assert self._git(
            *there, "-c", "user.name=C", "-c", "user.email=c@example.invalid", "commit", "-qm", f"Theirs: {name}"
        )
        if self._git("pull", "-q", "--ff-only", str(self._colleague), "main"):
            self.committed.append(name)

    def check(self):
        """All that they saved, staged and committed is so still, and none of it is in a commit of the app's."""
        project = self.project
        for name, lines in self.saved.items():
            assert [line for line in project.read(name).splitlines(True) if line.startswith("# mine")] == lines
        assert set(self.staged) <= set(project.git("diff", "--cached", "--name-only").split())
        assert set(self.committed) <= set(project.git("ls-tree", "--name-only", "HEAD").split())
        assert all(project.has(name) for name in (*self.staged, *self.committed))
        assert "mine" not in project.git("log", "-p", "--unified=0", "--format=", "--grep=^Plan-Task:")

    def _git(self, *arguments):
        command = ["git", "-c", "core.hooksPath=/dev/null", *arguments]
        return subprocess.run(command, cwd=self.project.root, capture_output=True).returncode == 0


def with_stashing_hook(project):
    """As lint-staged and pre-commit do, it hides files while it works, and it formats one."""
    script = """#!/bin/sh -e
git stash -q
sleep 0.05
git stash pop -q --index
sed -i 's/upper()$/upper()  # tidy/' greet.py
git add greet.py
"""
    project.write(".git/hooks/pre-commit", script).chmod(0o755)


def failing_commits(project, checks):
    """The app's commits that fail their task's check in a fresh clone. `checks` are by the task's title."""
    clone, failing = project.root.with_name("fresh"), []
    subprocess.run(["rm", "-rf", clone], check=True)
    project.git("clone", "-q", ".", str(clone))
    for row in project.git("log", "--format=%H %(trailers:key=Plan-Task,valueonly,separator=)").splitlines():
        commit, _, task = row.partition(" ")
        if task in checks and "Plan-Verified" not in project.git("show", "-s", "--format=%b", commit):
            project.git("-C", str(clone), "checkout", "-q", commit)
            if subprocess.run(checks[task], shell=True, cwd=clone, capture_output=True).returncode:
                failing.append(row)
    return failing
