"""Jupyter notebooks as their cells: shown without the JSON around them, and edited with every other byte kept."""

import json
import re
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from ctor_desktop.system.screen import plain_output
from ctor_desktop.system.text import abridged

OUTPUT_BYTES = 2_000  # of each output
_SOURCE_KEY = re.compile(r'"source"\s*:\s*')
_LAYOUT = re.compile(r"\[(\s*).*?(\s*)\]", re.DOTALL)  # the white space inside a list's brackets


def _joined(value: Any) -> Any:
    """The format keeps a text either whole or as a list of its lines."""
    return "".join(map(str, value)) if isinstance(value, list) else value


Text = Annotated[str, BeforeValidator(_joined)]


class Output(BaseModel):
    text: Text = ""
    data: dict[str, Any] = {}
    traceback: list[str] = []
    ename: str = ""
    evalue: str = ""

    def shown(self) -> str:
        """The output's text, and the kinds of its pictures."""
        error = "\n".join(self.traceback) or (self.ename and f"{self.ename}: {self.evalue}")
        text = self.text or error or str(_joined(self.data.get("text/plain", "")))
        unshown = [f"[{kind}, not shown]" for kind in self.data if kind.startswith("image/") or not text]
        return "\n".join([*filter(None, [abridged(plain_output(text).rstrip(), OUTPUT_BYTES)]), *unshown])


class Cell(BaseModel):
    cell_type: str
    source: Text = ""
    outputs: list[Output] = []


class Notebook(BaseModel):
    cells: list[Cell]

    def shown(self) -> str:
        """Each cell's source and outputs, under headings in brackets."""
        parts = []
        for number, cell in enumerate(self.cells, 1):
            parts += [f"[Cell {number}: {cell.cell_type}]", cell.source.removesuffix("\n")]
            if cell.outputs:
                parts += [f"[Output of cell {number}]", *(output.shown() for output in cell.outputs)]
        return "\n".join(parts) or "[The notebook has no cells]"


def is_notebook(path: PurePath) -> bool:
    return path.suffix.lower() == ".ipynb"


def parse_notebook(text: str | bytes) -> Notebook | None:
    """The notebook that a text holds, or None if it holds none, as after a merge with conflicts."""
    try:
        return Notebook.model_validate(json.loads(text))
    except (ValueError, RecursionError):
        return None


def with_source(text: str, index: int, source: str) -> str:
    """A notebook's text with a new source in the cell at this index, laid out as the old one was."""
    old = json.loads(text)["cells"][index]["source"]
    new = source if isinstance(old, str) else re.findall(r"[^\n]*\n|[^\n]+", source)
    for key in _SOURCE_KEY.finditer(text):
        value, end = json.JSONDecoder().raw_decode(text, key.end())
        if value == old:
            changed = text[: key.end()] + _laid_out(new, like=text[key.end() : end]) + text[end:]
            if json.loads(changed)["cells"][index]["source"] == new:  # and not an equal one in another place
                return changed
    raise ValueError(f"The source of cell {index + 1} could not be found in the notebook's JSON.")


def _laid_out(value: str | list[str], like: str) -> str:
    layout = _LAYOUT.fullmatch(like)
    if not (layout and value):
        return json.dumps(value, ensure_ascii=False)
    lines = [layout[1] + json.dumps(line, ensure_ascii=False) for line in value]
    return f"[{','.join(lines)}{layout[2]}]"
