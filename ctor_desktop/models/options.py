"""The parts of a request that it can do without. Few servers say beforehand which they take, so refusals tell."""

import re
from dataclasses import dataclass, replace
from typing import Literal

LEAST_REPLY_TOKENS = 2000  # a balance that pays for less cannot do a step's work

_UNWANTED = r"(?=.*(not (support|permit|allow)|unsupported|unknown|unrecogni))"
_EFFORT = re.compile(rf"(?=.*(reasoning|thinking|effort)){_UNWANTED}|.*reasoning_effort must be", re.IGNORECASE)
_SUMMARY = re.compile(r"reasoning.summar", re.IGNORECASE)
_CACHE = re.compile(r"prompt_cache_key|\bttl\b")
_NO_ENCRYPTION = re.compile(r"encrypted content is not supported", re.IGNORECASE)
_UNREADABLE_REASONING = re.compile(r"encrypted content.*could not be (verified|decrypted)", re.IGNORECASE)
_AFFORDABLE = re.compile(r"fewer max_tokens.*can only afford (\d{1,9})")


@dataclass(frozen=True)
class Options:
    """What a request asks for besides a reply."""

    reasoning: Literal["low", "medium", "high"] | bool = False  # True is the usual effort, and False sends nothing
    summary: bool = True  # of the reasoning, which OpenAI gives only to verified organisations
    cache_hints: bool = True  # how long to keep the prompt, or under which key
    encryption: bool = True  # of the reasoning, which some of Azure's deployments lack
    earlier_reasoning: bool = True  # sent back; only the account that it was encrypted for can read it
    max_tokens: int = 0  # 0 is the model's own limit

    def lasting(self) -> "Options":
        """What these options say of the server, and not of one conversation or of a balance that may be topped up."""
        return replace(self, earlier_reasoning=True, max_tokens=0)

    def without_refused(self, said: str) -> "Options":
        """These options without the one that the server's message refuses, if it refuses one."""
        if self.summary and _SUMMARY.search(said):
            return replace(self, summary=False)
        if self.cache_hints and _CACHE.search(said):
            return replace(self, cache_hints=False)
        if _NO_ENCRYPTION.search(said):
            return replace(self, encryption=False)
        if _UNREADABLE_REASONING.search(said):
            return replace(self, earlier_reasoning=False)
        return replace(self, reasoning=False) if _EFFORT.match(said) else self

    def within_balance(self, said: str) -> "Options":
        """These options with a limit on the reply that the balance covers, if the server's message names one.

        OpenRouter wants credit for the longest reply that the model could give. A limit is not sent until then,
        because it also rules out the upstream providers whose own limit is lower.
        """
        named = _AFFORDABLE.search(said)
        tokens = int(named[1]) * 9 // 10 if named else 0
        return replace(self, max_tokens=tokens) if tokens >= LEAST_REPLY_TOKENS and not self.max_tokens else self
