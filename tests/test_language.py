"""The marking functions, and that the translations keep up with the source."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ctor_desktop import language
from ctor_desktop.language import plural, tr
from tests.support.marked_text import marked, unmarked

PACKAGE = Path(__file__).parents[1] / "ctor_desktop"
CATALOGS = [PACKAGE.parent / f"resources/translations/{name}.ts" for name in ("zh_TW", "zh_CN")]
# These speak before a language is chosen, to the terminal that started the app.
BEFORE_THE_WINDOW = {"application.py", "desktop_entry.py", "single_instance.py", "system_libraries.py"}
FIX = "Run scripts/translations, translate what is new, and run it again."

each_catalog = pytest.mark.parametrize("catalog", CATALOGS, ids=lambda path: path.stem)


def translations(catalog):
    """By the English and its meaning or plural. An unfinished one is empty."""
    return {
        (message.findtext("source"), message.findtext("comment", "")): (
            "" if (words := message.find("translation")).get("type") else words.findtext("numerusform") or words.text
        )
        for message in ElementTree.parse(catalog).iter("message")
    }


def placeholders(text):
    return set(re.findall(r"\{\w+(?::[^{}]*)?\}", text))


def test_english_needs_no_translator():
    assert tr("In {folder}", folder="{a}") == "In {a}"
    assert tr('As in {"name": 1}') == 'As in {"name": 1}'
    assert [plural("A file", "{n} files", n) for n in (0, 1, 2)] == ["0 files", "A file", "2 files"]


def test_what_a_translator_lacks_stays_english(monkeypatch):
    known = {("Run", "noun"): "執行情況", ("A file in {place}", "{n} files in {place}"): "{place} 中的 {n} 個檔案"}
    monkeypatch.setattr(language, "_translator", lambda text, meaning, count: known.get((text, meaning), ""))
    assert (tr("Run", "noun"), tr("Run")) == ("執行情況", "Run")
    assert plural("A file in {place}", "{n} files in {place}", 1, place="src") == "src 中的 1 個檔案"
    assert plural("A step", "{n} steps", 2) == "2 steps"


@each_catalog
def test_the_catalog_holds_just_what_is_marked(catalog):
    """lupdate does not look inside an f-string, so this also fails on a mark in one."""
    texts = {text for path in PACKAGE.rglob("*.py") for text in marked(path.read_text(encoding="utf-8"))}
    assert texts == translations(catalog).keys(), FIX


@each_catalog
def test_every_text_is_translated_and_keeps_its_placeholders_and_mnemonic(catalog):
    for (english, more), translated in translations(catalog).items():
        assert translated, f"{english!r} is unfinished. {FIX}"
        assert placeholders(english + more) <= placeholders(translated) <= placeholders(english + more) | {"{n}"}
        assert "{n}" not in translated or "{n}" in english or more
        assert re.findall(r"&\w", english.upper()) == re.findall(r"&\w", translated)


@each_catalog
def test_the_built_file_is_up_to_date(catalog, tmp_path):
    lrelease, built = Path(sys.executable).with_name("pyside6-lrelease"), tmp_path / "built.qm"
    subprocess.run([lrelease, "-silent", "-nounfinished", catalog, "-qm", built], check=True)
    assert built.read_bytes() == catalog.with_suffix(".qm").read_bytes(), FIX


def test_no_text_for_the_person_is_unmarked():
    paths = [path for path in PACKAGE.rglob("*.py") if path.name not in BEFORE_THE_WINDOW]
    found = [
        f"{path}:{text.lineno}"
        for path in paths
        for text in unmarked(path.read_text(encoding="utf-8"), core=not path.is_relative_to(PACKAGE / "ui"))
    ]
    assert paths
    assert not found


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ('button("Save")', 1),
        ('add("Re&name…", "Ctrl+Shift+R")', 1),
        ('Field("API key")', 1),
        ('say(f"{count} running")', 1),
        ('tr("In {place}", place="this project")', 1),
        ('button(tr("Save"), "primary", "chevron-down")', 0),
        ('FONT = "Noto Sans"  # not translated', 0),
    ],
)
def test_unmarked_text_is_noticed(source, count):
    assert len(unmarked(source)) == count


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ('raise Declined("There is nothing to resume.")', 1),
        ('e.Told(f"It is left out. {error}" if error else "", "warning")', 1),
        ('GitError(tr("It conflicts in {files}.", files=files or "some folder"))', 1),
        ('Finding("missing file", tr("It is gone."), line)', 0),
        ('raise ToolError("Read it first.")', 0),
    ],
)
def test_in_the_core_only_text_that_reaches_the_person_is_noticed(source, count):
    assert len(unmarked(source, core=True)) == count
