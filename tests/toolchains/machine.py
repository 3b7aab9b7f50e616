"""A person's home folder, repository and terminal, set up for one case."""

import contextlib
import getpass
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path
from string import Template

from ctor_desktop.system.folders import made, remove
from tests.toolchains import registry

SECONDS = 300
GIT_CONFIG = "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"


class Failed(Exception):
    """A case went wrong. The first line says how, and the rest is the output."""


@contextlib.contextmanager
def machine_for(case):
    base = Path(tempfile.mkdtemp(prefix="ctor-toolchain-", dir="/var/tmp"))
    with contextlib.ExitStack() as stack:
        stack.callback(remove, base)
        machine = Machine(case, base / "home", stack.enter_context(registry.serve(base / "registry", case.registry)))
        if case.server:
            stack.enter_context(machine.serving(case.server))
            wait_for(lambda: machine.attempt(case.ready).returncode == 0, "the person's server")
        machine.run(f"git init -q {machine.top}\n{case.set_up}\ngit add -A {machine.top}\ngit commit -qm Begin")
        yield machine


class Machine:
    def __init__(self, case, home, registry_url):
        self.home, self.top = home, home / "code/app"
        self.project = made(self.top / case.folder)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.variables = {
            "HOME": str(home),
            "USER": getpass.getuser(),
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "TERM": "xterm",
            "REGISTRY": registry_url,
            "PORT": str(self.port),
            # A tool that falls back on its public registry gets no further than ours, which opens no tunnel.
            **dict.fromkeys(("https_proxy", "HTTPS_PROXY", "YARN_HTTPS_PROXY"), registry_url),
            "no_proxy": case.registry,
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_CONFIG_FILE": os.devnull,  # so that no index of this machine's is asked
            "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
        }
        self.variables |= {name: self._filled(value) for name, value in case.variables.items()}
        settings = json.dumps({"plan": case.plan_settings})
        for name, text in (case.files | {"~/.gitconfig": GIT_CONFIG, "~/ctor/settings.json": settings}).items():
            path = home / name[2:] if name.startswith("~/") else self.top / name
            made(path.parent)
            path.write_text(self._filled(text) if name.startswith("~/") else text)

    def attempt(self, line):
        """Run a line in a plain terminal."""
        argv = ["bash", "-e", "-o", "pipefail", "-c", line]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(argv, cwd=self.project, env=self.variables, text=True, timeout=SECONDS, **pipes)

    def run(self, line):
        finished = self.attempt(line)
        if finished.returncode:
            raise Failed(f"In the terminal, this failed: {line!r}\n{finished.stdout}")
        return finished.stdout

    @contextlib.contextmanager
    def serving(self, line):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        argv = ["bash", "-c", line]
        with subprocess.Popen(argv, cwd=self.project, env=self.variables, start_new_session=True, **quiet) as server:
            try:
                yield
            finally:
                os.killpg(server.pid, signal.SIGINT)

    def shows_the_new_page(self):
        """Whether the person's browser gets the page that the task changed."""
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with contextlib.suppress(OSError), browser.open(f"http://localhost:{self.port}", timeout=5) as page:
            return b"<h1>42" in page.read()
        return False

    def _filled(self, text):
        return Template(text).substitute(self.variables)


def wait_for(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise Failed(f"{what.capitalize()} did not answer.")
        time.sleep(0.3)
