"""A scripted model on loopback. The path of a request chooses among Chat Completions, Responses and Anthropic."""

import json
import socket
import ssl
import threading
import time
import uuid
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.support.model_streams import STREAMS, sse

PROTOCOLS = {"/v1/chat/completions": "chat", "/v1/responses": "responses", "/v1/messages": "anthropic"}


@dataclass
class Say:
    text: str
    reasoning: str = ""
    cut_off: bool = False  # by the output limit
    calls = ()


class Calls(Say):
    """Several calls in one reply, perhaps after some text."""

    def __init__(self, *calls, text="", reasoning="", cut_off=False):
        super().__init__(text, reasoning, cut_off)
        self.calls = calls


class Call:
    """`result` becomes the text that the app sends back. Set `arguments` to a string to send broken ones."""

    def __init__(self, tool, /, **arguments):
        self.tool = tool
        self.arguments = json.dumps(arguments, ensure_ascii=False)
        self.id = f"call_{uuid.uuid4().hex[:12]}"
        self.result = None


class Hang:
    """Streams `text`, then nothing more until the app closes the connection."""

    def __init__(self, text="Let me think"):
        self.text = text
        self.reached = threading.Event()
        self.dropped = threading.Event()


@dataclass
class Paced:
    """Streams these events of any protocol at a steady rate."""

    events: list
    per_second: int


@dataclass
class Raw:
    body: bytes
    status: int = 200
    headers: dict = field(default_factory=dict)


def failure(message, status, headers=None, **fields):
    return Raw(json.dumps({"error": {"message": message, **fields}}).encode(), status, headers or {})


def transcript(request):
    """A request of any protocol as (kind, call id, text). The kinds: system, user, assistant, call and result."""
    yield from (("system", "", _text(request[name])) for name in ("system", "instructions") if request.get(name))
    for item in request.get("messages") or request.get("input") or ():
        yield from _entries(item, item.get("role"))


def _entries(item, role):
    match item:
        case {"role": "tool", "tool_call_id": call} | {"type": "tool_result", "tool_use_id": call}:
            yield "result", call, _text(item.get("content"))
        case {"type": "function_call_output"}:
            yield "result", item["call_id"], _text(item["output"])
        case {"type": "function_call", "call_id": call} | {"type": "tool_use" | "function", "id": call}:
            yield "call", call, ""
        case {"role": _, "content": list(blocks)}:
            yield from (entry for block in blocks for entry in _entries(block, role))
        case {"role": _, "content": str(text)} | {"text": text}:
            yield "system" if role == "developer" else role, "", text
    for call in item.get("tool_calls") or ():
        yield from _entries(call, role)


def _text(content):
    return content if isinstance(content, str) else "".join(block.get("text", "") for block in content or ())


def _fault(entries):
    """Why a provider would refuse this history, if it would."""
    unanswered, answering = [], False
    for kind, call, _ in entries:
        if kind == "result":
            if call not in unanswered:
                return f"The result for {call} follows no such call."
            unanswered.remove(call)
        elif unanswered and (answering or kind == "user"):
            break
        elif kind == "call":
            unanswered.append(call)
        answering = kind == "result"
    return f"These calls have no result: {', '.join(unanswered)}." if unanswered else ""


class ModelServer:
    def __init__(self):
        self.requests = []  # parsed bodies
        self.headers = []  # of every request, those for the model list too
        self.paths = []  # likewise
        self.authorization = ""  # of the latest request for a reply
        self.accepted = 0  # connections
        # What any other path answers: JSON, a Raw, or a function that returns one of them.
        self.pages = {"/v1/models": {"data": [{"id": "scripted"}, {"id": "scripted-large"}]}}
        self._queues = defaultdict(deque)
        self._calls = {}
        self._lock = threading.Lock()
        self._server = _Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()

    def play(self, *replies, when=None):
        """Queue replies. With `when`, they are for conversations whose opening user messages hold that text."""
        replies = [Calls(reply) if isinstance(reply, Call) else reply for reply in replies]
        with self._lock:
            self._queues[when].extend(replies)
            self._calls |= {call.id: call for reply in replies if isinstance(reply, Calls) for call in reply.calls}

    def serve_tls(self, certificate, key):
        """Speak only HTTPS from now on. Returns the new address."""
        self._server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._server.tls.load_cert_chain(certificate, key)
        return self.url.replace("http:", "https:")

    def heard(self, text):
        return any(text in said for request in self.requests for _, _, said in transcript(request))

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        for connection in list(self._server.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def answer(self, request):
        entries = list(transcript(request))
        with self._lock:
            for kind, call, text in entries:
                if kind == "result" and call in self._calls:
                    self._calls[call].result = text
            self.requests.append(request)
            if fault := _fault(entries):
                return failure(fault, 400, type="invalid_request_error")
            queue = self._queue_for(entries)
            return queue.popleft() if queue else Say("Done.")

    def _queue_for(self, entries):
        for kind, _, text in entries:
            if kind in ("assistant", "call"):
                break
            for when, queue in self._queues.items():
                if kind == "user" and when is not None and when in text:
                    return queue
        return self._queues[None]


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    tls = None

    def __init__(self, model):
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.model = model
        self.connections = set()

    def get_request(self):
        self.model.accepted += 1
        connection, peer = super().get_request()
        return self.tls.wrap_socket(connection, server_side=True) if self.tls else connection, peer


class _Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        with suppress(OSError):  # tests stop and kill the app in the middle of a request
            super().handle()
        self.server.connections.discard(self.connection)

    def log_request(self, code="-", size="-"):
        self.server.model.headers.append(self.headers)
        self.server.model.paths.append(self.path)

    def do_GET(self):
        pages = self.server.model.pages
        page = pages.get(self.path, pages.get(urlsplit(self.path).path, failure("No such page.", 404)))
        page = page() if callable(page) else page
        self._send(page if isinstance(page, Raw) else Raw(json.dumps(page).encode()), "application/json")

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        body = self.rfile.read(size)
        if len(body) < size:
            raise ConnectionAbortedError
        self.server.model.authorization = self.headers["Authorization"] or ""
        stream = STREAMS.get(PROTOCOLS.get(urlsplit(self.path).path))
        match self.server.model.answer(json.loads(body)) if stream else None:
            case None:
                self.do_GET()
            case Say() as say:
                self._send(Raw(sse(stream(say.text, say.calls, say.reasoning, say.cut_off))), "text/event-stream")
            case Raw() as raw:
                self._send(raw, "text/event-stream" if raw.status == 200 else "application/json")
            case Hang() as hang:
                self._hang(hang, stream(hang.text)[:-1])
            case Paced() as paced:
                self._pace(paced)

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _send(self, raw, kind):
        self._begin(raw.status, {"Content-Type": kind, "Content-Length": len(raw.body)} | raw.headers)
        self.wfile.write(raw.body)

    def _pace(self, paced):
        self._begin(200, {"Content-Type": "text/event-stream", "Connection": "close"})
        began = time.monotonic()
        for number, event in enumerate(paced.events):
            time.sleep(max(0, began + number / paced.per_second - time.monotonic()))
            self.wfile.write(sse([event]))

    def _hang(self, hang, events):
        self._begin(200, {"Content-Type": "text/event-stream", "Connection": "close"})
        try:
            self.wfile.write(sse(event for event in events if event.get("type") != "message_delta"))
            hang.reached.set()
            self.rfile.read()
        finally:
            hang.dropped.set()
