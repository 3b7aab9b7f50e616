"""Opens a pull request on the site that hosts a remote: through `gh`, or by the address of the site's own form."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from ctor_desktop.git.command import GitError, complaint
from ctor_desktop.git.remotes import Remote
from ctor_desktop.language import tr
from ctor_desktop.system.processes import Finished, Process, ProcessError, run

MAX_URL = 7_000  # characters; GitHub refuses an address of about 8,000
_SCP_LIKE = re.compile(r"(?:[^@/]+@)?(\w[\w.-]+):(?!//)(.+)")  # a single letter is a Windows drive
_QUIET_GH = {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1"}


@dataclass(frozen=True)
class HostedRepository:
    """A repository on a forge."""

    scheme: str
    host: str  # with its port, if it has one
    path: str  # such as `owner/name`

    @classmethod
    async def of(cls, remote: Remote) -> "HostedRepository":
        url = await remote.url()
        parts = urlsplit(f"ssh://{found[1]}/{found[2]}" if (found := _SCP_LIKE.fullmatch(url)) else url)
        path = parts.path.strip("/").removesuffix(".git")
        if parts.scheme in ("http", "https"):
            return cls(parts.scheme, parts.netloc, path)
        if parts.hostname and parts.scheme != "file":
            return cls("https", await _behind_ssh_alias(parts.hostname), path)
        raise GitError(
            tr(
                "{remote} is the folder {url}, which has no pull requests. Push the branch, and merge it there.",
                remote=remote.name,
                url=url,
            )
        )

    @property
    def page(self) -> str:
        return f"{self.scheme}://{self.host}/{self.path}"


@dataclass(frozen=True)
class PullRequest:
    """A pull request to open. Its `source` differs from its `target` if it comes from a fork."""

    source: HostedRepository
    branch: str
    target: HostedRepository
    base: str
    title: str
    body: str

    @property
    def head(self) -> str:
        return self.branch if self.source == self.target else f"{self.source.path.partition('/')[0]}:{self.branch}"

    def form(self, with_body: bool) -> str:
        """The address of the forge's form, filled in. An unknown forge is taken to be like GitHub."""
        body = self.body if with_body else ""
        if "gitlab" in self.target.host:
            fields = {
                "source_branch": self.branch,
                "target_branch": self.base,
                "title": self.title,
                "description": body,
            }
            query = {f"merge_request[{name}]": value for name, value in fields.items()}
            return f"{self.source.page}/-/merge_requests/new?{urlencode(query)}"
        if self.target.host == "bitbucket.org":
            return f"{self.source.page}/pull-requests/new?{urlencode({'source': self.branch, 'dest': self.base})}"
        compared = quote(f"{self.base}...{self.head}", safe="/:")
        return f"{self.target.page}/compare/{compared}?{urlencode({'expand': 1, 'title': self.title, 'body': body})}"

    @property
    def form_takes_body(self) -> bool:
        return self.form(True) != self.form(False) and len(self.form(True)) <= MAX_URL


async def create_with_gh(request: PullRequest) -> str:
    """Open the pull request, or find the one that the branch has, and return its address.

    It is empty if `gh` is not installed or not signed in to the forge. Raises `GitError` if the forge refuses.
    """
    host = request.target.host
    try:
        if (await _gh("auth", "token", f"--hostname={host}")).status != 0:
            return ""
    except ProcessError:
        return ""
    terms = f"--repo={host}/{request.target.path}", f"--base={request.base}", f"--head={request.head}"
    made = await _gh("pr", "create", *terms, f"--title={request.title}", "--body-file=-", stdin=request.body)
    if found := re.search(r"^https?://\S+/pull/\d+$", f"{made.text}\n{complaint(made)}", re.MULTILINE):
        return found[0]
    raise GitError(tr("gh could not open the pull request: {reason}", reason=complaint(made)))


async def _gh(*arguments: str, stdin: str = "") -> Finished:
    """Run `gh` outside the project, since the git that it starts there would run the repository's programs."""
    with tempfile.TemporaryDirectory(prefix="ctor-gh-") as folder:
        data = stdin.encode(errors="replace")
        return await run(Process(["gh", *arguments], Path(folder), _QUIET_GH, stdin=data, split_errors=True))


async def _behind_ssh_alias(host: str) -> str:
    """The host that the person's SSH settings mean by this name. It makes no connection."""
    try:
        settings = await run(Process(["ssh", "-G", "--", host], Path.home(), timeout=10, split_errors=True))
    except ProcessError:
        return host
    found = re.search(r"^hostname (\S+)", settings.text, re.MULTILINE)
    return re.sub(r"^(alt)?ssh\.", "", found[1]) if found else host  # as in ssh.github.com, for SSH on port 443
