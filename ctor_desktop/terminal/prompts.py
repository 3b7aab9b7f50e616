"""Puts the app's requests to the person, and reads the answers by line."""

import asyncio
import sys
import threading
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol.grants import SERVER_WHILE_PLANNING, describe_grant, is_grant, leads_to_a_server
from ctor_desktop.system.attended import run_attended
from ctor_desktop.system.editor import EditorError, chosen_editor, waiting_command
from ctor_desktop.terminal.printer import Printer

PLAN_LINES = 200
T = TypeVar("T")
# Answers that are one word. Each word maps to its label and its answer.
Plain = dict[str, tuple[str, T]]
# Answers of the form `WORD: TEXT`. Each word maps to a name for TEXT, a label, and what makes the answer from TEXT.
Worded = dict[str, tuple[str, str, Callable[[str], T | None]]]
_MODES = {
    Mode.BYPASS: "back in bypass mode",
    Mode.AUTO: "in auto mode",
    Mode.ACCEPT_EDITS: "accepting edits",
    Mode.DEFAULT: "asking before each edit",
}
_WITH_NOTE = "The same, with a note for the agent"
_REMEDIES: dict[r.Remedy, str] = {
    "retry": "Try again",
    "skip": "Skip the step",
    "done": "Mark it done",
    "change": "Change the plan",
    "stop": "Stop",
    "no-hooks": "Commit without hooks",
    "merge": "Let the agent resolve the conflict",
    "here": "Land it on the current branch",
    "end": "End the run, and bring its unfinished work into your folder",
    "commit-mine": "Commit mine first",
    "leave-out": "Leave them out",
    "in-place": "Work in my folder",
    "own-checkout": "Keep the run's checkout",
    "grant": "Grant that to this project, and try again",
    "outside": "Run outside the sandbox",
}


