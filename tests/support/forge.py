"""A forge on loopback: git over HTTP on a bare repository, and as much of GitHub's API as `gh pr create` uses."""

import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

HOST = "github.localhost"  # the one host that gh reaches without TLS


class Forge:
    """It serves `me/greet`, and stands in as the proxy for `HOST`, so that nothing leaves this computer."""

    def __init__(self, folder, project, monkeypatch):
        self.root = folder
        self.bare = folder / "me/greet.git"
        self.pull_requests = []
        self._project = project
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Exchange)
        self._server.forge = self
        threading.Thread(target=self._server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        for name in ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{self._server.server_port}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "127.0.0.1")
        for name in [name for name in os.environ if name.startswith(("GH_", "GITHUB_"))]:
            monkeypatch.delenv(name)
        self._monkeypatch = monkeypatch
        project.git("clone", "-q", "--bare", ".", str(self.bare))
        self.git("config", "http.receivepack", "true")
        project.git("remote", "add", "origin", f"http://{HOST}/me/greet.git")
        project.git("fetch", "-q", "origin")

    def sign_in(self):
        self._monkeypatch.setenv("GH_TOKEN", "not-a-real-token")

    def git(self, *arguments):
        return self._project.git("-C", str(self.bare), *arguments)

    def subjects(self, branch):
        return self.git("log", "--reverse", "--format=%s", branch).splitlines()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, query, variables):
        if "createPullRequest" in query:
            self.pull_requests.append(variables["input"])
            return {"createPullRequest": {"pullRequest": self._pull_request(len(self.pull_requests))}}
        if "pullRequests(" in query:
            numbers = range(1, len(self.pull_requests) + 1)
            return {"repository": {"pullRequests": {"nodes": list(map(self._pull_request, numbers))}}}
        facts = {"id": "1", "name": "greet", "owner": {"login": "me"}, "viewerPermission": "WRITE"}
        return {"repository": {**facts, "defaultBranchRef": {"name": "main"}}}

    def _pull_request(self, number):
        branches = {name: self.pull_requests[number - 1][name] for name in ("baseRefName", "headRefName")}
        return {"id": str(number), "url": f"http://{HOST}/me/greet/pull/{number}", "state": "OPEN", **branches}


class _Exchange(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if url.path == "/graphql":
            request = json.loads(body)
            data = self.server.forge.answer(request["query"], request.get("variables"))
            return self._send(b"Content-Type: application/json\r\n\r\n" + json.dumps({"data": data}).encode())
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.forge.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        return self._send(
            subprocess.run(["git", "http-backend"], input=body, env=variables, capture_output=True).stdout
        )

    def do_POST(self):
        self.do_GET()

    def _send(self, reply):
        """Send what a CGI program would print."""
        status = reply[8:].partition(b"\r")[0] if reply.startswith(b"Status: ") else b"200 OK"
        self.wfile.write(b"HTTP/1.0 " + status + b"\r\n" + reply)
