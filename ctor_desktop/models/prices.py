"""Prices and windows of hosted models, from the list that comes with genai-prices. Nothing is fetched."""

from functools import cache

from genai_prices.data_snapshot import get_snapshot
from genai_prices.types import AbstractUsage, ModelInfo, Provider

from ctor_desktop.models.families import stand_in
from ctor_desktop.models.providers import CHATGPT, EMBEDDED, PRESETS, preset_of
from ctor_desktop.settings import ModelSettings


def estimated_cost(model: ModelSettings, usage: AbstractUsage) -> float | None:
    """A reply's cost in US dollars, or None if it is not known. Cache reads and writes have their own prices."""
    if model.provider == EMBEDDED:
        return 0
    if model.provider == CHATGPT:  # a plan has an allowance, and no price
        return None
    if not (entry := _entry(model)) or not getattr(usage, "input_tokens", 0):  # a server may report no usage
        return None
    try:
        return float(entry[1].calc_price(usage, entry[0]).total_price)
    except ValueError:  # counts that contradict each other
        return None


def listed_window(model: ModelSettings) -> int:
    """The model's context window in the price list, or 0. A model newer than the list has its family's newest."""
    entry = _entry(model)
    if not entry and (newest := stand_in(model.name)):
        entry = _entry(model.model_copy(update={"name": newest}))
    return (entry and entry[1].context_window) or 0


@cache
def _entry(model: ModelSettings) -> tuple[Provider, ModelInfo] | None:
    """Look the model up by its provider or address. A name alone will not do: anyone may serve under any name."""
    preset = preset_of(model)
    provider = {"gemini": "google"}.get(preset, preset) if PRESETS[preset].key_variable else None
    try:
        return get_snapshot().find_provider_model(model.name, None, provider, model.base_url)
    except LookupError:
        return None
