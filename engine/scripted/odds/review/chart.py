"""A picture of each side's chances round by round, sized for a phone."""

from PIL import Image, ImageDraw

from engine.pictures import drawing
from engine.pictures.drawing import INNER, LABEL, MARGIN, SMALL, WIDTH, write
from engine.scripted.odds.review.findings import Review
from engine.scripted.odds.review.wording import chance
from engine.sides import Pair

_HEIGHT, _TOP, _FLOOR = 680, 215, 505
_LEFT, _RIGHT = MARGIN + 45, WIDTH - MARGIN - 45
_TINTS = "#cfe4f1", "#f8dcc6"
_MOST_LABELS, _MOST_LISTED = 7, 40


def chart(review: Review, names: Pair[str]) -> tuple[bytes, str]:
    """A PNG and its alt text. One line divides the first side's share from the second's."""
    image = Image.new("RGB", (WIDTH, _HEIGHT), drawing.PAPER)
    pen, scores = ImageDraw.Draw(image), review.scores
    points = [
        (_LEFT + (_RIGHT - _LEFT) * n / (len(scores) - 1), _FLOOR - (_FLOOR - _TOP) * score)
        for n, score in enumerate(scores)
    ]
    pen.rectangle((_LEFT, _TOP, _RIGHT, _FLOOR), _TINTS[1])
    pen.polygon([(_LEFT, _FLOOR), *points, (_RIGHT, _FLOOR)], _TINTS[0])
    pen.line((_LEFT, (_TOP + _FLOOR) / 2, _RIGHT, (_TOP + _FLOOR) / 2), drawing.PAPER, 4)
    pen.line(points, drawing.FAINT, 5, "curve")
    for name, tint, y in zip(
        drawing.drawable(names), _TINTS, (_FLOOR + 90, _TOP - 90), strict=True
    ):
        pen.rectangle((MARGIN, y - 16, MARGIN + 32, y + 16), tint, drawing.FAINT, 2)
        write(pen, (MARGIN + 48, y), f"Chances for {name}", LABEL, "lm", INNER - 48)
    step = -(-len(scores) // _MOST_LABELS)
    for n in {0, *range(len(scores) - 1, step - 1, -step)}:
        x = points[n][0]
        pen.circle(points[n], 10, drawing.INK)
        label = f"Round {n}" if len(scores) < _MOST_LABELS else f"R{n}"
        write(pen, (x, 50), label if n else "Start", SMALL, "mm", 135)
        write(pen, (x, _TOP - 36), chance(1 - scores[n]), SMALL, "mm", 110)
        write(pen, (x, _FLOOR + 36), chance(scores[n]), SMALL, "mm", 110)
    pen.line((MARGIN, 82, WIDTH - MARGIN, 82), drawing.TRACK, 3)
    if len(review.rounds) > 1:
        turn = review.turning_point
        pen.line(points[turn - 1 : turn + 1], drawing.INK, 14)
        note = f"Thick line: the turning point, round {turn}"
        write(pen, (WIDTH - MARGIN, _HEIGHT - 32), note, SMALL, "rm", INNER)
    return drawing.png(image), _alt_text(scores, names[0])


def _alt_text(scores: list[float], name: str) -> str:
    step = -(-len(scores) // _MOST_LISTED)
    rounds = [*range(step, len(scores) - 1, step), len(scores) - 1]
    after = ", ".join(f"{n}: {chance(scores[n])}" for n in rounds)
    text = (
        f"Chart of the chances for {name}. At the start: {chance(scores[0])}. After round {after}."
    )
    return text[: drawing.ALT_LIMIT]
