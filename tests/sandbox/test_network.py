"""The proxy, against servers on this machine's loopback. Names are answered by the test, never by DNS."""

import asyncio
import http.server
import importlib.util
import io
import json
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import tarfile
import threading
import zipfile

import pytest

from ctor_desktop.sandbox import proxy
from ctor_desktop.sandbox.addresses import Resolved, is_private, resolve_host
from tests.sandbox.world import PROJECT, READ_ONLY, SCRATCH, python, stop, write

pytestmark = pytest.mark.anyio


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.seen.append((self.requestline, dict(self.headers)))
        kind, body = self.server.pages.get(self.path, ("text/plain", b"served"))
        self.answer(body, kind)

    do_CONNECT = do_GET

    def do_POST(self):
        if length := self.headers["Content-Length"]:
            return self.answer(self.rfile.read(int(length)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        return self.answer(body)

    def answer(self, body, kind="text/plain"):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.pages = [], {}
        server.url = f"http://index.test:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def looked_up(monkeypatch):
    names = []

    async def resolve(host):
        names.append(host)
        if host not in ("index.test", "intranet.test", "127.0.0.1"):
            raise socket.gaierror
        return Resolved(("127.0.0.1",), private=host != "index.test")

    monkeypatch.setattr(proxy, "resolve_host", resolve)
    return names


def get(url, data="None"):
    return python(f"import urllib.request as u; print(u.urlopen({url!r}, {data}).read().decode())")


def raw(request):
    return python(
        "import os, socket; s = socket.create_connection(('127.0.0.1', int(os.environ['http_proxy'].split(':')[2])))\n"
        f"s.sendall({request.encode()!r}); print(s.makefile().read())"
    )


@pytest.mark.parametrize("profile", [SCRATCH, PROJECT])
async def test_an_allowed_host_is_reached_after_one_question(world, server, profile):
    world.allowed.add("index.test")
    assert await world.output(f"{get(server.url)}; {get(server.url + '/a?b=c')}", profile) == "served\nserved"
    assert world.asked == [("index.test", False)]
    assert server.seen[1][0] == "GET /a?b=c HTTP/1.1"


async def test_a_read_only_command_has_no_proxy(world):
    assert await world.output("echo ${http_proxy-none}", READ_ONLY) == "none"


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_a_refused_host_is_not_even_looked_up(world, server, looked_up, scheme):
    finished = await world.run(get(f"{scheme}://Index.test.:{server.server_port}"))
    assert "403" in finished.text
    assert "not allowed to reach index.test" in finished.text
    assert "index.test" in finished.note
    assert (looked_up, server.seen) == ([], [])


async def test_a_name_that_leads_to_a_private_address_is_asked_about_again(world, server):
    async def only_public(host, private):
        world.asked.append((host, private))
        return not private

    world.may_reach = only_public
    for host in ("intranet.test", "127.0.0.1"):
        assert "403" in await world.output(raw(f"GET http://{host}:{server.server_port}/ HTTP/1.1\r\nHost: a\r\n\r\n"))
    assert world.asked == [("intranet.test", False), ("intranet.test", True), ("127.0.0.1", True)]
    assert server.seen == []


async def test_the_clock_stops_while_the_person_decides(world, server):
    async def slowly(host, private):
        await asyncio.sleep(2.1)
        return True

    world.may_reach = slowly
    assert (
        await world.output(raw(f"GET {server.url}/ HTTP/1.1\r\nHost: a\r\n\r\n") + "| tail -1", timeout=2) == "served"
    )


async def test_a_question_is_withdrawn_when_its_command_is_stopped(world, server):
    asked, answer = asyncio.Event(), asyncio.get_running_loop().create_future()

    async def never(host, private):
        asked.set()
        return await answer

    world.may_reach = never
    task = asyncio.create_task(world.run(get(server.url)))
    await asked.wait()
    await stop(task)
    assert answer.cancelled()


@pytest.mark.parametrize("data", ["b'x' * 300_000", "iter([b'x' * 150_000] * 2)"], ids=["whole", "chunked"])
async def test_a_body_arrives_whole(world, server, data):
    world.allowed.add("index.test")
    assert await world.output(get(server.url, data)) == "x" * 300_000


async def test_what_a_command_sends_right_after_its_connect_goes_through_the_tunnel(world, server):
    world.allowed.add("index.test")
    both = f"CONNECT index.test:{server.server_port} HTTP/1.0\r\n\r\nGET /early HTTP/1.0\r\n\r\n"
    assert (await world.output(raw(both))).endswith("served")
    assert server.seen[0][0] == "GET /early HTTP/1.0"


async def test_a_100_continue_is_passed_on(world, server):
    world.allowed.add("index.test")
    head = f"POST {server.url}/ HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 4\r\n\r\n"
    output = await world.output(raw(f"{head}body"))
    assert output.startswith("HTTP/1.1 100 Continue")
    assert output.endswith("body")


@pytest.mark.parametrize(
    ("request_line", "answer"),
    [
        ("nonsense", "400"),
        ("GET / HTTP/1.1", "400"),
        ("GET http://a*(b)/ HTTP/1.1", "400"),
        ("CONNECT index.test:99999 HTTP/1.1", "400"),
        ("GET http://unknown.test/ HTTP/1.1", "502 The host unknown.test was not found"),
    ],
)
async def test_a_bad_request_gets_a_clear_answer(world, request_line, answer):
    world.allowed.add("unknown.test")
    assert (await world.output(raw(f"{request_line}\r\nHost: a\r\n\r\n"))).startswith(f"HTTP/1.1 {answer}")


async def test_https_works_with_the_persons_own_certificate(world, server, monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=index.test"
    arguments = ["-addext", "subjectAltName=DNS:index.test", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *arguments], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    world.allowed.add("index.test")
    assert await world.output(get(server.url.replace("http", "https"))) == "served"


async def test_the_persons_own_proxy_is_used_and_its_password_is_not_shown(world, server, monkeypatch):
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://me:p%40ss@127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "index.test")
    world.allowed |= {"far.test", "index.test"}
    two = "GET http://far.test/a HTTP/1.1\r\nHost: a\r\n\r\nGET http://refused.test/ HTTP/1.1\r\nHost: a\r\n\r\n"
    tunnel = raw("CONNECT far.test:443 HTTP/1.1\r\nHost: a\r\n\r\n").replace("makefile().read()", "recv(12)")
    output = await world.output(f"{raw(two)}; {tunnel}; {get(server.url)}; env")
    assert "p%40ss" not in output
    assert [(line, headers.get("Proxy-Authorization")) for line, headers in server.seen] == [
        ("GET http://far.test/a HTTP/1.1", "Basic bWU6cEBzcw=="),
        ("CONNECT far.test:443 HTTP/1.1", "Basic bWU6cEBzcw=="),
        ("GET / HTTP/1.1", None),
    ]


async def installs(world, install, use):
    world.allowed.add("index.test")
    await world.sandbox.probe()
    before = world.snapshot()
    await world.output(install)
    assert await world.output(use) == "42"
    assert world.snapshot() == before


async def test_pip_installs_while_planning(either, server):
    if not importlib.util.find_spec("pip"):
        pytest.skip("pip is not installed")
    with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
        archive.writestr("tiny.py", "answer = 42")
        archive.writestr("tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
        archive.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr("tiny-1.0.dist-info/RECORD", "")
    server.pages["/tiny/"] = "text/html", b'<a href="/tiny-1.0-py3-none-any.whl">tiny</a>'
    server.pages["/tiny-1.0-py3-none-any.whl"] = "application/zip", wheel.getvalue()
    either.monkeypatch.setenv("PIP_CONFIG_FILE", "/dev/null")
    index = f"--disable-pip-version-check --trusted-host index.test -i {server.url}"
    install = f"{shlex.quote(sys.executable)} -m pip install {index} --target vendor tiny"
    await installs(either, install, "cd vendor; " + python("import tiny; print(tiny.answer)"))


async def test_npm_installs_while_planning(either, server):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    manifest = {"name": "tiny", "version": "1.0.0"}
    with tarfile.open(fileobj=(tarball := io.BytesIO()), mode="w:gz") as archive:
        archive.add(write(either.outside / "package.json", json.dumps(manifest)), "package/package.json")
        archive.add(write(either.outside / "index.js", "module.exports = 42"), "package/index.js")
    versions = {"1.0.0": manifest | {"dist": {"tarball": f"{server.url}/tiny.tgz"}}}
    listing = {"name": "tiny", "dist-tags": {"latest": "1.0.0"}, "versions": versions}
    server.pages["/tiny"] = "application/json", json.dumps(listing).encode()
    server.pages["/tiny.tgz"] = "application/gzip", tarball.getvalue()
    either.project.write("package.json", "{}")
    write(either.home / ".npmrc", f"registry={server.url}\naudit=false\nupdate-notifier=false\n")
    await installs(either, "npm install tiny", "node -p 'require(\"tiny\")'")


async def test_maven_and_gradle_are_told_of_the_proxy(world, monkeypatch):
    monkeypatch.setenv("MAVEN_OPTS", "-Xmx1g")
    port, maven, gradle = (await world.output('echo "${http_proxy##*:}"; printenv MAVEN_OPTS GRADLE_OPTS')).split("\n")
    assert maven == f"-Xmx1g {gradle}"
    assert f"-Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort={port} " in gradle


@pytest.mark.long
async def test_maven_downloads_through_the_proxy(world, server):
    if not shutil.which("mvn"):
        pytest.skip("Maven is not installed")
    project = "<project><modelVersion>4.0.0</modelVersion>{}</project>".format
    parent = "<groupId>app</groupId><artifactId>parent</artifactId><version>1</version>"
    server.pages["/app/parent/1/parent-1.pom"] = "text/xml", project(f"{parent}<packaging>pom</packaging>").encode()
    world.project.write("pom.xml", project(f"<parent>{parent}</parent><artifactId>app</artifactId>"))
    mirror = f"<mirror><id>test</id><mirrorOf>*</mirrorOf><url>{server.url}</url></mirror>"
    world.project.write("settings.xml", f"<settings><mirrors>{mirror}</mirrors></settings>")
    world.allowed.add("index.test")
    assert "BUILD SUCCESS" in await world.output("mvn -B -s settings.xml -Dmaven.repo.local=/tmp/m2 validate")


def test_which_addresses_are_private():
    private = [
        "127.0.0.1",
        "127.1",
        "2130706433",
        "10.0.0.1",
        "100.64.0.1",
        "0.0.0.0",
        "::1",
        "::ffff:10.0.0.1",
        "fe80::1",
    ]
    public = ["8.8.8.8", "2001:4860:4860::8888", "64:ff9b::808:808", "a-name.test"]
    assert list(filter(is_private, private + public)) == private


async def test_resolving():
    assert await resolve_host("127.0.0.1") == Resolved(("127.0.0.1",), private=True)
    with pytest.raises(OSError, match="not a valid host name"):
        await resolve_host("a..b")
