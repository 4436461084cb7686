"""Writes a character as the line that `reader` reads, for a form or a file."""

from collections.abc import Iterator

from engine.survival.character import AttackForm, Character, Field


def write(character: Character, states_attack: bool = False) -> str:
    """Without a name or running totals. `states_attack` writes `attack` even if it is +0."""
    return ", ".join(_items(character, states_attack))


def _items(sheet: Character, states_attack: bool) -> Iterator[str]:
    yield from [f"level {sheet.level}"] * (sheet.level > 1) + ["warrior"] * sheet.warrior
    yield from (f"{ability[:3]} {score}" for ability, score in sheet.abilities.items())
    yield f"survival {sheet.survival}"
    for label, number in ("verve", sheet.verve), ("armor", sheet.armor), ("defense", sheet.defense):
        yield from [f"{label} {number}"] * bool(number)
    yield from [f"attack {sheet.attack:+}"] * bool(sheet.attack or states_attack)
    for label, given in ("fortitude", sheet.given_fortitude), ("health", sheet.given_health):
        yield from [f"{label} {given}"] * (given is not None)
    yield from map(_field, sheet.fields)
    yield from map(_attack, sheet.attacks)


def _field(field: Field) -> str:
    return f"{field.name} +{field.level}" + (
        f" ({', '.join(field.skills)})" if field.skills else ""
    )


def _attack(form: AttackForm) -> str:
    return f"{form.name or 'attack'} {f'{form.times} x ' if form.times > 1 else ''}{form.damage}"
