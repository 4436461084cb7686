"""Portraits: shrinking an upload to be stored, and drawing the two sides face to face."""

import io
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import ExifTags, Image, ImageDraw, ImageOps

from engine import limits
from engine.errors import BadInput
from engine.pictures import drawing
from engine.pictures.drawing import LABEL, MARGIN, PAPER, TITLE, WIDTH, write
from engine.sides import SIDES, Pair, Side

SIZE = 192
"""The side of a stored portrait, in pixels."""
SCENE = (900, 600)
"""The greatest width and height of a scene's picture, in pixels."""

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_WORKING_PIXELS = 3_000_000
"""About how many pixels an upload is reduced to before it is turned, cropped and resized."""
_STRIP_ROWS = 8
_HEIGHT = 300
_SIDE_WIDTH = 370
"""The width that each side has."""
_FACES_IN_A_ROW = 4


class Face(NamedTuple):
    name: str
    picture: bytes | None


def shrink(data: bytes, filename: str = "") -> bytes:
    """A small square JPEG of a picture. Nothing else of the file is kept.

    A wide picture keeps its middle, and a tall one its top, where the head is.
    """
    square = (SIZE, SIZE)
    return _jpeg(ImageOps.fit(_open_reduced(data, square), square, centering=(0.5, 0)))


def shrink_scene(data: bytes, filename: str = "") -> bytes:
    """A JPEG of a whole picture, no wider than a card. Nothing else of the file is kept."""
    picture = _open_reduced(data, SCENE)
    picture.thumbnail(SCENE)
    return _jpeg(picture)


def _open_reduced(data: bytes, wanted: tuple[int, int]) -> Image.Image:
    """An upload, upright and in RGBA, and small enough to copy freely."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            _check_size(image)
            image.draft("RGB", wanted)
            small = _reduced(image)
            orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    except Image.DecompressionBombError:
        most = limits.PICTURE_PIXELS // 10**6
        raise BadInput(f"That picture is larger than the limit of {most} megapixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("That is not a whole PNG, JPEG, WebP or GIF picture.") from None
    small.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(small)


def _check_size(image: Image.Image) -> None:
    """Refuses a picture that would take too much memory, before it is decoded."""
    pixels = image.width * image.height
    if pixels > limits.PICTURE_PIXELS:
        raise Image.DecompressionBombError
    if image.format == "WEBP" and pixels > limits.WEBP_PIXELS:
        most = limits.WEBP_PIXELS // 10**6
        raise BadInput(f"A WebP can have at most {most} megapixels. Save it as a JPEG or PNG.")
    if max(image.size) > limits.PICTURE_SIDE:
        raise BadInput(f"That picture is longer than the limit of {limits.PICTURE_SIDE:,} pixels.")


def _reduced(image: Image.Image) -> Image.Image:
    """A smaller RGBA copy. It is made a strip at a time, since Pillow copies what it converts."""
    factor = math.ceil(math.sqrt(image.width * image.height / _WORKING_PIXELS))
    small = Image.new("RGBA", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    rows = factor * _STRIP_ROWS
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def _jpeg(picture: Image.Image) -> bytes:
    flat, file = Image.new("RGB", picture.size, PAPER), io.BytesIO()
    flat.paste(picture, mask=picture)
    flat.save(file, "JPEG", quality=85)
    return file.getvalue()


def face_off(names: Pair[str], teams: Pair[Sequence[Face]], below: bytes | None = None) -> bytes:
    """A PNG of the two sides, over another picture if one is given."""
    lower = Image.open(io.BytesIO(below)) if below else None
    image = Image.new("RGB", (WIDTH, _HEIGHT + (lower.height if lower else 0)), PAPER)
    if lower:
        image.paste(lower, ((WIDTH - lower.width) // 2, _HEIGHT))
    pen = ImageDraw.Draw(image)
    write(pen, (WIDTH / 2, 24 + SIZE / 2), "vs", TITLE, "mm", 80)
    for side, name in zip(SIDES, drawing.drawable(names), strict=True):
        middle = WIDTH - MARGIN - _SIDE_WIDTH // 2 if side else MARGIN + _SIDE_WIDTH // 2
        _draw_team(image, side, teams[side], middle)
        write(pen, (middle, _HEIGHT - 42), name, LABEL, "mm", _SIDE_WIDTH)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _draw_team(image: Image.Image, side: Side, team: Sequence[Face], middle: int) -> None:
    across = len(team) if len(team) <= _FACES_IN_A_ROW else math.ceil(len(team) / 2)
    rows = [team[start : start + across] for start in range(0, len(team), across or 1)]
    size = min(SIZE // (len(rows) or 1), _SIDE_WIDTH // (across or 1))
    top = 24 + (SIZE - size * len(rows)) // 2
    for down, row in enumerate(rows):
        for along, face in enumerate(row):
            left = middle - size * len(row) // 2 + size * along
            tile, ring = _tile(face, side, size - 6), Image.new("L", (4 * size, 4 * size))
            ImageDraw.Draw(ring).ellipse((0, 0, *ring.size), 255)
            image.paste(tile, (left + 3, top + size * down + 3), ring.resize(tile.size))


def _tile(face: Face, side: Side, size: int) -> Image.Image:
    """A member's picture or, with none, their initial."""
    if face.picture:
        return Image.open(io.BytesIO(face.picture)).resize((size, size))
    tile = Image.new("RGB", (size, size), drawing.TRACK)
    pen = ImageDraw.Draw(tile)
    pen.ellipse((0, 0, size, size), None, drawing.SIDE_COLOURS[side], max(3, size // 24))
    write(pen, (size / 2, size / 2), drawing.legible(face.name)[:1].upper(), size // 2, "mm", size)
    return tile
