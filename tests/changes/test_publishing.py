import shutil
from urllib.parse import parse_qs, urlsplit

import pytest

from ctor_desktop.git.forges import HostedRepository, PullRequest
from ctor_desktop.git.remotes import Remote
from ctor_desktop.git.repository import Repository
from ctor_desktop.protocol import git as g
from tests.changes.driving import commit, notice, work

pytestmark = pytest.mark.anyio
needs_gh = pytest.mark.skipif(not shutil.which("gh"), reason="gh is not installed")


def add_commit(project, subject):
    project.write(f"{subject}.txt", subject)
    project.commit(subject)


async def test_each_obstacle_to_a_push_is_named_with_its_fix(core, project, base):
    tab, bare = await core.open(), base / "remote.git"

    async def push(hooks=True):
        return (await work(tab, g.Push, hooks)).error

    assert "git remote add origin" in await push()
    project.git("remote", "add", "backup", str(bare))
    assert "could not reach backup" in await push()
    project.git("init", "-q", "--bare", "-b", "main", str(bare))
    assert (await push(), project.git("rev-parse", "--abbrev-ref", "@{upstream}")) == ("", "backup/main\n")
    assert "has no pull requests" in (await work(tab, g.OpenPullRequest)).error

    project.git("commit", "-q", "--amend", "-m", "Rewritten")
    assert "git pull --rebase backup main" in await push()
    project.git("switch", "-q", "--detach")
    assert "HEAD is detached" in await push()
    for name, cause in (("a b", "does not allow"), ("-f", "does not allow"), ("main/x", "already a branch main")):
        await tab.do(g.NewBranch, name)
        assert cause in notice(tab)
    await tab.do(g.NewBranch, "修复")
    assert tab.signals(g.BranchShown)[-1].branch == g.Branch("修复", "修复", 1)

    (bare / "hooks/pre-receive").write_text("#!/bin/sh\necho 'Sign your commits'; exit 1\n")
    (bare / "hooks/pre-receive").chmod(0o755)
    assert "backup refused 修复" in (refusal := await push())
    assert "Sign your commits" in refusal
    assert project.git("-C", str(bare), "log", "--all", "--format=%s") == "Begin\n"


async def test_the_pre_push_hook_judges_a_copy_of_the_commit(core, project, base):
    project.git("clone", "-q", "--bare", ".", str(bare := base / "remote.git"))
    project.git("remote", "add", "origin", str(bare))
    script = '#!/bin/sh\nread ref rest; echo "$1 $ref $(cat Fix.txt)"; rm Fix.txt; exit 1\n'
    project.write(".git/hooks/pre-push", script).chmod(0o755)
    add_commit(project, "Fix")
    project.write("Fix.txt", "uncommitted")
    tab = await core.open()
    refused = await work(tab, g.Push)
    assert (refused.by_hook, refused.error.splitlines()[-1]) == (True, "origin refs/heads/main Fix")
    assert (project.read("Fix.txt"), (await work(tab, g.Push, False)).error) == ("uncommitted", "")
    assert project.git("-C", str(bare), "log", "-1", "--format=%s") == "Fix\n"


async def test_without_gh_the_forges_own_form_is_filled_in(forge, core, project):
    tab = await core.open()
    add_commit(project, "One")
    assert "other than main" in (await work(tab, g.OpenPullRequest)).error
    assert forge.subjects("main") == ["Begin"]
    await tab.do(g.NewBranch, "fix/a#1")
    project.git("commit", "-q", "--allow-empty", "-m", second := "Two & __more__, in `__init__`")
    page = urlsplit((await work(tab, g.OpenPullRequest)).url)
    assert (page.netloc, page.path) == ("github.localhost", "/me/greet/compare/main...fix/a%231")
    body = "- One\n" + r"- Two \& \_\_more\_\_, in `__init__`"
    assert parse_qs(page.query) == {"expand": ["1"], "title": ["One"], "body": [body]}
    assert forge.subjects("fix/a#1") == ["Begin", "One", second]


@needs_gh
async def test_gh_opens_the_pull_request_once(forge, core, project):
    forge.sign_in()
    tab = await core.open()
    await tab.do(g.NewBranch, "fix")
    assert "no commit that main lacks" in (await work(tab, g.OpenPullRequest)).error
    project.git("commit", "-q", "--allow-empty", "-m", "--web\n\nWhy it matters.")
    pages = [(await work(tab, g.OpenPullRequest)).url for _ in range(2)]
    assert pages == ["http://github.localhost/me/greet/pull/1"] * 2
    (made,) = forge.pull_requests
    assert [made[name] for name in ("title", "body", "baseRefName", "headRefName")] == [
        "--web",
        "Why it matters.",
        "main",
        "fix",
    ]


@pytest.mark.parametrize(
    ("url", "form"),
    [
        ("git@github.com:me/greet.git", "https://github.com/me/greet/compare/main...fix?"),
        ("ssh://git@gitlab.example:2222/a/b/c.git", "https://gitlab.example/a/b/c/-/merge_requests/new?"),
        ("https://me:token@bitbucket.org/me/greet/", "https://bitbucket.org/me/greet/pull-requests/new?"),
    ],
)
async def test_a_remotes_address_leads_to_its_forges_form(project, url, form):
    project.git("remote", "add", "origin", url)
    hosted = await HostedRepository.of(Remote(await Repository.of(project.root), "origin"))
    request = PullRequest(hosted, "fix", hosted, "main", "Fix", "長" * 1000)
    assert (request.form(False).startswith(form), request.form_takes_body) == (True, False)


@pytest.mark.long
async def test_a_forks_pull_request_goes_to_its_parent(forge, core, project):
    project.git("clone", "-q", "--bare", ".", str(forge.root / "them/greet.git"))
    project.git("remote", "add", "upstream", "http://github.localhost/them/greet.git")
    add_commit(project, "Fix")
    page = (await work(await core.open(), g.OpenPullRequest)).url
    assert page.startswith("http://github.localhost/them/greet/compare/main...me:main?expand=1&title=Fix")


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("git-lfs"), reason="Git LFS is not installed")
async def test_large_files_are_committed_and_pushed_through_git_lfs(core, project, base):
    project.git("clone", "-q", "--bare", ".", str(bare := base / "remote.git"))
    project.git("remote", "add", "origin", bare.as_uri())
    project.git("lfs", "install", "--local")
    project.git("lfs", "track", "*.bin")
    project.commit("Track large files")
    project.write("data.bin", b"\0" * 3_000_000)
    tab = await core.open()
    assert (await commit(tab, "Add data", "data.bin")).error == ""
    assert (await work(tab, g.Push)).error == ""
    assert [file.stat().st_size for file in bare.glob("lfs/objects/*/*/*")] == [3_000_000]
