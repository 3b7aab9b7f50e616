import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QInputMethodEvent, QShortcut
from PySide6.QtWidgets import QApplication, QPushButton, QVBoxLayout, QWidget

from ctor_desktop.protocol import SLASH_COMMANDS
from ctor_desktop.ui.chat.completions import Completions
from ctor_desktop.ui.chat.composer import MessageEdit

Key = Qt.Key


@pytest.fixture
def box(shown):
    window, box = QWidget(), MessageEdit("Message", SLASH_COMMANDS)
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
    offered = box.window().findChild(Completions)
    assert offered.topLevelItem(0).text(1) == SLASH_COMMANDS["/plan"]
    with qtbot.assertNotEmitted(shortcut.activated):
        qtbot.keyClick(box, Key.Key_Escape)
    assert not offered.isVisible()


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
