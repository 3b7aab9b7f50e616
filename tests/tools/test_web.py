"""Every request here goes to a server of the test's own, on loopback. No name is really looked up."""

import gzip
import json
import os
import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from ddgs.engines import ENGINES

from ctor_desktop.permissions.effects import Ask, Reaches, Refuse
from ctor_desktop.permissions.policy import decide
from ctor_desktop.sandbox.addresses import Resolved
from ctor_desktop.tools import web, web_download
from ctor_desktop.tools.tool import Denied, Refused, ToolError
from ctor_desktop.tools.web import WebFetch, WebSearch
from tests.support.policy_context import policy_context

pytestmark = pytest.mark.anyio

HTML = {"Content-Type": "text/html"}
TEXT = {"Content-Type": "text/plain"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.headers["Host"], self.path))
        status, headers, body = self.server.pages[urlsplit(self.path).path]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            for piece in [body] if isinstance(body, bytes) else body:
                self.wfile.write(piece)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.requests, self.looked_up = {}, [], []
        self.over = threading.Event()

    def page(self, body=b"", headers=TEXT, status=200, path="/page", host="docs.test"):
        self.pages[path] = (status, headers, body)
        return f"http://{host}:{self.server_port}{path}"

    async def resolve(self, host):
        self.looked_up.append(host)
        if host == "unknown.test":
            raise OSError("no such name")
        return Resolved(("127.0.0.1",), private=host in ("127.0.0.1", "inside.test"))


@pytest.fixture(autouse=True)
def site(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with Site() as site:
        monkeypatch.setattr(web_download, "resolve_host", site.resolve)
        for engine in ENGINES["text"].values():
            monkeypatch.setattr(engine, "search_url", site.page(path="/engine", host="127.0.0.1"))
        monkeypatch.setattr(web, "ENGINES", {"duckduckgo": "engine.test"})
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        yield site
        site.over.set()
        site.shutdown()


class Gate:
    """The real policy, and a person who always gives the same answer."""

    def __init__(self, mode="bypass", agrees=False, vouched=(), **settings):
        self.policy_context, self.agrees, self.vouched, self.asked = (
            policy_context(mode, **settings),
            agrees,
            set(vouched),
            [],
        )

    async def authorize(self, *effects, preview=None):
        verdict = decide("web_fetch", effects, self.policy_context)
        if isinstance(verdict, Refuse):
            raise Refused(verdict.reason)
        if isinstance(verdict, Ask):
            self.asked += effects
            if not self.agrees:
                raise Denied(verdict.reason)

    async def run(self, call):
        await self.authorize(*call.effects(self))
        return await call.run(self)

    async def fetch(self, url):
        return (await self.run(WebFetch(url=url))).output


async def test_a_page_comes_as_markdown_from_the_address_that_was_checked(site):
    html = b"""<title>T</title><script>track()</script><nav>Menu</nav><h1>Guide</h1>
        <p>Call <code>my_fn</code>, see <a href="../api">the API</a>.<img src="data:x" alt=" A chart"></p>
        <pre>a\n  b</pre>"""
    url = site.page(html, HTML, path="/docs/guide")
    link = url.replace("docs/guide", "api")
    expected = f"From {url}\n\n# Guide\n\nCall `my_fn`, see [the API]({link}). A chart\n\n```\na\n  b\n```"
    assert await Gate().fetch(url) == expected
    assert (site.looked_up, site.requests) == (["docs.test"], [(f"docs.test:{site.server_port}", "/docs/guide")])


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("繁體中文".encode("big5"), {"Content-Type": "text/plain; charset=big5"}),
        ('<meta charset="gbk">繁體中文'.encode("gbk"), HTML),
        ("繁體中文".encode(), HTML),
        ("繁體中文".encode("utf-16"), {}),
        ('{"a": "繁體中文"}'.encode(), {"Content-Type": "application/json; charset=nonsense"}),
        (gzip.compress("繁體中文".encode()), {**TEXT, "Content-Encoding": "gzip"}),
        (("<div>" * 3000 + "繁體中文").encode(), HTML),
    ],
    ids=range(7),
)
async def test_pages_as_servers_really_send_them(site, body, headers):
    assert "繁體中文" in await Gate().fetch(site.page(body, headers))


@pytest.mark.parametrize("kind", ["endless", "compressed"])
async def test_a_huge_page_is_cut_and_says_so(site, monkeypatch, kind):
    monkeypatch.setattr(web_download, "MAX_BYTES", 100_000)
    piece = "繁體中文".encode() * 1000
    if kind == "endless":
        url = site.page(iter(lambda: piece, None))
    else:
        url = site.page(gzip.compress(piece * 500), {**TEXT, "Content-Encoding": "gzip"})
    output = await Gate().fetch(url)
    assert "larger than the limit of 0.1 MB" in output
    assert "繁體中文" in output
    assert len(output.encode()) < 101_000


async def test_a_page_that_stalls_gives_what_came(site, monkeypatch):
    def stall(start):
        yield start
        site.over.wait()

    monkeypatch.setattr(web_download, "MAX_SECONDS", 1)
    assert (await Gate().fetch(site.page(stall(b"so far")))).endswith("still arriving after 1 s.]\n\nso far")
    with pytest.raises(ToolError, match="sent nothing"):
        await Gate().fetch(site.page(stall(b"")))


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ({"headers": {"Content-Type": "application/pdf"}}, "application/pdf, not text"),
        ({"body": bytes(range(256)) * 9, "headers": {}}, "binary data"),
        ({"headers": {"Content-Encoding": "gzip, gzip"}}, "compressed as"),
        ({"body": b"not gzip", "headers": {"Content-Encoding": "gzip"}}, "could not be fetched"),
        ({"status": 302, "headers": {"Location": "/page"}}, "more than 10 times"),
        ({"status": 302, "headers": {"Location": "file:///a"}}, "not a valid http"),
        ({"host": "unknown.test"}, "was not found"),
    ],
)
async def test_what_cannot_be_read_gives_a_clear_error(site, page, message):
    with pytest.raises(ToolError, match=message):
        await Gate().fetch(site.page(**page))


