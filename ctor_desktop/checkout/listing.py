"""Which files of a project a snapshot covers."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.checkout.caches import INSTALLED
from ctor_desktop.git.command import GITLINK, Git, has_repository, literal_pattern, split, top_level
from ctor_desktop.system.paths import inside

MAX_UNTRACKED = 20_000


class Listing:
    """Lists the files that git does not ignore, except folders with so many untracked files that they would be slow."""

    def __init__(self, project: Path, store: Git, own: Sequence[Path]) -> None:
        # Each folder that is left out, with the files that git tracked in it then. An empty name is the project.
        # Nothing in them ever comes back into view, as it would look like a new file.
        self.left_out: dict[str, set[str]] = {}
        self._project = project
        self._store = store
        self._own = [folder.relative_to(project).as_posix() + "/" for folder in own if project in folder.parents]
        self._in_repository: bool | None = None

    async def everything(self) -> list[str]:
        tracked, untracked = await self._find("")
        for folder, known in self.left_out.items():
            untracked = [path for path in untracked if not path.startswith(folder)]  # those of nested repositories
            tracked = [path for path in tracked if path in known or not path.startswith(folder)]
        while len(untracked) > MAX_UNTRACKED:
            folder = _crowded(untracked)
            self.left_out[folder] = {path for path in tracked if path.startswith(folder)}
            untracked = [path for path in untracked if not path.startswith(folder)]
        return tracked + untracked

    async def _find(self, prefix: str) -> tuple[list[str], list[str]]:
        """The tracked and the other files of the project, or of the repository at `prefix`, under its own rules."""
        root = self._project / prefix
        arguments = [f"--exclude={pattern}" for pattern in self._excluded(prefix)]
        rows = await self._list(root, ["-z", "-t", "--stage", "--others", "--exclude-standard", *arguments])
        tracked, others, submodules = [], [], set()
        for row in rows:  # "H MODE ID STAGE<tab>NAME" if it is tracked, or else "? NAME"
            if row[0] == "?":
                others.append(prefix + row[2:])
            elif row.startswith(GITLINK, 2):
                submodules.add(prefix + row.partition("\t")[2] + "/")
            else:
                tracked.append(prefix + row.partition("\t")[2])
        untracked = [path for path in others if path[-1] != "/"]
        for folder in sorted(submodules.union(path for path in others if path[-1] == "/") - {f"{prefix}./"}):
            if has_repository(self._project / folder) and not (self._project / folder).is_symlink():
                inner, loose = await self._find(folder)
                (tracked if folder in submodules else untracked).extend(inner)
                untracked += loose
        return tracked, untracked

    async def _list(self, root: Path, arguments: list[str]) -> list[str]:
        if self._in_repository is None:
            self._in_repository = await top_level(self._project) is not None
        if has_repository(root) or (self._in_repository and root == self._project):
            listed = await Git(root).attempt("ls-files", *arguments)
            if listed.status == 0:
                return split(listed.output)
        return await Git(root, {**self._store.env, "GIT_WORK_TREE": str(root)}).records("ls-files", *arguments)

    def _excluded(self, prefix: str) -> list[str]:
        """Git matches these from the top of the working tree, which need not be the project."""
        root = self._project / prefix
        top = next(filter(has_repository, (root, *root.parents)), root) if self._in_repository else root
        start = "/" + "".join(f"{literal_pattern(part)}/" for part in root.relative_to(top).parts)
        patterns = [f"{start}**/{name}/" for name in INSTALLED]
        for folder in (*self._own, *self.left_out):
            if folder.startswith(prefix) or prefix.startswith(folder):
                patterns.append(f"{start}{literal_pattern(folder[len(prefix) :])}*")
        if inside(Path.home().resolve(), root):  # it holds keys, caches and all of the person's other work
            patterns += [f"{start}*/", f"{start}.*"]
        return patterns


def _crowded(paths: list[str]) -> str:
    """The fullest folder at the top, or the innermost one that holds most of its files."""
    folder = ""
    while True:
        inner = Counter(path[: path.find("/", len(folder)) + 1] or folder for path in paths)
        name, count = inner.most_common(1)[0]
        if name == folder or (folder and count * 2 <= len(paths)):
            return folder
        folder, paths = name, [path for path in paths if path.startswith(name)]
