import pytest
from PySide6.QtWidgets import QFileDialog

from ctor_desktop.models import gguf_files
from tests.support.model_files import Hub, write_model


@pytest.fixture
def hub(base, monkeypatch):
    hub = Hub(write_model(base / "source.gguf").read_bytes())
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setattr(gguf_files, "OFFERS", (hub.offer,))
    yield hub
    hub.close()


@pytest.fixture
def window(hub, launch, project):
    window = launch(project.root)
    window.click("This computer")
    return window


def pick(window, path):
    window.click("Choose a file")
    dialog = window.until(lambda: window.visible(QFileDialog))[0]
    dialog.fileSelected.emit(str(path))
    dialog.reject()


def test_a_first_run_from_download_to_answer_with_no_key(window, hub, stored):
    hub.faults = ["stall"]
    window.shows("recommended")
    window.click("Download and use")
    window.until(lambda: window.find("Download progress").value() > 400)
    window.click("Cancel download")
    window.find("Resume download")
    assert not stored()
    window.click("Resume download")
    window.send("hello")
    window.shows("Hello there")
    assert hub.starts == [0, len(hub.content) // 2]
    assert stored()["model"]["name"] == "tiny.gguf"


def test_a_failed_download_can_be_tried_again(window, hub):
    hub.faults = ["flip"]
    window.click("Download and use")
    window.shows("arrived damaged")
    window.click("Download and use")
    window.find("Message")


def test_too_little_memory_downloads_nothing(window, hub, monkeypatch):
    monkeypatch.setattr(gguf_files, "installed_memory", lambda: 2**29)
    window.click("Download and use")
    window.shows("Choose a smaller model")
    assert not hub.starts


def test_a_file_on_disk_is_checked_before_it_is_saved(window, base, stored):
    (base / "<b>notes.gguf").write_text("no model")
    pick(window, base / "<b>notes.gguf")
    window.click("Use this model")
    window.shows("<b>notes.gguf is not a GGUF file.")
    assert not stored()
    pick(window, base / "source.gguf")
    window.click("Test model")
    window.shows("source.gguf answered.")
    window.click("Use this model")
    window.find("Message")
    assert stored()["model"] == {"provider": "embedded", "base_url": base.as_uri(), "name": "source.gguf"}


def test_a_running_server_and_a_key_are_pointed_out(launch, project, model, monkeypatch):
    for name in ("CTOR_BASE_URL", "CTOR_MODEL", "CTOR_API_KEY"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("OLLAMA_HOST", model.url.removeprefix("http://").removesuffix("/v1"))
    monkeypatch.setenv("GEMINI_API_KEY", "exported")
    window = launch(project.root)
    window.shows("A key for Gemini is in your environment. Ollama is running.")
    assert "LM Studio is running" not in window.text()
    window.click("Ollama")
    window.holds("Address", model.url)
    window.choose("Model", "scripted")
    assert "exported" not in str([dict(headers) for headers in model.headers])
