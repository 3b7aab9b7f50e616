import pytest

from ctor_desktop.models.conversation import ContextOverflow, ModelError
from ctor_desktop.protocol.events import AssistantMessage, ToolCall
from tests.support.model_client import results
from tests.support.model_server import Raw, failure

pytestmark = pytest.mark.anyio


@pytest.fixture
def ollama(model):
    """Lists the model, with a window of 4,096 tokens, only once it has been loaded."""
    loaded = [{"name": "another:latest", "context_length": 131072}]
    model.pages["/api/ps"] = {"models": loaded}
    model.pages["/api/generate"] = lambda: loaded.append({"name": "scripted:latest", "context_length": 4096}) or {}
    return model


def props(supports_tools):
    return {"chat_template_caps": {"supports_tools": supports_tools}}


async def test_ollama_gets_what_fits_and_no_more(talk, ollama):
    assert (await talk.reply("word " * 2000)).text == "Done."
    replied = AssistantMessage("", calls=(ToolCall("a", "read_file", "{}"),))
    with pytest.raises(ContextOverflow, match=r"(?s)window of 4,096.*OLLAMA_CONTEXT_LENGTH=32768"):
        await talk.reply("word " * 2000, replied, *results(replied, "word " * 2000))
    assert len(ollama.requests) == 1


@pytest.mark.parametrize("text", ["1234567890" * 400, "專案" * 2000], ids=["digits", "Chinese"])
async def test_text_that_is_dense_in_tokens_is_not_underrated(connect, ollama, text):
    with pytest.raises(ContextOverflow):
        await connect().reply(text)
    assert not ollama.requests


async def test_the_connection_test_finds_a_window_too_small_for_work(connect, ollama):
    with pytest.raises(ContextOverflow, match="window of 4,096"):
        await connect().client.try_out()


async def test_a_passing_fault_does_not_switch_the_guard_off(connect, ollama):
    talk = connect()
    await talk.reply()
    answers, usual = [failure("Busy.", 500)], ollama.pages["/api/ps"]
    ollama.pages["/api/ps"] = lambda: answers.pop() if answers else usual
    with pytest.raises(ContextOverflow):
        await talk.reply("word " * 5000)
    assert [reason for reason, _ in talk.retries] == ["Busy."]


async def test_a_template_that_drops_the_tools_is_refused(talk, model):
    model.pages["/props"] = props(False)
    with pytest.raises(ModelError, match="template leaves out tools"):
        await talk.reply()
    assert not model.requests
    model.pages["/props"] = props(True)
    assert (await talk.reply()).text == "Done."


async def test_a_server_that_is_still_loading_is_checked_once_it_is_up(connect, model):
    answers = [props(False), failure("Loading model", 503)]
    model.pages["/props"] = answers.pop
    with pytest.raises(ModelError, match="template leaves out tools"):
        await connect().reply()


@pytest.mark.parametrize("page", [failure("No.", 404), failure("No.", 500), Raw(b"<html></html>")])
async def test_other_servers_are_asked_once(connect, model, page):
    model.pages |= {"/props": page, "/api/ps": page}
    talk = connect()
    await talk.reply()
    await talk.reply()
    assert model.paths == ["/props", "/api/ps", "/v1/chat/completions", "/v1/chat/completions"]


async def test_hosted_providers_are_not_asked(connect, model):
    await connect(provider="deepseek").reply()
    assert model.paths == ["/v1/chat/completions"]


async def test_an_ollama_that_names_no_window_needs_the_persons_figure(connect, model):
    model.pages |= {"/api/ps": {"models": [{"name": "scripted:latest", "size_vram": 0}]}, "/api/generate": {}}
    with pytest.raises(ModelError, match="Update Ollama"):
        await connect().reply()
    talk = connect(context_window=4096)
    assert (await talk.reply()).text == "Done."
    with pytest.raises(ContextOverflow):
        await talk.reply("word " * 4000)
