"""The `mcp` package's own server and its own sign-in server, on loopback. The person allows whatever is asked."""

import asyncio
import socket
import threading
import time
import uuid

import uvicorn
from mcp.server.auth import provider as p
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.server.mcpserver import MCPServer
from mcp.shared.auth import OAuthToken
from starlette.responses import Response


class OAuthSite:
    """Serves streamable HTTP at `url`, or with `sse` the older transport. A refresh token is good once."""

    def __init__(self, registers=True, sse=False):
        listener = socket.create_server(("127.0.0.1", 0))
        self.issuer = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.url = f"{self.issuer}/{'sse' if sse else 'mcp'}"
        self.clients, self.access_tokens, self.refresh_tokens = {}, {}, {}
        self.refreshes = 0
        self.sent = []  # each Authorization header that came
        # A test changes these to have something go wrong.
        self.lifetime, self.callback, self.down, self.refresh_seconds = 3600, {}, set(), 0
        self.open_to_all = False  # but for the tool `write`
        self._codes = {}
        settings = AuthSettings(
            issuer_url=self.issuer,
            resource_server_url=self.url,
            validate_token_resource=True,
            required_scopes=["read"],
            client_registration_options=ClientRegistrationOptions(enabled=registers),
            revocation_options=RevocationOptions(enabled=True),
        )
        server = MCPServer("notes", auth=settings, auth_server_provider=self, log_level="CRITICAL")
        for name in ("read", "write"):
            server.add_tool(lambda: " ".join(get_access_token().scopes), name=name)
        self._app = server.sse_app() if sse else server.streamable_http_app()
        config = uvicorn.Config(self._serve, interface="asgi3", log_config=None, ws="none")
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def close(self):
        self._server.should_exit = True
        self._thread.join()

    async def _serve(self, scope, receive, send):
        headers = {name.decode(): value.decode() for name, value in scope.get("headers", ())}
        self.sent += filter(None, [headers.get("authorization")])
        token = self.access_tokens.get(headers.get("authorization", "").removeprefix("Bearer "))
        app = self._app
        if self.open_to_all and not token and headers.get("mcp-name") != "write":
            self.access_tokens["guest"] = p.AccessToken(token="guest", client_id="", scopes=["read"], resource=self.url)
            scope = {**scope, "headers": [*scope.get("headers", ()), (b"authorization", b"Bearer guest")]}
        if scope.get("path") in self.down:
            app = Response(status_code=503)
        elif headers.get("mcp-name") == "write" and token and "write" not in token.scopes:
            challenge = 'Bearer error="insufficient_scope", scope="write"'
            app = Response(status_code=403, headers={"WWW-Authenticate": challenge})
        await app(scope, receive, send)

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client):
        self.clients[client.client_id] = client

    async def authorize(self, client, params):
        code = uuid.uuid4().hex
        fields = params.model_dump(exclude={"state"})
        self._codes[code] = p.AuthorizationCode(
            code=code, client_id=client.client_id, expires_at=time.time() + 60, **fields
        )
        answer = {"code": code, "state": params.state} | self.callback
        return p.construct_redirect_uri(str(params.redirect_uri), **answer)

    async def load_authorization_code(self, client, code):
        return self._codes.pop(code, None)

    async def exchange_authorization_code(self, client, code):
        return self._issue(code)

    async def load_refresh_token(self, client, token):
        self.refreshes += 1
        return self.refresh_tokens.pop(token, None)

    async def exchange_refresh_token(self, client, token, scopes):
        await asyncio.sleep(self.refresh_seconds)
        return self._issue(token)

    async def load_access_token(self, token):
        return self.access_tokens.get(token)

    async def revoke_token(self, token):
        self.access_tokens.clear()
        self.refresh_tokens.clear()

    def _issue(self, grant):
        access, refresh = f"access-token-{uuid.uuid4().hex}", f"refresh-token-{uuid.uuid4().hex}"
        fields = {"client_id": grant.client_id, "scopes": grant.scopes, "resource": grant.resource}
        self.access_tokens[access] = p.AccessToken(token=access, **fields)
        self.refresh_tokens[refresh] = p.RefreshToken(token=refresh, **fields)
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=self.lifetime)
