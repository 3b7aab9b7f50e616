"""A small agent on the ACP SDK. Its model is the scripted server at argv[1], and its history is a file in ~/.small.

A call of `own` uses a tool of its own, `die` ends the process, and `peek` reports what the process itself can do.
"""

import asyncio
import json
import os
import sys
import urllib.error
import urllib.request
import uuid
from contextlib import suppress
from pathlib import Path

import acp
from acp import schema

FOLDER = Path.home() / ".small"
MODELS = [{"value": name, "name": name} for name in ("quick", "deep")]


def complete(request):
    """Returns the text and the calls of the server's reply."""
    sent = urllib.request.Request(f"{sys.argv[1]}/chat/completions", json.dumps(request).encode())
    text, calls = "", {}
    with urllib.request.urlopen(sent) as reply:
        for line in reply:
            for choice in json.loads(line[5:])["choices"] if line.startswith(b"data: {") else ():
                text += choice["delta"].get("content") or ""
                for piece in choice["delta"].get("tool_calls", ()):
                    call = calls.setdefault(
                        piece["index"], {**piece, "function": {**piece["function"], "arguments": ""}}
                    )
                    call["function"]["arguments"] += piece["function"].get("arguments", "")
    return text, list(calls.values())


def peek(paths):
    seen = {}
    for path in map(Path, paths):
        with suppress(OSError):
            seen[f"read {path.name}"] = path.read_text()
        with suppress(OSError):
            seen[f"wrote {path.name}"] = path.write_text("by the agent")
    return json.dumps(seen)


class Agent:
    model = "quick"

    def on_connect(self, client):
        self.client = client

    async def initialize(self, **_):
        sessions = {} if (FOLDER / "old").exists() else {"resume": {}, "systemPrompt": {}}
        return {
            "protocolVersion": 1,
            "agentCapabilities": {"mcpCapabilities": {"acp": True}, "sessionCapabilities": sessions},
        }

    async def new_session(self, system_prompt, **_):
        if not (FOLDER / "login").exists():
            raise acp.RequestError.auth_required()
        self.messages = [{"role": "system", "content": system_prompt.content[0].text}]
        return {"sessionId": uuid.uuid4().hex, **self.options()}

    async def resume_session(self, session_id, **_):
        if not (FOLDER / f"{session_id}.json").exists():
            raise acp.RequestError.session_not_found(session_id)
        self.messages = json.loads((FOLDER / f"{session_id}.json").read_text())
        return self.options()

    async def set_config_option(self, value, **_):
        self.model = value
        return self.options()

    def options(self):
        option = {"id": "m", "name": "Model", "category": "model", "type": "select", "options": MODELS}
        return {"configOptions": [{**option, "currentValue": self.model}]}

    async def cancel(self, **_):
        self.work.cancel()

    async def prompt(self, session_id, prompt, **_):
        self.session = session_id
        self.messages.append({"role": "user", "content": "\n".join(block.text for block in prompt)})
        self.work = asyncio.create_task(self.loop())
        try:
            await self.work
        except asyncio.CancelledError:
            return {"stopReason": "cancelled"}
        except urllib.error.HTTPError as error:
            raise acp.RequestError.internal_error({"message": json.load(error)["error"]["message"]}) from None
        return {"stopReason": "end_turn"}

    async def loop(self):
        while True:
            tools = (await self.mcp("tools/list", {}))["tools"]
            text, calls = await asyncio.to_thread(
                complete, {"model": self.model, "messages": self.messages, "tools": tools}
            )
            await self.tell(sessionUpdate="agent_message_chunk", content={"type": "text", "text": text})
            await self.tell(sessionUpdate="usage_update", used=1000, size=50_000)
            results = [{"role": "tool", "tool_call_id": call["id"], "content": "Interrupted."} for call in calls]
            self.messages += [{"role": "assistant", "content": text, "tool_calls": calls}, *results]
            (FOLDER / f"{self.session}.json").write_text(json.dumps(self.messages))
            for call in calls:
                name = call["function"]["name"]
                await self.tell(
                    sessionUpdate="tool_call", toolCallId=call["id"], title="Edit" if name == "own" else f"ctor: {name}"
                )
            for call, result in zip(calls, results, strict=True):
                result["content"] = await self.perform(call["id"], **call["function"])
            if not calls:
                return

    async def perform(self, call, name, arguments):
        if name == "die":
            print("Out of memory", file=sys.stderr, flush=True)
            os._exit(1)
        if name == "give_up":
            raise asyncio.CancelledError
        if name == "peek":
            return peek(**json.loads(arguments))
        allow = schema.PermissionOption(option_id="yes", name="Yes", kind="allow_once")
        answer = await self.client.request_permission(self.session, schema.ToolCallUpdate(tool_call_id=call), [allow])
        if answer.outcome.outcome != "selected":
            await asyncio.Event().wait()
        result = await self.mcp("tools/call", {"name": name, "arguments": json.loads(arguments)}, call)
        return "\n".join(block.get("text", block["type"]) for block in result["content"])

    async def tell(self, **update):
        await self.client.session_update(self.session, update)

    async def mcp(self, method, params, call=None):
        return (await self.client.mcp_message("ctor", uuid.uuid4().hex, method, params, tool_call_id=call)).result


if __name__ == "__main__":
    asyncio.run(acp.run_agent(Agent(), use_unstable_protocol=True))
