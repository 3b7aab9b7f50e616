import pytest

from tests.support.model_server import Call, ModelServer, Raw, failure
from tests.support.model_streams import chat, sse
from tests.ui.story import first_task, review, second_task

FIELD = "Find a model, or type its name"


def asked(window, model):
    """The request that a message now leads to."""
    count = len(model.requests)
    window.send("hello")
    window.until(lambda: model.requests[count:])
    window.idle()
    return model.requests[count]


def costing(dollars, *calls):
    events = chat("Done." * (not calls), calls)
    events[-1]["usage"]["cost"] = dollars
    return Raw(sse(events), headers={"Content-Type": "text/event-stream"})


@pytest.fixture
def priced(model, configure, monkeypatch):
    """A server that says what each reply cost."""
    for name in ("CTOR_BASE_URL", "CTOR_MODEL", "CTOR_API_KEY"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("OPENROUTER_API_KEY", "sk-scripted")
    server = {"provider": "openrouter", "base_url": model.url, "name": "a/b", "context_window": 10_700}
    configure(model=server, plan={"spending_cap": 1})


def test_a_session_keeps_its_own_model_and_effort(window, model, launch):
    window.click("Change model")
    window.type(FIELD, "large")
    window.until(lambda: window.entries("Models")[1:] == ["scripted-large", "Use “large”"])
    window.pick("Models", "scripted-large")
    window.click("Change model")
    window.click("High reasoning effort")
    request = asked(window, model)
    assert (request["model"], request["reasoning_effort"]) == ("scripted-large", "high")
    window.menu("File", "New session")
    assert asked(window, model)["model"] == "scripted"
    window.press("Ctrl+W", "Message")
    window.quit()
    window = launch()
    window.holds("Change model", "scripted-large · high")
    window.click("Change model")
    window.pick("Models", "As in Settings")
    assert asked(window, model)["model"] == "scripted"


def test_a_name_can_be_typed_when_the_server_lists_none(window, model):
    model.pages["/v1/models"] = failure("No list here.", 404)
    window.click("Change model")
    window.until(lambda: window.find("Models").entries[1].detail)
    window.type(FIELD, "my-own")
    window.press("Return", FIELD)
    assert asked(window, model)["model"] == "my-own"


def test_another_servers_models_are_on_offer(model, configure, project, launch, request):
    other = ModelServer()
    request.addfinalizer(other.close)
    other.pages["/v1/models"] = {"data": [{"id": "far"}]}
    configure(other_models=[{"provider": "other", "base_url": other.url, "name": "usual"}])
    window = launch(project.root)
    window.holds("Change model", "scripted")
    assert not other.paths
    window.click("Change model")
    window.pick("Models", "far")
    assert asked(window, other)["model"] == "far"
    assert not model.requests


def test_the_meter_shows_use_and_cost_and_compacts(priced, model, project, launch):
    window = launch(project.root)
    model.play(costing(0.25))
    window.send("hello")
    window.holds("Context and cost", "1% · $0.25")
    window.idle()
    window.click("Context and cost")
    window.shows("107 of 10,700 tokens")
    assert window.value("Session: From the cache") == "60%"
    window.click("Compact")
    window.until(lambda: window.value("Context and cost").startswith("0%"))
    assert len(model.requests) == 2


@pytest.mark.slow
def test_the_spending_cap_asks_whether_to_go_on(priced, model, project, launch):
    window = review(launch(project.root), model)
    model.play(costing(1.5, Call("read_file", path="README.md")), *first_task(), *second_task())
    window.click("Approve plan")
    go_on = window.find("Go on")
    assert [each.text() for each in go_on.parent().findChildren(type(go_on))] == ["Go on", "Stop"]
    window.click("Context and cost")
    assert window.value("Plan: Estimated cost").startswith("$1.50")
    window.press("Esc")
    window.click("Go on")
    window.reaches(2, 2)
