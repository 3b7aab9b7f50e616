"""Keeps the person's unsaved edits apart from the settings that arrive meanwhile."""

from collections.abc import Sequence
from typing import Any

from ctor_desktop.protocol.commands import SaveSettings
from ctor_desktop.settings import Settings
from ctor_desktop.ui.setup.sections import InvalidEdit, SectionPage


class Edits:
    """Tracks which pages of the Settings dialog hold unsaved edits."""

    def __init__(self, pages: Sequence[SectionPage]) -> None:
        self._pages = pages
        self._settings = Settings()
        self._bases: dict[SectionPage, Any] = {}  # each page's value before it was edited
        self.saving = False
        self.discard()

    def edited_pages(self) -> list[SectionPage]:
        return [page for page in self._pages if not _holds(page, self._bases.get(page))]

    def loaded(self, settings: Settings) -> None:
        """Show newly loaded settings.

        An edited page keeps its edits, unless these settings are the result of saving them.
        """
        saved = self.saving and settings != self._settings  # unchanged settings answer an earlier request
        edited, self._settings = self.edited_pages(), settings
        for page in self._pages:
            value = getattr(settings, page.section)
            if _holds(page, value) and not (saved and page in edited):
                self._bases[page] = value  # its text, cursor and undo history stay
            elif saved or page not in edited:
                self._show(page)
        self.saving = self.saving and bool(self.edited_pages())

    def discard(self) -> None:
        for page in self._pages:
            self._show(page)

    def save(self) -> SaveSettings:
        """The command that saves the edited pages. Raises `InvalidEdit` if one of them cannot be saved."""
        edited = self.edited_pages()
        command = SaveSettings(
            loaded=self._settings.model_copy(update={page.section: self._bases[page] for page in edited}),
            edited=self._settings.model_copy(update={page.section: page.value() for page in edited}),
        )
        self.saving = True
        return command

    def _show(self, page: SectionPage) -> None:
        page.show_value(getattr(self._settings, page.section))
        try:
            self._bases[page] = page.value()  # this may be tidier than the file's value
        except InvalidEdit:
            self._bases[page] = getattr(self._settings, page.section)


def _holds(page: SectionPage, value: Any) -> bool:
    try:
        return bool(page.value() == value)
    except InvalidEdit:
        return False
