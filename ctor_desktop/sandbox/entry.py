"""The first program inside bubblewrap. It closes what mounts leave open, reports to the app, and becomes the command.

Its arguments are the descriptor of the channel to the app, the names of the proxy's variables, the filter that reports
system calls, the Landlock rights to withhold, pairs of a path and the rights granted there, `--`, and the command.

It uses the C modules beneath `os`, `ctypes`, `socket` and `signal`, since importing those would double the time that it
adds to every command.
"""

import _ctypes
import _signal  # type: ignore[import-not-found]
import _socket
import _struct
import posix
import sys

ENOENT = 2
LANDLOCK_CREATE_RULESET, LANDLOCK_ADD_RULE, LANDLOCK_RESTRICT_SELF = 444, 445, 446  # system calls
SECCOMP_SET_FILTER, SECCOMP_KEEP_SPEED, SECCOMP_REPORTS, SECCOMP_UNINTERRUPTED = 1, 4, 8, 32


class Pointer(_ctypes._SimpleCData):  # type: ignore[type-arg]
    """The address of some bytes."""

    _type_ = "z"


def system_call(*arguments: int | bytes) -> int:
    result: int = _ctypes.call_function(_ctypes.dlsym(_ctypes.dlopen(None), "syscall"), arguments)  # type: ignore[arg-type]
    return result


def report_calls(seccomp: str, program: str) -> list[int]:
    """Have the kernel report the calls that a filter picks. Returns the descriptor of the reports, if it can."""
    instructions = bytes.fromhex(program)
    description = _struct.pack("P", len(instructions) // 8) + bytes(Pointer(instructions))
    flags = SECCOMP_KEEP_SPEED | SECCOMP_REPORTS
    for attempt in (flags | SECCOMP_UNINTERRUPTED, flags):  # the first needs Linux 5.19
        if (descriptor := system_call(int(seccomp), SECCOMP_SET_FILTER, attempt, description)) >= 0:
            return [descriptor]
    return []


def restrict(handled: int, grants: tuple[str, ...]) -> None:
    """Have Landlock withhold the `handled` rights, except where `grants` gives them back.

    A read-only mount still lets a command write to a FIFO or connect to a socket file. Landlock does not.
    """

    def call(*arguments: int | bytes) -> int:
        if (result := system_call(*arguments)) < 0:
            sys.exit(f"Landlock's system call {arguments[0]!r} failed.")
        return result

    ruleset = call(LANDLOCK_CREATE_RULESET, _struct.pack("Q", handled), 8, 0)
    for folder, rights in zip(grants[::2], grants[1::2], strict=True):
        rule = _struct.pack("=Qi", int(rights), posix.open(folder, posix.O_PATH))
        call(LANDLOCK_ADD_RULE, ruleset, 1, rule, 0)
    call(LANDLOCK_RESTRICT_SELF, ruleset, 0)


def exec_command(argv: tuple[str, ...], environment: dict[bytes, bytes]) -> int:
    """Replace this process with the command. It returns only if that failed, with the error's number."""
    for number in (_signal.SIGPIPE, _signal.SIGXFSZ):  # Python ignores these, and a program would inherit that
        _signal.signal(number, _signal.SIG_DFL)
    name, reason = argv[0].encode(errors="surrogateescape"), ENOENT
    folders = environment.get(b"PATH", b"/bin:/usr/bin").split(b":")
    for path in [name] if b"/" in name else [(folder or b".") + b"/" + name for folder in folders]:
        try:
            posix.execve(path, argv, environment)
        except OSError as error:
            if posix.access(path, posix.F_OK):
                reason = error.errno or reason
    return reason


def main(channel_number: str, proxy_variables: str, call_filter: str, handled: str, *rest: str) -> None:
    split = rest.index("--")
    channel = _socket.socket(fileno=int(channel_number))
    posix.set_inheritable(channel.fileno(), False)
    # This file holds the environment as it was given, without the locale that Python adds.
    with open("/proc/self/environ", "rb") as file:  # noqa: PTH123
        environment = dict(entry.partition(b"=")[::2] for entry in file.read().split(b"\0") if entry)
    if int(handled):
        restrict(int(handled), rest[:split])
    # The app accepts on this socket from outside, which is the way from the network namespace to other hosts.
    listener = _socket.socket()
    listener.bind((b"127.0.0.1", 0))
    listener.listen(128)
    port = b"%d" % listener.getsockname()[1]
    environment = {name: value.replace(b"{proxy_port}", port) for name, value in environment.items()}
    for name in proxy_variables.split():
        environment[name.encode()] = b"http://127.0.0.1:" + port
    reports = report_calls(*call_filter.split()) if call_filter else []
    network = [posix.open("/proc/self/ns/net", posix.O_RDONLY)] if call_filter else []
    descriptors = b"".join(_struct.pack("i", each) for each in (listener.fileno(), *network, *reports))
    channel.sendmsg([b"ready"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, descriptors)])
    # If the app cannot hold calls, it prepares for them first, and answers with a dot or with why it could not.
    if call_filter and not reports and (answer := channel.recv(4096)) != b".":
        sys.exit(answer.decode(errors="replace"))
    channel.send(b"%d" % exec_command(rest[split + 1 :], environment))


if __name__ == "__main__":
    main(*sys.argv[1:])
