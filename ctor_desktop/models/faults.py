"""Decides what a failed request means: whether it is worth sending again, and what to tell the person."""

import json
import re
import ssl
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus

import httpx2

from ctor_desktop.language import tr
from ctor_desktop.models import rate_limits
from ctor_desktop.models.conversation import ContextOverflow, ImagesRefused, ModelError
from ctor_desktop.models.options import Options
from ctor_desktop.models.providers import ENVIRONMENT, PRESETS, preset_of, runs_locally
from ctor_desktop.settings import ModelSettings

CONNECT_ERRORS = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)
_MESSAGE_LIMIT = 600
_OVERFLOW = re.compile(
    r"context[_ ](length|window)[_ ]exceed|exceed_context_size_error|request_too_large"
    r"|(prompt|input) (is )?too long|maximum (context|prompt|allowed input) length|input token count .* exceeds"
    r"|(exceed(s|ed)?|(greater|longer) than) (the )?([\w']+ )?context (length|limit|size|window)"
    r"|exceeded model token limit|prompt token count .* exceeds|range of input length|prompt exceeds max length"
    r"|input tokens exceed|tokens in request more than max",
    re.IGNORECASE,
)
_WINDOW = re.compile(
    r"(?:(?:context|prompt) (?:length|size|window) (?:is |of (?:only )?|\()|n_ctx\W+|tokens allowed \(?"
    r"|\d(?: tokens)? > |(?:configured|the) limit of |token limit: |should be \[1, |model with )"
    r"(\d{1,3}(?:,\d{3})+|\d{3,9})\b",
    re.IGNORECASE,
)
# Groq, llama.cpp and Ollama answer with an error if they cannot read the model's call.
_UNREADABLE_CALL = re.compile(
    r"tool_use_failed|failed to parse (tool call|input)|error parsing tool call", re.IGNORECASE
)
_TEMPLATE_ERROR = re.compile(r"Jinja Exception|rendering prompt with jinja", re.IGNORECASE)  # llama.cpp says 500
_TOOL_PLACE = re.compile(r"\b(?:tools|function_declarations)[.\[](\d{1,4})")
_IMAGES = re.compile(r"image|\bvision|multi-?modal|content.{0,20} must be a string", re.IGNORECASE)
_NO_FUNDS = re.compile(
    r"insufficient[_ ](quota|balance|credits|funds)|credit balance|billing_(error|hard_limit|not_active)"
    r"|exceeded_current_quota_error|余额不足",
    re.IGNORECASE,
)
_POLICY = re.compile(r"_policy|content_filter|invalid_prompt|flagged_input")
_NEEDS_RESPONSES = re.compile(r"/v1/responses|Responses ?(API|Model)")
_NEEDS_HEADER = re.compile(r"anthropic-workspace-id|\bheader\b", re.IGNORECASE)
_WRONG_KEY = re.compile(r"api[_ ]key[_ ](invalid|not valid|expired)|valid api key", re.IGNORECASE)  # Gemini says 400
_UNKNOWN_MODEL = re.compile(
    r"model_not_found|model.{0,120}(not (found|exist|a valid)|unknown)|(unknown|invalid|not a valid) model|^model: ",
    re.IGNORECASE,
)


class PassingFault(ModelError):
    """A fault that may pass, so that the same request may succeed later."""

    retries: int | None = None  # the most that are worth making, if that is fewer than usual

    def __init__(self, reason: str, fix: str = "", retry_after: float | None = None) -> None:
        super().__init__(reason + "\n" + (fix or tr("Try again in a while.")))
        self.reason = reason
        self.retry_after = retry_after


class Unreachable(PassingFault):
    """No connection could be made."""


class RateLimited(PassingFault):
    """A rate or usage limit that will pass. `retry_after` is the wait in seconds, if the server named one."""


class MalformedCall(PassingFault):
    """The provider could not read the model's call, and dropped it. Each retry is paid for, so there are few."""

    retries = 2

    def __init__(self, said: str = "") -> None:
        super().__init__(
            said or tr("The model wrote a tool call that its provider could not read."),
            tr("Ask for a smaller step, or use another model."),
        )


class OptionRefused(ModelError):
    """The server refused a part that the request can do without. It may take `options` instead."""

    def __init__(self, text: str, options: Options) -> None:
        super().__init__(text)
        self.options = options


