"""Measures the app's speed, and prints the tables of docs/performance.md."""

import argparse
import gc
import inspect
import os
import platform
import re
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil

import ctor_desktop.settings  # noqa: F401 (pydantic cannot first load under the import hook that PySide installs)
from tests.benchmarks import calls, chat, checkouts, dock, models, plans, projects, rest, sandbox, startup, tasks
from tests.benchmarks.app import ROOT, environment, scratch
from tests.benchmarks.rows import Figure, Growth, Target
from tests.support.model_server import ModelServer

DOCUMENT = ROOT / "docs/performance.md"
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)
TITLES = {Target: "Targets", Growth: "At ten times the size", Figure: "Other figures"}
BENCHMARKS = {
    "start": startup.start,
    "reads": calls.reads,
    "open": chat.long_sessions,
    "streams": chat.streams,
    "stop": rest.stop,
    "idle": rest.idle,
    "sandbox": sandbox.commands,
    "projects": projects.projects,
    "checkouts": checkouts.checkouts,
    "tasks": tasks.tasks,
    "history": calls.history,
    "plans": plans.plans,
    "output": chat.output,
    "replies": chat.long_replies,
    "dock": dock.dock,
    "protocols": models.protocols,
}


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"run only these, of: {', '.join(BENCHMARKS)}")
    parser.add_argument("--gemini", type=Path, metavar="PATH", help="Gemini CLI's program, to run beside `reads`")
    parser.add_argument("--write", action="store_true", help="put the figures in docs/performance.md")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"There is no benchmark {unknown[0]}. There are: {', '.join(BENCHMARKS)}.")
    if arguments.write and arguments.names:
        parser.error("The document holds one whole run, so --write takes no names.")
    if arguments.gemini and not arguments.gemini.is_file():
        parser.error(f"{arguments.gemini} is not a file. Name node_modules/.bin/gemini.")

    benchmarks = BENCHMARKS | {"reads": partial(calls.reads, arguments.gemini and arguments.gemini.resolve())}
    machine = _machine()
    with scratch() as home, closing(ModelServer()) as model:
        private = environment(home, model.url)
        os.environ.clear()
        os.environ.update(private)
        results = {name: _run(name, benchmarks[name]) for name in arguments.names or BENCHMARKS}
    print(text := "\n\n".join([machine, *_tables(results), _methods(results)]) + "\n")
    if arguments.write:
        DOCUMENT.write_text(FIGURES.sub(lambda _: f"\n{text}\n", DOCUMENT.read_text("utf-8")), "utf-8")


def _run(name, benchmark):
    gc.collect()
    gc.freeze()  # as the app does, or each collection would walk the libraries
    began, rows = time.monotonic(), list(benchmark())
    print(f"{name}: {time.monotonic() - began:.0f} s", *(row.cells() for row in rows), sep="\n  ", file=sys.stderr)
    return rows


def _machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"One run on {os.cpu_count()} cores ({model[1] if model else platform.machine()}), with Linux and Python "
        f"{platform.python_version()}. The machine was {psutil.cpu_percent(2):.0f}% busy as it began."
    )


def _tables(results):
    for kind, title in TITLES.items():
        rows = [(*row.cells(), f"`{name}`") for name, found in results.items() for row in found if type(row) is kind]
        if rows:
            lines = [(*kind.headings, "Method"), ["---"] * len(rows[0]), *rows]
            yield f"## {title}\n\n" + "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _methods(names):
    lines = (f"- `{name}`: {' '.join(inspect.getdoc(BENCHMARKS[name]).split())}" for name in names)
    return "## Methods\n\n" + "\n".join(lines)


if __name__ == "__main__":
    main()
