"""OpenAI's and OpenRouter's sign-in servers on loopback, as their documentation describes them, and a browser."""

import base64
import hashlib
import json
import threading
import time
import uuid
from dataclasses import replace
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

import keyring
from joserfc import jwk, jwt
from keyring.backend import KeyringBackend

from ctor_desktop.models import chatgpt_account
from ctor_desktop.models.providers import PRESETS
from tests.support.model_server import failure

SCOPE = "openid profile email offline_access resource.invoke chatgpt.tokens.use.direct"
NOT_ON_A_PLAN = {"max_output_tokens", "metadata", "previous_response_id", "temperature", "top_p", "truncation", "user"}
PLAN_MODELS = [
    {"slug": "gpt-6.2-sol", "visibility": "list", "context_window": 272_000},
    {"slug": "internal", "visibility": "hide"},
    {"slug": "gpt-6-luna", "visibility": "list"},
]


@cache
def signing_key(owner):
    return jwk.RSAKey.generate_key(2048, {"kid": "one"})


def visit(url):
    """Open a page and follow its redirects, as a browser does."""
    with build_opener(ProxyHandler({})).open(url) as page:
        return page.read().decode()


class Vault(KeyringBackend):
    """A keyring in memory."""

    priority = 0

    def __init__(self):
        self.held = {}

    def get_password(self, service, username):
        return self.held.get((service, username))

    def set_password(self, service, username, password):
        self.held[service, username] = password

    def delete_password(self, service, username):
        del self.held[service, username]

    def __enter__(self):
        self._usual = keyring.get_keyring()
        keyring.set_keyring(self)
        return self

    def __exit__(self, *_):
        keyring.set_keyring(self._usual)


