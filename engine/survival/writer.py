"""Writes a character as the line that `reader` reads, for a form or a file."""

from collections.abc import Iterator

from engine.survival.character import UNNAMED_ATTACK, AttackForm, Condition, Field, StatBlock


def write(character: StatBlock, states_attack: bool = False, now: Condition | None = None) -> str:
    """A character's line, with no name, and with any losses that they have `now`.

    `states_attack` writes even `attack +0`, which tells that a one-off's attack is a total.
    """
    return ", ".join(_items(character, states_attack, now or character.unhurt))


def _left_of(left: int, most: int) -> str:
    return f"{most}" if left == most else f"{left}/{most}"


def _items(sheet: StatBlock, states_attack: bool, now: Condition) -> Iterator[str]:
    if sheet.level > 1:
        yield f"level {sheet.level}"
    if sheet.warrior:
        yield "warrior"
    yield from (f"{ability[:3]} {score}" for ability, score in sheet.abilities.items())
    yield f"survival {_left_of(now.survival, sheet.survival)}"
    if sheet.verve:
        yield f"verve {_left_of(now.verve, sheet.verve)}"
    numbers = {"injuries": now.injuries, "armor": sheet.armor, "defense": sheet.defense}
    yield from (f"{label} {number}" for label, number in numbers.items() if number)
    if sheet.attack or states_attack:
        yield f"attack {sheet.attack:+}"
    given = {"fortitude": sheet.given_fortitude, "health": sheet.given_health}
    yield from (f"{label} {number}" for label, number in given.items() if number is not None)
    yield from map(_field, sheet.fields)
    yield from map(_attack, sheet.attacks)


def _field(field: Field) -> str:
    skills = f" ({', '.join(field.skills)})" if field.skills else ""
    return f"{field.name} +{field.level}{skills}"


def _attack(form: AttackForm) -> str:
    times = f"{form.times} x " if form.times > 1 else ""
    return f"{form.name or UNNAMED_ATTACK} {times}{form.damage}"
