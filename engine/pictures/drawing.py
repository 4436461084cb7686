"""What the charts share. Each has its own background, to read alike in light and dark themes."""

import io
import unicodedata
from functools import cache, lru_cache
from importlib import resources

from PIL import Image, ImageColor, ImageDraw, ImageFont

from engine.sides import Pair

ALT_LIMIT = 1024

WIDTH, MARGIN = 900, 40
INNER = WIDTH - 2 * MARGIN
PAPER, INK, FAINT, TRACK = "#fbfaf7", "#1c1c22", "#55555f", "#e4e2dc"
SIDE_COLOURS = ("#0072b2", "#d55e00")
FLAT_SIDES = (0, 1)
"""The sides' colours on a `flat_page`: two greys that are darker than any ink."""
TITLE, LABEL, SMALL = 44, 38, 32

_NO_GLYPH = "\uffff"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Source Sans Pro, which has Latin, Greek and Cyrillic."""
    file = resources.files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.ttf"
    return ImageFont.truetype(str(file), size, layout_engine=ImageFont.Layout.BASIC)


def write(
    pen: ImageDraw.ImageDraw, at: Pair[float], text: str, size: int, anchor: str, room: float
) -> None:
    """Draws text, shrunk by up to a quarter to fit the width `room`, and past that cut short."""
    font = _font(size)
    if (wanted := pen.textlength(text, font)) > room:
        font = _font(int(size * max(0.75, room / wanted)))
        while pen.textlength(text, font) > room and len(text) > 4:
            text = text[:-4] + "..."
    pen.text(at, text, INK, font, anchor)


def drawable(names: Pair[str]) -> Pair[str]:
    """The sides' names as the font can draw them, with a stand-in for a name that it cannot."""
    return legible(names[0]) or "the first side", legible(names[1]) or "the second side"


def legible(name: str) -> str:
    """A name without the symbols that the font lacks. Empty if it lacks any of its letters."""
    letters = unicodedata.normalize("NFKC", name[:100])
    kept = " ".join("".join(filter(_has_glyph, letters)).split())
    return kept if all(_has_glyph(each) for each in letters if each.isalpha()) else ""


@lru_cache(maxsize=4096)
def _has_glyph(letter: str) -> bool:
    drawn, missing = (bytes(_font(SMALL).getmask(each)) for each in (letter, _NO_GLYPH))
    return letter.isprintable() and drawn != missing


def flat_page(height: int) -> Image.Image:
    """A blank chart that uses only greys and `FLAT_SIDES`, so that saving it is quick."""
    return Image.new("L", (WIDTH, height), PAPER)


def flat_png(page: Image.Image) -> bytes:
    """A `flat_page` as a PNG, in its true colours."""
    page.putpalette(_flat_palette())
    file = io.BytesIO()
    page.save(file, "PNG", compress_level=1)
    return file.getvalue()


@cache
def _flat_palette() -> bytes:
    """The sides' colours, and then each grey as the mix of ink and paper that it stands for."""
    ink, paper = (Image.new("RGB", (1, 1), colour) for colour in (INK, PAPER))
    dark, light = (each.convert("L").tobytes()[0] for each in (ink, paper))
    shares = ((grey - dark) / (light - dark) for grey in range(len(FLAT_SIDES), 256))
    sides = (bytes(ImageColor.getrgb(colour)) for colour in SIDE_COLOURS)
    return b"".join((*sides, *(Image.blend(ink, paper, share).tobytes() for share in shares)))


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    # A chart has few colours, and a palette is three times as quick to save.
    image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=1)
    return file.getvalue()
