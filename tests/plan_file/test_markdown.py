from urllib.parse import unquote

from hypothesis import given, settings
from hypothesis import strategies as st

from ctor_desktop.plan_file.markdown import parser, plain_text

PIECES = ["a", "字", " ", " ", "**", "**b c**", "*", "_", "`", "`x_y`", "`**`", "` z `", ".", ":", "\n", "\\", "&lt;"]
PARSER = parser()


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_plain_text_is_what_the_parser_shows(source):
    tokens = PARSER.parseInline(source)[0].children
    shown = "".join(" " if token.type.endswith("break") else token.content for token in tokens)
    assert plain_text(source) == " ".join(shown.split())


def test_bare_addresses_are_links_and_file_names_are_not():
    tokens = PARSER.parseInline("See https://a.example/b_c. Edit greet.py, README.md and `http://code.example`.")
    tokens[0].children += PARSER.parseInline("见https://d.example/文档，然后")[0].children
    links = [unquote(token.attrs["href"]) for token in tokens[0].children if token.attrs]
    assert links == ["https://a.example/b_c", "https://d.example/文档"]
