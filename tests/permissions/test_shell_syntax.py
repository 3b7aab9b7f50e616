import shlex
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.permissions.shell_syntax import Redirect, parse_shell
from tests.support.policy_context import judge_line, word

# Lines are built from `mark N`, a shell function that only prints N, and from harmless builtins.
PRELUDE = 'exec 9>&1 >/dev/null 2>&1; mark() { echo "$1" >&9; }; export -f mark\n'
NAMES = st.sampled_from(["mark", "'mark'", 'm"ar"k', "\\mark", "ma\\\nrk", "$'\\155ark'", "A=1 mark", "2>&1 mark"])
MARKS = st.builds("{} {}".format, NAMES, st.integers(0, 999))
FRAMES = [
    *("( {} )", "{{ {}\n}}", ": $( {}\n)", ': "a $( {}\n) b"', ": ${{a:-$( {}\n)}}", "a=$( {}\n)", ": < <( {}\n)"),
    *("if :; then {}\nfi", "for a in b; do {}\ndone", "case a in a) {}\n;; esac", "f() {{ {}\n}}; f", "time {}"),
    *(": # it's\n{}", ": '#' \\#; {}", "{} >/dev/null", ": <<END\n\t $( {}\n)\nEND\n:", "[[ -n $( {}\n) ]]"),
]


def backticks(line):
    return ": `" + line.replace("\\", "\\\\").replace("`", "\\`").replace("$", "\\$") + "`"


def nest(lines):
    return st.one_of(
        st.builds("{}{}{}".format, lines, st.sampled_from(["; ", " && ", " | ", "\n", "\n\n", " \\\n && "]), lines),
        st.builds(str.format, st.sampled_from(FRAMES), lines),
        st.builds(lambda start, line: start + shlex.quote(line), st.sampled_from(["eval ", "bash -c "]), lines),
        lines.map(backticks),
    )


LINES = st.recursive(MARKS, nest, max_leaves=5)
FRAGMENTS = st.lists(st.sampled_from([*"ab $`'\"\\(){}[]<>|&;#*=!~-,\n\r\0é\ud800", "$(", "<<", "sudo ", "sh -c "]))


@given(LINES)
def test_every_command_that_bash_runs_is_found_or_the_line_is_unclear(line):
    ran = subprocess.run(["bash", "-c", PRELUDE + line], capture_output=True, text=True, input="").stdout.split()
    script = parse_shell(line)
    found = {command.words[1] for command in script.commands if command.program == "mark" and command.words[1:]}
    assert set(ran) <= found or not script.clear


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), max_size=4))
def test_quoted_words_come_back_whole_and_are_never_commands(words):
    assert [command.words for command in parse_shell(shlex.join(["echo", *words])).commands] == [("echo", *words)]


@given(FRAGMENTS.map("".join).filter(str.strip))
def test_any_text_gets_a_verdict_that_always_allow_settles(line):
    verdict = judge_line(line)
    assert word(verdict) == "runs" or word(judge_line(line, allow=verdict.always)) == "runs"


@pytest.mark.parametrize("line", ["a ``b", "a [[ b =~ : \nc d \n}", "a=\\\n\nb c", "a $\\\n\nb", "a\r#; b"])
def test_lines_that_the_grammar_reads_otherwise_than_bash_are_unclear(line):
    assert not parse_shell(line).clear


def test_redirections_of_files_are_found_and_those_of_streams_are_not():
    script = parse_shell("a <in >'o ut' 2>&1 x 2>>log 3>&- &>/dev/null | b >&both")
    assert script.redirects == [Redirect("in", False), *(Redirect(path, True) for path in ("o ut", "log", "both"))]
    assert [command.words for command in script.commands] == [("a", "x"), ("b",)]


@pytest.mark.parametrize("line", ["eval " * 500 + "a", "sudo " * 500 + "a", "$(" * 3000 + "a" + ")" * 3000])
def test_endless_nesting_is_unclear(line):
    assert not parse_shell(line).clear
