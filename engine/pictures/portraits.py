"""Portraits: shrinking an upload to be stored, and drawing the two sides face to face."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from engine import limits
from engine.errors import BadInput
from engine.pictures import drawing
from engine.pictures.drawing import LABEL, MARGIN, PAPER, TITLE, WIDTH, write
from engine.sides import SIDES, Pair, Side

SIZE = 192
"""The side of a stored portrait, in pixels."""
SCENE = (900, 600)
"""The most that the picture of a scene measures."""

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_HEIGHT = 300
_ROOM = 370
"""The width that each side has."""
_ACROSS = 4


class Face(NamedTuple):
    name: str
    picture: bytes | None


def shrink(data: bytes, filename: str = "") -> bytes:
    """A small square JPEG of a picture's middle. Nothing else of the file is kept."""
    # Faces are mostly above the middle.
    return _jpeg(ImageOps.fit(_upright(data, (SIZE, SIZE)), (SIZE, SIZE), centering=(0.5, 0.25)))


def shrink_scene(data: bytes, filename: str = "") -> bytes:
    """As `shrink`, but the whole picture, and as wide as a card."""
    picture = _upright(data, SCENE)
    picture.thumbnail(SCENE)
    return _jpeg(picture)


def _upright(data: bytes, wanted: tuple[int, int]) -> Image.Image:
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            image.draft("RGB", wanted)
            return ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        most = limits.PICTURE_PIXELS // 10**6
        raise BadInput(f"That picture is larger than the limit of {most} megapixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("That is not a whole PNG, JPEG, WebP or GIF picture.") from None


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
        middle = WIDTH - MARGIN - _ROOM // 2 if side else MARGIN + _ROOM // 2
        _draw_team(image, side, teams[side], middle)
        write(pen, (middle, _HEIGHT - 42), name, LABEL, "mm", _ROOM)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _draw_team(image: Image.Image, side: Side, team: Sequence[Face], middle: int) -> None:
    across = len(team) if len(team) <= _ACROSS else -(-len(team) // 2)
    rows = [team[start : start + across] for start in range(0, len(team), across or 1)]
    size = min(SIZE // (len(rows) or 1), _ROOM // (across or 1))
    top = 24 + (SIZE - size * len(rows)) // 2
    for down, row in enumerate(rows):
        for along, face in enumerate(row):
            left = middle - size * len(row) // 2 + size * along
            tile, ring = _tile(face, side, size - 6), Image.new("L", (4 * size, 4 * size))
            ImageDraw.Draw(ring).ellipse((0, 0, *ring.size), 255)
            image.paste(tile, (left + 3, top + size * down + 3), ring.resize(tile.size))


def _tile(face: Face, side: Side, size: int) -> Image.Image:
    """Their picture or, with none, their initial."""
    if face.picture:
        return Image.open(io.BytesIO(face.picture)).resize((size, size))
    tile = Image.new("RGB", (size, size), drawing.TRACK)
    pen = ImageDraw.Draw(tile)
    pen.ellipse((0, 0, size, size), None, drawing.SIDE_COLOURS[side], max(3, size // 24))
    write(pen, (size / 2, size / 2), drawing.legible(face.name)[:1].upper(), size // 2, "mm", size)
    return tile
