import base64
import io
import json
import random
import re

import pytest
from PIL import Image

from ctor_desktop.models import pictures
from ctor_desktop.models.conversation import ImagesRefused, ModelError, Picture
from ctor_desktop.models.pictures import encoded
from tests.support.model_client import turns, write_picture
from tests.support.model_server import failure

pytestmark = pytest.mark.anyio


def sent(path):
    return Image.open(io.BytesIO(encoded(path)[0]))


async def test_pictures_join_the_message_before_them_and_stay_the_same(talk, model, base):
    red, blue = write_picture(base / "red.png"), write_picture(base / "blue.webp", colour="blue")
    opening = "Compare.", Picture(red), Picture(blue)
    await talk.reply(*opening, await talk.reply(*opening), "And?")
    first, second = ([turn for turn in turns(request) if turn.get("role") == "user"] for request in model.requests)
    assert len(first) == 1
    assert first[0] == second[0]
    text, *images = first[0]["content"]
    assert text["text"] == "Compare."
    for image, path in zip(images, (red, blue), strict=True):
        assert image["type"] == {"chat": "image_url", "responses": "input_image", "anthropic": "image"}[talk.protocol]
        assert base64.b64encode(encoded(path)[0]).decode() in json.dumps(image)


@pytest.mark.parametrize(
    ("status", "said"),
    [
        (400, "Invalid content type. image_url is only supported by certain models."),
        (400, "messages[0].content must be a string"),
        (404, "No endpoints found that support image input"),
        (500, "this model is missing data required for image input"),
    ],
)
async def test_a_refusal_of_images_is_told_apart(talk, model, base, status, said):
    model.play(failure(said, status))
    with pytest.raises(ImagesRefused, match=re.escape(said)):
        await talk.reply("Look.", Picture(write_picture(base / "a.png")))
    assert not talk.retries


async def test_other_refusals_are_not_blamed_on_images(connect, model, base):
    model.play(failure("model 'eye-vision' not found", 404), failure("No image here.", 400))
    for messages in (["Look.", Picture(write_picture(base / "a.png"))], ["Hello."]):
        with pytest.raises(ModelError) as refusal:
            await connect(name="eye-vision").reply(*messages)
        assert not isinstance(refusal.value, ImagesRefused)


def test_a_photo_goes_upright_scaled_and_without_its_metadata(base):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A camera"})
    Image.frombytes("RGB", (2400, 600), random.Random(0).randbytes(2400 * 600 * 3)).save(
        base / "a.png", "JPEG", exif=exif
    )
    image = sent(base / "a.png")
    assert (image.size, image.format, dict(image.getexif())) == ((500, 2000), "JPEG", {})
    assert encoded(base / "a.png")[1] == "image/jpeg"


@pytest.mark.parametrize(("mode", "colour", "seen"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 32768, 128), ("1", 0, 0)])
def test_any_kind_of_pixel_looks_as_it_does_on_a_page(base, mode, colour, seen):
    Image.new(mode, (4, 4), colour).save(base / "a.png")
    assert sent(base / "a.png").getpixel((0, 0)) == (seen,) * 3


SPOILT = {
    "cannot be read: No such file": lambda path: path.unlink(),
    "is damaged, or is not a PNG": lambda path: path.write_bytes(path.read_bytes()[:-40]),
    "not a PNG": lambda path: path.write_text("<svg/>"),
    "too large": lambda path: path.write_bytes(bytes(pictures.FILE_BYTES + 1)),
    "80 megapixels": lambda path: Image.new("1", (9000, 9000)).save(path),
}


@pytest.mark.parametrize("message", SPOILT)
async def test_a_bad_image_is_explained_and_nothing_is_sent(connect, model, base, message):
    SPOILT[message](path := write_picture(base / "a.png"))
    with pytest.raises(ImagesRefused, match=message):
        await connect().reply("Look.", Picture(path))
    assert not model.requests
