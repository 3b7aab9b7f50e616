# PyInstaller's recipe for every platform. packaging/build runs it, in an environment where the app is installed.

import compileall
import encodings
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.append(SPECPATH)
import icons
import licences

WORK = Path(workpath)
PROGRAMS = ("ctor-desktop", "ctor", "ctor-helper")
UNUSED_MODULES = [
    "setuptools",
    "pkg_resources",
    "tkinter",
    "readline",
    "curses",
    "PIL.ImageQt",
    "lxml.objectify",
    "hf_xet",  # downloads run with HF_HUB_DISABLE_XET
]
# These packages import some of their own modules by name or from compiled code, where PyInstaller cannot see it.
WHOLE_PACKAGES = ["ctor_desktop", "ddgs.engines"]
PACKAGES_WITH_DATA = ["ctor_desktop", "chardet"]
if sys.platform == "linux":
    WHOLE_PACKAGES += ["dbus_fast", "desktop_notifier.resources"]
    PACKAGES_WITH_DATA += ["desktop_notifier"]
UNUSED_FILES = re.compile(
    r"Qt6(Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs)|opengl32sw"
    r"|plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|pdf|tga|tiff|wbmp|tvirtualkeyboard)\w*\.(so|dll|dylib)"
    r"|PySide6/(Qt/)?translations/(?!qtbase_zh_)"
    r"|\.dist-info/(?!METADATA|entry_points)"
)


def bare_python():
    """Gather the interpreter that `helpers.bare_python` starts, with the few modules that it needs to start up."""
    program, folder = os.path.realpath(sys.executable), WORK / "bare"
    if any("libpython" in name for name, _ in get_imports(program)):
        sys.exit(f"{program} needs libpython, so it cannot be bundled. Build with Debian's or Ubuntu's python3.")
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "encodings").mkdir(parents=True)
    shutil.copy(program, folder / "python")
    for name in ("__init__", "aliases", "utf_8"):
        source = Path(shutil.copy(Path(encodings.__path__[0], f"{name}.py"), folder / "encodings"))
        compileall.compile_file(source, legacy=True, quiet=1, stripdir=folder)
        source.unlink()
    extensions = f"../python3.{sys.version_info.minor}/lib-dynload"
    (folder / "python._pth").write_text(f".\n{extensions}\n../base_library.zip\n..\n")
    return Tree(str(folder), "bare")


def stripped(name, source, kind):
    """Strip llama.cpp's library, three quarters of which are debugging symbols. Other files pass unchanged."""
    if not re.fullmatch(r"xllamacpp/xllamacpp\..*so", name):
        return name, source, kind
    subprocess.run(["strip", "-o", WORK / "xllamacpp.so", source], check=True)
    return name, str(WORK / "xllamacpp.so"), kind


def program(name):
    """Make one executable. It gets none of PyInstaller's start-up hooks but Qt's, since each costs time."""
    is_window = name == "ctor-desktop"
    wanted = {name, "pyi_rth_pyside6"} if is_window else {name}
    scripts = [script for script in found.scripts if script[0] in wanted]
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=not is_window, icon=icon)


found = Analysis(
    [f"{SPECPATH}/programs/{name}.py" for name in PROGRAMS],
    hiddenimports=[module for package in WHOLE_PACKAGES for module in collect_submodules(package)],
    datas=[
        *(file for package in PACKAGES_WITH_DATA for file in collect_data_files(package)),
        # Several libraries look up their version, and keyring its back ends.
        *copy_metadata("ctor-desktop", recursive=True),
    ],
    excludes=UNUSED_MODULES,
    noarchive=True,  # so that the programs share one copy of the modules
)
if sys.platform == "linux":
    found.exclude_system_libraries()  # the system keeps these up to date: debian-packages.txt
files = [entry for entry in found.binaries + found.datas if not UNUSED_FILES.search(Path(entry[0]).as_posix())]
files += Tree(str(licences.gather(WORK / "licences")), "licences")
if sys.platform == "linux":
    files = [*(stripped(*entry) for entry in files), *bare_python()]

modules = PYZ(found.pure)
icon = {"darwin": ".icns", "win32": ".ico"}.get(sys.platform)
icon = icon and str(icons.render(WORK / f"app{icon}", 1024))
folder = COLLECT(*map(program, PROGRAMS), files, name="ctor-desktop")

if sys.platform == "darwin":
    folders = {"CFBundleTypeRole": "Editor", "LSItemContentTypes": ["public.folder"], "LSHandlerRank": "Alternate"}
    BUNDLE(
        folder,
        name="CTOR Desktop.app",
        icon=icon,
        bundle_identifier="local.ctor.desktop",
        version=version("ctor-desktop"),
        info_plist={"CFBundleExecutable": "ctor-desktop", "LSBackgroundOnly": False, "CFBundleDocumentTypes": [folders]},
    )
