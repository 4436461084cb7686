"""What the charts share. Each has its own background, to read alike in light and dark themes."""

import io
import unicodedata
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from engine.sides import Pair

ALT_LIMIT = 1024

WIDTH, MARGIN = 900, 40
INNER = WIDTH - 2 * MARGIN
PAPER, INK, FAINT, TRACK = "#fbfaf7", "#1c1c22", "#55555f", "#e4e2dc"
SIDE_COLOURS = ("#0072b2", "#d55e00")
TITLE, LABEL, SMALL = 44, 38, 32

_font = cache(ImageFont.load_default)


def write(
    pen: ImageDraw.ImageDraw, at: Pair[float], text: str, size: int, anchor: str, room: float
) -> None:
    """Shrinks text by up to a quarter to fit its room, and past that cuts it short."""
    font = _font(size)
    if (wanted := pen.textlength(text, font)) > room:
        font = _font(int(size * max(0.75, room / wanted)))
        while pen.textlength(text, font) > room and len(text) > 4:
            text = text[:-4] + "..."
    pen.text(at, text, INK, font, anchor)


def drawable(names: Pair[str]) -> Pair[str]:
    """Pillow's own font has little but ASCII: accents and emoji go, other scripts give way."""
    return _in_ascii(names[0]) or "the first side", _in_ascii(names[1]) or "the second side"


def _in_ascii(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name[:100].replace("’", "'"))
    kept = " ".join("".join(c for c in letters if c.isascii() and c.isprintable()).split())
    return kept if all(c.isascii() for c in letters if c.isalpha()) else ""


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    # A chart has few colours, and a palette is three times as quick to save.
    image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=1)
    return file.getvalue()