@dataclass(frozen=True)
class Faults:
    """Turns one server's failures into errors for the person. None holds the key, even if the server repeats it."""

    model: ModelSettings
    key: str
    options: Options = field(default_factory=Options)  # of the request
    pictures: bool = False  # whether the request held any
    tools: tuple[str, ...] = ()  # the names of those that it offered, in order

    def refused(self, status: int | None, body: object, retry_after: float | None = None) -> ModelError:
        """The error for a server that answered with one. An error inside a stream may have no `status`."""
        said = self.quote(body) or _status_line(status)
        clues = f"{said} {body}"
        if limit := self._limit(status, said, clues, retry_after):
            return limit
        if status == HTTPStatus.UNAUTHORIZED or _WRONG_KEY.search(clues):
            fix = (
                tr("Check the key in {place}.", place=self._key_place)
                if self.key
                else tr("This server needs a key in {place}.", place=self._key_place)
            )
            return ModelError(f"{said}\n{fix}")
        if _OVERFLOW.search(clues):
            return overflow(said, body)
        if status in (400, 422) and (tool := self._refused_mcp_tool(clues)):
            fix = tr(
                "The provider refuses {tool} of the MCP server {server}. Disable that server in the settings.",
                tool=tool,
                server=tool.split("__")[1],
            )
            return ModelError(f"{said}\n{fix}")
        if status in (None, 400, 404, 415, 422, 500) and (unwanted := self._unwanted(said)):
            return unwanted
        if _UNREADABLE_CALL.search(clues):
            return MalformedCall(said)
        if _TEMPLATE_ERROR.search(clues):
            return ModelError(tr("{said}\nThe model's chat template refuses this conversation.", said=said))
        if status is None or status in (408, 409) or status >= 500:
            return PassingFault(said, retry_after=retry_after)
        return ModelError(f"{said}\n{self._fix(status, clues)}".strip())

    def broken(self, error: BaseException) -> ModelError:
        """The error for a connection that failed, before or during the answer."""
        causes = list(_causes(error))
        server = self.model.base_url
        for cause in causes:
            if isinstance(cause, ssl.SSLCertVerificationError):
                return ModelError(
                    tr(
                        "The certificate of {server} is not trusted: {reason}.\n"
                        "Add its authority to the system's certificates, or name it in SSL_CERT_FILE.",
                        server=server,
                        reason=cause.verify_message,
                    )
                )
        if any(isinstance(cause, CONNECT_ERRORS) for cause in causes):
            return Unreachable(tr("Cannot reach {server}.", server=server), self._way_to_reach())
        if any(isinstance(cause, httpx2.TimeoutException) for cause in causes):
            return PassingFault(tr("{server} stopped answering.", server=server))
        return self.unfinished()

    def of_request(self, error: httpx2.HTTPError) -> ModelError:
        """The error for a request that was made without an SDK, such as for the list of models."""
        if isinstance(error, httpx2.HTTPStatusError):
            return self.refused(error.response.status_code, error.response.text)
        return self.broken(error)

    def unfinished(self) -> PassingFault:
        return PassingFault(tr("The reply broke off before its end."))

    def unreadable(self) -> PassingFault:
        return PassingFault(
            tr("{server} sent something that is not a model's answer.", server=self.model.base_url),
            tr("Check the address and the protocol in {place}.", place=self._address_place),
        )

    def quote(self, body: object) -> str:
        """The server's own message in an error's body, on one line, shortened and without any secret."""
        text = _message(body)
        # A header's value may be a scheme and a token, of which a server repeats only the token.
        hidden = (word for name in self.model.secret_headers for word in self.model.headers.get(name, "").split())
        for secret in (self.key, *hidden):
            if len(secret) >= 8:  # a shorter one is a stand-in such as "x" or "ollama"
                text = text.replace(secret, "[the key]")
        text = " ".join(text.split())
        return text if len(text) <= _MESSAGE_LIMIT else f"{text[:_MESSAGE_LIMIT]}…"

    def _limit(self, status: int | None, said: str, clues: str, retry_after: float | None) -> ModelError | None:
        """The error for a limit of the account's funds, quota or rate, or else None."""
        place, wait = self._model_place, retry_after or rate_limits.named_wait(clues)
        if (affordable := self.options.within_balance(said)) != self.options:
            return OptionRefused(said, affordable)
        if "usage_limit_reached" in clues and wait is not None:  # a subscription's allowance, which is renewed
            return RateLimited(said, retry_after=wait)
        if status == HTTPStatus.PAYMENT_REQUIRED or _NO_FUNDS.search(clues):
            fix = tr("Check the account's funds, or choose another model in {place}.", place=place)
        elif rate_limits.has_no_quota(clues):
            fix = tr("The account has no quota for this model. Add billing, or choose another in {place}.", place=place)
        elif rate_limits.exceeds_limit_alone(clues):
            fix = tr(
                "This request alone is over the account's limit, so waiting will not help. "
                "Send /compact, raise the limit, or choose another model in {place}.",
                place=place,
            )
        elif status == HTTPStatus.TOO_MANY_REQUESTS or (status is None and rate_limits.names_a_limit(clues)):
            return RateLimited(said, retry_after=wait)
        else:
            return None
        return ModelError(f"{said}\n{fix}")

    def _refused_mcp_tool(self, clues: str) -> str:
        """The MCP tool whose description an error is about, which providers give by its name or by its place."""
        named = set(re.findall(r"mcp__[\w-]+", clues)) if "schema" in clues.lower() else set()
        place = _TOOL_PLACE.findall(clues)
        named.update(self.tools[int(place[-1]) :][:1] if place else ())
        return next((tool for tool in self.tools if tool in named and tool.startswith("mcp__")), "")

    def _unwanted(self, said: str) -> ModelError | None:
        """The error for a refused image or option, which the request could do without, or else None."""
        clues = re.sub(rf"(?<!\w){re.escape(self.model.name)}(?!\w)", "", said)  # it may hold "vision" or "thinking"
        if self.pictures and _IMAGES.search(clues):
            return ImagesRefused(tr("{said}\nLeave the image out, or choose a model that takes images.", said=said))
        options = self.options.without_refused(clues)
        return None if options == self.options else OptionRefused(said, options)

    def _way_to_reach(self) -> str:
        if not runs_locally(self.model):
            return tr("Check the network, the proxy and the address in {place}.", place=self._address_place)
        if (preset := PRESETS[preset_of(self.model)]).base_url:
            return tr("Start {title}, or check the address in {place}.", title=preset.title, place=self._address_place)
        return tr("Start the server, or check the address in {place}.", place=self._address_place)

    def _fix(self, status: int, clues: str) -> str:
        """Advice for a refusal that will not pass, or an empty string if there is none."""
        if status < HTTPStatus.BAD_REQUEST:
            return tr(
                "The key is sent to no other address. Put the server's real one in {place}.", place=self._address_place
            )
        if _POLICY.search(clues):
            return tr("Reword the request, or use another model.")
        if _UNKNOWN_MODEL.search(clues):
            return tr("Check the model's name, “{name}”, in {place}.", name=self.model.name, place=self._model_place)
        if _NEEDS_HEADER.search(clues):
            return tr("Add or correct that header in the model settings.")
        if status == HTTPStatus.FORBIDDEN:
            return tr("Check that the key in {place} may use this model.", place=self._key_place)
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
            return tr("Check the address (most end in /v1) and the protocol in {place}.", place=self._address_place)
        if self.model.protocol == "chat" and _NEEDS_RESPONSES.search(clues):
            return tr("Choose the Responses protocol in {place}.", place=self._place("CTOR_PROTOCOL"))
        if "support" in clues and "tool" in clues:
            return tr("Choose a model that can call tools in {place}.", place=self._model_place)
        return ""

    @property
    def _key_place(self) -> str:
        return self._place("CTOR_API_KEY")

    @property
    def _model_place(self) -> str:
        return self._place("CTOR_MODEL")

    @property
    def _address_place(self) -> str:
        return self._place("CTOR_BASE_URL")

    def _place(self, variable: str) -> str:
        """Where the person changes a setting: in this variable if the environment chose the model."""
        return variable if self.model.provider == ENVIRONMENT else tr("the model settings")


def overflow(said: str, body: object) -> ContextOverflow:
    """The error for a conversation that is too long, with the window's size if the server named it."""
    named = _WINDOW.search(f"{said} {body}")
    window = int(named[1].replace(",", "")) if named else 0
    return ContextOverflow(
        tr("{said}\nStart a new session, or choose a model with a larger context window.", said=said), window
    )


def _message(body: object) -> str:
    """Find the sentence in an error's body, which each server wraps in its own way."""
    match body:
        case {"message": str(outer), "metadata": {"raw": str(inner)}}:  # OpenRouter, passing on a provider's error
            return f"{outer}: {_message(inner)}"
        case {"message": str(text)}:
            return text
        case {"error": inner} | {"detail": inner} | [inner, *_]:
            return _message(inner)
        case str():
            with suppress(ValueError):
                return _message(json.loads(body))
            return "" if body.lstrip().startswith("<") else body  # a gateway's HTML page says nothing useful
    return "" if body is None else str(body)


def _status_line(status: int | None) -> str:
    if status is None:
        return tr("The server reported an error.")
    answer = f"{status} {httpx2.codes.get_reason_phrase(status)}".strip()
    return tr("The server answered {answer}.", answer=answer)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
