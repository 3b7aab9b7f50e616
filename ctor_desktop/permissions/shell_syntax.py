"""Finds every command and redirection in a shell line, without running any of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from ctor_desktop.permissions.wrappers import program_of, reads_script, wrapped

_BASH = Language(tree_sitter_bash.language())
_MAX_NESTING = 12
_STREAMS = {"/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr"}
_SUBSTITUTION = re.compile(rb"\\.|`((?:\\.|[^`\\])*)`|\$\(", re.DOTALL)
_QUOTING = re.compile(
    r"""\\(?P<escaped>.)|\$'(?P<ansi>(?:\\.|[^'\\])*)'|'(?P<single>[^']*)'|\$?"(?P<double>(?:\\.|[^"\\])*)\"""",
    re.DOTALL,
)
_BRACES = re.compile(r"""([^{}'"\\]*)(?<!\$)\{([^{}'"\\]*,[^{}'"\\]*)\}([^{}]*)""")
_PLAIN_EXPANSION = re.compile(r"\$\{#?(\w+|[@*?])((:?[-+?]|[#%/^,]).*)?\}", re.DOTALL)


@dataclass(frozen=True)
class Command:
    """One simple command of a line. A bare assignment, such as `PATH=.`, is a command with no words."""

    words: tuple[str, ...]  # without quotes; expansions keep their spelling
    assignments: tuple[str, ...] = ()
    source: str = ""  # as it was written
    wrapper: "Command | None" = None  # the command that starts this one, such as `sudo` or `bash -c`
    subshells: tuple[int, ...] = ()  # the subshells around it, outermost first; a `cd` lasts until its own ends

    @property
    def program(self) -> str:
        return program_of(self.words)


@dataclass(frozen=True)
class Redirect:
    """A redirection to or from a file."""

    path: str
    writes: bool


@dataclass
class Script:
    """All that a shell line would run and redirect, with what is nested in substitutions and wrappers."""

    commands: list[Command] = field(default_factory=list)
    redirects: list[Redirect] = field(default_factory=list)  # of files, not of streams
    clear: bool = True  # False if it may run a command that is not listed
    forks_forever: bool = False


@lru_cache(maxsize=16)
def parse_shell(line: str) -> Script:
    script = Script()
    _Reader(script, line, None, 0).read()
    return script


def parse_powershell(line: str) -> Script:
    """Split a PowerShell line roughly into commands. The result is good for refusing a line, never for allowing one."""
    parts = re.findall(r"""(?:'[^']*'|"[^"]*"|[^;|&(){}\n])+""", line)
    words = (tuple(word.strip("'\"") for word in re.findall(r"""'[^']*'|"[^"]*"|\S+""", part)) for part in parts)
    return Script([Command(each) for each in words if each], clear=False)


def unquote(word: str) -> str:
    """The word as the shell passes it on, without its quotes and escapes."""
    return _QUOTING.sub(_unquote_part, word)


