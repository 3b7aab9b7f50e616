import json

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.tools.notebooks import with_source

pytestmark = pytest.mark.anyio


def notebook(last=("total = 1\n", 'print("数", total)')):
    outputs = [
        {"output_type": "stream", "name": "stdout", "text": ["10%\r100%\n"]},
        {"output_type": "display_data", "data": {"image/png": "iVBOR" * 9000, "text/plain": ["<Figure>"]}},
        {"output_type": "error", "ename": "KeyError", "evalue": "1", "traceback": ["\x1b[31mKeyError\x1b[0m: 1"]},
    ]
    cells = [
        {"cell_type": "markdown", "metadata": {"source": list(last)}, "source": "# Sum\ntotal"},
        {"cell_type": "code", "metadata": {}, "outputs": outputs, "source": list(last)},
    ]
    return {"cells": cells, "metadata": {"kernelspec": {"name": "python3"}}, "nbformat": 4}


@pytest.mark.parametrize("layout", [{"indent": 1}, {"indent": "\t"}, {"separators": (",", ":")}])
@pytest.mark.parametrize("lines", [["a\n", "\n", 'b "\\ 数\n'], ["one"], []])
def test_a_new_source_changes_no_other_byte(layout, lines):
    def saved(content):
        return json.dumps(content, ensure_ascii=False, **layout).replace("\n", "\r\n")

    changed = notebook()
    changed["cells"][1]["source"] = lines
    assert with_source(saved(notebook()), 1, "".join(lines)) == saved(changed)


async def test_a_notebook_is_read_and_edited_as_its_cells(core, project):
    project.write("a.ipynb", json.dumps(notebook(), indent=1))
    tab = await core.open(Mode.AUTO)
    lines = [row.partition("\t")[2] for row in (await tab.call("read_file", path="a.ipynb")).output.split("\n")]
    assert lines == [
        *("[Cell 1: markdown]", "# Sum", "total", "[Cell 2: code]", "total = 1", 'print("数", total)'),
        *("[Output of cell 2]", "100%", "<Figure>", "[image/png, not shown]", "KeyError: 1"),
    ]

    async def edit(old, new):
        return (await tab.call("edit_file", path="a.ipynb", old=old, new=new)).output

    assert "3 matches in a.ipynb (cells 1, 2)" in await edit("total", "sum")
    assert "one cell" in await edit("total\n[Cell 2: code]", "")
    assert "valid notebook" in await edit('"python3"', "python3")
    assert "more than a read shows" in (await tab.call("write_file", path="a.ipynb", content="{}")).output
    await edit('1\nprint("数"', '2\n\nprint("和"')
    assert json.loads(project.read("a.ipynb"))["cells"][1]["source"] == ["total = 2\n", "\n", 'print("和", total)']


async def test_a_damaged_notebook_is_read_as_text(core, project):
    project.write("a.ipynb", "<<<<<<< HEAD\n")
    assert (await (await core.open()).call("read_file", path="a.ipynb")).output == "1\t<<<<<<< HEAD"
