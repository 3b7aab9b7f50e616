"""Every command of the window, with its keys. The palette and the sheet of shortcuts are made from these."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import git
from ctor_desktop.ui.desktop.translation import NAMES, RESTART, Translation
from ctor_desktop.ui.plan.review_dock import ReviewDock
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.state.sessions import TabSessions
from ctor_desktop.ui.window.alerts import Alerts
from ctor_desktop.ui.window.appearance import SCHEMES, Appearance
from ctor_desktop.ui.window.catalog import Catalog
from ctor_desktop.ui.window.menu_entry import MenuEntry
from ctor_desktop.ui.window.pages import Pages
from ctor_desktop.ui.window.sidebar import Sidebar
from ctor_desktop.ui.window.sidebar_slot import SidebarSlot

OfSession = Callable[[SessionView], object]
_MNEMONIC = re.compile(r"\(&.\)|&")  # Chinese puts the letter in brackets


@dataclass(frozen=True)
class MenuTargets:
    """The parts of the window that the menus act on."""

    sessions: TabSessions
    catalog: Catalog
    pages: Pages
    dock: ReviewDock
    sidebar: Sidebar
    sidebar_slot: SidebarSlot
    appearance: Appearance
    translation: Translation
    alerts: Alerts
    new_session: Callable[[], None]
    show_settings: Callable[[str], None]


class Menus(QObject):
    """Fills the menu bar, and keeps each action enabled and checked to match the session in front."""

    def __init__(self, bar: QMenuBar, menus: dict[str, QMenu], targets: MenuTargets) -> None:
        """`menus` holds the bar's empty File, Session, View and Help menus, by their English titles."""
        super().__init__(bar)
        self._window, self._targets, self._sessions = bar.window(), targets, targets.sessions
        self._entries: list[MenuEntry] = []
        self._enabled: dict[QAction, OfSession] = {}
        self._checked: dict[QAction, Callable[[], object]] = {}
        fillers = self._fill_file, self._fill_session, self._fill_view, self._fill_help
        for (english, menu), fill in zip(menus.items(), fillers, strict=True):
            fill(menu)
            # Alt and the first letter open the menu. A mnemonic would do the same, but is always underlined.
            shortcut = QShortcut(QKeySequence.mnemonic(f"&{english}"), bar)
            shortcut.activated.connect(partial(bar.setActiveAction, menu.menuAction()))
        self._sessions.changed.connect(self._refresh)
        targets.sidebar_slot.toggled.connect(self._refresh)
        self._refresh()

    def _fill_file(self, menu: QMenu) -> None:
        targets = self._targets
        self._add(menu, tr("&New session"), targets.new_session, "Ctrl+T", "Ctrl+N")
        self._for_session(menu, tr("New session in its own c&heckout"), self._start_apart, _in_repository)
        self._add(menu, tr("&Open folder…"), targets.pages.choose_folder, "Ctrl+O")
        self._add(menu, tr("Search s&essions"), targets.sidebar.begin_search, "Ctrl+Shift+F")
        self._for_session(menu, tr("&Close session"), self._sessions.close, bool, "Ctrl+W")
        menu.addSeparator()
        settings = self._add(menu, tr("&Settings…"), lambda: targets.show_settings("model"), "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        menu.addSeparator()
        self._add(menu, tr("&Quit"), self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_session(self, menu: QMenu) -> None:
        add, targets, dock = partial(self._for_session, menu), self._targets, self._targets.dock
        plan = add(tr("&Plan mode"), lambda s: s.send(c.TogglePlanMode), lambda s: not s.failure, "Ctrl+Shift+M")
        self._check_session(plan, lambda s: s.state.mode is Mode.PLAN)
        add(tr("&Edit the plan under review"), lambda _: dock.edit_plan(), lambda s: s.state.review, "Ctrl+G")
        add(tr("P&lans"), lambda _: dock.show_plans(), lambda s: s.opened, "Ctrl+Shift+O")
        add(tr("Show r&un"), lambda _: dock.show_run(), lambda s: s.state.run, "Ctrl+Shift+R")
        progress = add(
            tr("Show pro&gress"), lambda s: s.dismiss_progress(not s.saved.dismissed), lambda s: s.saved.plan
        )
        self._check_session(progress, lambda s: s.saved.plan and not s.saved.dismissed)
        menu.addSeparator()
        self._fill_git(menu)
        menu.addSeparator()
        add(tr("&Stop"), lambda s: s.send(c.Stop), lambda s: s.state.can_stop, "Ctrl+.")
        add(
            tr("&Resume"),
            lambda s: s.send(c.Resume),
            lambda s: s.state.paused or s.state.resumable or s.cut_short,
            "Ctrl+R",
        )
        add(tr("Undo re&wind"), lambda s: s.send(c.UndoRewind), lambda s: s.state.rewound)
        menu.addSeparator()
        add(
            tr("Change m&odel…"),
            lambda s: targets.pages.tab_of(s).offer_models(),
            lambda s: s.opened,
            "Ctrl+Shift+K",
        )
        add(tr("&Compact"), SessionView.compact, lambda s: s.opened and not (s.blank or s.state.turn_open))
        add(tr("Open &terminal"), lambda s: s.send(c.LocateWork), lambda s: s.opened, "Ctrl+`")
        add(tr("&MCP servers…"), lambda _: targets.show_settings("mcp"), bool)
        menu.addSeparator()
        add(tr("Re&name session…"), targets.sidebar.ask_to_rename, lambda s: s.opened)
        add(tr("&Archive session"), lambda s: targets.catalog.archive(s.id, True), lambda s: s.state.title)
        add(tr("&Delete session…"), targets.sidebar.ask_to_delete, bool)

    def _fill_git(self, menu: QMenu) -> None:
        add, show = partial(self._for_session, menu), self._targets.dock.show_changes

        def publish(command: type[c.SessionCommand], session: SessionView) -> None:
            show("branch")  # where its progress and its outcome appear
            session.send(command)

        def is_free(session: SessionView) -> bool:
            return _in_repository(session) and not session.git.busy

        add(tr("Show c&hanges"), lambda _: show(), lambda s: s.opened, "Ctrl+Shift+D")
        add(tr("Comm&it…"), lambda _: show("uncommitted").begin_commit(), is_free)
        add(tr("New &branch…"), lambda _: show().ask_for_branch(), lambda s: is_free(s) and not s.state.worktree)
        add(tr("Push"), partial(publish, git.Push), is_free)
        add(tr("Open pull re&quest"), partial(publish, git.OpenPullRequest), is_free)

    def _start_apart(self, beside: SessionView) -> None:
        self._sessions.create(beside.state.origin)
        if self._sessions.current:
            self._sessions.current.send(git.NewBranch, "", True)

    def _fill_view(self, menu: QMenu) -> None:
        add, targets, tab_of = partial(self._for_session, menu), self._targets, self._targets.pages.tab_of
        self._add(menu, tr("Command p&alette…"), self._show_palette, "Ctrl+K", "Ctrl+Shift+P")
        add(
            tr("&Find in conversation"),
            lambda s: tab_of(s).find_in_chat(),
            lambda s: s.opened and not s.blank,
            "Ctrl+F",
        )
        menu.addSeparator()
        add(tr("Go to &message"), lambda _: targets.pages.go_to_message(), bool, "Ctrl+L")
        add(tr("Go to &conversation"), lambda s: tab_of(s).go_to_chat(), bool, "Ctrl+Shift+L")
        add(tr("Go to &waiting request"), lambda s: tab_of(s).go_to_request(), lambda s: s.state.waiting, "Ctrl+J")
        add(tr("&Next session"), lambda _: self._sessions.step(1), bool, "Ctrl+Tab", "Ctrl+PgDown")
        add(tr("&Previous session"), lambda _: self._sessions.step(-1), bool, "Ctrl+Shift+Tab", "Ctrl+PgUp")
        menu.addSeparator()
        side = self._add(menu, tr("&Sidebar"), targets.sidebar_slot.toggle, "Ctrl+Shift+B")
        self._check(side, lambda: not targets.sidebar_slot.isHidden())
        review = add(tr("&Review"), lambda s: s.collapse_review(s.review_shown), lambda s: s.state.review, "Ctrl+B")
        self._check_session(review, lambda s: s.review_shown)
        self._add(menu, tr("Reset &layout"), targets.dock.reset)
        menu.addSeparator()
        self._fill_appearance(menu)
        self._fill_languages(menu.addMenu(tr("Lan&guage")))
        alerts = targets.alerts
        self._check(self._add(menu, tr("&Desktop notifications"), alerts.toggle), lambda: alerts.wanted)
        self._add(menu, tr("&Keyboard shortcuts"), self._show_shortcuts, "Ctrl+/")

    def _fill_languages(self, menu: QMenu) -> None:
        translation = self._targets.translation
        for code, name in {"": tr("System language"), **NAMES}.items():
            action = self._add(menu, name, partial(self._choose_language, code))
            self._check(action, partial(lambda code: translation.choice == code, code))

    def _fill_help(self, menu: QMenu) -> None:
        self._add(menu, tr("&Manual"), self._show_manual, "F1")
        self._add(menu, tr("&About CTOR Desktop"), self._show_about).setMenuRole(QAction.MenuRole.AboutRole)

    def _fill_appearance(self, menu: QMenu) -> None:
        look = self._targets.appearance
        self._add(menu, tr("Zoom &in"), lambda: look.set_zoom(look.zoom + 1), "Ctrl+=", "Ctrl++")
        self._add(menu, tr("Zoom &out"), lambda: look.set_zoom(look.zoom - 1), "Ctrl+-")
        self._add(menu, tr("Reset &zoom"), lambda: look.set_zoom(0), "Ctrl+0")
        menu.addSeparator()
        for scheme, name in SCHEMES.items():
            action = self._add(menu, tr(name), partial(look.set_scheme, scheme))
            self._check(action, partial(lambda scheme: look.scheme == scheme, scheme))
        menu.addSeparator()

    def _choose_language(self, choice: str) -> None:
        translation = self._targets.translation
        translation.choose(choice)
        self._targets.pages.notify(RESTART[translation.wanted] if translation.wanted != translation.in_use else "")

    def _show_palette(self) -> None:
        from ctor_desktop.ui.window.palette import show_palette

        show_palette(self._targets.pages, self._sessions, self._targets.catalog, self._entries)

    def _show_shortcuts(self) -> None:
        from ctor_desktop.ui.window.shortcuts import ShortcutSheet

        _bring_up(self._window.findChild(ShortcutSheet) or ShortcutSheet(self._window, self._entries))

    def _show_manual(self) -> None:
        from ctor_desktop.ui.window.manual import Manual

        _bring_up(self._window.findChild(Manual) or Manual(self._window))

    def _show_about(self) -> None:
        from ctor_desktop.ui.window.about import About

        _bring_up(self._window.findChild(About) or About(self._window))

    def _add(self, menu: QMenu, text: str, slot: Callable[[], object], *keys: str) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: slot())
        action.triggered.connect(self._refresh)
        self._entries.append(MenuEntry(menu.title(), _MNEMONIC.sub("", text).rstrip("…"), action))
        return action

    def _for_session(self, menu: QMenu, text: str, slot: OfSession, enabled: OfSession, *keys: str) -> QAction:
        """Add an action that calls `slot` with the session in front, and is enabled while `enabled` holds for it."""
        action = self._add(menu, text, lambda: self._sessions.current and slot(self._sessions.current), *keys)
        self._enabled[action] = enabled
        return action

    def _check(self, action: QAction, checked: Callable[[], object]) -> None:
        """Make the action checkable, with a tick that follows `checked`."""
        action.setCheckable(True)
        self._checked[action] = checked

    def _check_session(self, action: QAction, checked: OfSession) -> None:
        self._check(action, lambda: self._sessions.current and checked(self._sessions.current))

    def _refresh(self) -> None:
        session = self._sessions.current
        for action, enabled in self._enabled.items():
            action.setEnabled(bool(session and enabled(session)))
        for action, checked in self._checked.items():
            action.setChecked(bool(checked()))


def _in_repository(session: SessionView) -> bool:
    return session.git.branch is not None


def _bring_up(dialog: QWidget) -> None:
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
