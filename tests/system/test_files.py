import codecs
import os

import pytest

from ctor_desktop.system.files import Decoded, FileError, decode_text, read_text, remove_draft, write_atomically

SIMPLIFIED = "# 计划\r\n\r\n这个函数在除数为零的时候会抛出异常，我们需要为它编写测试。\r\n- [ ] 添加检查\r\n"
TRADITIONAL = "# 計畫\n\n這個函式在除數為零的時候會拋出例外，我們需要為它撰寫測試。\n- [ ] 加入檢查\n"
FRENCH = "# Le café\n\nVoilà une idée très générale, déjà écrite à la main.\n- [ ] Vérifier\n"


@pytest.mark.parametrize(
    ("text", "mark", "encoding"),
    [
        ("- [ ] plain\r", b"", "utf-8"),
        ("- [ ] é\n", b"", "utf-8"),
        ("- [ ] ~{ +AGE- \n", b"", "utf-8"),
        (SIMPLIFIED, b"", "utf-8"),
        (SIMPLIFIED, codecs.BOM_UTF8, "utf-8"),
        (SIMPLIFIED, codecs.BOM_UTF16_LE, "utf-16-le"),
        (SIMPLIFIED, b"", "gbk"),
        (TRADITIONAL, b"", "big5"),
        (FRENCH, b"", "latin-1"),
    ],
    ids=lambda value: ascii(value)[:16],
)
def test_an_edit_keeps_every_other_byte(tmp_path, text, mark, encoding):
    path = tmp_path / "plan.md"
    path.write_bytes(mark + text.encode(encoding))
    file = read_text(path, 1000)
    assert file.text == text
    ticked = text.replace("[ ]", "[x]")
    assert file.encode(ticked) == mark + ticked.encode(encoding)


@pytest.mark.parametrize("character", ["", "é", "ü", "…", "—", "я", "檔", "😀", "\N{NO-BREAK SPACE}"], ids=ascii)
@pytest.mark.parametrize(
    "around",
    ["{}", "a{}", "{} = 1\r\n", "true\f{}", "100% \\ ~\n" * 20 + "\x1b[0m{}", "x = 1\n" * 50_000 + "{}"],
    ids=["alone", "short", "crlf", "form feed", "escape", "long"],
)
def test_valid_utf_8_is_read_as_utf_8(around, character):
    text = around.format(character)
    assert decode_text(text.encode(), "a") == Decoded(text, "utf-8")


def test_a_declared_encoding_holds_for_ascii_but_not_against_utf_8(tmp_path):
    declaration = "# coding: latin-1\n"
    (tmp_path / "a").write_text(declaration)
    assert read_text(tmp_path / "a", 1000).encode("é") == "é".encode("latin-1")
    assert decode_text(f"{declaration}é".encode(), "a") == Decoded(f"{declaration}é", "utf-8")


@pytest.mark.parametrize("data", [b"", b"plain"])
def test_any_character_can_be_added_to_ascii(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    assert read_text(tmp_path / "a", 1000).encode("檔") == "檔".encode()


def test_a_character_that_the_encoding_lacks_is_named(tmp_path):
    (tmp_path / "a").write_bytes(FRENCH.encode("latin-1"))
    with pytest.raises(FileError, match="has no '檔'"):
        read_text(tmp_path / "a", 1000).encode("檔")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone", "not exist"), (".", "a folder"), ("pipe", "not an ordinary"), ("big", "limit"), ("png", "not a text")],
)
def test_what_cannot_be_read_is_refused_with_the_cause(tmp_path, name, cause):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "big").write_bytes(b"x" * 1001)
    (tmp_path / "png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    with pytest.raises(FileError, match=cause):
        read_text(tmp_path / name, 1000)


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_writing_keeps_the_mode_and_links(tmp_path, link):
    real = tmp_path / "real"
    real.write_bytes(b"something longer")
    real.chmod(0o750)
    link(real, tmp_path / "link")
    write_atomically(tmp_path / "link", b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o750)
    assert real.samefile(tmp_path / "link")
    assert {path.name for path in tmp_path.iterdir()} == {"real", "link"}


def test_writing_makes_folders(tmp_path):
    write_atomically(tmp_path / "a/b/c", b"new")
    assert (tmp_path / "a/b/c").read_bytes() == b"new"


@pytest.mark.parametrize("name", ["folder", "file/inner", "loop"])
def test_what_cannot_be_written_is_refused_and_leaves_nothing(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(FileError, match="cannot be written"):
        write_atomically(tmp_path / name, b"new")
    assert {path.name for path in tmp_path.iterdir()} == {"folder", "file", "loop"}


def test_a_file_whose_other_bytes_would_change_is_not_saved(tmp_path):
    (tmp_path / "a").write_bytes(codecs.BOM_UTF16_BE + FRENCH.encode("utf-16-be"))
    file = read_text(tmp_path / "a", 1000)
    assert file.text == FRENCH
    with pytest.raises(FileError, match="without changing other bytes"):
        file.encode(FRENCH)


def test_the_next_write_removes_a_draft_that_a_crash_left(base):
    (folder := base / "folder").mkdir()
    remove_draft(folder / "a").write_text("half")
    write_atomically(folder / "a", b"whole")
    assert [path.name for path in folder.iterdir()] == ["a"]


def test_only_new_text_outside_ascii_rests_on_a_guessed_encoding(tmp_path):
    (path := tmp_path / "a").write_bytes(FRENCH.encode("latin-1"))
    file = read_text(path, 1000)
    assert not file.rests_on_a_guess(FRENCH.replace("café", "café noir").replace("très ", ""))
    assert file.rests_on_a_guess(FRENCH + "é")
    assert not read_text(path, 1000, "latin-1").rests_on_a_guess(FRENCH + "é")


@pytest.mark.parametrize("start", ["", "#!/bin/sh\n", '<?xml version="1.0"?>', "<!DOCTYPE html><html>", "\ufeff"])
def test_utf_8_is_no_guess_and_keeps_its_mark_when_it_is_named(tmp_path, start):
    (path := tmp_path / "a").write_text(f"{start}plain")
    for file in (read_text(path, 1000), read_text(path, 1000, "UTF8")):
        assert not file.guessed
        assert file.encode(file.text + "é") == f"{start}plainé".encode()
