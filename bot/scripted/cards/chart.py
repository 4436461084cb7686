"""The closing card's chart of strikes. The lines differ in their marks as well as their colours."""

from collections.abc import Sequence
from math import ceil

from PIL import ImageDraw

from bot.kit.card import File
from bot.kit.text import clip
from engine.pictures import drawing
from engine.pictures.drawing import INNER, MARGIN, SMALL, WIDTH, write
from engine.scripted.actions import EXCHANGES
from engine.sides import SIDES, Pair, Side

_HEIGHT, _TOP, _FLOOR = 450, 110, 370
_LEFT, _RIGHT = MARGIN + 60, WIDTH - MARGIN
_MOST_LABELS, _MOST_MARKS, _MOST_LISTED = 8, 31, 60
_MOST_ROUNDS_SPELT_OUT = 5
"""With more rounds than this, “Round 1” would run into the next label."""


def chart(strikes: Sequence[Pair[int]], names: Pair[str], counted_in: str) -> File:
    """Both sides' scores over time. `counted_in` is what the ruleset's dice call strikes."""
    image = drawing.flat_page(_HEIGHT)
    pen, most = ImageDraw.Draw(image), max(1, *(max(each) for each in strikes))

    def point(exchange: float, left: int) -> Pair[float]:
        across = exchange / (len(strikes) - 1)
        return _LEFT + (_RIGHT - _LEFT) * across, _FLOOR - (_FLOOR - _TOP) * left / most

    for left in {0, most // 2, most}:
        pen.line((*point(0, left), *point(len(strikes) - 1, left)), drawing.TRACK, 3)
        write(pen, (_LEFT - 24, point(0, left)[1]), f"{left}", SMALL, "rm", 70)
    starts = range(0, len(strikes) - 1, EXCHANGES)
    for start in starts[:: ceil(len(starts) / _MOST_LABELS)]:
        pen.line((*point(start, 0), *point(start, most)), drawing.TRACK, 3)
        label = str(start // EXCHANGES + 1)
        if start == 0:
            label = "Round 1" if len(starts) <= _MOST_ROUNDS_SPELT_OUT else "R1"
        write(pen, (point(start, 0)[0], _FLOOR + 56), label, SMALL, "ls", 200)
    for side, name in zip(SIDES, drawing.drawable(names), strict=True):
        points = [point(n, each[side]) for n, each in enumerate(strikes)]
        pen.line(points, drawing.FLAT_SIDES[side], 5 if side else 9, "curve")
        for at in points[:: ceil(len(points) / _MOST_MARKS)]:
            _mark(pen, side, at)
        key = MARGIN + 14 + side * INNER / 2
        _mark(pen, side, (key, 50))
        write(pen, (key + 26, 50), name, drawing.LABEL, "lm", INNER / 2 - 60)
    return File("strikes.png", drawing.flat_png(image), _alt_text(strikes, names, counted_in))


def _mark(pen: ImageDraw.ImageDraw, side: Side, at: Pair[float]) -> None:
    colour, (x, y) = drawing.FLAT_SIDES[side], at
    if side:
        pen.rectangle((x - 9, y - 9, x + 9, y + 9), drawing.PAPER, colour, 4)
    else:
        pen.circle(at, 14, colour)


def _alt_text(strikes: Sequence[Pair[int]], names: Pair[str], counted_in: str) -> str:
    step = ceil(len(strikes) / _MOST_LISTED)
    shown = [*strikes[:-1:step], strikes[-1]]
    lines = (f"{names[side]}: {', '.join(str(each[side]) for each in shown)}." for side in SIDES)
    every = "each exchange" if step == 1 else f"every {step} exchanges, and at the end"
    text = f"Chart of {counted_in} at the start and after {every}. {' '.join(lines)}"
    return clip(text, drawing.ALT_LIMIT)
