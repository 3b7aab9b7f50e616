"""A small MCP server on stdio, written without the package so that it can misbehave. Its argument says how."""

import json
import os
import subprocess
import sys
import time

HINTS = {"yes": True, "no": False, "quoted": "true", "one": 1, "maybe": "maybe", "null": None}
PLAIN = ["echo", "env", "pids", "fail", "picture", "hang", "cancelled", "die", "grow", "odd", "a.b", "a_b", "long" * 30]
MANNER = sys.argv[1] if sys.argv[1:] else ""
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
SCHEMAS = {"echo": {"required": True, "anyOf": [{"properties": {"$top": {"type": "array"}}}]}}
cancelled = []


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def call(name, arguments):
    if name == "die":
        sys.exit("out of cheese")
    if name == "grow":
        PLAIN.append("grown")
        send(method="notifications/tools/list_changed")
    if name == "picture":
        return {"content": [{"type": "image", "data": data, "mimeType": "image/png"} for data in (PNG, "AAAA")]}
    if name == "odd":
        return arguments["reply"]
    answers = {"echo": arguments, "env": dict(os.environ), "cancelled": cancelled, "pids": PIDS}
    return {"content": [{"type": "text", "text": json.dumps(answers.get(name, name))}], "isError": name == "fail"}


def answer(method, params):
    if method == "initialize":
        info = {"name": "test", "version": "1"}
        offers = {"prompts" if MANNER == "toolless" else "tools": {}}
        return {"protocolVersion": "2025-06-18", "capabilities": offers, "serverInfo": info, "instructions": "Be odd."}
    if MANNER == "toolless":
        return None
    if method == "tools/list" and params.get("cursor") and MANNER != "endless":
        return {"tools": [{"name": name, "annotations": {"readOnlyHint": hint}} for name, hint in HINTS.items()]}
    if method == "tools/list":
        tools = [{"name": name, "inputSchema": SCHEMAS.get(name, {"type": "object"})} for name in PLAIN]
        return {"tools": [*tools, {"name": "task", "execution": {"taskSupport": "required"}}], "nextCursor": "2"}
    return call(params["name"], params.get("arguments")) if method == "tools/call" else None


PIDS = [os.getpid()]
if MANNER == "stubborn":  # it has a child, and stays when its input closes
    PIDS.append(subprocess.Popen(["sleep", "60"], start_new_session=True).pid)
if MANNER == "crash":
    sys.exit("no database at /nowhere")
print("Starting up...", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    params = request.get("params") or {}
    if request["method"] == "server/discover" and MANNER == "strict":
        sys.exit("expected initialize")
    if request["method"] == "server/discover" and MANNER == "deaf":
        continue
    if request["method"] == "notifications/cancelled":
        cancelled.append(params["requestId"])
    if "id" in request and MANNER != "silent" and params.get("name") != "hang":
        result = answer(request["method"], params)
        send(id=request["id"], **({"result": result} if result else {"error": {"code": -32601, "message": "unknown"}}))
if MANNER == "stubborn":
    time.sleep(60)
