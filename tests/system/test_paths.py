from pathlib import PurePosixPath, PureWindowsPath

import pytest

from ctor_desktop.system import paths


@pytest.mark.parametrize(
    ("project", "spelling"),
    [
        (r"C:\code", r"C:\code\plan\a.md"),
        (r"C:\code", "c:/code/plan/a.md"),
        (r"C:\code", r"\\?\c:\CODE\plan\a.md"),
        (r"C:\code", "//?/C:/code/plan/a.md"),
        (r"\\?\C:\code", r"C:\code\plan/a.md"),
        (r"\\server\share\code", r"\\?\UNC\server\share\code\plan\a.md"),
    ],
)
def test_windows_spellings_name_the_same_file(project, spelling):
    assert paths.shown(PureWindowsPath(spelling), PureWindowsPath(project)) == "plan/a.md"


@pytest.mark.parametrize("spelling", [r"D:\code\a.md", r"C:\code2\a.md", r"\\?\C:\a.md"])
def test_other_windows_places_are_outside(spelling):
    assert not paths.inside(PureWindowsPath(spelling), PureWindowsPath(r"C:\code"))


def test_letter_case_matters_elsewhere():
    assert paths.shown(PurePosixPath("/Code/a"), PurePosixPath("/code")) == "/Code/a"


def test_links_dots_and_home_are_followed(project, base, home):
    (project.root / "plan").symlink_to(home)
    assert paths.resolve(project.root, "plan/new.md") == paths.resolve(project.root, "~/new.md") == home / "new.md"
    assert paths.resolve(project.root, "plan/../x") == base / "x"
    assert paths.resolve(project.root, "missing/../greet.py") == project.root / "greet.py"


def test_one_variable_moves_all_data(home, monkeypatch):
    assert paths.config_folder() == paths.data_folder() == home / "ctor"
    monkeypatch.delenv("CTOR_HOME")
    assert home in paths.data_folder().parents
    assert paths.data_folder().name == paths.config_folder().name == "ctor-desktop"


def test_a_private_folder_is_the_users_alone(base):
    assert paths.private_folder(base / "a/b").stat().st_mode & 0o777 == 0o700
