import inspect

import pytest

from ctor_desktop.session.builtin_tools import BUILT_IN
from ctor_desktop.tools.tool import Call


def test_a_tool_that_declares_no_effects_cannot_be_called():
    class Forgetful(Call):
        """Do something."""

        tool_name = "forgetful"

    with pytest.raises(TypeError, match="effects"):
        Forgetful.tool().parse({})
    assert [tool for tool in BUILT_IN if inspect.isabstract(tool)] == []
