"""A reply as each protocol streams it, as a list of events that a test may cut or change before `sse` joins them."""

import json

INPUT_TOKENS, CACHED_TOKENS, OUTPUT_TOKENS = 100, 60, 7


def sse(events):
    def framed(event):
        name = f"event: {event['type']}\n" if "type" in event else ""
        return f"{name}data: {json.dumps(event)}\n\n"

    return "".join(map(framed, events)).encode()


def pieces(text):
    return [text[start : start + 32] for start in range(0, len(text), 32)]


def chunk(finish=None, **delta):
    choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
    return {"id": "reply", "object": "chat.completion.chunk", "created": 1, "model": "scripted", "choices": choices}


def chat(text="", calls=(), reasoning="", cut_off=False):
    events = [chunk(role="assistant")]
    events += [chunk(reasoning_content=piece) for piece in pieces(reasoning)]
    events += [chunk(content=piece) for piece in pieces(text)]
    for index, call in enumerate(calls):
        function = {"name": call.tool, "arguments": ""}
        events.append(chunk(tool_calls=[{"index": index, "id": call.id, "type": "function", "function": function}]))
        events += [chunk(tool_calls=[{"index": index, "function": {"arguments": p}}]) for p in pieces(call.arguments)]
    usage = {
        "prompt_tokens": INPUT_TOKENS,
        "prompt_tokens_details": {"cached_tokens": CACHED_TOKENS},
        "completion_tokens": OUTPUT_TOKENS,
        "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
    }
    return [*events, chunk("length" if cut_off else "tool_calls" if calls else "stop") | {"usage": usage}]


def anthropic(text="", calls=(), reasoning="", cut_off=False):
    blocks = []
    if reasoning:
        deltas = [{"type": "thinking_delta", "thinking": piece} for piece in pieces(reasoning)]
        deltas.append({"type": "signature_delta", "signature": "sealed"})
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, deltas))
    if text:
        blocks.append(({"type": "text", "text": ""}, [{"type": "text_delta", "text": p} for p in pieces(text)]))
    for call in calls:
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces(call.arguments)]
        blocks.append(({"type": "tool_use", "id": call.id, "name": call.tool, "input": {}}, deltas))

    usage = {"input_tokens": INPUT_TOKENS - CACHED_TOKENS, "cache_read_input_tokens": CACHED_TOKENS, "output_tokens": 0}
    message = {"id": "reply", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    events = [{"type": "message_start", "message": message | {"usage": usage}}]
    for index, (block, deltas) in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    stop = {"stop_reason": "max_tokens" if cut_off else "tool_use" if calls else "end_turn"}
    events.append({"type": "message_delta", "delta": stop, "usage": {"output_tokens": OUTPUT_TOKENS}})
    return [*events, {"type": "message_stop"}]


def responses(text="", calls=(), reasoning="", cut_off=False):
    items = []  # each as it opens, what it has gained when it is done, and its deltas
    if reasoning:
        done = {"summary": [{"type": "summary_text", "text": reasoning}], "encrypted_content": "sealed"}
        items.append(({"type": "reasoning", "id": "rs_1", "summary": []}, done, "reasoning_summary_text", reasoning))
    if text:
        done = {"content": [{"type": "output_text", "text": text, "annotations": []}]}
        items.append(
            ({"type": "message", "id": "msg_1", "role": "assistant", "content": []}, done, "output_text", text)
        )
    for index, call in enumerate(calls):
        item = {"type": "function_call", "id": f"fc_{index}", "call_id": call.id, "name": call.tool, "arguments": ""}
        items.append((item, {"arguments": call.arguments}, "function_call_arguments", call.arguments))

    response = {"id": "reply", "object": "response", "created_at": 1, "model": "scripted", "output": []}
    events = [{"type": "response.created", "response": response | {"status": "in_progress"}}]
    for index, (item, done, kind, content) in enumerate(items):
        place = {"item_id": item["id"], "output_index": index, "content_index": 0, "summary_index": 0}
        events.append({"type": "response.output_item.added", "output_index": index, "item": item})
        events += [{"type": f"response.{kind}.delta", "delta": piece, **place} for piece in pieces(content)]
        events.append({"type": "response.output_item.done", "output_index": index, "item": item | done})
    usage = {
        "input_tokens": INPUT_TOKENS,
        "input_tokens_details": {"cached_tokens": CACHED_TOKENS},
        "output_tokens": OUTPUT_TOKENS,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
    }
    ending = {
        "status": "incomplete" if cut_off else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if cut_off else None,
        "output": [item | done for item, done, *_ in items],
        "usage": usage,
    }
    return [*events, {"type": f"response.{ending['status']}", "response": response | ending}]


STREAMS = {"chat": chat, "responses": responses, "anthropic": anthropic}
