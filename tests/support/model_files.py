"""A real GGUF model of a few kilobytes, and a hub on loopback that serves files as Hugging Face does."""

import hashlib
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ctor_desktop.models.gguf_files import HubModel

WIDTH, TRAINED_WINDOW = 32, 16384
WORDS = ["<unk>", "<s>", "</s>", "▁Hello", "▁there", *(f"<0x{byte:02X}>" for byte in range(256))]
TEMPLATE = (
    "{% for tool in tools or [] %}{{ tool.function.name }} {% endfor %}"
    "{% for message in messages %}{{ message.content }}\n{% endfor %}"
)


def write_model(path, template=TEMPLATE, replies=()):
    """Its one layer does nothing, so each token follows from the last: it answers anything with "Hello there".

    If the template ends the prompt with `<cue N>`, it answers with `replies[N]` instead, which is a single token.
    """
    import gguf
    import numpy as np

    cues = [f"<cue {number}>" for number in range(len(replies))]
    words = [*WORDS, *cues, *replies]
    follows = {"▁Hello": "▁there", "▁there": "</s>"} | dict(zip(cues, replies, strict=True))
    follows |= dict.fromkeys(replies, "</s>")
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(1)
    writer.add_context_length(TRAINED_WINDOW)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(words)
    kinds = gguf.TokenType
    usual = [kinds.UNKNOWN, kinds.CONTROL, kinds.CONTROL, kinds.NORMAL, kinds.NORMAL] + [kinds.BYTE] * 256
    writer.add_token_types(usual + [kinds.USER_DEFINED] * (len(words) - len(usual)))
    writer.add_chat_template(template)
    meanings, successors = np.zeros((2, len(words), WIDTH), np.float32)
    outputs = list(dict.fromkeys(["▁Hello", *follows.values()]))
    for token, word in enumerate(words):
        meanings[token, outputs.index(follows.get(word, "▁Hello"))] = 1
    for meaning, word in enumerate(outputs):
        successors[words.index(word), meaning] = 20
    writer.add_tensor("token_embd.weight", meanings)
    writer.add_tensor("output.weight", successors)
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(WIDTH, np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", np.zeros((WIDTH, WIDTH), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


class Hub(ThreadingHTTPServer):
    """Serves one file.

    `faults` spoils the next transfers in turn: "drop", "stall", "refuse", "restart", "flip", "sign-in" or "overrun".
    """

    def __init__(self, content):
        super().__init__(("127.0.0.1", 0), _Transfer)
        self.content = content
        self.offer = HubModel("Tiny", "For tests.", "maker/tiny-GGUF", "tiny.gguf", len(content), 2**30)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.faults = []
        self.starts = []  # the offset that each transfer asked for
        self.request_headers = []
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Transfer(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(OSError):
            super().handle()

    def log_message(self, *args):
        pass

    def do_HEAD(self):
        self.server.request_headers.append(self.headers)
        content = self.server.content
        if self.path == "/maker/tiny-GGUF/resolve/main/tiny.gguf":
            digest = hashlib.sha256(content).hexdigest()
            self._begin(302, {"Location": "/store", "X-Linked-Etag": f'"{digest}"', "X-Linked-Size": len(content)})
        elif self.path.startswith("/former/"):
            self._begin(307, {"Location": self.path.replace("/former/", "/maker/")})
        elif self.path.startswith("/gated/"):
            self._begin(401, {"X-Error-Code": "GatedRepo", "Content-Length": 0})
        else:
            self._begin(200 if self.path.startswith("/sign-in/") else 404, {"Content-Length": 0})

    def do_GET(self):
        if self.path != "/store":
            return self.do_HEAD()
        self.server.request_headers.append(self.headers)
        start = int(self.headers.get("Range", "0").strip("bytes=-"))
        self.server.starts.append(start)
        fault = self.server.faults.pop(0) if self.server.faults else ""
        if fault == "refuse":
            return None
        if fault == "sign-in":
            return self._begin(200, {"Content-Length": 0})
        if fault == "overrun":
            self._begin(200, {})
            self.wfile.write(self.server.content * 2)
            return self.rfile.read()
        start = 0 if fault == "restart" else start
        rest = self.server.content[start:]
        self._begin(206 if start else 200, {"Content-Length": len(rest), "ETag": f'"{"0" * 64}"'})
        self.wfile.write(
            {"drop": rest[: len(rest) // 2], "stall": rest[: len(rest) // 2], "flip": rest[::-1]}.get(fault, rest)
        )
        return self.rfile.read() if fault == "stall" else None

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
