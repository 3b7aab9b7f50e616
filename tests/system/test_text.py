import re

from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.system.text import abridged, unified_diff

lines = st.lists(st.sampled_from("abc"), max_size=30)


@given(lines, lines, st.integers(0, 9), st.integers(0, 9))
def test_a_diff_leads_from_one_text_to_the_other(old, new, head, tail):
    old, new = (["h"] * head + middle + ["t"] * tail for middle in (old, new))
    result, position = [], 0
    for row in unified_diff(*("".join(f"{line}\n" for line in side) for side in (old, new)), "f").splitlines()[2:]:
        if hunk := re.match(r"@@ -(\d+),(\d+)", row):
            start = int(hunk[1]) - (hunk[2] != "0")
            result, position = result + old[position:start], start
        else:
            assert row[0] == "+" or old[position] == row[1:]
            result += [row[1:]] * (row[0] != "-")
            position += row[0] != "+"
    assert result + old[position:] == new


def test_a_new_function_is_shown_whole_after_the_one_that_ends_like_it():
    first, new, last = (f"test('{name}', () => {{\n  end();\n}});\n\n" for name in "abc")
    rows = unified_diff(first + last, first + new + last, "f").splitlines()[3:]
    assert "".join(row[0] for row in rows) == "   ++++   "
    assert rows[3] == "+test('b', () => {"


@given(st.text(min_size=50), st.integers(100, 300))
def test_an_abridgement_fits_its_limit(text, limit):
    short = abridged(text * 3, limit)
    assert len(short.encode()) <= limit
    assert (short[0], short[-1]) == (text[0], text[-1])
