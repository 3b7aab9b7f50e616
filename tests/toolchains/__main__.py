"""Runs the main job with real tools, each beside a control in a plain terminal, and prints the table of results.

Run it as an ordinary user: `python -m tests.toolchains [WORD...]`. The words choose cases by their names.
"""

import os
import shutil
import sys
from pathlib import Path

from tests.toolchains.cases import CASES
from tests.toolchains.job import in_a_terminal, in_the_app
from tests.toolchains.machine import Failed


def attempt(job, case):
    """Return a table's cell for how the job went, and the questions that it met."""
    try:
        return "passes", job(case) or []
    except Failed as failure:
        print(f"{case.name}, {job.__name__.replace('_', ' ')}: {failure}", file=sys.stderr)
        return "FAILS", []


def main(words):
    if os.geteuid() == 0:
        sys.exit("Run this as an ordinary user, since root may do what the sandbox and PostgreSQL would refuse.")
    os.environ["PATH"] += "".join(f":{folder}" for folder in Path("/usr/lib/postgresql").glob("*/bin"))  # Debian's
    chosen = [case for case in CASES if not words or any(word.lower() in case.name.lower() for word in words)]
    if missing := sorted({name for case in chosen for name in case.programs.split() if not shutil.which(name)}):
        sys.exit(f"Install these first, or name other cases: {', '.join(missing)}")
    print("| Case | In a terminal | In a run | Asked for |\n| --- | --- | --- | --- |")
    failed = not chosen
    for case in chosen:
        (control, _), (run, asked) = attempt(in_a_terminal, case), attempt(in_the_app, case)
        print(f"| {case.name} | {control} | {run} | {', '.join(f'`{kind}`' for kind in asked)} |", flush=True)
        failed |= "FAILS" in (control, run)
    sys.exit(failed)


if __name__ == "__main__":
    main(sys.argv[1:])
