"""The first program inside bubblewrap. It closes what mounts leave open, reports to the app, and becomes the command.

Arguments: the channel to the app, the proxy's variables, Landlock's rights, then pairs of a folder and the rights
granted in it, `--`, and the command. Every command pays for this start, hence the bare built-in modules.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import _struct
import ctypes
import os
import sys


def restrict(handled: int, grants: list[str]) -> None:
    """A read-only mount still lets a command write to a FIFO or connect to a socket file. Landlock does not."""
    library = ctypes.CDLL(None, use_errno=True)

    def call(*arguments: int | bytes) -> int:
        result: int = library.syscall(*(ctypes.c_long(word) if isinstance(word, int) else word for word in arguments))
        if result < 0:
            sys.exit(f"Landlock: {os.strerror(ctypes.get_errno())}")
        return result

    ruleset = call(444, _struct.pack("Q", handled), 8, 0)  # landlock_create_ruleset
    for folder, rights in zip(grants[::2], grants[1::2], strict=True):
        rule = _struct.pack("=Qi", int(rights), os.open(folder, os.O_PATH))
        call(445, ruleset, 1, rule, 0)  # landlock_add_rule
    call(446, ruleset, 0)  # landlock_restrict_self


def main(channel_number: str, proxy_variables: str, handled: str, *rest: str) -> None:
    split = rest.index("--")
    channel = _socket.socket(fileno=int(channel_number))
    os.set_inheritable(channel.fileno(), False)
    with open("/proc/self/environ", "rb") as file:  # noqa: PTH123 - as it was before Python added a locale
        environment = dict(entry.partition(b"=")[::2] for entry in file.read().split(b"\0") if entry)
    if int(handled):
        restrict(int(handled), list(rest[:split]))
    # The app accepts on this socket from outside, which is the only way out of the network namespace.
    listener = _socket.socket()
    listener.bind(("127.0.0.1", 0))
    listener.listen(128)
    for name in proxy_variables.split():
        environment[name.encode()] = b"http://127.0.0.1:%d" % listener.getsockname()[1]
    channel.sendmsg([b"ready"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, _struct.pack("i", listener.fileno()))])
    for number in (_signal.SIGPIPE, _signal.SIGXFSZ):  # Python ignores these, and a program would inherit that
        _signal.signal(number, _signal.SIG_DFL)
    try:
        os.execvpe(rest[split + 1], rest[split + 1 :], environment)
    except OSError as error:
        channel.send(b"%d" % (error.errno or 0))


if __name__ == "__main__":
    main(*sys.argv[1:])
