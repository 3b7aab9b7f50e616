"""A menu's action as the command palette and the sheet of shortcuts list it."""

from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence


@dataclass(frozen=True)
class MenuEntry:
    """An action, with the title of its menu and its own title in plain words."""

    menu: str
    title: str
    action: QAction

    def shortcut_text(self, most: int) -> str:
        """Return up to `most` of its shortcuts, as this system writes them."""
        shortcuts = self.action.shortcuts()[:most]
        return ", ".join(keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in shortcuts)
