"""WCAG AA: 4.5 to 1 between text and what is behind it."""

import re
from itertools import product

import pytest
from PySide6.QtGui import QColor

from ctor_desktop.ui.widgets import style, theme

# Code in a diff or a card may put any ink on any surface.
INKS = ("text", "muted", "accent", "success", "warning", "danger")
SURFACES = ("window", "page", "card", "hover", "accent_tint", "success_tint", "warning_tint", "danger_tint")
OTHER_PAIRS = (("on_accent", "accent"), ("on_accent", "accent_hover"), ("text", "border"))

each_theme = pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=lambda colours: colours.name)


def luminance(colour):
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in QColor(colour).getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_measure_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@each_theme
def test_every_ink_can_be_read_on_every_surface(colours):
    pairs = [*product(INKS, SURFACES), *OTHER_PAIRS]
    ratios = {pair: contrast(*(getattr(colours, name) for name in pair)) for pair in pairs}
    assert not {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5}
    assert {name for pair in pairs for name in pair} == vars(colours).keys() - {"name"}


@each_theme
def test_each_rule_of_the_style_sheet_can_be_read(colours):
    """One that names no background may be on any surface."""
    checked = 0
    for rule in re.findall(r"[^{}]+\{[^{}]*\}", style.sheet(colours, "style.qss", "plan.qss", "manual.css")):
        for prefix in ("", "selection-"):
            ink, fill = (re.search(rf"\s{prefix}{name}: (#\w+)", rule) for name in ("color", "background(?:-color)?"))
            if ink:
                behind = [fill[1]] if fill else [getattr(colours, name) for name in SURFACES]
                assert min(contrast(ink[1], each) for each in behind) >= 4.5, rule
                checked += 1
    assert checked > 30
