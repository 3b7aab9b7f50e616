"""Wraps the app that PyInstaller left in dist/ in this platform's installers."""

import os
import platform
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from string import Template

import icons

from ctor_desktop.assets import asset

NAME = "ctor-desktop"
VERSION = version(NAME)
HERE = Path(__file__).resolve().parent
DIST, BUILD = HERE.parent / "dist", HERE.parent / "build"
XZ_LEVEL = 3  # the usual 6 takes minutes longer
STEM = f"{NAME}-{VERSION}-{platform.system().lower()}-{platform.machine().lower()}"


def linux() -> None:
    os.umask(0o022)
    run("chmod", "-R", "u=rwX,go=rX", DIST / NAME)
    tree = BUILD / "deb"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(DIST / NAME, tree / "opt" / NAME, symlinks=True)
    _add_desktop_files(tree / "usr")
    _add_control_files(tree)
    run("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{XZ_LEVEL}", "--build", tree, DIST)
    run("tar", "--owner=0", "--group=0", "-I", f"xz -T0 -{XZ_LEVEL}", "-cf", DIST / f"{STEM}.tar.xz", "-C", DIST, NAME)


def darwin() -> None:
    tree = BUILD / "dmg"
    shutil.rmtree(tree, ignore_errors=True)
    run("ditto", DIST / "CTOR Desktop.app", tree / "CTOR Desktop.app")
    (tree / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-volname", "CTOR Desktop", "-srcfolder", tree, DIST / f"{STEM}.dmg")


def win32() -> None:
    compiler = shutil.which("iscc") or Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6", "ISCC.exe")
    run(compiler, f"/DVersion={VERSION}", f"/O{DIST}", f"/F{STEM}-setup", HERE / "windows/installer.iss")


def _add_desktop_files(usr: Path) -> None:
    share, bundle = usr / "share", Path("/opt", NAME)
    for command in (NAME, "ctor"):
        _placed(usr / "bin" / command).symlink_to(bundle / command)
    entry = shutil.copyfile(asset(f"{NAME}.desktop"), _placed(share / f"applications/{NAME}.desktop"))
    about = shutil.copyfile(HERE / "linux/metainfo.xml", _placed(share / "metainfo/local.ctor.desktop.metainfo.xml"))
    shutil.copyfile(asset("icons/app.svg"), _placed(share / f"icons/hicolor/scalable/apps/{NAME}.svg"))
    for size in (48, 256):
        icons.render(share / f"icons/hicolor/{size}x{size}/apps/{NAME}.png", size)
    shutil.copyfile(HERE / "linux/apparmor-profile", _placed(share / NAME / "apparmor-profile"))
    _placed(share / "doc" / NAME / "licences").symlink_to(bundle / "_internal/licences")
    run("desktop-file-validate", entry)
    report = subprocess.run(["appstreamcli", "validate", "--no-net", "--no-color", about], stdout=subprocess.PIPE)
    faults = re.findall(rb"(?m)^[EW]: .*", report.stdout)
    if report.returncode and [fault.split()[-1] for fault in faults] != [b"url-homepage-missing"]:  # there is none
        sys.exit(report.stdout.decode())


def _add_control_files(tree: Path) -> None:
    packages = [line for line in (HERE / "debian-packages.txt").read_text().splitlines() if not line.startswith("#")]
    control = Template((HERE / "linux/control").read_text()).substitute(
        version=VERSION,
        architecture=subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        kilobytes=sum(path.lstat().st_size for path in tree.rglob("*")) // 1024,
        libc=platform.libc_ver()[1],
        packages=", ".join(packages),
    )
    _placed(tree / "DEBIAN/control").write_text(control)
    for script in ("postinst", "postrm"):
        shutil.copyfile(HERE / "linux" / script, tree / "DEBIAN" / script).chmod(0o755)


def _placed(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def run(*argv: str | Path) -> None:
    subprocess.run(argv, check=True)


if __name__ == "__main__":
    {"linux": linux, "darwin": darwin, "win32": win32}[sys.platform]()
