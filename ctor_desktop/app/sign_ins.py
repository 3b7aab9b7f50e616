"""Carries out the commands about accounts. A sign-in waits for the browser in the background."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

from ctor_desktop.protocol.sign_in import AccountChanged, AccountCommand, AskAccount, SignIn, SignOut
from ctor_desktop.session.errors import explain


class Account(Protocol):
    """Somewhere that the person signs in. The last two methods return a remark for them, or raise `SignInError`."""

    async def who(self) -> tuple[bool, str]:
        """Whether they are signed in, and their name if it is known."""

    async def sign_in(self, open_page: Callable[[str], None], anew: bool) -> str: ...

    async def sign_out(self) -> str: ...


class SignIns:
    """Runs at most one sign-in for each account, and publishes the account's state after every command.

    `on_end` gets the account's name after each sign-in and sign-out.
    """

    def __init__(
        self,
        publish: Callable[[AccountChanged], None],
        find: Callable[[str], Account],
        on_end: Callable[[str], Awaitable[None]],
    ) -> None:
        self._on_end = on_end
        self._publish = publish
        self._find = find
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._pages: dict[str, str] = {}

    async def handle(self, command: AccountCommand) -> None:
        name, account = command.account, self._find(command.account)
        if not isinstance(command, AskAccount):
            await self._cancel(name)
        match command:
            case SignIn():
                self._tasks[name] = asyncio.create_task(self._report(name, account, self._sign_in(command, account)))
            case SignOut():
                await self._report(name, account, account.sign_out())
            case _:
                self._publish(AccountChanged(name, *await account.who(), url=self._pages.get(name, "")))

    async def close(self) -> None:
        for name in list(self._tasks):
            await self._cancel(name)

    async def _cancel(self, name: str) -> None:
        if task := self._tasks.pop(name, None):
            await asyncio.sleep(0)  # a task that has not begun would never await the work that it was given
            task.cancel()
            await asyncio.wait([task])

    async def _sign_in(self, command: SignIn, account: Account) -> str:
        def open_page(url: str) -> None:
            self._pages[command.account] = url
            self._publish(AccountChanged(command.account, url=url))

        try:
            return await account.sign_in(open_page, command.anew)
        finally:
            self._pages.pop(command.account, None)

    async def _report(self, name: str, account: Account, work: Awaitable[str]) -> None:
        try:
            remark, error = await work, ""
        except Exception as failure:
            remark, error = "", explain(failure)
        self._publish(AccountChanged(name, *await account.who(), remark=remark, error=error))
        await self._on_end(name)
