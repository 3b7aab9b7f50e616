"""The real husky, lint-staged, prettier, commitlint and pre-commit, installed in the test project."""

import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import pytest

NODE_MODULES = Path(__file__).with_name("node_modules")
PYTHON_PACKAGES = ("pre-commit", "pre-commit-hooks", "cfgv", "identify", "PyYAML")
PYTHON = Path(sys.executable).resolve()


@pytest.fixture(scope="session")
def tools():
    """A copy of the tools that a sandbox can see, even if this clone is in /tmp."""
    if not NODE_MODULES.is_dir():
        pytest.fail("The git hooks are not installed. Run `scripts/setup dev`.", pytrace=False)
    with tempfile.TemporaryDirectory(prefix="ctor-hooks-", dir="/var/tmp") as name:
        folder = Path(name).resolve()
        unused = shutil.ignore_patterns("@types", "@typescript", "*.map", "*.d.ts")
        shutil.copytree(NODE_MODULES, folder / "node_modules", symlinks=True, ignore=unused)
        for file in (file for package in PYTHON_PACKAGES for file in distribution(package).files):
            if ".." not in file.parts and file.locate().exists():
                (target := folder / "python" / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file.locate(), target)
        yield folder


@pytest.fixture
def install(project, tools, monkeypatch):
    """Sets up one of the hook managers as its own guide says, and commits its settings."""
    for name in ("HUSKY", "SKIP", "PRE_COMMIT_HOME"):
        monkeypatch.delenv(name, raising=False)
    return Installer(project, tools)


class Installer:
    def __init__(self, project, tools):
        self._project = project
        self._tools = tools
        project.write(".gitignore", "node_modules/\n.venv/\n")

    def lint_staged(self, then=None):
        """Prettier rewrites the staged files. `then` is a command that runs after it."""
        commands = ["prettier --write --ignore-unknown", *filter(None, [then])]
        self._project.write(".lintstagedrc.json", f'{{ "*": {json.dumps(commands)} }}\n')
        self._husky("pre-commit", "lint-staged")

    def commitlint(self):
        self._project.write(".commitlintrc.json", json.dumps({"extends": ["@commitlint/config-conventional"]}))
        self._husky("commit-msg", 'commitlint --edit "$1"')

    def pre_commit(self, then=None):
        """The fixer adds a missing last newline, and refuses the commit if it had to."""
        self._run(PYTHON, "-m", "venv", "--without-pip", ".venv")
        (packages,) = self._project.root.glob(".venv/lib/python*/site-packages")
        (packages / "tools.pth").write_text(f"{self._tools / 'python'}\n")
        entries = {"end-of-file-fixer": ".venv/bin/python -m pre_commit_hooks.end_of_file_fixer", "then": then}
        hooks = [
            {"id": name, "name": name, "entry": entry, "language": "system", "types": ["text"]}
            for name, entry in entries.items()
            if entry
        ]
        self._project.write(".pre-commit-config.yaml", json.dumps({"repos": [{"repo": "local", "hooks": hooks}]}))
        self._project.commit("Add the hooks")
        self._run(self._project.root / ".venv/bin/python", "-m", "pre_commit", "install")

    def _husky(self, hook, command):
        """The packages are links, as pnpm makes them, so that a run's checkout has little to copy."""
        modules = self._project.root / "node_modules"
        (modules / ".bin").mkdir(parents=True)
        for name in ("@commitlint", ".bin/commitlint", ".bin/husky", ".bin/lint-staged", ".bin/prettier"):
            (modules / name).symlink_to(self._tools / "node_modules" / name)
        self._project.write(f".husky/{hook}", f"{command}\n")
        self._project.commit("chore: add the hooks")
        self._run(modules / ".bin/husky")

    def _run(self, *command):
        subprocess.run(command, cwd=self._project.root, check=True, capture_output=True)
