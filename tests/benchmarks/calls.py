"""What a tool call costs, from the model's reply to the next request."""

import json
from statistics import median

from tests.benchmarks import gemini
from tests.benchmarks.app import peak_of, running
from tests.benchmarks.files import READS, files_to_read
from tests.benchmarks.rows import Growth, Target, mib, ms
from tests.support.model_server import Call

ROUNDS = 3
SAMPLE = 20  # calls
SHARE = 0.48  # of Gemini CLI's CPU


def reads(gemini_program):
    """The model reads 50 files of 2 KB, one for each request. The CPU is that of the whole turn, painting included,
    and the memory is the peak resident size of the app's process. Gemini CLI runs with no window, telemetry or updates,
    in a network namespace that holds only it and its scripted server. Its CPU is counted from its first request to its
    last, and its memory is that of its largest process. Medians of three starts of each, taken in turn.
    """
    rounds = [(_ours(), gemini_program and gemini.measure(gemini_program)) for _ in range(ROUNDS)]
    cpu, peak, request = map(median, zip(*(ours for ours, _ in rounds), strict=True))
    measure, beside = f"CPU for each tool call, over {READS} file reads", ("", "")
    if gemini_program:
        their_cpu, their_peak, their_request = map(median, zip(*(theirs for _, theirs in rounds), strict=True))
        beside = f" (Gemini CLI: {their_request / 1000:.1f} KB)", f" (Gemini CLI: {mib(their_peak)})"
        yield Target.ratio(measure, cpu, their_cpu, f"Gemini CLI {gemini.version(gemini_program)}", SHARE)
    else:
        yield Target(measure, ms(cpu), f"{SHARE} × Gemini CLI", None)
    size = f"{request / 1000:.1f} KB{beside[0]}"
    yield Target("First request, with all tools and the project's facts", size, "10 KB", request <= 10_000)
    yield Target(f"Peak memory after {READS} reads, window included", mib(peak) + beside[1], "200 MiB", peak <= 200)


def history():
    """One session reads 500 files, with no compaction, so each request holds all that came before. The CPU is the mean
    of the last 20 calls at each size.
    """
    with running() as app:
        names, costs, peaks = files_to_read(app.project.root, READS * 10), [], []
        for stretch in names[:READS], names[READS:]:
            _read(app, stretch[:-SAMPLE])
            costs.append(_read(app, stretch[-SAMPLE:]))
            peaks.append(peak_of(app.process))
    yield Target.ratio("CPU for a call after 500 calls", costs[1], costs[0], "one after 50", 2.5)
    yield Growth("A session of 50 and 500 calls: peak memory", *peaks, mib)


def _ours():
    with running() as app:
        cpu = _read(app, files_to_read(app.project.root, READS))
        return cpu, peak_of(app.process), len(json.dumps(app.model.requests[0], separators=(",", ":")))


def _read(app, names):
    """The CPU for each."""
    calls = [Call("read_file", path=name) for name in names]
    app.model.play(*calls)
    cpu = app.cpu_for("turn", "Read the files.")
    assert all("compute" in call.result for call in calls)
    return cpu / len(calls)
