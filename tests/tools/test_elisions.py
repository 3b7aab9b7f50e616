import pytest

from ctor_desktop.tools.elisions import refuse_elision
from ctor_desktop.tools.tool import ToolError

BEFORE = "".join(f"line {number}\n" for number in range(20))


@pytest.mark.parametrize(
    "comment",
    [
        "# ... rest of the file unchanged ...",
        "    // ... existing code ...",
        "/* The rest of the code remains the same */",
        "# rest of file",
        "{/* ... other methods ... */}",
        "<!-- Rest of the document stays the same -->",
        "# (remaining functions unchanged)",
        "-- previous implementation here",
        "// ...",
        "# ... (rest unchanged)",
        "# ... keep the other functions as they are",
        "# ... rest of the rows unchanged ...",
        "# 其余代码保持不变",
    ],
)
def test_a_comment_cannot_stand_for_the_lines_that_go(comment):
    with pytest.raises(ToolError, match=r"a\.py would lose 19.*edit_file"):
        refuse_elision("a.py", BEFORE, f"line 0\n{comment}\n")


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.py", BEFORE, "line 0\n"),
        ("a.py", BEFORE, BEFORE + "# ... existing code ...\n"),
        ("a.py", BEFORE + "# ... existing code ...\n", "# ... existing code ...\n"),
        ("a.py", BEFORE, "# Other functions\n# The rest of the file is parsed lazily.\ndef f():\n    ...\n"),
        ("a.py", BEFORE, "# Existing tests rely on this order.\n"),
        ("a.js", BEFORE, "f(\n  ...rest,\n  ...otherMethods\n)\n[...]\n"),
        ("plan.md", BEFORE, "```js\n// ... existing code ...\n```\n"),
    ],
)
def test_an_honest_change_goes_through(name, before, after):
    assert refuse_elision(name, before, after) is None
