"""Runs the person's hooks before and after a call, on a message and at the end of a turn, and acts on their answers."""

import asyncio
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from ctor_desktop.assets import prompt
from ctor_desktop.git.command import GitError
from ctor_desktop.hooks.answers import HookAnswer, read_answer
from ctor_desktop.hooks.calls import HookedCall
from ctor_desktop.hooks.places import profile_for
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.permissions.effects import Effect, Questioned
from ctor_desktop.protocol import events as e
from ctor_desktop.runs.challenger import ReportFault
from ctor_desktop.runs.finish import FinishStep
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.log import SessionLog
from ctor_desktop.settings import Hook, HookGroup
from ctor_desktop.system.processes import Process, ProcessError, shell_argv
from ctor_desktop.tools.tool import Call, Refused, Runnable

MOST_EXTENSIONS = 8  # how often Stop hooks may keep one turn going
OUTPUT_BYTES = 1_000_000
_MODE_NAMES = {Mode.ACCEPT_EDITS: "acceptEdits", Mode.BYPASS: "bypassPermissions"}  # where Claude Code's differ


class Hooks:
    """The hooks of one session. A hook can refuse, ask or add a note, and nothing more."""

    def __init__(self, log: SessionLog, environment: Environment) -> None:
        self.halted = False  # a hook has ended this turn
        self._log = log
        self._environment = environment
        self._extensions = 0
        self._failed: set[str] = set()  # the commands that have been named in this turn

    def begin_turn(self) -> None:
        self.halted, self._extensions, self._failed = False, 0, set()

    async def before_call(self, agent: str, call: e.ToolCall, runnable: Runnable) -> list[Effect]:
        """Raise `Refused` if a hook is against the call. Returns the hooks' questions, for the gate to put."""
        questions: list[Effect] = []
        if self._groups("PreToolUse"):
            hooked = HookedCall.of(call.name, _arguments(runnable), self._environment.policy_context(agent))
            questions += await self._screen(agent, call, hooked)
            if line := _enclosed_command(runnable):
                command = HookedCall.of("shell", {"command": line}, hooked.policy)
                questions += await self._screen(agent, call, command)
        if self.halted:
            raise Refused("Not run: the person's hook has ended the turn.")
        return questions

    async def after_call(self, agent: str, call: e.ToolCall, runnable: Runnable, result: e.CallFinished) -> None:
        """Run the hooks for a call that has run, and pass what they say on to the agent."""
        event = "PostToolUse" if result.outcome == "ok" else "PostToolUseFailure"
        if result.outcome not in ("ok", "failed") or not (groups := self._groups(event)):
            return
        hooked = HookedCall.of(call.name, _arguments(runnable), self._environment.policy_context(agent))
        fields = {**hooked.fields, "tool_use_id": call.id}
        if result.outcome == "ok":
            path = {"filePath": hooked.arguments["file_path"]} if "file_path" in hooked.arguments else {}
            fields["tool_response"] = {"success": True, "stdout": result.output, "stderr": "", **path}
        else:
            fields["error"] = result.output
        answers = await self._run_all(event, hooked.hooks_in(groups), agent, fields)
        self._tell(agent, event, (text for answer in answers for text in (answer.objection, answer.context)))

    async def on_message(self, text: str) -> tuple[str, list[e.Event]]:
        """Screen a message. Returns why it is refused, if it is, and the notes that go to the model with it."""
        event = "UserPromptSubmit"
        answers = await self._run_all(event, self._all(event), e.LEAD, {"prompt": text})
        refusal = "\n".join(filter(None, (answer.objection or answer.halt for answer in answers)))
        return refusal, _notes(event, (answer.context for answer in answers))

    async def extend_turn(self, last_words: str) -> bool:
        """Run the hooks for the end of a turn. Returns True if one has told the agent to go on."""
        fields = {"stop_hook_active": self._extensions > 0, "last_assistant_message": last_words}
        answers = await self._run_all("Stop", self._all("Stop"), e.LEAD, fields)
        objections = "\n".join(answer.objection for answer in answers if answer.objection)
        if not objections or self.halted:
            return False
        if self._extensions == MOST_EXTENSIONS:
            text = tr("Your Stop hook has kept the turn going {count} times, so it ends here.", count=MOST_EXTENSIONS)
            self._log.append(e.LEAD, e.UserNotice(f"{text}\n{objections}", "warning"))
            return False
        self._extensions += 1
        notice = e.UserNotice(tr("Your Stop hook has the agent go on: {reason}", reason=objections.partition("\n")[0]))
        self._log.append(e.LEAD, notice, e.ModelNote(prompt("hook-go-on", text=objections)))
        return True

    async def _screen(self, agent: str, call: e.ToolCall, hooked: HookedCall) -> list[Questioned]:
        hooks, fields = hooked.hooks_in(self._groups("PreToolUse")), {**hooked.fields, "tool_use_id": call.id}
        answers = await self._run_all("PreToolUse", hooks, agent, fields)
        self._tell(agent, "PreToolUse", (answer.context for answer in answers))
        if objections := "\n".join(filter(None, (_objection_to(hooked, answer) for answer in answers))):
            raise Refused(f"The person's hook refuses this call: {objections}")
        reasons = (answer.question for answer in answers if answer.question)
        return [Questioned(tr("Your hook asks first: {reason}", reason=reason)) for reason in reasons]

    def _groups(self, event: str) -> Sequence[HookGroup]:
        return self._environment.settings.hooks.get(event, ())

    def _all(self, event: str) -> list[Hook]:
        return [hook for group in self._groups(event) for hook in group.hooks]

    def _tell(self, agent: str, event: str, texts: Iterable[str]) -> None:
        self._log.append(agent, *_notes(event, texts))

    async def _run_all(self, event: str, hooks: list[Hook], agent: str, fields: dict[str, Any]) -> list[HookAnswer]:
        """Run hooks side by side, each command once, and show what they have to say to the person."""
        commands = {hook.command: hook for hook in hooks if hook.type == "command" and hook.command}
        if not commands:
            return []
        mode = self._log.agents[agent].mode
        common = {
            "session_id": self._log.session,
            "transcript_path": "",
            "cwd": str(self._environment.project),
            "permission_mode": _MODE_NAMES.get(mode, mode.value),
            "hook_event_name": event,
        }
        given = json.dumps(common | fields, ensure_ascii=False).encode(errors="replace") + b"\n"
        async with asyncio.TaskGroup() as group:
            tasks = {
                command: group.create_task(self._run(event, hook, agent, given)) for command, hook in commands.items()
            }
        for command, task in tasks.items():
            self._show(event, command, task.result())
        return [task.result() for task in tasks.values()]

    async def _run(self, event: str, hook: Hook, agent: str, given: bytes) -> HookAnswer:
        environment, project = self._environment, self._environment.project
        variables = dict.fromkeys(("CTOR_PROJECT_DIR", "CLAUDE_PROJECT_DIR"), str(project))
        process = Process(
            shell_argv(hook.command), project, variables, hook.timeout, given, split_errors=True, limit=OUTPUT_BYTES
        )
        run, in_checkout = self._log.state.active_run, environment.checkouts.in_use is not None
        exempt = hook.unsandboxed and (in_checkout or not (run and run.own_checkout))  # which may not be open yet
        profile = profile_for(environment.policy_context(agent), exempt, run is not None, in_checkout)
        if profile is None:
            return HookAnswer(failure=tr("It could change your files here, and there is no sandbox to hold it."))
        writes = profile in (SandboxProfile.NONE, SandboxProfile.PROJECT)
        try:
            async with environment.checkouts.writing(by_command=True) if writes else nullcontext():
                finished = await environment.run(process, profile)
        except (ProcessError, GitError) as error:
            return HookAnswer(failure=str(error))
        answer = read_answer(finished, prints_context=event == "UserPromptSubmit")
        if answer.failure and profile is not SandboxProfile.NONE:
            return replace(answer, failure=answer.failure + "\n" + tr("It ran in a sandbox; see Hooks in the manual."))
        return answer

    def _show(self, event: str, command: str, answer: HookAnswer) -> None:
        """Put a hook's failure, its message and its wish to end the turn in the chat."""
        name, notices = " ".join(command.split())[:200], []
        if answer.failure and command not in self._failed:
            self._failed.add(command)
            title = tr("Your {event} hook failed, and blocks nothing: {command}", event=event, command=name)
            notices.append(e.UserNotice(f"{title}\n{answer.failure}", "warning"))
        if answer.message:
            notices.append(e.UserNotice(tr("Your {event} hook says: {text}", event=event, text=answer.message)))
        if answer.halt:
            self.halted = True
            text = tr("Your {event} hook has ended the turn: {reason}", event=event, reason=answer.halt)
            notices.append(e.UserNotice(text, "warning"))
        self._log.append(e.LEAD, *notices)


def _enclosed_command(runnable: Runnable) -> str:
    """A command of the agent's own that a tool other than the shell would run, which a guard must see too."""
    if isinstance(runnable, ReportFault):
        return runnable.command
    return runnable.verify if isinstance(runnable, FinishStep) else ""


def _arguments(runnable: Runnable) -> Mapping[str, Any]:
    """A call's arguments as it will use them, whatever the model called them."""
    return runnable.model_dump(mode="json") if isinstance(runnable, Call) else getattr(runnable, "arguments", {})


def _notes(event: str, texts: Iterable[str]) -> list[e.Event]:
    return [e.ModelNote(prompt("hook-note", event=event, text=text)) for text in texts if text]


def _objection_to(call: HookedCall, answer: HookAnswer) -> str:
    """Why a hook is against a call. Other arguments go to the agent to send, so that what runs is what it asked for."""
    changed = {name: value for name, value in (answer.new_input or {}).items() if call.arguments.get(name) != value}
    if changed and not answer.objection:
        return f"it wants these arguments instead, so send the call again with them: {json.dumps(changed)}"
    return answer.objection
