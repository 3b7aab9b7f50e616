"""The `ctor` command: reads the arguments, and runs the text front end."""

import asyncio
import io
import json
import signal
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ctor_desktop.flags import add_mode_flags, starting_mode

if TYPE_CHECKING:  # the core loads only once the arguments are known to be right
    from ctor_desktop.terminal.front_end import FrontEnd
    from ctor_desktop.terminal.git_steps import GitStep

INTERRUPTED = 128 + signal.SIGINT
BROKEN_PIPE = 13  # SIGPIPE's number, which Windows lacks
GIT_STEPS: "dict[GitStep, str]" = {
    "commit": "commit what the session changed, once you agree to the files and the drafted message",
    "merge": "merge the session's own branch into yours",
    "push": "push the session's branch",
    "pull-request": "push it, and open a pull request with the run's report as its text",
}


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = _arguments()
    if arguments.inspect:
        return _inspect(arguments.inspect, arguments.project or Path())
    try:
        return asyncio.run(_converse(arguments))
    except KeyboardInterrupt:
        return INTERRUPTED


def _arguments() -> Namespace:
    parser = ArgumentParser(
        prog="ctor",
        description="Run one turn of a CTOR Desktop session in the terminal.",
        epilog="Exit status: 0 finished, 1 error, 2 wrong usage, 3 waiting for a person or a run is incomplete.",
    )
    parser.add_argument("message", nargs="*", metavar="MESSAGE", help="such as '/plan add dark mode'")
    parser.add_argument(
        "--project",
        type=Path,
        metavar="DIR",
        help="the current folder by default; with --session, where its folder has moved",
    )
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--resume", action="store_true", help="go on with the project's latest session")
    action.add_argument("--session", metavar="ID", help="go on with this session")
    action.add_argument("--sessions", action="store_true", help="list the stored sessions")
    action.add_argument(
        "--inspect", type=Path, metavar="PLAN", help="print a plan's title, progress and faults as JSON"
    )
    action.add_argument("--trust", action="store_true", help="show the project's own settings, and offer to trust them")
    action.add_argument("--repair", action="store_true", help="set a damaged journal aside, and keep what can be read")
    action.add_argument("--sign-out", metavar="SERVER", help="delete and revoke the sign-in to this MCP server")
    parser.add_argument(
        "--sign-in", metavar="SERVER", help="sign in to this MCP server in the browser, before any turn"
    )
    parser.add_argument(
        "--worktree", action="store_true", help="work in a checkout of the session's own, on a new branch"
    )
    after = parser.add_argument_group("after the turn, or alone with --resume or --session, in this order")
    for step, meaning in GIT_STEPS.items():
        after.add_argument(f"--{step}", dest="steps", action="append_const", const=step, default=[], help=meaning)
    add_mode_flags(parser)
    arguments = parser.parse_intermixed_args()
    arguments.message = " ".join(arguments.message).strip()
    takes_none = arguments.sessions or arguments.inspect or arguments.trust or arguments.repair or arguments.sign_out
    if arguments.message and takes_none:
        parser.error("that option takes no MESSAGE")
    if takes_none and (arguments.steps or arguments.worktree):
        parser.error("that option takes no turn, so it has nothing to commit, merge or push")
    if takes_none and arguments.sign_in:
        parser.error("that option does not go with --sign-in")
    arguments.in_session = bool(arguments.message or arguments.resume or arguments.session)
    if not (arguments.in_session or takes_none or (arguments.sign_in and not (arguments.steps or arguments.worktree))):
        parser.error("give a MESSAGE, or --resume")
    return arguments


def _inspect(path: Path, project: Path) -> int:
    """Print a plan's progress and faults as JSON, and return the exit status."""
    from ctor_desktop.runs.files import load_plan
    from ctor_desktop.system.files import FileError

    try:
        current = load_plan(path.resolve())
    except FileError as error:
        print(error, file=sys.stderr)
        return 1
    facts = {**vars(current.progress), "findings": [vars(finding) for finding in current.findings(project)]}
    print(json.dumps(facts, ensure_ascii=False))
    return 0


async def _converse(arguments: Namespace) -> int:
    """Run the front end, and return the exit status.

    A signal to end stops the turn as Stop does, and the exit status then names the signal as a shell would. So does
    the loss of the output's reader.
    """
    from ctor_desktop.terminal.front_end import FrontEnd

    received: list[int] = []

    def end(number: int) -> None:
        received.append(number)
        work.cancel()

    front_end = FrontEnd(arguments.yolo, lambda: end(BROKEN_PIPE))
    work = asyncio.create_task(_work(front_end, arguments))
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, end, number)
    try:
        return await work
    except asyncio.CancelledError:
        await front_end.stop()
        return 128 + received[0] if received else INTERRUPTED
    finally:
        await front_end.close()


async def _work(front_end: "FrontEnd", arguments: Namespace) -> int:
    """Do what the arguments ask for, and return the exit status."""
    from ctor_desktop.terminal.front_end import Exit

    project, mode = (arguments.project or Path()).resolve(), starting_mode(arguments)
    if arguments.sessions:
        return await front_end.list_sessions()
    if arguments.repair:
        return await front_end.repair()
    if arguments.resume:
        opened = await front_end.open_latest(project, mode)
    else:
        opened = await front_end.open(arguments.session, None if arguments.session else project, mode)
    if not opened or (arguments.project and not await front_end.follow_project(project)):
        return Exit.ERROR
    if arguments.trust:
        return await front_end.trust()
    if arguments.sign_out:
        return await front_end.sign_out(arguments.sign_out)
    if arguments.sign_in:
        status = await front_end.sign_in(arguments.sign_in, for_later=not arguments.in_session)
        if status is not Exit.FINISHED or not arguments.in_session:
            return status
    return await _take_turn(front_end, arguments)


async def _take_turn(front_end: "FrontEnd", arguments: Namespace) -> int:
    """Take the turn and the git steps that the arguments ask for, and return the exit status."""
    from ctor_desktop.terminal.front_end import Exit

    if arguments.worktree and not await front_end.work_apart():
        return Exit.ERROR
    status = await front_end.turn(arguments.message) if arguments.message or not arguments.steps else Exit.FINISHED
    for step in GIT_STEPS:
        if step in arguments.steps and status is Exit.FINISHED:
            status = await front_end.take_git_step(step)
    return status


if __name__ == "__main__":
    sys.exit(main())
