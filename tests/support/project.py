"""A small git repository to work in."""

import subprocess

GREET = 'def greet(name):\n    return "Hello " + name\n'


class Project:
    def __init__(self, root):
        self.root = root
        self.write("greet.py", GREET)
        self.write("README.md", "# greet\n\nSays hello.\n")
        self.git("init", "-qb", "main")
        self.git("config", "user.name", "Test")
        self.git("config", "user.email", "test@example.invalid")
        self.commit("Begin")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def has(self, name):
        return (self.root / name).exists()

    def git(self, *arguments):
        command = ["git", "--no-optional-locks", "-c", "core.quotePath=false", *arguments]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True, text=True).stdout

    def commit(self, subject="Change"):
        self.git("add", "-A")
        self.git("commit", "-qm", subject)

    def subjects(self):
        """Of every commit, oldest first."""
        return self.git("log", "--reverse", "--format=%s").splitlines()

    def files_of(self, revision="HEAD"):
        return set(self.git("show", "--name-only", "--format=", revision).splitlines())

    def snapshot(self, without=("plan",)):
        """The mode and bytes of everything, .git included."""
        paths = (path for path in self.root.rglob("*") if path.relative_to(self.root).parts[0] not in without)
        return {path: (path.lstat().st_mode, path.read_bytes() if path.is_file() else None) for path in paths}
