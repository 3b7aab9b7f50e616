"""Gemini CLI reading the same files, in a network namespace where it can reach nothing but its scripted server."""

import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from tests.benchmarks.app import cpu_of, peak_of, scratch
from tests.benchmarks.files import READS, files_to_read
from tests.support.project import Project

ISOLATED = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
SETTINGS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "model": {"disableLoopDetection": True},  # it would make requests of its own
}


def measure(program):
    """Its CPU for each call, its peak memory, and the size of its first request."""
    return json.loads(subprocess.check_output([*ISOLATED, sys.executable, "-m", __name__, program]))


def version(program):
    package = next(folder / "package.json" for folder in program.parents if (folder / "package.json").exists())
    return json.loads(package.read_bytes())["version"]


class _Model(ThreadingHTTPServer):
    def __init__(self, names):
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.parts = [{"functionCall": {"name": "read_file", "args": {"file_path": name}}} for name in names]
        self.requests = []
        self.samples = []  # CPU and memory, at the first request and the last

    def answer(self, request):
        if not self.requests or not self.parts:
            processes = psutil.Process().children(recursive=True)
            self.samples.append((sum(map(cpu_of, processes)), max(map(peak_of, processes))))
        self.requests.append(request)
        part = self.parts.pop(0) if self.parts else {"text": "Done."}
        return {
            "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
            "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 7, "totalTokenCount": 107},
        }


class _Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"]))
        if ":streamGenerateContent" not in self.path:
            self.send_error(404, self.path)
            return
        body = f"data: {json.dumps(self.server.answer(request))}\n\n".encode()
        self.send_response_only(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)


def _run(program, home):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "This runs only where there is no network."
    project = Project(home / "project")
    (home / ".gemini").mkdir()
    (home / ".gemini/settings.json").write_text(json.dumps(SETTINGS))
    model = _Model(files_to_read(project.root, READS))
    threading.Thread(target=model.serve_forever, daemon=True).start()
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "GEMINI_API_KEY": "scripted",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GOOGLE_GEMINI_BASE_URL": f"http://127.0.0.1:{model.server_port}",
    }
    argv = [program, "--model", "gemini-2.5-flash", "--prompt", "Read the files."]
    done = subprocess.run(argv, cwd=project.root, env=environment, input=b"", capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr.decode()
    assert model.requests[-1].count(b"value_59 = ") == READS
    (began, _), (ended, peak) = model.samples
    return (ended - began) / READS, peak, len(model.requests[0])


if __name__ == "__main__":
    with scratch() as folder:
        print(json.dumps(_run(Path(sys.argv[1]), folder)))
