"""What a front end and the core say to each other about signing in through the browser."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AccountCommand:
    """A command about the account with this id. It belongs to no session, and yields `AccountChanged`."""

    account: str


@dataclass(frozen=True)
class AskAccount(AccountCommand):
    """Ask whether the person is signed in. No server is contacted."""


@dataclass(frozen=True)
class SignIn(AccountCommand):
    """Start a sign-in. The first `AccountChanged` has the page to open, and the next says how it ended."""

    anew: bool = False  # as someone else than last time


@dataclass(frozen=True)
class CancelSignIn(AccountCommand):
    """Stop waiting for the browser."""


@dataclass(frozen=True)
class SignOut(AccountCommand):
    """Delete the account's tokens, and revoke them if its provider can."""


@dataclass(frozen=True)
class AccountChanged:
    """An account as it is now."""

    account: str
    signed_in: bool = False
    name: str = ""  # of the person who is or last was signed in, if the provider says
    url: str = ""  # the page on which a sign-in waits for the person
    remark: str = ""  # what they should know about the sign-in or sign-out that has just succeeded
    error: str = ""
