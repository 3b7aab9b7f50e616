"""Finds granted secrets in what a commit would add."""

from ctor_desktop.checkout.checkout import CommitRefused
from ctor_desktop.git.command import Git
from ctor_desktop.language import tr
from ctor_desktop.sandbox.blanking import Secrets
from ctor_desktop.system.processes import Finished


async def refuse_secrets(git: Git, base: str, tree: str, message: bytes, secrets: Secrets) -> None:
    """Raise `CommitRefused` if the message, or a line that the tree adds to `base`, holds a secret."""
    if not secrets:
        return
    options = ["--text", "--unified=0", "--no-ext-diff", "--no-textconv", "--no-renames", "--no-prefix"]
    diff = (await git.output("diff-tree", "-r", *options, base, tree)).decode(errors="replace")
    added = {tr("the commit's message"): message.decode(errors="replace")}
    for section in f"\n{diff}".split("\ndiff --git ")[1:]:
        header, _, hunks = section.partition("\n@@")
        path = header.rpartition("\n+++ ")[2].strip()
        added[path] = "\n".join([path, *(line for line in hunks.split("\n") if line.startswith("+"))])
    found = [f"{where}: {', '.join(names)}" for where, text in added.items() if (names := secrets.names_in(text))]
    if found:
        reason = tr("The commit would add the value of a granted secret. Read it from the environment instead.")
        raise CommitRefused(Finished(1, secrets.blank("\n".join([reason, *found])).encode()))
