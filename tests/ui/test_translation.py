import re

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QMenu, QWidget

from ctor_desktop.language import plural
from ctor_desktop.ui.desktop.translation import first_known
from ctor_desktop.ui.setup.settings_dialog import SettingsDialog
from ctor_desktop.ui.widgets import style
from tests.support.model_server import Call, Say
from tests.ui.story import drafting, first_task, second_task

# Names, and examples of what to type.
SAME_IN_CHINESE = re.compile(
    r"Anthropic.*|OpenAI.*|DeepSeek|OpenRouter|Gemini|Ollama|LM Studio|Chat Completions|MCP|English"
    r"|ChatGPT|Claude Code|Codex"
    r"|http\S+|\{.*|\w+_\w+.*|\w+\(.*\)|.* GB|\.env"
)


@pytest.fixture(autouse=True)
def usual_look(styled):
    yield
    style.apply(styled)


def words_in(widget):
    yield from (widget.accessibleName(), widget.property("placeholderText") or "")
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    if isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    if isinstance(widget, QMenu):
        yield from (action.text() for action in widget.actions())


@pytest.mark.parametrize(
    ("locales", "chosen"),
    [
        (["zh_TW.UTF-8"], "zh_TW"),
        (["zh_HK"], "zh_TW"),
        (["zh-Hant-CN"], "zh_TW"),
        (["zh-Hans-HK"], "zh_CN"),
        (["zh_SG"], "zh_CN"),
        (["fr_FR", "zh", "en"], "zh_CN"),
        (["en_GB", "zh_TW"], "en"),
        (["C.UTF-8"], "en"),
        ([""], "en"),
    ],
)
def test_the_first_of_the_systems_languages_that_we_have_is_used(locales, chosen):
    assert first_known(locales) == chosen


@pytest.mark.parametrize(
    ("system", "settings", "tools"), [("zh_TW", "設定", "2 個工具"), ("zh_CN", "设置", "2 个工具")], ids=["TW", "CN"]
)
def test_a_chinese_system_gets_no_english(model, project, launch, monkeypatch, system, settings, tools):
    monkeypatch.setenv("LANGUAGE", system)
    window = launch(project.root)
    window.until(lambda: window.main.sessions.current.opened)
    window.click(settings)
    window.until(lambda: "CTOR_BASE_URL" in window.text())
    main = window.main
    areas = main.findChild(SettingsDialog), main.menuWidget(), main.sidebar_slot
    texts = {text for area in areas for widget in area.findChildren(QWidget) for text in words_in(widget)}
    english = {text for text in texts if text.isascii() and re.search("[a-z]{2}", text)}
    assert not [text for text in english if not SAME_IN_CHINESE.fullmatch(text)]
    assert plural("{n} tool", "{n} tools", 2) == tools
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"


def test_a_chosen_language_says_that_it_waits_for_the_next_start(window, launch):
    window.action("View", "Language")
    window.menu("Language", "繁體中文")
    window.shows("下次啟動")
    window.quit()

    window = launch()
    window.find("訊息")
    window.press("Ctrl+K", "訊息")
    assert "新增工作階段" in window.entries("指令面板")
    window.pick("指令面板", "系統語言")
    window.shows("in English when you next start it")
    window.quit()

    launch().find("Message")
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Cancel"


@pytest.mark.slow
def test_a_plan_is_reviewed_and_carried_out_in_chinese(model, project, launch, monkeypatch):
    """The core's words, which come from another thread, are translated too. The model's and git's are not."""
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    window = launch(project.root)
    model.play(*drafting(), *first_task(), *second_task())
    window.type("訊息", "/plan add a farewell")
    window.press("Return", "訊息")
    window.shows("2 個指令")
    window.click("核准計畫")
    window.shows("2 個步驟中已完成 2 個，其中 2 個已驗證。")
    model.play(Call("write_file", path="NOTE.md", content="Hi\n"), Say("Noted."))
    for message, shown in (("!true", "[結束代碼 0]"), ("/follow-up add a note", "後續變更")):
        window.until(lambda: window.main.sessions.current.idle)
        window.type("訊息", message)
        window.press("Return", "訊息")
        window.shows(shown)
    window.until(lambda: "Plan-Task: Follow-up" in project.git("log", "-1"))
    assert not re.search("[\u4e00-\u9fff]", repr(model.requests[-1]).replace(project.root.name, ""))
    window.until(lambda: window.main.sessions.current.idle)
    assert "Follow-up" not in window.text()
