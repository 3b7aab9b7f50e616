"""The rules that let sandboxed commands have one thing from outside, such as `port(5432)`, in a person's words."""

from ctor_desktop.language import mark, tr

_DESCRIPTIONS = {
    "env_file": mark("Read the env file {subject}"),
    "env": mark("See the variable {subject}"),
    "port": mark("Connect to your server on port {subject}"),
    "socket": mark("Connect to the socket {subject}"),
    "folder": mark("Write in the folder {subject}"),
}
GRANT_KINDS = tuple(_DESCRIPTIONS)
SERVER_WHILE_PLANNING = mark(
    "Planning cannot change your files, but what this server does is outside that promise: "
    "a command can change its data for real."
)


def split_grant(rule: str) -> tuple[str, str]:
    """Return a grant's kind, and the file, variable, port or folder that it names."""
    kind, _, subject = rule.strip().partition("(")
    return kind.strip(), subject.removesuffix(")").strip()


def is_grant(rule: str) -> bool:
    return split_grant(rule)[0] in GRANT_KINDS


def leads_to_a_server(rule: str) -> bool:
    return split_grant(rule)[0] in ("port", "socket")


def describe_grant(rule: str) -> str:
    """Say what a grant lets commands do."""
    kind, subject = split_grant(rule)
    return tr(_DESCRIPTIONS[kind], subject=subject) if kind in _DESCRIPTIONS else rule
