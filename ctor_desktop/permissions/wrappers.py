"""Programs whose arguments are another command: `sudo`, `xargs`, `bash -c` and the like."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

Words = tuple[str, ...]

SHELLS = {"ash", "bash", "dash", "fish", "ksh", "sh", "zsh"}

# For each program, its options that take the next word as their value.
_VALUE_OPTIONS = {
    "builtin": "",
    "busybox": "",
    "chroot": "--userspec --groups",
    "command": "",
    "coproc": "",
    "doas": "-u -C",
    "env": "-u -C --unset --chdir",
    "exec": "-a",
    "flock": "-w -E --timeout",
    "ionice": "-c -n --class --classdata",
    "nice": "-n --adjustment",
    "nohup": "",
    "pkexec": "--user",
    "setsid": "",
    "stdbuf": "-i -o -e",
    "strace": "-e -o -p -s",
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir",
    "taskset": "",
    "time": "-f -o --format --output",
    "timeout": "-k -s --kill-after --signal",
    "watch": "-n --interval",
    "xargs": "-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars",
    "!": "",
}
_OPERAND_FIRST = {"chroot", "flock", "taskset", "timeout"}  # each has an operand of its own before the command
_SHELL_VALUE_OPTIONS = "-o +o -O +O --rcfile --init-file"
_GIT_VALUE_OPTIONS = "-C -c --git-dir --work-tree --namespace --config-env"


def program_of(words: Words) -> str:
    """The name of the command's program, in lower case and without its folder or `.exe`."""
    return re.split(r"[/\\]", words[0])[-1].lower().removesuffix(".exe") if words else ""


def without_git_options(words: Words) -> Words:
    """The command without git's leading options, so that `git -C x push` becomes `git push`."""
    return ("git", *_operands(words[1:], _GIT_VALUE_OPTIONS)) if program_of(words) == "git" else words


def wrapped(words: Words) -> Iterator[Words | str]:
    """What this command starts: the words of a command, or a line for a shell."""
    program, arguments = program_of(words), words[1:]
    if program in SHELLS:
        if _has_flag(arguments, "c"):
            yield from _operands(arguments, _SHELL_VALUE_OPTIONS)[:1]
    elif program in ("eval", "watch"):
        yield " ".join(_operands(arguments, _VALUE_OPTIONS["watch"]))
    elif program == "trap":
        operands = _operands(arguments, "")
        if len(operands) > 1:  # the action, then its signals
            yield operands[0]
    elif program == "alias":
        yield from (argument.partition("=")[2] for argument in arguments)
    elif program == "find":
        starts = (at + 1 for at, word in enumerate(arguments) if word in ("-exec", "-execdir", "-ok", "-okdir"))
        yield from (tuple(takewhile(lambda word: word not in (";", "+"), arguments[at:])) for at in starts)
    elif line := _line_option(program, arguments):
        yield line
    elif inner := _after_wrapper(program, arguments):
        yield inner


def reads_script(words: Words) -> bool:
    """Whether this is a shell that takes its commands from its input."""
    program, arguments = program_of(words), words[1:]
    if program not in (*SHELLS, "source", ".") or _has_flag(arguments, "c") or "--version" in arguments:
        return False
    operands = _operands(arguments, _SHELL_VALUE_OPTIONS)
    return not operands or operands[0].startswith(("/dev/", "<(")) or _has_flag(arguments, "s")


def _has_flag(arguments: Words, letter: str) -> bool:
    """Whether a shell's leading options include this letter, alone or in a group such as `-lc`."""
    options = arguments[: len(arguments) - len(_operands(arguments, _SHELL_VALUE_OPTIONS))]
    return any(re.fullmatch(rf"-[a-zA-Z]*{letter}[a-zA-Z]*", option) for option in options)


def _line_option(program: str, arguments: Words) -> str:
    """The shell line that an option gives to the program, as in `su -c LINE` or `env -S LINE`, if there is one."""
    if program == "env":
        option = re.search(r"^(?:-\w+ )*(?:-S|--split-string=?)(.*)", " ".join(arguments), re.DOTALL)
        return option[1] if option else ""
    if program in ("su", "runuser", "script") or (program == "flock" and "-c" in arguments[:3]):
        pairs = pairwise(arguments)
        return next((value for option, value in pairs if re.fullmatch(r"-[a-z]*c|--command", option)), "")
    return ""


def _after_wrapper(program: str, arguments: Words) -> Words:
    """The command that follows a wrapper's own options and assignments. It is empty if the program is no wrapper."""
    if program not in _VALUE_OPTIONS or (program == "command" and arguments[:1] in (("-v",), ("-V",))):
        return ()
    inner = _operands(arguments, _VALUE_OPTIONS[program])
    if program in _OPERAND_FIRST:
        inner = inner[1:]
    while inner and (inner[0] == "{" or re.match(r"\w+=", inner[0])):
        inner = inner[1:]
    return inner


def _operands(arguments: Words, value_options: str) -> Words:
    """The words after the leading options. Each of `value_options` takes the next word as its value."""
    options = value_options.split()
    at = 0
    while at < len(arguments) and arguments[at].startswith(("-", "+")):
        word = arguments[at]
        if word == "--":
            return arguments[at + 1 :]
        letters = [f"-{letter}" for letter in word[1:]] if word[1:].isalpha() else [word]
        takes_next_word = letters[-1] in options and not any(each in options for each in letters[:-1])
        at += 2 if takes_next_word else 1
    return arguments[at:]
