import sys

import pytest

from ctor_desktop.ui.desktop.system_libraries import debian_package, what_qt_lacks

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt's wheel has all that it needs")


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libEGL.so.1", "libegl1"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libgthread-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_a_library_is_traced_to_its_package(library, package):
    assert debian_package(library) == package


def test_nothing_is_missing_here():
    assert what_qt_lacks() == ""


@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt", "sudo apt install libegl1 libxcb-cursor0"),
        ("dnf", "sudo dnf install 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'"),
        ("pacman", "sudo pacman -Fy libEGL.so.1 libxcb-cursor.so.0"),
        ("other", "Install the packages that hold them."),
    ],
)
def test_every_missing_library_is_named_with_this_systems_command(base, monkeypatch, manager, command):
    listing = "libxcb-cursor.so.0 => not found\nlibc.so.6 => /lib/libc.so.6\nlibEGL.so.1 => not found"
    for name in ("ldd", manager):
        (base / name).write_text(f"#!/bin/sh\necho '{listing}'")
        (base / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(base))
    assert what_qt_lacks().startswith("The system lacks libEGL.so.1, libxcb-cursor.so.0.")
    assert what_qt_lacks().endswith(command)
