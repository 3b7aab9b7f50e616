import json
import os

import pytest
from PIL import Image

from ctor_desktop.modes import Mode
from ctor_desktop.tools.tool import RESULT_BYTES
from tests.support.model_server import Call, Raw, Say

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
async def test_a_range_reads_the_same_however_it_was_saved(core, project, encoding):
    project.write("a.txt", "这是第一行文字\r\n这是第二行文字\r\n这是最后一行文字\r\n".encode(encoding))
    result = await (await core.open()).call("read_file", path="a.txt", offset=2, limit=1)
    page, _, guess = result.output.partition("\n[The encoding ")
    assert page == "2\t这是第二行文字\n[The file goes on. Next: offset=3]"
    assert guess.startswith("GB18030 is a guess") == (encoding == "gbk")


async def test_a_file_of_any_size_is_read_by_range(core, project):
    project.write("big.log", "x" * 11_000_000 + "\n" + "a line\n" * 20_000 + "the end")
    tab = await core.open()
    first = (await tab.call("read_file", path="big.log", limit=99_999)).output
    assert "[10990000 more characters on this line]" in first
    assert len(first.encode()) <= RESULT_BYTES
    assert (await tab.call("read_file", path="big.log", offset=20_002)).output == "20002\tthe end"
    assert "10 MB" in (await tab.call("edit_file", path="big.log", old="the end", new="")).output


async def test_what_cannot_be_read_is_named(core, project):
    project.write("image.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8)
    project.write("image.bin", (project.root / "image.png").read_bytes())
    os.mkfifo(project.root / "pipe")
    tab = await core.open(Mode.BYPASS)
    causes = {
        "image.png": "damaged",
        "image.bin": "not a text file",
        "pipe": "not an ordinary file",
        ".": "a folder",
        "no": "does not exist",
    }
    for path, cause in causes.items():
        assert cause in (await tab.call("read_file", path=path)).output


async def test_a_listing_marks_folders(core):
    assert (await (await core.open()).call("list_dir")).output == ".git/\nREADME.md\ngreet.py"


async def test_an_image_is_shown_as_it_was_when_it_was_read(core, project, model):
    Image.new("RGB", (4, 4), "red").save(project.root / "shot.PNG")
    tab = await core.open()
    await tab.call("read_file", path="shot.PNG")
    shown = model.requests[-1]["messages"]
    assert "data:image/png" in json.dumps(shown[-1])
    (project.root / "shot.PNG").unlink()
    await tab.say("And now?", Say("Still red."))
    assert model.requests[-1]["messages"][: len(shown)] == shown


async def test_a_model_that_takes_no_images_is_told_so_and_goes_on(core, project, model):
    Image.new("RGB", (4, 4)).save(project.root / "shot.png")
    tab = await core.open()
    refusal = Raw(b'{"error": {"message": "image input is not supported"}}', 400)
    await tab.say("Look.", Call("read_file", path="shot.png"), refusal, Say("I cannot see it."))
    assert "data:image" not in json.dumps(model.requests[-1])
    assert model.heard("cannot be shown images")
