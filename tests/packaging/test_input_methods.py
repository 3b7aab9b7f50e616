import os

import pytest

from ctor_desktop.ui.desktop.input_methods import fcitx_through_ibus


@pytest.mark.parametrize(
    ("name", "value", "modules"),
    [
        ("QT_IM_MODULE", "fcitx", "fcitx;ibus"),
        ("QT_IM_MODULES", "wayland;fcitx", "wayland;fcitx;ibus"),
        ("QT_IM_MODULE", "ibus", None),
    ],
)
def test_only_qt_hears_that_ibus_stands_in_for_fcitx(monkeypatch, name, value, modules):
    monkeypatch.delenv("QT_IM_MODULES", raising=False)
    monkeypatch.setenv(name, value)
    before = dict(os.environ)
    with fcitx_through_ibus():
        assert os.environ.get("QT_IM_MODULES") == modules
    assert os.environ == before