def _unquote_part(match: re.Match[str]) -> str:
    text = match[match.lastgroup or 0]
    match match.lastgroup:
        case "escaped":
            return text.strip("\n")
        case "double":
            return re.sub(r'\\([$`"\\])|\\\n', lambda escape: escape[1] or "", text)
        case "ansi":
            return re.sub(
                r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[0-3]?[0-7]{1,2}|[abfnrtv\\'\"])", _escaped_character, text
            )
    return text


def _escaped_character(escape: re.Match[str]) -> str:
    return escape[0].encode().decode("unicode_escape")


def _expand_braces(word: str) -> list[str]:
    """The unquoted words that a word stands for: `a{b,c}` gives `ab` and `ac`."""
    braces = _BRACES.fullmatch(word)
    return [unquote(braces[1] + part + braces[3]) for part in braces[2].split(",")] if braces else [unquote(word)]


def _descendants(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(reversed(node.children))


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def _redirects_of(command: Node) -> list[Node]:
    """The redirections that apply to a command.

    The grammar hangs a redirection on the whole list or pipeline, where bash gives it to the last command.
    """
    found = command.children_by_field_name("redirect")
    node = command
    while (parent := node.parent) and parent.type in ("list", "pipeline", "negated_command", "redirected_statement"):
        if parent.type == "redirected_statement":
            found += [child for child in parent.children if child.type.endswith("_redirect")]
        elif parent.end_byte != node.end_byte:
            break
        node = parent
    return found + [inner for each in found for inner in each.children_by_field_name("redirect")]


class _Reader:
    """Adds the commands and redirections of one line to a `Script`. A nested line gets a reader of its own.

    Where tree-sitter's grammar and bash may read the line differently, the script is marked as not `clear`.
    """

    def __init__(self, script: Script, line: str, wrapper: Command | None, depth: int) -> None:
        self._script = script
        self._source = line.encode(errors="replace")
        self._wrapper = wrapper
        self._depth = depth
        self._subshells: tuple[int, ...] = ()  # the open ones, each known by the byte at which it ends

    def read(self) -> None:
        root = Parser(_BASH).parse(self._source).root_node
        # The grammar takes these for white space, and bash does not.
        if root.has_error or re.search(rb"[\0\r\v\f]", self._source):
            self._script.clear = False
        for node in _descendants(root):
            self._subshells = tuple(end for end in self._subshells if end > node.start_byte)
            if node.type in ("subshell", "command_substitution"):
                self._subshells += (node.end_byte,)
            too_deep = len(self._subshells) > _MAX_NESTING
            if too_deep or self._joins_two_words(node):
                self._script.clear = False
            if not too_deep:
                self._visit(node)

    def _joins_two_words(self, node: Node) -> bool:
        """Whether the grammar has carried a word on over white space, which could hide the next command."""
        if node.type in ("concatenation", "variable_assignment"):
            gaps = (self._source[left.end_byte : right.start_byte] for left, right in pairwise(node.children))
            return any(gap.replace(b"\\\n", b"") for gap in gaps)
        if node.type == "simple_expansion":
            return len(_text(node).split()) > 1
        return node.type == "``" or (node.type in ("word", "regex") and "\n" in _text(node))

    def _visit(self, node: Node) -> None:
        match node.type:
            case "command":
                self._command(node)
            case "declaration_command" | "unset_command" | "test_command":
                self._add(Command(tuple(unquote(_text(child)) for child in node.children), source=_text(node)))
            case "file_redirect":
                self._redirect(node)
            case "function_definition":
                self._function(node)
            case "comment":
                self._comment(node)
            case "command_substitution" if _text(node).endswith("`") and re.search(r"\\|`\s*`", _text(node)):
                self._substitutions(node)
            case "heredoc_body" | "word" | "regex" | "extglob_pattern" | "raw_string" | "string_content":
                self._literal(node)
            case _ if setting := _changes_variables(node):
                self._add(Command((), (setting,), setting))

    def _command(self, node: Node) -> None:
        parts = node.children_by_field_name("name") + node.children_by_field_name("argument")
        redirects = _redirects_of(node)
        for redirect in redirects:  # the grammar takes the words after a redirection for more of its targets
            parts += redirect.children_by_field_name("destination")[1:] + redirect.children_by_field_name("argument")
        first, *others = self._word_lines(sorted(parts, key=lambda part: part.start_byte))
        assignments = tuple(_text(child) for child in node.children if child.type == "variable_assignment")
        source = _text(node) if not (others or redirects) else ""
        stdin = [_text(part) for each in redirects for part in each.children if part.type == "heredoc_body"]
        stdin += [unquote(_text(each.children[-1])) for each in redirects if each.type == "herestring_redirect"]
        self._add(Command(first, assignments, source, self._wrapper, self._subshells), "\n".join(stdin))
        for words in others:
            self._script.clear = False
            self._add(Command(words, wrapper=self._wrapper))

    def _word_lines(self, parts: list[Node]) -> list[tuple[str, ...]]:
        """The words as bash splits them, in one tuple for each line.

        The grammar splits a word at an escaped line break, and misses some real line breaks.
        """
        lines: list[list[str]] = [[]]
        end = None
        for part in parts:
            gap = self._source[end : part.start_byte].replace(b"\\\n", b"") if end else b" "
            text = _text(part)
            if text.startswith("\n") or (b"\n" in gap and not gap.strip()):
                lines.append([text.lstrip()])
            elif gap:
                lines[-1].append(text)
            else:
                lines[-1][-1] += text
            end = part.end_byte
        return [tuple(word for written in line for word in _expand_braces(written)) for line in lines]

    def _add(self, command: Command, stdin: str = "", depth: int = 0) -> None:
        """Add a command, and all that it starts in turn. `stdin` is the text of its here-documents and here-strings."""
        self._script.commands.append(command)
        if command.program not in ("[", "[[") and re.search(r"[$`*?\[{]", command.program):
            self._script.clear = False  # its name is worked out as it runs
        if depth > _MAX_NESTING:
            self._script.clear = False
            return
        if reads_script(command.words):
            if not stdin:
                self._script.clear = False  # its commands come from a pipe or a file
            self._nested(stdin, None)  # a rule for the shell itself says nothing about its input
        for inner in wrapped(command.words):
            if isinstance(inner, str):
                self._nested(inner, command)
            else:
                self._add(Command(inner, wrapper=command, subshells=command.subshells), stdin, depth + 1)

    def _nested(self, line: str, wrapper: Command | None) -> None:
        """Read a line that is inside this one, such as the argument of `bash -c`."""
        if self._depth < _MAX_NESTING and len(self._script.commands) < 10_000:
            _Reader(self._script, line, wrapper, self._depth + 1).read()
        else:
            self._script.clear = False

    def _redirect(self, node: Node) -> None:
        operator = next((child.type for child in node.children if not child.is_named), "")
        targets = node.children_by_field_name("destination")
        if not targets or targets[0].type == "process_substitution" or operator.endswith("-"):
            return
        path = "".join(self._word_lines(targets)[0][:1])
        if path not in _STREAMS and not (operator.endswith("&") and re.fullmatch(r"\d+-?|-", path)):
            self._script.redirects.append(Redirect(path, writes=">" in operator))

    def _function(self, node: Node) -> None:
        """Notice a fork bomb, which is a function that pipes itself into itself."""
        name = _text(node.child_by_field_name("name"))
        for pipeline in (each for each in _descendants(node) if each.type == "pipeline"):
            if [_text(part) for part in pipeline.named_children] == [name, name]:
                self._script.forks_forever = True

    def _comment(self, node: Node) -> None:
        """Read a supposed comment as code if its `#` is in the middle of a word, where bash starts no comment."""
        before = self._source[max(0, node.start_byte - 3) : node.start_byte]
        if before and not re.search(rb"(?<!\\)[ \t\n;&|(]\Z|[ \t]\\\n\Z", before):
            self._script.clear = False
            self._nested("_" + _text(node), self._wrapper)

    def _literal(self, node: Node) -> None:
        """Look for substitutions in what the grammar took for plain text, unless quotes keep bash from running them."""
        parent = node.parent
        if node.type == "raw_string" and not (parent and _in_quoted_expansion(parent)):
            return
        if node.type == "heredoc_body" and parent:
            start = next((_text(child) for child in parent.children if child.type == "heredoc_start"), "")
            if start != unquote(start):
                return
        self._substitutions(node)

    def _substitutions(self, node: Node) -> None:
        """Read the backtick and `$(` substitutions in a node's text that the grammar did not parse."""
        text = node.text or b""
        seen = {child.end_byte - len((child.text or b"").lstrip()) - node.start_byte for child in node.children}
        for match in _SUBSTITUTION.finditer(text):
            if match[1] is not None:
                self._nested(re.sub(rb"\\([$`\\])", rb"\1", match[1]).decode(errors="replace"), self._wrapper)
            elif match[0] == b"$(" and match.start() not in seen:
                self._script.clear = False
                self._nested(text[match.end() :].partition(b")")[0].decode(errors="replace"), self._wrapper)


def _in_quoted_expansion(node: Node | None) -> bool:
    while node and node.type in ("concatenation", "expansion"):
        node = node.parent
    return node is not None and node.type in ("string", "heredoc_body")


def _changes_variables(node: Node) -> str:
    """The text of a part that is no command, but sets a variable such as PATH or evaluates one as code."""
    match node.type:
        case "variable_assignment" if node.parent and node.parent.type not in ("command", "declaration_command"):
            return _text(node)
        case "for_statement" if not (name := _text(node.child_by_field_name("variable"))).islower():
            return f"for {name}"
        case "expansion" if not _PLAIN_EXPANSION.fullmatch(_text(node)):
            return _text(node)
        case "arithmetic_expansion" | "compound_statement" | "c_style_for_statement":
            arithmetic = re.match(r"(?:\$|for\s*)?(?:\(\(|\[)(.*)", _text(node), re.DOTALL)
            return _text(node) if arithmetic and re.search(r"[A-Za-z_$`]", arithmetic[1]) else ""
    return ""
