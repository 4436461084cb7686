"""A `/roll`: every die, and the total."""

from bot.kit.card import Card, Colour, says
from bot.kit.text import bold, escape, numeral
from engine.expression import Result, RolledDie, RolledPool


def result(who: str, rolled: Result) -> Card:
    label = f": {escape(rolled.label)}" if rolled.label else ""
    working = "".join(map(_part, rolled.parts))
    return Card(colour=Colour.RESULT) + says(
        f"🎲 {bold(who)} rolls{label}",
        f"{working} = **{numeral(rolled.total)}**",
        *(f"💡 {escape(remark)}" for remark in rolled.remarks),
    )


def _part(part: RolledPool | str) -> str:
    if isinstance(part, RolledPool):
        return f"{escape(part.notation)} ({', '.join(map(_die, part.dice))})"
    # The escaper trims the spaces that keep the terms apart.
    return " " * part.startswith(" ") + escape(part) + " " * part.endswith(" ")


def _die(rolled: RolledDie) -> str:
    face = rolled.die.face
    text = f"{face}{'' if rolled.value == face else f'→{rolled.value}'}{'!' * rolled.exploded}"
    return text if rolled.kept else f"~~{text}~~"
