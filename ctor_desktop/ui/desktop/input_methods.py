"""Makes the fcitx input method work. Qt's wheel has a plugin only for IBus, whose protocol fcitx speaks too."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def fcitx_through_ibus() -> Iterator[None]:
    """Point Qt at its IBus plugin while the QApplication is made, if the person uses fcitx.

    The environment is restored afterwards, so that the programs that the app starts get the person's own settings.
    """
    wanted = os.environ.get("QT_IM_MODULES") or os.environ.get("QT_IM_MODULE", "")
    # Without the portal, the plugin gives up unless IBus itself is installed.
    ours = {"QT_IM_MODULES": f"{wanted};ibus", "IBUS_USE_PORTAL": "1"} if "fcitx" in wanted else {}
    theirs = {name: os.environ[name] for name in ours if name in os.environ}
    os.environ.update(ours)
    try:
        yield
    finally:
        for name in ours:
            del os.environ[name]
        os.environ.update(theirs)
