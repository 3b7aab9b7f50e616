"""A fresh Debian 12 with one ordinary user, in namespaces of its own. Bubblewrap would not work in a chroot."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

RELEASE = "bookworm"
USER = "user"
UID = 1000
_ENTER = """
mount --bind "$1" "$1" && cd "$1"
mount --rbind /dev dev && mount --rbind /sys sys && mount -t proc proc proc
mkdir -p var/cache/apt/archives && mount --bind "$2" var/cache/apt/archives
mkdir -p tmp/.X11-unix && mount --bind /tmp/.X11-unix tmp/.X11-unix
pivot_root . mnt && umount -l /mnt
echo ready
while :; do sleep 3600 & wait; done
"""
# What lets a machine behind a proxy or a package cache reach its registries.
_NETWORK = ("http_proxy", "https_proxy", "no_proxy", "PIP_INDEX_URL", "PIP_CERT")


def mirrors():
    """By suite. The security suite has the newer bubblewrap."""
    if mirror := os.environ.get("DEBIAN_MIRROR"):
        return {RELEASE: mirror}
    query = ["apt-get", "indextargets", "--format", "$(RELEASE) $(REPO_URI)", "Origin: Debian", "Identifier: Packages"]
    found = dict(map(str.split, subprocess.check_output(query, text=True).splitlines()))
    assert RELEASE in found, "This machine's apt has no Debian 12 mirror. Name one in DEBIAN_MIRROR."
    return {suite: mirror for suite, mirror in found.items() if suite.startswith(RELEASE)}


class CleanRoot:
    def __init__(self, folder, cache):
        """`cache` keeps debootstrap's result and the downloaded packages for the next run."""
        base, debs = cache / RELEASE, cache / "debs"
        debs.mkdir(parents=True, exist_ok=True)
        if not base.exists():
            shutil.rmtree(draft := cache / "draft", ignore_errors=True)
            subprocess.run(["debootstrap", "--variant=minbase", RELEASE, draft, mirrors()[RELEASE]], check=True)
            draft.rename(base)
        subprocess.run(["cp", "-a", base, folder], check=True)
        self.folder, self.environment = folder, {name: os.environ[name] for name in _NETWORK if name in os.environ}
        self._configure()
        isolated = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "bash", "-ec", _ENTER, "-", folder, debs]
        self._holder = subprocess.Popen(isolated, stdout=subprocess.PIPE, text=True)
        assert self._holder.stdout.readline() == "ready\n"
        self._init = Path(f"/proc/{self._holder.pid}/task/{self._holder.pid}/children").read_text().strip()
        self.run(f"useradd --create-home --shell /bin/bash --uid {UID} {USER} && apt-get update -qq", user="root")

    def close(self):
        """Ends every process in it."""
        os.kill(int(self._init), 9)
        self._holder.communicate()
        shutil.rmtree(self.folder)

    def path(self, inside):
        return self.folder / str(inside).lstrip("/")

    def install(self, packages):
        self.run(f"apt-get install -y -qq --no-install-recommends {packages}", user="root")

    def give(self, inside):
        self.run(f"chown -R {USER}: '{inside}'", user="root")

    def run(self, line, user=USER, check=True, stdin="", **variables):
        """Returns what it printed."""
        with self.start(line, user, subprocess.PIPE, **variables) as process:
            output = process.communicate(stdin)[0]
        assert process.returncode == 0 or not check, f"{line} ended with {process.returncode}:\n{output}"
        return output.strip()

    @contextlib.contextmanager
    def running(self, command, signal="TERM", **variables):
        pid = f"/tmp/pid-{os.urandom(4).hex()}"
        with self.start(f"echo $$ > {pid}; exec {command}", **variables):
            try:
                yield
            finally:
                self.run(f"kill -{signal} $(cat {pid})", check=False)

    def start(self, line, user=USER, pipes=None, **variables):
        home = "/root" if user == "root" else f"/home/{user}"
        usual = {"HOME": home, "USER": user, "SHELL": "/bin/bash", "LANG": "C.UTF-8"}
        usual |= {"PATH": "/usr/local/bin:/usr/bin:/usr/sbin", "DEBIAN_FRONTEND": "noninteractive"}
        settings = [f"{name}={value}" for name, value in (usual | self.environment | variables).items()]
        argv = ["nsenter", "--target", self._init, "--mount", "--pid", "setpriv", "--reuid", user, "--regid", user]
        argv += ["--init-groups", "env", "-i", "-C", home, *settings, "bash", "-ec", line]
        return subprocess.Popen(
            argv, stdin=pipes or subprocess.DEVNULL, stdout=pipes, stderr=subprocess.STDOUT, text=True
        )

    def _configure(self):
        sources = "".join(f"deb {mirror} {suite} main\n" for suite, mirror in mirrors().items())
        self.path("/etc/apt/sources.list").write_text(sources)
        self.path("/etc/dpkg/dpkg.cfg.d/quick").write_text("force-unsafe-io\n")
        self.path("/etc/hosts").write_text(f"127.0.0.1 localhost {os.uname().nodename}\n")
        self.path("/usr/sbin/policy-rc.d").touch(0o755)
        self.path("/usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")  # start no services
        shutil.copyfile("/etc/resolv.conf", self.path("/etc/resolv.conf"))
        if (own := Path("/usr/local/share/ca-certificates")).is_dir():
            shutil.copytree(own, self.path(own), dirs_exist_ok=True)
