"""The commands that no mode runs: wiping system or home folders, formatting disks, shutting down."""

import posixpath
import re
from itertools import takewhile
from pathlib import PurePath

from ctor_desktop.permissions.shell_syntax import Command, Script

_POWER = {"halt", "poweroff", "reboot", "shutdown", "restart-computer", "stop-computer"}
_FORMATTERS = re.compile(r"mkfs(\..+)?|mke2fs|mkdosfs|mkntfs|mkswap|newfs(_.+)?|wipefs|blkdiscard")
_WINDOWS_FORMATTERS = {"clear-disk", "diskpart", "format-volume"}
_PARTITIONERS = {"fdisk", "gdisk", "parted", "sfdisk", "sgdisk"}
_REMOVERS = {"rm", "remove-item", "ri", "rd", "rmdir", "del"}
_DISK = re.compile(r"/dev/((sd|hd|vd|xvd|nvme|mmcblk|md|dm-|r?disk|mapper/).*|k?mem)")
_SYSTEM = re.compile(
    r"/|/(bin|boot|dev|etc|lib(32|64)?|opt|proc|root|sbin|srv|sys|usr|var|applications|library|system|private)"
    r"|/usr/(bin|include|lib(64)?|local|sbin|share)|/var/lib|/(home|users)(/[^/]+)?"
    r"|/[a-z]:(/(windows(/system32)?|program files( \(x86\))?|users(/[^/]+)?))?",
    re.IGNORECASE,
)
_HOME = re.compile(r"^(~|\$HOME|\$\{HOME(:?[-?][^}]*)?\}|\$env:USERPROFILE)(?=/|$)", re.IGNORECASE)
_ALL_CONTENTS = re.compile(r"(/(\*+|\.\*|\.\[!\.\]\*))+$")  # wiping `/etc/*` is as bad as wiping `/etc`
_FIND_EVERYTHING = {"-delete", "-depth", "-xdev", "-mindepth", "-maxdepth", "-type", "-print"}


def danger(script: Script, project: PurePath, home: PurePath) -> str:
    """The harm that the line would do, as words that follow "This command". It is empty for a harmless line.

    Each `cd` is followed, so that `cd / && rm -rf *` is caught.
    """
    if script.forks_forever:
        return "starts processes without end"
    if any(redirect.writes and _DISK.fullmatch(redirect.path) for redirect in script.redirects):
        return "overwrites a disk"
    home_folder = _as_posix(str(home))
    folders: dict[tuple[int, ...], str] = {(): _as_posix(str(project))}
    for command in script.commands:
        folder = _working_folder(folders, command.subshells)
        if command.program == "cd":
            destination = "$OLDPWD" if "-" in command.words else next(iter(_operands(command.words)), "~")
            folders[command.subshells] = _absolute(destination, folder, home_folder)
        if harm := _harm_to_machine(command):
            return harm
        for target in _wiped(command):
            path = _ALL_CONTENTS.sub("", _absolute(target, folder, home_folder)) or "/"
            if _SYSTEM.fullmatch(path) or f"{home_folder}/".startswith(f"{path}/"):
                return f"would wreck {target}, a system or home folder"
    return ""


def _working_folder(folders: dict[tuple[int, ...], str], subshells: tuple[int, ...]) -> str:
    """The folder that a subshell is in. Until it runs `cd`, that is its parent's."""
    return folders.get(subshells) or _working_folder(folders, subshells[:-1])


def _harm_to_machine(command: Command) -> str:
    """The harm that a command does by shutting down, or by formatting or overwriting a disk, if any."""
    program, arguments = command.program, command.words[1:]
    if arguments in (("--help",), ("--version",)):
        return ""
    first = next(iter(_operands(command.words)), "").lower()
    if (
        (program in _POWER and not command.words[0].startswith(("./", "scripts/")))
        or (program in ("systemctl", "loginctl") and first in (*_POWER, "kexec"))
        or (program in ("init", "telinit") and first in ("0", "6"))
    ):
        return "shuts the computer down"
    on_device = any(argument.startswith("/dev/") for argument in arguments)
    if (
        (_FORMATTERS.fullmatch(program) and (on_device or any("$" in argument for argument in arguments)))
        or (program in _PARTITIONERS and on_device and not {"-l", "--list", "-p", "print"} & set(arguments))
        or program in _WINDOWS_FORMATTERS
        or (program == "format" and re.fullmatch(r"[a-z]:", first))
        or (program == "diskutil" and first.startswith(("erase", "zero", "partition", "secureerase")))
    ):
        return "formats a disk"
    written = {
        "dd": [argument[3:] for argument in arguments if argument.startswith("of=")],
        "cp": arguments[-1:],
        "shred": arguments,
        "tee": arguments,
    }
    return "overwrites a disk" if any(_DISK.fullmatch(path) for path in written.get(program, ())) else ""


def _wiped(command: Command) -> list[str]:
    """The folders that the command removes, moves or changes as a whole."""
    words = command.words
    if command.source and not re.search(r"\s~", command.source):  # a quoted `~` is a file of that name
        words = tuple(word for word in words if word != "~")
    recursive = any(re.fullmatch(r"-[a-zA-Z]*[rR][a-zA-Z]*|--r[ecursiv]*|/[sS]", word) for word in words[1:])
    if command.program in _REMOVERS:
        return [word for word in _operands(words) if recursive or word.endswith("/*")]
    if command.program in ("chmod", "chown", "chgrp") and recursive:
        return _operands(words)[1:]
    if command.program == "mv" and not any(word.startswith(("-t", "--target")) for word in words):
        return _operands(words)[:-1]
    if command.program == "find" and "-delete" in words:
        return _emptied_by_find(words)
    if command.program == "rsync" and "--delete" in words:
        return _operands(words)[-1:]
    return []


def _emptied_by_find(words: tuple[str, ...]) -> list[str]:
    """The folders that a `find -delete` empties. There are none if a test such as `-name` narrows it."""
    if any(word.startswith("-") and word not in _FIND_EVERYTHING for word in words):
        return []
    return list(takewhile(lambda word: not word.startswith("-"), words[1:])) or ["."]


def _operands(words: tuple[str, ...]) -> list[str]:
    return [word for word in words[1:] if word and not word.startswith("-")]


def _as_posix(path: str) -> str:
    """The path with forward slashes, and with a Windows drive as its first folder: `/C:/Users`."""
    return re.sub(r"^(?=[A-Za-z]:)", "/", path.replace("\\", "/"))


def _absolute(word: str, folder: str, home: str) -> str:
    """The path that a word names from `folder`. One that starts with an unknown variable is taken to be harmless."""
    path = re.sub(r"^~(\w+)", r"/home/\1", _HOME.sub(lambda _: home, _as_posix(word)))
    folder = "/unknown/folder" if path.startswith(("$", "`")) else folder
    return re.sub("^/+", "/", posixpath.normpath(posixpath.join(folder, path)))
