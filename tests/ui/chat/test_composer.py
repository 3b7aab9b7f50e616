import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QImage, QInputMethodEvent, QShortcut
from PySide6.QtWidgets import QApplication, QPushButton, QVBoxLayout, QWidget

from ctor_desktop.protocol import slash_commands
from ctor_desktop.ui.chat.completions import Completions
from ctor_desktop.ui.chat.composer import MessageEdit
from tests.ui.chat.driving import heard

Key = Qt.Key


@pytest.fixture
def box(shown):
    window, box = QWidget(), MessageEdit("Message", slash_commands())
    layout = QVBoxLayout(window)
    layout.addStretch()
    layout.addWidget(box)
    layout.addWidget(QPushButton("Send"))
    shown(window)
    box.setFocus()
    box.sent = []
    box.submitted.connect(lambda: box.sent.append(box.toPlainText()))
    yield box
    window.close()


def test_enter_submits_and_shift_enter_breaks_the_line(box, qtbot):
    qtbot.keyClicks(box, "a")
    qtbot.keyClick(box, Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClicks(box, "b")
    qtbot.keyClick(box, Key.Key_Enter)
    assert box.sent == ["a\nb"]


def test_an_input_methods_enter_never_submits(box, qtbot):
    QApplication.sendEvent(box, QInputMethodEvent("ni", []))
    qtbot.keyClick(box, Key.Key_Return)
    confirmed = QInputMethodEvent()
    confirmed.setCommitString("你")
    QApplication.sendEvent(box, confirmed)
    assert box.sent == []
    qtbot.keyClick(box, Key.Key_Return)
    assert box.sent == ["你"]


@pytest.mark.parametrize("key", [Key.Key_Backtab, Key.Key_Tab])
def test_shift_tab_signals_and_tab_moves_on(box, qtbot, key):
    with qtbot.waitSignal(box.shift_tabbed):
        qtbot.keyClick(box, key, Qt.KeyboardModifier.ShiftModifier)
    assert box.hasFocus()
    qtbot.keyClick(box, Key.Key_Tab)
    assert (box.hasFocus(), box.toPlainText()) == (False, "")


@pytest.mark.parametrize(
    ("typed", "keys", "text"),
    [
        ("/p", [Key.Key_Return], "/plan "),
        ("/", [Key.Key_Down, Key.Key_Tab], "/plan execute "),
        ("/plan e", [Key.Key_Up, Key.Key_Return], "/plan exit "),
    ],
)
def test_a_command_is_completed(box, qtbot, typed, keys, text):
    qtbot.keyClicks(box, typed)
    for key in keys:
        qtbot.keyClick(box, key)
    assert (box.toPlainText(), box.sent) == (text, [])


@pytest.mark.parametrize("typed", ["/plan", "/plan ", "/plan exit", "/plan export it", "/usr is full"])
def test_enter_submits_what_is_whole(box, qtbot, typed):
    qtbot.keyClicks(box, typed)
    qtbot.keyClick(box, Key.Key_Return)
    assert box.sent == [typed]


def test_escape_closes_the_list_before_it_reaches_a_shortcut(box, qtbot):
    shortcut = QShortcut(Key.Key_Escape, box.window())
    qtbot.keyClicks(box, "/")
    listed = box.window().findChild(Completions)
    assert listed.topLevelItem(0).text(1) == slash_commands()["/plan"]
    with qtbot.assertNotEmitted(shortcut.activated):
        qtbot.keyClick(box, Key.Key_Escape)
    assert not listed.isVisible()


def test_it_grows_with_its_text_up_to_a_cap(box, qtbot):
    heights = []
    for text in ("", "a\nb\nc", "word " * 2000, "a\n" * 500):
        box.setPlainText(text)
        qtbot.waitUntil(lambda: box.height() == box.sizeHint().height())
        heights.append((box.height(), box.verticalScrollBar().maximum() > 0))
    assert heights[0] < heights[1] < heights[2] == heights[3]
    assert [scrolls for _, scrolls in heights] == [False, False, True, True]


def test_it_pastes_plain_text(box):
    data = QMimeData()
    data.setHtml("<b>bold</b>")
    data.setText("plain\r\ntext")
    box.insertFromMimeData(data)
    assert box.toPlainText() == "plain\ntext"


def offered(box):
    found = box.window().findChild(Completions)
    return (
        [found.topLevelItem(n).text(0) for n in range(found.topLevelItemCount())] if found and found.isVisible() else []
    )


def test_skills_join_the_commands(box, qtbot):
    box.set_commands({**slash_commands(), "/deploy": "Ship\nit"})
    qtbot.keyClicks(box, "/dep")
    assert offered(box) == ["/deploy"]


@pytest.mark.parametrize(
    ("before", "typed", "query", "path", "text"),
    [
        ("", "@", "", "calc.py", "@calc.py "),
        ("😀 see ", "@clc", "clc", "src/calc.py", "😀 see @src/calc.py "),
        ("a\n", '@"my f', "my f", "my file.txt", 'a\n@"my file.txt" '),
        ("@😀", "x", "😀x", "😀x.py", "@😀x.py "),
    ],
)
def test_a_mention_is_completed(box, qtbot, before, typed, query, path, text):
    wanted = heard(box.paths_wanted)
    box.insertPlainText(before)
    qtbot.keyClicks(box, typed)
    box.show_paths(wanted[-1][0], ["other.py", path])
    qtbot.keyClick(box, Key.Key_Down)
    qtbot.keyClick(box, Key.Key_Return)
    assert (wanted[-1], box.toPlainText(), box.sent, offered(box)) == ((query,), text, [], [])


def test_paths_for_what_is_no_longer_typed_are_not_offered(box, qtbot):
    wanted = heard(box.paths_wanted)
    qtbot.keyClicks(box, "me@example.org @ca")
    assert wanted == [("",), ("c",), ("ca",)]
    box.show_paths("c", ["cli.py"])
    assert offered(box) == []
    box.show_paths("ca", ["calc.py"])
    qtbot.keyClick(box, Key.Key_Home)
    box.show_paths("ca", ["calc.py"])
    assert offered(box) == []


def test_a_mention_follows_the_cursor_back_through_its_letters(box, qtbot):
    wanted = heard(box.paths_wanted)
    qtbot.keyClicks(box, "@calx")
    qtbot.keyClick(box, Key.Key_Left)
    box.show_paths(wanted[-1][0], ["calc.py"])
    qtbot.keyClick(box, Key.Key_Tab)
    assert box.toPlainText() == "@calc.py "


def test_pasted_or_dropped_files_become_mentions(box):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile("/a/b.py"), QUrl.fromLocalFile("/a/my file.txt")])
    box.insertPlainText("See")
    assert box.canInsertFromMimeData(data)
    box.insertFromMimeData(data)
    assert box.toPlainText() == 'See @/a/b.py @"/a/my file.txt" '


