"""Does a case's task twice: in a plain terminal as the control, and by planning and running it with `ctor`."""

import contextlib
import os
import re
import subprocess
import sys
import threading
from collections import Counter

from ctor_desktop.protocol.grants import GRANT_KINDS, describe_grant
from tests.support.model_server import Call, Calls, ModelServer, Say, transcript
from tests.support.script import PATH, draft, finish
from tests.toolchains.machine import SECONDS, Failed, machine_for, wait_for
from tests.toolchains.registry import REMOTE

PLAN = "# The task\n\n## Task 1: Do it\n\n- [ ] Do the work.\n  Verify: `{check}`\n"
TRIES = 6
_INSTALLS = re.compile(r"To install them\*\*\n\n((?:- `.+`\n)+)")


def in_a_terminal(case):
    with machine_for(case) as machine:
        if machine.attempt(case.check).returncode == 0:
            raise Failed("The check passes before the work.")
        machine.run(f"{case.work}\n{case.check}")
        if case.background:
            with machine.serving(case.background):
                wait_for(machine.shows_the_new_page, "the page")
        machine.run(f"git add -A {machine.top}\ngit commit -qm Work\n{case.afterwards}")


def in_the_app(case):
    """Return the kinds of thing that the app asked for."""
    with machine_for(case) as machine, contextlib.closing(Agent(_script(case, machine))) as agent:
        asked, output = _plan_and_run(machine, agent)
        log = "\n".join([output, *agent.results])
        if agent.fault:
            raise Failed(f"{agent.fault}\n{log}")
        if "1 of them verified" not in output or "Committed" not in output:
            raise Failed(f"The task was not verified and committed.\n{log}")
        if extra := Counter(asked) - Counter(case.needs):
            raise Failed(f"It asked too often, for: {', '.join(extra)}.\n{log}")
        report = output.partition("of them verified")[2]
        if missing := [words for words in case.reported if words not in report]:
            raise Failed(f"The report lacks: {', '.join(missing)}.\n{log}")
        if left := machine.run(f"git status --porcelain; git grep -I /run/caches -- {machine.top} || true"):
            raise Failed(f"The run left changes or a path of the sandbox's.\n{left}")
        for command in re.findall(r"`(.+)`", "".join(_INSTALLS.findall(report))):
            machine.run(command)
        machine.run(f"{case.check}\n{case.afterwards}")
        return asked


def _script(case, machine):
    """The model's replies. Each is answered with the result of its call."""
    before = machine.run("git status --porcelain --ignored")
    if {"env", "env_file", "socket"}.isdisjoint(case.needs):  # planning never asks for those
        tried = yield _shell(f"set -e -o pipefail\n{case.work}\n{case.check}")
        if _failed(tried):
            raise Failed("The work or its check failed while planning.")
    if machine.run("git status --porcelain --ignored") != before:
        raise Failed("Planning changed the project.")
    yield Calls(*draft(PLAN.format(check=case.check)))
    worked = False
    for _ in range(TRIES):
        if not worked:
            worked = not _failed((yield _shell(case.work)))
        if not worked:
            yield finish(1, blocked="The sandbox stops the work.")
            continue
        if case.background:
            yield _shell(case.background, background=True)
            wait_for(machine.shows_the_new_page, "the page")
        yield finish(1)
        if "[x]" in (machine.project / PATH).read_text():
            return


def _shell(line, **options):
    return Call("shell", command=line, timeout=SECONDS, **options)


def _failed(result):
    return "[Exit status " in result.replace("[Exit status 0]", "") or "[Ended at its time limit" in result


class Agent(ModelServer):
    """A scripted model that can act on what its calls return."""

    def __init__(self, script):
        super().__init__()
        self.results, self.fault = [], ""
        self._script = script

    def answer(self, request):
        self.results = [text for kind, _, text in transcript(request) if kind == "result"]
        try:
            self.play(self._script.send(self.results[-1] if self.results else None))
        except StopIteration:
            self.play(Say("Done."))
        except Failed as failure:
            self.fault = str(failure)
        return super().answer(request)


def _plan_and_run(machine, agent):
    """Approve the plan in auto mode and grant what is asked for. Returns the kinds of those things, and the output."""
    model = {"CTOR_BASE_URL": agent.url, "CTOR_MODEL": "scripted", "CTOR_HOME": str(machine.home / "ctor")}
    argv = [sys.executable, "-P", "-m", "ctor_desktop.cli", "/plan do the task"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "bufsize": 0}
    asked, output, seen = [], b"", 0
    with subprocess.Popen(argv, cwd=machine.project, env=machine.variables | model, **pipes) as app:
        watchdog = threading.Timer(3 * SECONDS, app.kill)
        watchdog.start()
        while data := os.read(app.stdout.fileno(), 65536):
            if (output := output + data).endswith(b"\n> "):
                answer, kinds = _answer(output[seen:].decode())
                asked, seen = asked + kinds, len(output)
                if answer:
                    app.stdin.write(f"{answer}\n".encode())
                else:
                    app.stdin.close()
        watchdog.cancel()
    return asked, output.decode()


def _answer(question):
    """The person's answer, or none for a question that should not have come, and the kinds of what it grants."""
    if "Approve and keep the context" in question:
        return "2", []
    if "Which files belong in the task's commit?" in question:  # of a run in place, whatever its tools
        return "y", []
    if offer := re.search(r"^  a  +Always allow (\w+)\((.+)\)", question, re.MULTILINE):
        return "n" if offer[1] == "host" and offer[2] != REMOTE else "a", [offer[1]]
    if "\n  grant  " in question:
        return "grant", [kind for kind in GRANT_KINDS for _ in re.findall(describe_grant(f"{kind}(.+)"), question)]
    return "", []
