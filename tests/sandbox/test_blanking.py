import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ctor_desktop.sandbox.blanking import BlankedStream, Secrets, assignments, secrets_among

SECRETS = Secrets({"made-up-value": "TOKEN", "made-up-value-longer": "LONGER", "value-of-another": "OTHER"})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("API_KEY=abcd1234\nMODE=development\nPIN_TOKEN=short\n", {"abcd1234"}),
        ("export SECRET = 'with space and # hash'  # why\r\n", {"with space and # hash"}),
        ("SECRET=abcd1234 # why\r\n# OLD_SECRET=commented-out\r\n", {"abcd1234"}),
        (r'SECRET="say \"hello\" twice"', {r"say \"hello\" twice", 'say "hello" twice'}),
        ("URL=postgres://app:p%40ssword1@db/x", {"postgres://app:p%40ssword1@db/x", "p%40ssword1", "p@ssword1"}),
        ("URL=postgres://app:app@db/x", {"postgres://app:app@db/x"}),
        ("JDBC=jdbc:postgresql://db/x?user=a&password=hunter2222", {"hunter2222"}),
        ('KEY="-----BEGIN KEY-----\nAAAAline1\nBBBBline2\n-----END KEY-----"\nA=b', {"AAAAline1", "BBBBline2"}),
        ("STRIPE=xx_test_4eC39HqLyjWDarjt\nDATA=/var/lib/app2024/data/files", {"xx_test_4eC39HqLyjWDarjt"}),
    ],
)
def test_the_secrets_of_an_env_file(text, expected):
    assert secrets_among(assignments(text)).keys() == expected


def test_a_secret_is_blanked_whole_even_if_colour_divides_it():
    assert SECRETS.blank("a made-up-value-longer b") == "a [secret LONGER] b"
    assert SECRETS.blank("made-\x1b[01;31m\x1b[Kup\x1b[m-value") == "[secret TOKEN]"
    assert SECRETS.blank("\x1b[1mnothing\x1b[m") == "\x1b[1mnothing\x1b[m"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(["made-up-value", "made-\x1b[1mup-value", "-longer", "-of-another", "made", " ", "é\n"])),
    st.integers(1, 20),
)
def test_live_output_is_blanked_alike_wherever_its_pieces_end(words, size):
    text, shown = "".join(words), []
    stream = BlankedStream(SECRETS, shown.append)
    for start in range(0, len(text), size):
        stream.write(text[start : start + size])
    stream.close()
    assert "".join(shown) == SECRETS.blank(text)


def test_live_output_is_not_held_back_for_nothing():
    BlankedStream(SECRETS, (shown := []).append).write("....")
    assert shown == ["...."]


def test_a_mark_may_not_replace_the_value_that_it_stands_for():
    assert SECRETS.would_be_overwritten("A=made-up-value\n", "A=[secret TOKEN]\nB=1\n")
    assert not SECRETS.would_be_overwritten("Logs show\n", "Logs show [secret TOKEN]\n")
