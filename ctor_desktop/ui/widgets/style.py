"""Dresses the application in a theme."""

from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from ctor_desktop.assets import asset
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.theme import Theme

Role = QPalette.ColorRole


def apply(app: QApplication, scheme: str = "system", zoom: int = 0, language: str = "en") -> None:
    """Set the application's colours and font. `scheme` is system, light or dark, and `zoom` is in pixels of text."""
    dark = scheme == "dark" or (scheme != "light" and app.styleHints().colorScheme() is Qt.ColorScheme.Dark)
    if app.property("look") == f"{dark} {zoom} {language}":  # restyling every widget is slow
        return
    app.setProperty("look", f"{dark} {zoom} {language}")
    theme.set_zoom(zoom)
    font = QFont(theme.TEXT_FAMILIES + theme.HAN_FAMILIES.get(language, []))
    font.setPixelSize(theme.TEXT_SIZE)
    app.setFont(font)
    wear(app, theme.DARK if dark else theme.LIGHT)


def wear(app: QApplication, colours: Theme) -> None:
    """Set the application's palette and style sheet from these colours."""
    app.setPalette(_palette(colours))
    app.setStyleSheet(sheet(colours, "style.qss", "plan.qss"))


def sheet(colours: Theme, *files: str) -> str:
    """Files of `resources/themes`, with their placeholders filled in."""
    return Template("".join(asset(f"themes/{name}").read_text(encoding="utf-8") for name in files)).substitute(
        vars(colours),
        accent_faded="#60" + colours.accent[1:],
        strong_border=QColor(colours.border).darker(115 if colours is theme.LIGHT else 70).name(),
        folder=asset("themes").as_posix(),
        code_families=", ".join(f'"{family}"' for family in theme.CODE_FAMILIES),
        control_size=theme.TEXT_SIZE - 1,
        title_size=theme.TEXT_SIZE + 4,
        hero_size=theme.TEXT_SIZE + 10,
        tab_height=theme.TEXT_SIZE + 14,
        code_size=theme.CODE_SIZE,
        small_size=theme.SMALL_SIZE,
    )


def _palette(colours: Theme) -> QPalette:
    palette = QPalette(QColor(colours.card), QColor(colours.window))
    inks = (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)
    for roles, colour in (
        (inks, colours.text),
        ((Role.Base,), colours.page),
        ((Role.AlternateBase, Role.ToolTipBase), colours.card),
        ((Role.PlaceholderText,), colours.muted),
        ((Role.Highlight, Role.Accent, Role.Link, Role.LinkVisited), colours.accent),
        ((Role.HighlightedText,), colours.on_accent),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.muted))
    return palette
