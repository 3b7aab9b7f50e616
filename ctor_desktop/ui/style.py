"""Dresses the application in the theme that the system asks for."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from ctor_desktop.assets import asset
from ctor_desktop.ui import theme
from ctor_desktop.ui.theme import Theme

Role = QPalette.ColorRole


def apply(app: QApplication) -> None:
    """Style the application, now and whenever the system turns light or dark."""

    def follow(scheme: Qt.ColorScheme) -> None:
        wear(app, theme.DARK if scheme is Qt.ColorScheme.Dark else theme.LIGHT)

    font = QFont(theme.TEXT_FAMILIES)
    font.setPixelSize(theme.TEXT_SIZE)
    app.setFont(font)
    follow(app.styleHints().colorScheme())
    app.styleHints().colorSchemeChanged.connect(follow)


def wear(app: QApplication, colours: Theme) -> None:
    app.setPalette(_palette(colours))
    app.setStyleSheet(
        Template(asset("themes/style.qss").read_text(encoding="utf-8")).substitute(
            asdict(colours),
            accent_hover=QColor(colours.accent).lighter(110).name(),
            accent_faded="#60" + colours.accent[1:],
            muted_border="#70" + colours.muted[1:],
            folder=asset("themes").as_posix(),
            code_families=", ".join(f'"{family}"' for family in theme.CODE_FAMILIES),
            code_size=theme.CODE_SIZE,
            small_size=theme.SMALL_SIZE,
        )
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
