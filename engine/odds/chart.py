"""A picture of how and when a conflict ends, sized for a phone.

It has its own background, so that it reads the same in light and dark themes, and every bar
carries its label and its number.
"""

import io
import math
import unicodedata
from itertools import accumulate

from PIL import Image, ImageDraw, ImageFont

from engine.odds import wording
from engine.odds.answers import Odds, Outcome
from engine.sides import Pair

ALT_LIMIT = 1024

_WIDTH, _MARGIN = 900, 40
_INNER = _WIDTH - 2 * _MARGIN
_PAPER, _INK, _FAINT, _TRACK = "#fbfaf7", "#1c1c22", "#55555f", "#e4e2dc"
_ENDINGS, _LENGTHS = ("#0072b2", "#77777f", "#d55e00", "#77777f"), "#3d7f6c"
_TITLE, _LABEL, _SMALL = 44, 38, 32
_ROW, _TALLEST = 104, 220
_MOST_BARS = 8


def chart(odds: Odds, names: Pair[str]) -> tuple[bytes, str]:
    """A PNG of the odds under random play, and its alt text."""
    drawable = _drawable(names[0], "the first side"), _drawable(names[1], "the second side")
    image = Image.new("RGB", (_WIDTH, 1200), _PAPER)
    pen = ImageDraw.Draw(image)
    bottom = _draw_endings(pen, _MARGIN, wording.endings(odds.random, drawable))
    if odds.random.rounds is not None:
        bottom = _draw_lengths(pen, bottom + 24, odds.random)
    png = io.BytesIO()
    image.crop((0, 0, _WIDTH, bottom + _MARGIN // 2)).save(png, "PNG")
    return png.getvalue(), _alt_text(odds.random, names)


def _alt_text(outcome: Outcome, names: Pair[str]) -> str:
    endings = (f"{way} {wording.percent(p)}" for way, p in wording.endings(outcome, names))
    text = f"Chart of the odds if both sides script at random. {', '.join(endings)}."
    if outcome.rounds is not None:
        lengths = ", ".join(f"{rounds}: {_whole(chance)}" for rounds, chance in _bars(outcome))
        text += f" It lasts {wording.length(outcome)}. Chance by rounds played: {lengths}."
    return text[:ALT_LIMIT]


def _bars(outcome: Outcome) -> list[tuple[str, float]]:
    """Spans of rounds with their chances. The thin ends join the first and last span."""
    lengths = outcome.lengths
    so_far = [ended / sum(lengths) for ended in accumulate(lengths)]
    first, last = (next(n for n, s in enumerate(so_far) if s >= share) for share in (0.005, 0.99))
    step = math.ceil((last - first + 1) / _MOST_BARS)
    starts = list(range(first, last + 1, step))
    bars = []
    for start, end in zip([0, *starts[1:]], [*starts[1:], len(lengths)], strict=True):
        if end - start == 1:
            label = f"{end}"
        else:
            label = f"{start + 1}+" if end == len(lengths) else f"{start + 1}-{end}"
        bars.append((label, sum(lengths[start:end])))
    return bars


def _draw_endings(pen: ImageDraw.ImageDraw, top: int, endings: list[tuple[str, float]]) -> int:
    _write(pen, (_MARGIN, top), "If both script at random", _TITLE, "lt", _INNER)
    top += 76
    for (way, chance), colour in zip(endings, _ENDINGS, strict=False):
        _write(pen, (_MARGIN, top + 32), way, _LABEL, "ls", _INNER - 170)
        _write(pen, (_WIDTH - _MARGIN, top + 32), wording.percent(chance), _LABEL, "rs", 160)
        pen.rectangle((_MARGIN, top + 48, _MARGIN + _INNER, top + 80), _TRACK)
        if width := round(_INNER * chance):
            pen.rectangle((_MARGIN, top + 48, _MARGIN + width, top + 80), colour)
        top += _ROW
    return top


def _draw_lengths(pen: ImageDraw.ImageDraw, top: int, outcome: Outcome) -> int:
    _write(pen, (_MARGIN, top), f"Lasts {wording.length(outcome)}", _TITLE, "lt", _INNER)
    bars = _bars(outcome)
    floor = top + 116 + _TALLEST
    slot, most = _INNER / len(bars), max(chance for _, chance in bars)
    half = min(0.4 * slot, 70)
    for n, (rounds, chance) in enumerate(bars):
        middle, peak = _MARGIN + (n + 0.5) * slot, floor - _TALLEST * chance / most
        pen.rectangle((middle - half, peak, middle + half, floor), _LENGTHS)
        _write(pen, (middle, peak - 12), _whole(chance), _SMALL, "ms", slot - 8)
        _write(pen, (middle, floor + 42), rounds, _SMALL, "ms", slot - 8)
    pen.line((_MARGIN, floor, _MARGIN + _INNER, floor), _FAINT, 2)
    _write(pen, (_WIDTH / 2, floor + 90), "rounds played", _SMALL, "ms", _INNER)
    return floor + 104


def _write(
    pen: ImageDraw.ImageDraw, at: Pair[float], text: str, size: int, anchor: str, room: float
) -> None:
    """Shrinks text by up to a quarter to fit its room, and past that cuts it short."""
    wanted = pen.textlength(text, ImageFont.load_default(size))
    font = ImageFont.load_default(size * max(0.75, min(1, 0.97 * room / wanted)))
    while pen.textlength(text, font) > room and len(text) > 4:
        text = text[:-4] + "..."
    pen.text(at, text, _INK, font, anchor)


def _whole(chance: float) -> str:
    return "<1%" if chance < 0.005 else f"{chance:.0%}"


def _drawable(name: str, otherwise: str) -> str:
    """Pillow's own font has little but ASCII: accents and emoji go, other scripts give way."""
    letters = unicodedata.normalize("NFKD", name[:100].replace("’", "'"))
    kept = " ".join("".join(c for c in letters if c.isascii() and c.isprintable()).split())
    return kept if kept and all(c.isascii() for c in letters if c.isalpha()) else otherwise
