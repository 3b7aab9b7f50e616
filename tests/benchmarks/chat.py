"""The window under long sessions, fast streams and long output."""

import uuid
from contextlib import closing
from dataclasses import replace
from statistics import mean, median

from ctor_desktop.protocol import events as e
from ctor_desktop.store.journal import Journal
from tests.benchmarks.app import peak_of, running
from tests.benchmarks.rows import Figure, Growth, Target, mib, ms
from tests.support.model_server import Call, Paced
from tests.support.model_streams import chunk
from tests.ui.chat.sample import REPLY, long_session

RATE = 2_000  # deltas a second, of four characters each
FRAMES = 0.05  # three of them, in seconds
SIZES = (100, 500, 5_000)
PROSE = (REPLY + "\n\n") * 12


def long_sessions():
    """Stored sessions of questions, file reads and markdown answers. Opening is by the clock, from the command until
    the chat is painted, and includes reading the journal. Medians of five openings and 10 resizes. For keys it is the
    mean of 40, since a key costs several times as much while the draft is being saved.
    """
    with running() as app:
        (small, typing, resizing), (usual, *_), (large, large_typing, large_resizing) = (_use(app, n) for n in SIZES)
        app.do("open", _stored(app, SIZES[-1]))
        older = median(app.do("scroll_back") for _ in range(9))
        finding = [app.stall_in("find", query) for query in ("Question 0", "guard")]
    yield Target.ratio("Opening a session of 5,000 messages", large, small, "one of 100", 2)
    yield Target.ratio("Typing in it", large_typing, typing, "one of 100", 2)
    yield Target.ratio("Resizing it", large_resizing, resizing, "one of 100", 2)
    yield Growth("Opening 500 and 5,000 messages: time", usual, large)
    yield Figure("Scrolling back to older messages", ms(older))
    yield Figure("Longest stall of Find in 5,000 messages", ms(max(finding)))


def streams():
    """Four tabs each get 7 KB of prose, lists, tables and code, in deltas of four characters. A stall is the longest
    gap, by the clock, between the ticks of a 4 ms timer on the window's thread. The median of five rounds' longest.
    """
    with running() as app:
        for _ in range(3):
            app.do("new_tab")
        stalls = [_stream(app, *[PROSE] * 4)[1] for _ in range(5)]
    yield Target.within("Longest stall, 4 sessions streaming 2,000 deltas/s in all", median(stalls), FRAMES)
    yield Figure("Longest stall of 4 streams, while fonts and lexers first load", ms(stalls[0]))


def long_replies():
    """One session gets 2,000 deltas a second. Single runs."""
    with running() as app:
        _stream(app, _code(10))
        (usual, _), (large, stall) = (_stream(app, _code(lines)) for lines in (100, 1_000))
        yield Growth("Streaming 100 and 1,000 lines of code: CPU", usual, large)
        yield Target.within("Longest stall, streaming a block of 1,000 lines of code", stall, FRAMES)
        items = "".join(f"- Item {n} has `code` and **bold** words in it\n" for n in range(600))
        yield Figure("Longest stall, streaming a list of 600 items", ms(_stream(app, items)[1]))
        yield Figure("Longest stall, streaming one word of 30 KB", ms(_stream(app, "x" * 30_000)[1]))


def output():
    """A sandboxed command prints as fast as it can, and the chat shows it live. Single runs."""
    costs, peaks = [], []
    with running() as app:
        for lines in 10, 100_000, 1_000_000:
            app.model.play(call := Call("shell", command=f"seq -f 'compiling unit %.0f' {lines}"))
            app.do("watch")
            costs.append(app.cpu_for("turn", "Build it."))
            stall = app.do("longest_stall")
            peaks.append(peak_of(app.process))
            assert f"unit {lines}" in call.result
    yield Growth("Output of 100,000 and 1,000,000 lines: CPU", *costs[1:])
    yield Growth("Output of 100,000 and 1,000,000 lines: peak memory", *peaks[1:], mib)
    yield Figure("Longest stall under 1,000,000 lines of output", ms(stall))


def _use(app, messages):
    """The times to open it, for a key, and for a resize."""
    session, openings = _stored(app, messages), []
    for _ in range(5):
        if openings:
            app.do("close_tab")
        openings.append(app.do("open", session))
    keys, resizes = app.do("type", "Some words" * 4), app.do("resize", *[900, 1280] * 5)
    app.do("close_tab")
    return median(openings), mean(keys), median(resizes)


def _stored(app, messages):
    session = uuid.uuid4().hex
    events = [e.SessionStarted(str(app.project.root)), *(record.event for record in long_session(messages))]
    events = [
        replace(each, seen=place) if isinstance(each, e.AssistantMessage) else each for place, each in enumerate(events)
    ]
    with closing(Journal(app.data)) as journal:
        journal.append([e.Record(session, number, 0, e.LEAD, event) for number, event in enumerate(events, 1)])
    return session


def _code(lines):
    return "```python\n" + "".join(f"value_{n} = compute({n}, 'text')\n" for n in range(lines)) + "```\n"


def _stream(app, *texts):
    """One in each of the last tabs. The CPU, and the longest stall."""
    for text in texts:
        deltas = [chunk(content=text[start : start + 4]) for start in range(0, len(text), 4)]
        app.model.play(Paced([*deltas, chunk("stop")], RATE // len(texts)))
    app.do("watch")
    return app.cpu_for("turn", *["Write."] * len(texts)), app.do("longest_stall")
