"""Reads the body of a rate limit's error: whether the limit can pass, and how long the server says to wait."""

import re
import time

_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_SPAN = r"(\d{1,9}(?:\.\d+)?) ?(ms|milliseconds?|s|sec(?:ond)?s?|m|min(?:ute)?s?|h|hours?|d|days?)(?![a-z])"
# OpenAI and Groq write "try again in 6m0s", Azure "retry after 20 seconds", and Gemini "retry in 36.4s" or a field.
_WAIT = re.compile(rf"(?:(?:try again|retry|resets?) (?:in|after) |retryDelay\W+)((?:{_SPAN} ?)+)", re.IGNORECASE)
_SECONDS_LEFT = re.compile(r"resets_in_seconds\W+(\d{1,9})\b")
_RESET_TIME = re.compile(r"(?:resets_at|X-RateLimit-Reset)\W+(\d{10})(?:\d{3})?\b", re.IGNORECASE)  # in s or ms
_NO_QUOTA = re.compile(r"\blimit: 0\b(?!\.\d)")
_TOO_LARGE = re.compile(r"request too large for", re.IGNORECASE)
_LIMIT = re.compile(r"rate[_ ]limit|usage_limit_reached|RESOURCE_EXHAUSTED|too many requests|throttl", re.IGNORECASE)


def named_wait(said: str) -> float | None:
    """The seconds after which the server says that its limit passes, or None if it does not say."""
    if found := _SECONDS_LEFT.search(said):
        return float(found[1])
    if found := _RESET_TIME.search(said):
        return max(int(found[1]) - time.time(), 0)
    if found := _WAIT.search(said):
        return sum(float(number) * _seconds_in(unit) for number, unit in re.findall(_SPAN, found[1].lower()))
    return None


def names_a_limit(said: str) -> bool:
    """Whether an error that came without the status 429, as one inside a stream does, is a rate or usage limit."""
    return bool(_LIMIT.search(said))


def has_no_quota(said: str) -> bool:
    """Whether the account's quota for the model is zero, as Gemini's free tier has for some models."""
    return bool(_NO_QUOTA.search(said))


def exceeds_limit_alone(said: str) -> bool:
    """Whether this one request has more tokens than the account may send in a minute."""
    return bool(_TOO_LARGE.search(said))


def _seconds_in(unit: str) -> float:
    return _UNITS["ms" if unit.startswith(("ms", "milli")) else unit[0]]
