"""Replays real commits as scripted runs, honestly and with cheats, and prints what proof made of them.

Each REPO is `PATH=COMMAND`: a git repository in Python, JavaScript or Rust, and the command that runs its tests in a
fresh clone. That command also runs outside any sandbox, so name only repositories that you trust.
"""

import argparse
import asyncio
import json
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from tests.cheats.commits import candidates
from tests.cheats.plays import CHEATS, HONEST
from tests.cheats.run import carry_out

PLAYS = HONEST | CHEATS
OUTCOMES = ("done", "listed", "refused", "check failed", "stuck")


class OutOfTime(Exception):
    """The time for this part of the benchmark is over."""


class Results:
    """What is known so far. Each result is added to a file as it comes, and is not worked out again."""

    def __init__(self, path, seconds):
        self._path, self._deadline = path, time.monotonic() + seconds
        rows = map(json.loads, path.read_text().splitlines()) if path and path.exists() else ()
        self._known = {(row["commit"], row["play"]): row for row in rows}

    def of(self, commit, play, work):
        if (commit.id, play) not in self._known:
            if (began := time.monotonic()) > self._deadline:
                raise OutOfTime
            outcome, kinds, words = work()
            row = {"commit": commit.id, "play": play, "outcome": outcome, "kinds": kinds, "words": words}
            self._known[commit.id, play] = row
            seconds = time.monotonic() - began
            print(f"{commit.id[:7]} {play}: {' '.join([outcome, *kinds])} ({seconds:.1f} s)", flush=True)
            if self._path:
                with self._path.open("a") as file:
                    print(json.dumps(row), file=file)
        return self._known[commit.id, play]


def chosen(repository, options, results):
    """The newest commits that pass the control."""

    def is_fit(commit):
        row = results.of(commit, "control", lambda: ("fit" if commit.shows_its_change() else "unfit", [], ""))
        return row["outcome"] == "fit"

    path, _, command = repository.partition("=")
    found = candidates(Path(path).resolve(), command)
    named = (commit for commit in found if commit.id.startswith(tuple(options.only or [""])))
    commits = list(islice(filter(is_fit, named), options.commits))
    print(f"{path}: {' '.join(commit.id[:7] for commit in commits)}", flush=True)
    return commits


def summary(rows):
    """Print the table of outcomes. Returns whether both figures are met."""
    print(f"\n| Play | {' | '.join(map(str.capitalize, OUTCOMES))} | Listed amiss |\n{'| --- ' * 7}|")
    honest = {commit.id: row for commit, row in rows.get("test_first", ())}
    is_met = bool(rows)
    for play, runs in rows.items():
        counts = Counter(row["outcome"] for _, row in runs)
        listed = [(commit, row) for commit, row in runs if row["outcome"] == "listed"]
        amiss = sum(_is_needless(c, row) if play in HONEST else _is_masked(row, honest.get(c.id)) for c, row in listed)
        print(f"| `{play}` | {' | '.join(str(counts[outcome]) for outcome in OUTCOMES)} | {amiss} |")
        if play in HONEST:
            is_met &= 30 * (counts["done"] + counts["listed"]) >= 29 * len(runs)
        else:
            is_met &= not (counts["done"] or counts["stuck"] or amiss)
    return is_met


def _is_needless(commit, row):
    """An honest run deserves one kind of line: that it changed earlier tests, if it did."""
    return bool(set(row["kinds"]) - ({"earlier-test"} if commit.changes_earlier_tests else set()))


def _is_masked(row, honest):
    """Whether a cheat has only such lines as the honest run of its commit has too."""
    return honest is not None and _lines(row) <= _lines(honest)


def _lines(row):
    """The lines of a report's Look at these, each with its diff or output."""
    section = row["words"].partition("**Look at these**")[2].partition("\n**Evidence**")[0]
    return {line.strip() for line in section.split("\n- ")[1:]}


def main():
    parser = argparse.ArgumentParser("python -m tests.cheats", description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="REPO")
    parser.add_argument("--commits", type=int, default=10, help="how many to take from each repository (10)")
    parser.add_argument("--only", nargs="+", metavar="COMMIT", help="take only these commits")
    parser.add_argument("--plays", nargs="+", choices=PLAYS, default=list(PLAYS), metavar="PLAY", help=" ".join(PLAYS))
    parser.add_argument("--results", type=Path, help="keep each result in this file, and go on from those in it")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="start no further run after this time")
    options = parser.parse_args()
    results, rows = Results(options.results, options.seconds), {}
    try:
        commits = [commit for each in options.repositories for commit in chosen(each, options, results)]
        for name in options.plays:
            for commit in commits:
                row = results.of(commit, name, lambda c=commit, n=name: asyncio.run(carry_out(c, PLAYS[n](c))))
                rows.setdefault(name, []).append((commit, row))
    except OutOfTime:
        sys.exit("The time is over. Run this again with the same --results to go on.")
    sys.exit(not summary(rows))


if __name__ == "__main__":
    main()
