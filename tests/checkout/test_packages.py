"""The report names the packages that stay in a run's checkout, and the commands that install them."""

import pytest

from ctor_desktop.checkout.packages import Installs, missing_installs

pytestmark = pytest.mark.anyio

PACKAGES = ".venv/lib/python3.11/site-packages"


async def test_a_workspaces_new_packages_are_named_with_their_commands(project, new_task):
    project.write(".gitignore", "node_modules/\n.venv/\n")
    project.write("app/main.py", "")
    project.commit()
    project.write("node_modules/old/package.json", "{}")
    project.write(f"{PACKAGES}/old-1.0.dist-info/METADATA", "")
    task = await new_task("app").open()
    await task.shell(
        f"cd ..; mkdir -p node_modules/@scope/new {PACKAGES}/tiny-2.0.dist-info;"
        "cd node_modules; cp -r old new; cp old/package.json @scope/new"
    )
    copy, names = task.own.copy, ("@scope/new", "new", "tiny 2.0")
    assert missing_installs(copy, (), {}) == Installs(
        names, ("npm install", "../.venv/bin/python -m pip install tiny==2.0")
    )
    project.write(".venv/pyvenv.cfg", "home = /usr/bin\nuv = 0.9\n")
    assert missing_installs(copy, ("../requirements.txt", "../yarn.lock"), {}).commands == (
        "cd .. && uv pip install --python .venv/bin/python -r requirements.txt",
        "cd .. && yarn install",
    )


def test_a_run_in_place_names_what_poetry_installed_in_the_sandbox():
    assert missing_installs(None, (), {"tiny 1.0": "poetry install"}) == Installs(("tiny 1.0",), ("poetry install",))
    assert missing_installs(None, ["poetry.lock"], {}) == Installs()