class SignInServer(ThreadingHTTPServer):
    """Points both sign-ins at itself, and makes the scripted `model` server take only what a ChatGPT plan takes."""

    def __init__(self, model, monkeypatch):
        super().__init__(("127.0.0.1", 0), _Visit)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.api = model.url
        self.asked = []  # each authorization's query
        self.refreshes = 0
        self.access_tokens, self.refresh_tokens = set(), {}  # those that are valid
        # A test changes these to have something go wrong.
        self.callback, self.claims, self.grant, self.signer = {}, {}, {}, "OpenAI"
        self.failures = []  # the status and body of the next answers to a POST
        self._codes = {}
        monkeypatch.setattr(chatgpt_account, "ISSUER", self.url)
        monkeypatch.setattr(chatgpt_account, "API", model.url)
        monkeypatch.setattr(chatgpt_account, "REVOKE_WAITS", (0, 0))
        monkeypatch.setitem(PRESETS, "openrouter", replace(PRESETS["openrouter"], usual_url=f"{self.url}/api/v1"))
        model.pages["/v1/models"] = {"models": PLAN_MODELS}
        answer = model.answer
        model.answer = lambda request: self._refusal(request, model.authorization) or answer(request)
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def _refusal(self, request, authorization):
        if authorization.removeprefix("Bearer ") not in self.access_tokens:
            return failure(f"{authorization} is not valid.", 401, code="subscription_sharing_invalid_user")
        calls = [item for item in request["input"] if item.get("type") == "function_call"]
        rules = [
            (request["store"], request["stream"]) == (False, True),
            not request.keys() & NOT_ON_A_PLAN,
            all(tool["type"] == "namespace" for tool in request.get("tools", ())),
            all(call.get("namespace") for call in calls),
            all(item.get("role") != "system" for item in request["input"]),
        ]
        return None if all(rules) else failure(str(rules), 400, code="subscription_sharing_unsupported_capability")

    def answer(self, path, fields, authorization):
        """The status and the body, or 302 and an address."""
        match path:
            case "/.well-known/openid-configuration":
                names = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
                return 200, {key: f"{self.url}/{to}" for key, to in (names | {"revocation_endpoint": "revoke"}).items()}
            case "/keys":
                return 200, {"keys": [signing_key("OpenAI").as_dict(private=False)]}
            case "/authorize":
                return self._authorize(fields)
            case "/token" if fields["resource"] == self.api:
                return self._exchange(fields) if fields["grant_type"] == "authorization_code" else self._refresh(fields)
            case "/revoke" if self.refresh_tokens.get(fields["token"]) == fields["client_id"]:
                del self.refresh_tokens[fields["token"]]
                return 200, {}
            case "/auth":
                return self._redirect(fields["callback_url"], fields, {})
            case "/api/v1/auth/keys":
                return (
                    (200, {"key": "sk-or-issued"})
                    if self._proven(fields)
                    else (403, {"error": {"message": "Bad code"}})
                )
            case "/api/v1/models" if authorization == "Bearer sk-or-issued":
                return 200, {"data": [{"id": "maker/routed"}]}
        return 400, {"error": "invalid_request"}

    def _authorize(self, fields):
        registering = fields["client_id"] == "dynamic_agent_client"
        back = urlsplit(fields["redirect_uri"])
        assert (back.hostname, back.path, fields["response_type"]) == ("127.0.0.1", "/auth/callback", "code")
        assert (fields["scope"], fields["resource"], "agent_name_hint" in fields) == (SCOPE, self.api, registering)
        assert fields["ext_agent_host_id"].startswith("urn:uuid:")
        issued = {"client_id": f"oaiapp_{uuid.uuid4().hex}"} if registering else {}
        return self._redirect(fields["redirect_uri"], fields, {"state": fields["state"]} | issued)

    def _redirect(self, address, fields, extras):
        assert fields["code_challenge_method"] == "S256"
        self.asked.append(fields)
        self._codes[code := uuid.uuid4().hex] = fields | extras
        return 302, f"{address}?{urlencode({'code': code} | extras | self.callback)}"

    def _proven(self, fields):
        """The authorization that this code came from, if the verifier is its own. A code is good once."""
        asked = self._codes.pop(fields["code"], {})
        digest = base64.urlsafe_b64encode(hashlib.sha256(fields["code_verifier"].encode()).digest())
        return asked if asked.get("code_challenge") == digest.decode().rstrip("=") else None

    def _exchange(self, fields):
        asked = self._proven(fields)
        if not asked or any(fields[name] != asked[name] for name in ("client_id", "redirect_uri")):
            return 400, {"error": "invalid_grant"}
        claims = {"iss": self.url, "aud": asked["client_id"], "nonce": asked["nonce"], "exp": int(time.time()) + 3600}
        claims |= {"sub": "user-1", "email": "me@example.com"} | self.claims
        id_token = jwt.encode({"alg": "RS256", "kid": "one"}, claims, signing_key(self.signer))
        return 200, self._tokens(asked["client_id"]) | {"id_token": id_token}

    def _refresh(self, fields):
        self.refreshes += 1
        if "scope" in fields or self.refresh_tokens.pop(fields["refresh_token"], None) != fields["client_id"]:
            return 401, {"error": {"code": "refresh_token_reused", "message": "It was used before."}}
        return 200, self._tokens(fields["client_id"])

    def _tokens(self, client_id):
        self.access_tokens.add(access := f"access-token-{uuid.uuid4().hex}")
        self.refresh_tokens[refresh := f"refresh-token-{uuid.uuid4().hex}"] = client_id
        tokens = {"access_token": access, "refresh_token": refresh, "token_type": "Bearer"}
        return tokens | {"expires_in": 3600, "scope": SCOPE} | self.grant


class _Visit(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_GET(self):
        parts = urlsplit(self.path)
        self._send(*self.server.answer(parts.path, dict(parse_qsl(parts.query)), self.headers["authorization"]))

    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"])).decode()
        fields = json.loads(body) if "json" in self.headers["content-type"] else dict(parse_qsl(body))
        failures = self.server.failures
        self._send(*(failures.pop(0) if failures else self.server.answer(self.path, fields, None)))

    def _send(self, status, body):
        self.send_response(status)
        if status == 302:
            self.send_header("location", body)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())