@pytest.mark.parametrize("text", ["", "https://example.org/a.png"])
def test_a_pasted_image_is_handed_on_as_png(box, qtbot, text):
    image, data, pasted = QImage(30, 20, QImage.Format.Format_RGB32), QMimeData(), heard(box.image_pasted)
    image.fill(Qt.GlobalColor.red)
    data.setImageData(image)
    if text:
        data.setText(text)
    box.insertFromMimeData(data)
    qtbot.waitUntil(lambda: bool(pasted))
    assert pasted[0][0].startswith(b"\x89PNG")
    assert (QImage.fromData(pasted[0][0]), box.toPlainText()) == (image, "")
    data.setText("1\t2")
    box.insertFromMimeData(data)
    assert box.toPlainText() == "1\t2"


def walk(box, qtbot, *keys):
    texts = []
    for key in keys:
        qtbot.keyClick(box, key)
        texts.append(box.toPlainText())
    return texts


def test_up_and_down_go_through_the_history_and_back_to_the_draft(box, qtbot):
    box.set_history(["one", "two\nlines", "/plan", "/plan"])
    box.insertPlainText("my\ndraft")
    assert walk(box, qtbot, *[Key.Key_Up] * 5) == ["my\ndraft", "/plan", "two\nlines", "one", "one"]
    qtbot.keyClicks(box, " more")
    box.set_history([])
    assert walk(box, qtbot, Key.Key_Down, Key.Key_Up) == ["two\nlines", "one more"]
    assert walk(box, qtbot, *[Key.Key_Down] * 4)[1:] == ["/plan", "my\ndraft", "my\ndraft"]


@pytest.mark.parametrize("leave", [MessageEdit.clear, MessageEdit.hide])
def test_the_draft_returns_when_a_recalled_message_is_sent_or_left(box, qtbot, leave):
    box.set_history(["one"])
    qtbot.keyClicks(box, "draft")
    assert walk(box, qtbot, Key.Key_Up) == ["one"]
    leave(box)
    qtbot.waitUntil(lambda: box.toPlainText() == "draft")
