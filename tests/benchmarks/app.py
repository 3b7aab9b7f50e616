"""Starts the real app in a process of its own, on a scripted model, and reads its CPU and memory from outside."""

import ctypes
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.model_server import ModelServer
from tests.support.project import Project

ROOT = Path(__file__).parents[2]
PR_SET_CHILD_SUBREAPER = 36
PUPPET = ["-m", "tests.benchmarks.puppet"]


@contextmanager
def scratch():
    """A folder outside /tmp, which sandboxes replace with an empty one."""
    with tempfile.TemporaryDirectory(prefix="ctor-benchmark-", dir="/var/tmp") as folder:
        yield Path(folder).resolve()


def environment(home, model_url):
    """None of the person's settings, keys, servers or desktop. Bytecode is kept, as an installed app has its own."""
    return {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "HOME": str(home),
        "CTOR_HOME": str(home / "ctor"),
        "CTOR_BASE_URL": model_url,
        "CTOR_MODEL": "scripted",
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/bus",
        "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
        "PYTHONPATH": str(ROOT),
        "PYTHONPYCACHEPREFIX": str(ROOT / "build/bytecode"),
        "QT_LOGGING_RULES": "default.warning=false",  # the offscreen platform lists all that it lacks
        "QT_QPA_PLATFORM": "offscreen",
    }


def cpu_of(process):
    """Seconds, with those of the children that it has waited for."""
    return sum(process.cpu_times()[:4])


def own_cpu():
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


@contextmanager
def adopting_orphans():
    """bubblewrap does not wait for the sandbox's init, whose CPU would go uncounted."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    yield
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 0)


def orphans_cpu():
    """The CPU of this process's children, once the sandboxes' inits that have ended are waited for."""
    for child in psutil.Process().children():
        with suppress(psutil.Error, ChildProcessError):
            if child.status() == psutil.STATUS_ZOMBIE and child.name() == "bwrap":
                os.waitpid(child.pid, 0)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def reaped_cpu():
    """`own_cpu`, with that of the sandboxes' inits."""
    return orphans_cpu() + time.process_time()


def peak_of(process):
    """The most that it has had in memory, in MiB."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


class App:
    def __init__(self, child, model, project, data):
        self.model, self.project, self.data = model, project, data
        self.process = psutil.Process(child.pid)
        self._child = child

    def do(self, action, *arguments):
        """Calls this method of the puppet."""
        print(json.dumps([action, *arguments]), file=self._child.stdin, flush=True)
        return json.loads(self._child.stdout.readline())

    def cpu_for(self, action, *arguments):
        before = cpu_of(self.process)
        self.do(action, *arguments)
        return cpu_of(self.process) - before

    def stall_in(self, action, *arguments):
        self.do("watch")
        self.do(action, *arguments)
        return self.do("longest_stall")

    def settle(self):
        """Until it has done what it does in the background."""
        before = -1
        while (now := cpu_of(self.process)) - before > 0.015:
            before = now
            time.sleep(0.2)


@contextmanager
def running(project=None):
    """In auto mode, after one answer, so that all that loads on first use has loaded."""
    with scratch() as home, closing(ModelServer()) as model:
        model.pages["/v1/models"] = {"data": [{"id": "scripted", "context_length": 1_000_000}]}
        project = project or Project(home / "project")
        argv = [sys.executable, *PUPPET, "--permission-mode", "auto", project.root]
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(argv, env=environment(home, model.url), **options) as child:
            app = App(child, model, project, home / "ctor")
            try:
                app.do("ready")
                app.settle()
                app.do("turn", "Hello.")
                yield app
            except BaseException:
                child.kill()
                raise
