import pytest

from ctor_desktop.system.screen import plain_output


@pytest.mark.parametrize(
    ("printed", "left"),
    [
        ("plain\ttext, 中文\n\n", "plain\ttext, 中文\n\n"),
        ("\x1b[1;31mAssertionError\x1b[0m: \x1b[38;2;1;2;3mexpected\x1b[m 2", "AssertionError: expected 2"),
        ("\x1b[01;31m\x1b[Kmatch\x1b[m\x1b[K and the rest\n", "match and the rest\n"),  # grep and gcc
        ("\x1b]8;;file:///a.py\x1b\\a.py\x1b]8;;\x1b\\ \x1b]0;title\x07ok\x1b(B\x1b[m", "a.py ok"),
        ("one\r\ntwo\r\r\n", "one\ntwo\n"),
        ("Downloading 10%\rDownloading 100%\rDone\nnext", "Done\nnext"),
        ("100%\r", "100%"),
        ("   Building [=> ] 1/2\r\x1b[Kerror: no\n", "error: no\n"),  # cargo
        ("\x1b[?25l⠙\x1b[1G\x1b[0K⠹\x1b[1G\x1b[0Kadded 1\x1b[?25h", "added 1"),  # npm
        ("Building ... -\b \b\\\b \bdone", "Building ... done"),  # pip
        ("N\bNA\bAM\bME\bE", "NAME"),  # man
        ("start\nRUNS a\n0 passed\n\x1b[2K\x1b[1A\x1b[2K\x1b[1A\x1b[2K\x1b[G2 passed", "start\n2 passed\n\n"),
        ("a: waiting\nb: waiting\n\x1b[2A\x1b[2K\ra: done\r\x1b[2B", "a: done\nb: waiting\n"),  # docker
        ("kept\none\ntwo\n\x1b[2F\x1b[Jend", "kept\nend"),
        ("error 1\n\x1b[2J\x1b[3J\x1b[H\x1bcerror 2", "error 1\nerror 2"),
        ("name\x1b[999999Cok\x1b[999999B.", "name ok\n."),
        ("\x1b[9A\b\x1b[9Dcut short\x1b[3", "cut short"),
    ],
)
def test_only_what_a_terminal_would_show_is_left(printed, left):
    assert plain_output(printed) == left
