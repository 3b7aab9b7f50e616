import pytest

from ctor_desktop.models.conversation import ContextOverflow
from tests.support.model_client import refusing_address
from tests.support.model_server import failure

pytestmark = pytest.mark.anyio
LLAMA_CPP = {"/props": {"default_generation_settings": {"n_ctx": 9000}}}


def listing(**fields):
    return {"data": [{"id": "another", "context_length": 1}, {"id": "scripted", **fields}]}


async def window(talk):
    await talk.client.learn_window()
    return talk.client.window


@pytest.mark.parametrize(
    ("protocol", "provider", "pages"),
    [
        ("chat", "other", LLAMA_CPP),
        ("chat", "other", {"/v1/models": listing(max_model_len=9000)}),
        ("chat", "ollama", {"/api/ps": {"models": [{"name": "scripted:latest", "context_length": 9000}]}}),
        ("chat", "lmstudio", {"/api/v0/models": listing(max_context_length=99000, loaded_context_length=9000)}),
        ("chat", "openrouter", {"/v1/models": listing(context_length=9000)}),
        ("anthropic", "anthropic", {"/v1/models": listing(max_input_tokens=9000)}),
    ],
)
async def test_the_server_tells_its_window(connect, model, protocol, provider, pages):
    model.pages |= pages
    talk = connect(protocol, provider)
    assert await window(talk) == 9000
    assert (await talk.reply()).usage.window == 9000


async def test_it_is_asked_once(connect, model):
    talk = connect(provider="openrouter")
    assert [await window(talk), await window(talk)] == [0, 0]
    assert model.paths == ["/v1/models"]


async def test_a_server_that_is_off_leaves_it_unknown(connect):
    with refusing_address() as url:
        assert await window(connect(url=url)) == 0


async def test_lm_studio_is_asked_again_once_it_has_loaded_the_model(connect, model):
    model.pages["/api/v0/models"] = [listing(loaded_context_length=9000), listing(max_context_length=99000)].pop
    talk = connect(provider="lmstudio")
    assert [await window(talk), await window(talk)] == [0, 9000]


async def test_the_price_list_serves_only_its_own_providers(connect, model):
    assert await window(connect("responses", "openai", "gpt-4o")) == 128_000
    assert not model.paths
    assert await window(connect(name="gpt-4o")) == 0


async def test_the_settings_replace_a_list_but_not_a_lower_limit(connect, model):
    assert await window(connect("responses", "openai", "gpt-4o", context_window=500_000)) == 500_000
    model.pages |= LLAMA_CPP
    assert [await window(connect(context_window=tokens)) for tokens in (5000, 500_000)] == [5000, 9000]


@pytest.mark.parametrize(
    "said",
    [
        "This model's maximum context length is 16384 tokens. However, your messages resulted in 20001 tokens.",
        "prompt is too long: 20001 tokens > 16384 maximum",
        "input length and `max_tokens` exceed context limit: 15000 + 8192 > 16384, decrease input length",
        "request (20001 tokens) exceeds the available context size (16384 tokens), try increasing it",
        "The number of tokens to keep is greater than the context length (n_keep: 20001>= n_ctx: 16384)",
        "The input token count (20001) exceeds the maximum number of tokens allowed (16384).",
        "This model's maximum prompt length is 16,384 but the request contains 20,001 tokens.",
    ],
)
async def test_an_overflow_corrects_the_window(talk, model, said):
    model.play(failure(said, 400))
    with pytest.raises(ContextOverflow):
        await talk.reply()
    assert await window(talk) == 16384


@pytest.mark.parametrize(
    ("said", "tokens"),
    [
        ("Invalid request: Your request exceeded model token limit: 262144 (requested: 265424)", 262144),  # Kimi
        ("invalid params, context window exceeds limit (2013)", 0),  # MiniMax
        ("Input is too long for requested model.", 0),  # Bedrock
        ("prompt token count of 131835 exceeds the limit of 128000", 128000),  # Copilot
        ("InternalError.Algo.InvalidParameter: Range of input length should be [1, 129024]", 129024),  # Qwen
        ("Prompt exceeds max length", 0),  # GLM
        ("The input (9000 tokens) is longer than the model's context length (8192 tokens).", 8192),  # Together
        ("Prompt contains 40000 tokens, too large for model with 32768 maximum context length", 32768),  # Mistral
    ],
)
async def test_an_overflow_is_known_in_other_providers_words(connect, model, said, tokens):
    model.play(failure(said, 400))
    with pytest.raises(ContextOverflow) as caught:
        await connect().reply()
    assert caught.value.window == tokens


async def test_only_a_part_of_a_huge_window_is_used_unless_the_person_set_it(connect, model):
    model.pages["/v1/models"] = listing(context_length=10**6)
    listed, chosen = connect(), connect(context_window=10**6)
    assert [await window(listed), await window(chosen)] == [10**6, 10**6]
    assert [listed.client.working_window, chosen.client.working_window] == [300_000, 10**6]


@pytest.mark.parametrize(
    ("protocol", "provider", "name", "prices"),
    [
        ("responses", "openai", "gpt-4o", (2.5, 1.25, 10)),
        ("anthropic", "anthropic", "claude-haiku-4-5", (1, 0.1, 5)),
        ("chat", "gemini", "gemini-2.5-flash", (0.3, 0.03, 2.5)),
    ],
)
async def test_cache_hits_cost_less(connect, protocol, provider, name, prices):
    used = (await connect(protocol, provider, name).reply()).usage
    counts = used.input - used.cached, used.cached, used.output
    assert all(counts)
    assert used.cost == pytest.approx(sum(count * price for count, price in zip(counts, prices, strict=True)) / 10**6)


@pytest.mark.parametrize(("provider", "name"), [("other", "gpt-4o"), ("ollama", "gpt-4o"), ("deepseek", "unheard-of")])
async def test_an_unknown_price_is_not_zero(connect, provider, name):
    assert (await connect(provider=provider, name=name).reply()).usage.cost is None
