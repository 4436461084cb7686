"""A cup's bracket, as a picture. Its card says the same in text."""

from PIL import Image, ImageDraw

from bot.kit.card import File
from engine.cups.cup import Cup
from engine.pictures.drawing import (
    FAINT,
    MARGIN,
    PAPER,
    SIDE_COLOURS,
    SMALL,
    legible,
    png,
    write,
)

_COLUMN, _ROW, _HEADING, _PAD = 230, 54, 60, 12


def bracket_picture(cup: Cup) -> File:
    """Each name sits on a line, and a winner's line runs on, heavier, to the next round."""
    rounds = cup.bracket.rounds
    size = (
        (len(rounds) + 1) * _COLUMN + MARGIN,
        len(rounds[0]) * 2 * _ROW + _HEADING + MARGIN + _PAD,
    )
    image = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(image)

    def line_start(column: int, row: int) -> tuple[float, float]:
        return MARGIN / 2 + column * _COLUMN, _HEADING + MARGIN + (row + 0.5) * _ROW * 2**column

    def label(x: float, y: float, text: str, room: float = _COLUMN - 2 * _PAD) -> None:
        write(pen, (x + _PAD, y - _PAD), text, SMALL, "ls", room)

    def name(number: int | None) -> str:
        return "" if number is None else legible(cup.name(number)) or f"Player {number}"

    for column, title in enumerate([*map(cup.bracket.title, range(len(rounds))), "Champion"]):
        label(line_start(column, 0)[0], _HEADING, title.upper())
    pen.line((MARGIN / 2, _HEADING, size[0] - MARGIN / 2, _HEADING), FAINT)
    for (column, place), bout in cup.bracket.bouts():
        joint = line_start(column + 1, place)
        for side, number in enumerate(bout.sides):
            x, y = line_start(column, 2 * place + side)
            won = number is not None and number == bout.winner
            pen.line(
                (x, y, joint[0], y, *joint), SIDE_COLOURS[0] if won else FAINT, 7 if won else 2
            )
            label(x, y, name(number) or ("(bye)" if bout.outcome == "bye" else ""))
    x, y = line_start(len(rounds), 0)
    crowned = cup.bracket.champion is not None
    pen.line((x, y, x + _COLUMN, y), SIDE_COLOURS[0] if crowned else FAINT, 7 if crowned else 2)
    label(x, y, name(cup.bracket.champion))
    return File("bracket.png", png(image), "The cup’s bracket. The card says the same in text.")
