"""`ctor`: the text front end."""

import asyncio
import io
import json
import signal
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ctor_desktop.flags import add_mode_flags, starting_mode

INTERRUPTED = 128 + signal.SIGINT


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = _arguments()
    if arguments.inspect:
        return _inspect(arguments.inspect, arguments.project)
    try:
        return asyncio.run(_converse(arguments))
    except KeyboardInterrupt:
        return INTERRUPTED


def _arguments() -> Namespace:
    parser = ArgumentParser(
        prog="ctor",
        description="Run one turn of a CTOR Desktop session in the terminal.",
        epilog="Exit status: 0 finished, 1 error, 2 wrong usage, 3 waiting for a person or a run has open steps.",
    )
    parser.add_argument("message", nargs="*", metavar="MESSAGE", help="such as '/plan add dark mode'")
    parser.add_argument("--project", type=Path, default=Path(), metavar="DIR", help="the current folder by default")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--resume", action="store_true", help="go on with the project's latest session")
    action.add_argument("--session", metavar="ID", help="go on with this session")
    action.add_argument("--sessions", action="store_true", help="list the stored sessions")
    action.add_argument(
        "--inspect", type=Path, metavar="PLAN", help="print a plan's title, progress and faults as JSON"
    )
    action.add_argument("--trust", action="store_true", help="show the project's own settings, and offer to trust them")
    add_mode_flags(parser)
    arguments = parser.parse_intermixed_args()
    arguments.message = " ".join(arguments.message).strip()
    takes_none = arguments.sessions or arguments.inspect or arguments.trust
    if arguments.message and takes_none:
        parser.error("that option takes no MESSAGE")
    if not (arguments.message or takes_none or arguments.resume or arguments.session):
        parser.error("give a MESSAGE, or --resume")
    return arguments


def _inspect(path: Path, project: Path) -> int:
    from ctor_desktop.planning.files import load_plan
    from ctor_desktop.workspace.files import FileError

    try:
        current = load_plan(path.resolve())
    except FileError as error:
        print(error, file=sys.stderr)
        return 1
    facts = {**vars(current.progress), "findings": [vars(finding) for finding in current.findings(project)]}
    print(json.dumps(facts, ensure_ascii=False))
    return 0


async def _converse(arguments: Namespace) -> int:
    from ctor_desktop.terminal.front_end import Exit, FrontEnd

    front_end, project, mode = FrontEnd(arguments.yolo), arguments.project.resolve(), starting_mode(arguments)
    try:
        if arguments.sessions:
            return await front_end.list_sessions()
        if arguments.resume:
            opened = await front_end.open_latest(project, mode)
        else:
            opened = await front_end.open(arguments.session, None if arguments.session else project, mode)
        if not opened:
            return Exit.ERROR
        return await (front_end.trust() if arguments.trust else front_end.turn(arguments.message))
    finally:
        await front_end.close()


if __name__ == "__main__":
    sys.exit(main())
