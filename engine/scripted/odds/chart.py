"""A picture of how and when a conflict ends, sized for a phone. Every bar is labelled."""

import math
from itertools import accumulate

from PIL import Image, ImageDraw

from engine.dice import percent
from engine.pictures.drawing import (
    ALT_LIMIT,
    FAINT,
    INNER,
    LABEL,
    MARGIN,
    PAPER,
    SIDE_COLOURS,
    SMALL,
    TITLE,
    TRACK,
    WIDTH,
    drawable,
    png,
    write,
)
from engine.scripted.odds import wording
from engine.scripted.odds.answers import Odds, Outcome
from engine.sides import Pair

_ENDINGS, _LENGTHS = (SIDE_COLOURS[0], "#77777f", SIDE_COLOURS[1], "#77777f"), "#3d7f6c"
_ROW, _TALLEST = 104, 220
_MOST_BARS = 8


def chart(odds: Odds, names: Pair[str]) -> tuple[bytes, str]:
    """A PNG of the odds under random play, and its alt text."""
    image = Image.new("RGB", (WIDTH, 1200), PAPER)
    pen = ImageDraw.Draw(image)
    bottom = _draw_endings(pen, MARGIN, wording.endings(odds.random, drawable(names)))
    if odds.random.rounds is not None:
        bottom = _draw_lengths(pen, bottom + 24, odds.random)
    return png(image.crop((0, 0, WIDTH, bottom + MARGIN // 2))), _alt_text(odds.random, names)


def _alt_text(outcome: Outcome, names: Pair[str]) -> str:
    endings = (f"{way} {percent(p)}" for way, p in wording.endings(outcome, names))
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
    write(pen, (MARGIN, top), "If both script at random", TITLE, "lt", INNER)
    top += 76
    for (way, chance), colour in zip(endings, _ENDINGS, strict=False):
        write(pen, (MARGIN, top + 32), way, LABEL, "ls", INNER - 170)
        write(pen, (WIDTH - MARGIN, top + 32), percent(chance), LABEL, "rs", 160)
        pen.rectangle((MARGIN, top + 48, MARGIN + INNER, top + 80), TRACK)
        if width := round(INNER * chance):
            pen.rectangle((MARGIN, top + 48, MARGIN + width, top + 80), colour)
        top += _ROW
    return top


def _draw_lengths(pen: ImageDraw.ImageDraw, top: int, outcome: Outcome) -> int:
    write(pen, (MARGIN, top), f"Lasts {wording.length(outcome)}", TITLE, "lt", INNER)
    bars = _bars(outcome)
    floor = top + 116 + _TALLEST
    slot, most = INNER / len(bars), max(chance for _, chance in bars)
    half = min(0.4 * slot, 70)
    for n, (rounds, chance) in enumerate(bars):
        middle, peak = MARGIN + (n + 0.5) * slot, floor - _TALLEST * chance / most
        pen.rectangle((middle - half, peak, middle + half, floor), _LENGTHS)
        write(pen, (middle, peak - 12), _whole(chance), SMALL, "ms", slot - 8)
        write(pen, (middle, floor + 42), rounds, SMALL, "ms", slot - 8)
    pen.line((MARGIN, floor, MARGIN + INNER, floor), FAINT, 2)
    write(pen, (WIDTH / 2, floor + 90), "rounds played", SMALL, "ms", INNER)
    return floor + 104


def _whole(chance: float) -> str:
    return "<1%" if chance < 0.005 else f"{chance:.0%}"
