"""A `/roll`: every die, and the total."""

from bot.kit.card import Card, Colour, says
from bot.kit.text import bold, escape, numeral
from engine.expression import Result, RolledDie, RolledPool


def result(who: str, rolled: Result) -> Card:
    label = f": {escape(rolled.label)}" if rolled.label else ""
    working = "".join(map(_part, rolled.parts))
    unit = ""
    if rolled.counts_successes:
        unit = " success" if rolled.total == 1 else " successes"
    return Card(colour=Colour.RESULT) + says(
        f"🎲 {bold(who)} rolls{label}",
        f"{working} = **{numeral(rolled.total)}{unit}**",
        *(f"💡 {escape(remark)}" for remark in rolled.remarks),
    )


def _part(part: RolledPool | str) -> str:
    if isinstance(part, RolledPool):
        faces = (f"**{_die(die)}**" if part.is_success(die) else _die(die) for die in part.dice)
        return f"{escape(part.notation)} ({', '.join(faces)})"
    # The escaper trims the spaces that keep the terms apart.
    before = " " if part.startswith(" ") else ""
    after = " " if part.endswith(" ") else ""
    return f"{before}{escape(part)}{after}"


def _die(rolled: RolledDie) -> str:
    face = rolled.die.face
    text = str(face) if rolled.value == face else f"{face}→{rolled.value}"
    if rolled.exploded:
        text += "!"
    return text if rolled.kept else f"~~{text}~~"