class Prompts:
    """Asks the person at the terminal. Each method raises `EOFError` at the end of input.

    `try_checks` tries the checks of the plan under review, if the person asks for that. `on_late` gets a line that
    comes after its question was withdrawn, and before the next is asked.
    """

    def __init__(
        self, printer: Printer, try_checks: Callable[[], Awaitable[None]], on_late: Callable[[str], None]
    ) -> None:
        self._try_checks = try_checks
        self._on_late = on_late
        self._asking = False
        self._say = printer.line
        self._printer = printer
        self._reading: asyncio.Future[str] | None = None

    async def ask(self, request: r.Request) -> r.Answer:
        match request:
            case r.Approval():
                return await self._approval(request)
            case r.Questions():
                return r.Replies(tuple([await self._question(item) for item in request.items]))
            case r.Review():
                return await self._review(request)
            case r.Blocked():
                return await self._blocked(request)
            case r.FileChoice():
                return await self._files(request)

    @property
    def reading(self) -> bool:
        """Whether a read that was begun for a withdrawn request still waits for a line."""
        return self._reading is not None

    async def confirm(self, question: str) -> bool:
        return await self._choose(f"{question} (y/n)", lambda line: {"y": True, "n": False}.get(line.lower()))

    async def choose_grants(self, wanted: Sequence[str]) -> tuple[str, ...]:
        """Offer what the tried checks lacked, and return the rules that the person grants."""
        plain: Plain[tuple[str, ...]] = {"n": ("Grant nothing", ())}
        worded: Worded[tuple[str, ...]] = {}
        self._offer(wanted, plain, worded, tuple)
        if any(map(leads_to_a_server, wanted)):
            self._say(SERVER_WHILE_PLANNING)
        return await self._pick(plain, worded)

    async def _approval(self, approval: r.Approval) -> r.Answer:
        self._say("\n" + "\n".join(filter(None, [approval.title, approval.reason, approval.command, approval.diff])))
        answers: Plain[r.Answer] = {"y": ("Allow", r.Allow()), "n": ("Deny", r.Deny())}
        if approval.always:
            where = " in this project" if is_grant(approval.always[0]) else ""
            answers["a"] = f"Always allow {', '.join(approval.always)}{where}", r.Allow(always=True)
        for number, mode in enumerate(approval.modes, 1):
            answers[str(number)] = f"Allow, and go on {_MODES[mode]}", r.Allow(mode=mode)
        return await self._pick(answers, {"n": ("REASON", "Deny, and say why", r.Deny)})

    def _show_review(self, review: r.Review) -> None:
        lines = review.text.splitlines()
        self._say("\n" + "\n".join(lines[:PLAN_LINES]))
        if len(lines) > PLAN_LINES:
            self._say(f"… {len(lines) - PLAN_LINES} more lines in {review.path}")
        commands = "\n  ".join(["Approval lets these run:", *review.commands]) if review.commands else ""
        findings = "\n".join(f"Line {finding.line}: {finding.text}" for finding in review.findings)
        branch = "no branch, as HEAD is detached" if review.branch == "HEAD" else review.branch
        for part in (review.diff, commands, findings, branch and f"Commits go on {branch}.", review.remark):
            if part:
                self._say(f"\n{part}")

    async def _review(self, review: r.Review) -> r.Answer:
        self._show_review(review)
        answers: Plain[r.Answer | Literal["try"]]
        if review.modes:
            first, second = review.modes
            answers = {
                "1": (f"Approve with fresh context, {_MODES[first]}", r.Approve(review.digest, first, True)),
                "2": (f"Approve and keep the context, {_MODES[first]}", r.Approve(review.digest, first)),
                "3": ("Approve; ask before each edit", r.Approve(review.digest, second)),
                "4": ("Keep planning", r.Reject()),
            }
        else:
            answers = {"2": ("Approve the change", r.Approve(review.digest)), "4": ("Reject it", r.Reject())}
        answers["edit"] = "Open the plan in your editor", r.Edited()
        if review.modes and review.commands:
            answers["try"] = "Try the checks, and see what they need from outside the sandbox", "try"
        worded: Worded[r.Answer | Literal["try"]] = {"feedback": ("TEXT", "Revise", r.Revise)}
        for key, (_, answer) in answers.items():
            if isinstance(answer, r.Approve):
                worded[key] = "TEXT", f"Approve as {key} does, with this feedback", partial(_with_feedback, answer)
        while True:
            if (answer := await self._pick(answers, worded)) == "try":
                await self._try_checks()
            elif isinstance(answer, r.Edited) and (problem := await asyncio.to_thread(_edit, review.path)):
                self._printer.warn(problem)
            else:
                return answer

    async def _question(self, question: r.Question) -> str:
        options = {str(number): option for number, option in enumerate(question.options, 1)}
        rows = [
            f"  {key}  {text} (recommended)" if text == question.recommended else f"  {key}  {text}"
            for key, text in options.items()
        ]
        menu = "\n".join(["", question.text, *rows, "Give a number or your own words." if rows else ""])
        return await self._choose(menu.rstrip(), lambda line: options.get(line, line) or question.recommended or None)

    async def _blocked(self, blocked: r.Blocked) -> r.Answer:
        self._say(f"\n{blocked.title}\n{blocked.detail}")
        plain: Plain[r.Answer] = {remedy: (_REMEDIES[remedy], r.Unblock(remedy)) for remedy in blocked.remedies}
        noted = [remedy for remedy in blocked.remedies if remedy in ("retry", "change")]
        worded: Worded[r.Answer] = {each: ("HOW", _WITH_NOTE, partial(r.Unblock, each)) for each in noted}
        if blocked.grants:
            self._offer(blocked.grants, plain, worded, lambda chosen: r.Unblock("grant", grants=chosen))
        if blocked.command:
            plain["outside"] = f"{_REMEDIES['outside']}, with all your rights: {blocked.command}", r.Unblock("outside")
        return await self._pick(plain, worded)

    def _offer(
        self, grants: Sequence[str], plain: Plain[T], worded: Worded[T], answer: Callable[[tuple[str, ...]], T]
    ) -> None:
        """List some grants, and add the answers that give all or some of them to a menu."""
        numbered = {str(number): rule for number, rule in enumerate(grants, 1)}

        def some(numbers: str) -> T | None:
            keys = numbers.replace(",", " ").split()
            return answer(tuple(numbered[key] for key in keys)) if keys and set(keys) <= numbered.keys() else None

        self._say("\nThe sandbox did not let commands do this:")
        for number, rule in numbered.items():
            self._say(f"  {number}  {describe_grant(rule)}")
        plain["grant"] = _REMEDIES["grant"], answer(tuple(grants))
        if len(grants) > 1:
            worded["grant"] = "NUMBERS", "Grant only these", some

    async def _files(self, choice: r.FileChoice) -> r.Answer:
        numbered = {str(number): file for number, file in enumerate(choice.files, 1)}
        rows = [f"  {key}  {file.path}" + (f" ({file.note})" if file.note else "") for key, file in numbered.items()]

        def read(line: str) -> r.Answer | None:
            keys = {"y": list(numbered), "n": []}.get(line.lower(), line.replace(",", " ").split())
            if not line or not set(keys) <= numbered.keys():
                return None
            return r.FilesChosen(tuple(numbered[key].path for key in keys))

        return await self._choose(
            "\n".join(["", choice.title, choice.detail, *rows, "Give y for all, n for none, or their numbers."]), read
        )

    async def _pick(self, plain: Plain[T], worded: Worded[T]) -> T:
        """Show a menu of these answers, and return the one that the person types."""

        def read(line: str) -> T | None:
            word, _, text = (part.strip() for part in line.replace("：", ":", 1).partition(":"))
            word = word.lower()
            if text and word in worded:
                _, _, make_answer = worded[word]
                return make_answer(line[-len(text) :])  # as typed, with any full-width colon in it
            if not text and word in plain:
                _, answer = plain[word]
                return answer
            return None

        rows = {key: label for key, (label, _) in plain.items()}
        rows |= {f"{key}: {placeholder}": label for key, (placeholder, label, _) in worded.items()}
        width = max(map(len, rows))
        return await self._choose("".join(f"\n  {key:{width}}  {label}" for key, label in rows.items()), read)

    async def _choose(self, menu: str, read: Callable[[str], T | None]) -> T:
        """Show the menu, and read lines until `read` makes something other than None of one."""
        self._say(menu)
        while True:
            self._printer.prompt()
            if (answer := read(await self._line())) is not None:
                return answer
            self._say("That is not one of the answers.")

    async def _line(self) -> str:
        """Read a line of input. A read cannot be cancelled, so one that is still waiting serves this question."""
        if self._reading is None:
            self._reading = asyncio.get_running_loop().create_future()
            self._reading.add_done_callback(self._read_ended)
            threading.Thread(target=_read_line, args=(self._reading,), daemon=True).start()
        self._asking = True
        try:
            line = await asyncio.shield(self._reading)
        finally:
            self._asking = False
        if not line:
            raise EOFError
        return line.strip()

    def _read_ended(self, reading: asyncio.Future[str]) -> None:
        """Keep a line that no question awaits from answering a later one, which the person has not seen."""
        self._reading = None
        if not self._asking:
            self._on_late(reading.result().strip())


def _with_feedback(approval: r.Approve, feedback: str) -> r.Answer:
    return replace(approval, feedback=feedback)


def _edit(path: str) -> str:
    """Open a file in the person's editor, and wait for it. Returns what went wrong, or an empty string."""
    if not (editor := chosen_editor()):
        return f"Name your editor in $VISUAL or $EDITOR. The plan is {path}."
    try:
        return run_attended([*waiting_command(editor), path], in_terminal=sys.stdin.isatty())
    except EditorError as error:
        return str(error)


def _read_line(reading: asyncio.Future[str]) -> None:
    """Read one line of standard input, on a thread of its own, and resolve `reading` with it."""
    # Unbuffered: a daemon thread that holds the buffer's lock aborts the interpreter at exit.
    line = b""
    with suppress(OSError, AttributeError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw:
        line = raw.readline()
    with suppress(RuntimeError):  # the loop has ended
        reading.get_loop().call_soon_threadsafe(reading.set_result, line.decode(errors="replace"))