@pytest.mark.parametrize(
    "url", ["", "file:///a", "data:text/plain,a", "http://[", "http://a b/", "http://a:x", "http://*"]
)
def test_bad_urls(url):
    with pytest.raises(ToolError, match="not a valid"):
        WebFetch(url=url).effects(Gate())


@pytest.mark.parametrize(
    ("url", "effect"),
    [
        ("Docs.Test./a", Reaches("docs.test")),
        ("https://known.test@other.test/", Reaches("other.test")),
        ("https://bücher.test", Reaches("xn--bcher-kva.test")),
        ("localhost:3000/a", Reaches("localhost", private=True)),
        ("http://[::1]/", Reaches("::1", private=True)),
    ],
)
def test_the_host_that_is_judged(url, effect):
    assert WebFetch(url=url).effects(Gate()) == [effect]


async def test_an_error_page_fails_with_its_text(site):
    result = await Gate().run(WebFetch(url=site.page(b"gone", status=404)))
    assert result.outcome == "failed"
    assert result.output.endswith("status 404.\n\ngone")


async def test_a_host_is_not_looked_up_before_it_is_allowed(site):
    url = site.page(b"hello")
    with pytest.raises(Denied):
        await Gate("plan", vouched=[url]).fetch(f"{url}?more")
    assert site.looked_up == []
    assert "hello" in await Gate("plan", vouched=[url]).fetch(url)


@pytest.mark.parametrize(("host", "rule"), [("other.test", "docs.test"), ("127.0.0.1", "*"), ("inside.test", "*")])
async def test_every_redirect_passes_the_host_rule(site, host, rule):
    url = site.page(status=302, headers={"Location": site.page(b"arrived", path="/next", host=host)})
    with pytest.raises(Denied, match=host):
        await Gate("auto", allow=[f"host({rule})"], vouched=[url]).fetch(url)
    assert [path for _, path in site.requests] == ["/page"]
    assert "arrived" in await Gate("auto", allow=[f"host({host})"], vouched=[url]).fetch(url)


async def test_a_redirect_on_the_same_host_asks_nothing_more(site):
    site.page(b"arrived", path="/next")
    gate = Gate("default", agrees=True)
    assert "arrived" in await gate.fetch(site.page(status=301, headers={"Location": "/next"}))
    assert gate.asked == [Reaches("docs.test")]


async def test_a_vouched_name_that_leads_to_a_private_address_asks(site):
    url = site.page(host="inside.test")
    with pytest.raises(Denied, match="private network"):
        await Gate("auto", vouched=[url]).fetch(url)
    assert site.requests == []


async def test_the_system_proxy_is_used_unless_the_host_is_excepted(site, monkeypatch):
    monkeypatch.setenv("http_proxy", f"127.0.0.1:{site.server_port}")
    monkeypatch.setenv("no_proxy", "other.test")
    urls = [site.page(host=host) for host in ("docs.test", "unknown.test", "other.test")]
    for url in urls:
        await Gate().fetch(url)
    assert [path for _, path in site.requests] == [urls[0], urls[1], "/page"]


@pytest.fixture
def secure_site(base, monkeypatch):
    key, certificate = base / "key.pem", base / "certificate.pem"
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=docs.test"
    files = ["-addext", "subjectAltName=DNS:docs.test", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Site() as site:
        site.socket = tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        yield site
        site.shutdown()


async def test_a_certificate_is_checked_against_the_name_and_not_the_address(secure_site):
    url = secure_site.page(b"hello", {"Content-Length": "5"}).replace("http:", "https:")
    assert "hello" in await Gate().fetch(url)
    with pytest.raises(ToolError, match="Hostname mismatch"):
        await Gate().fetch(url.replace("docs.test", "other.test"))


async def test_searxng_results_are_vouched_for_unless_they_are_local(site):
    hits = [{"title": "A", "url": "https://a.test/", "content": "About A"}, {"url": "http://localhost/admin"}]
    gate = Gate("plan", searxng=site.page(json.dumps({"results": hits}).encode(), path="/search", host="inside.test"))
    result = await gate.run(WebSearch(query="a & b"))
    assert result.output.startswith("1. A\nhttps://a.test/\nAbout A\n\n2.")
    assert site.requests[0][1] == "/search?q=a+%26+b&format=json"
    assert gate.vouched == {"https://a.test/"}


async def test_searxng_without_json_names_the_fix(site):
    with pytest.raises(ToolError, match=r"status 403.*search\.formats"):
        await Gate(searxng=site.page(status=403, path="/search")).run(WebSearch(query="a"))


async def test_the_default_search_passes_the_host_rule(site):
    with pytest.raises(ToolError, match="found nothing"):
        await Gate().run(WebSearch(query="a"))
    site.page(b'<div class="body"><h2>A</h2><a href="https://a.test/">About A</a></div>', HTML, path="/engine")
    gate = Gate("plan", agrees=True)
    assert (await gate.run(WebSearch(query="a"))).output == "1. A\nhttps://a.test/\nAbout A"
    assert (gate.asked, gate.vouched) == ([Reaches("engine.test")], {"https://a.test/"})


def test_each_engine_is_judged_by_the_host_that_the_library_contacts(monkeypatch):
    monkeypatch.undo()
    assert {name: urlsplit(ENGINES["text"][name].search_url).hostname for name in web.ENGINES} == web.ENGINES
