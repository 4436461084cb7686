"""A saved character, and the announcements of what happens to them between struggles."""

from collections.abc import Sequence

from bot.kit.card import Card, Colour, says
from bot.kit.text import bold, escape, listed, signed
from bot.survival.cards import words
from engine.survival import reader
from engine.survival.character import Ability, Condition, Field, Survivor
from engine.survival.rest import Rest, Rested


def _field(field: Field) -> str:
    skills = f" ({escape(', '.join(field.skills))})" if field.skills else ""
    return f"• {escape(words.field(field))}{skills}"


def _standing(survivor: Survivor) -> str:
    busy = " · in a struggle" if survivor.struggle else ""
    return words.state(survivor.character, survivor.condition) + busy


def sheet(survivor: Survivor) -> Card:
    character = survivor.character
    abilities = (
        f"{ability.title()} **{character.score(ability)}** (major "
        f"{signed(character.major(ability))}, minor {signed(character.minor(ability))})"
        for ability in Ability
        if ability in character.abilities
    )
    missing = listed(ability.value for ability in Ability if ability not in character.abilities)
    bonuses = {"armor": character.armor, "attack": character.attack, "defense": character.defense}
    attacks = ", ".join(escape(words.form(form)) for form in character.attacks)
    return (
        says(
            f"{bold(survivor.name)} · level {character.level}{' warrior' * character.warrior}",
            _standing(survivor),
        )
        + says(
            *abilities,
            f"*Not given, so adding nothing: {missing}.*" if missing else "",
            f"Fortitude **{character.fortitude}** · health **{character.health}**"
            + "".join(f" · {name} **{signed(n)}**" for name, n in bonuses.items() if n),
        )
        + says(f"⚔️ {attacks}" if attacks else "", *map(_field, character.fields))
    )


def listing(survivors: Sequence[Survivor]) -> Card:
    if len(survivors) == 1:
        return sheet(survivors[0])
    how = f"Give `/survival character` a name and numbers, like: `{reader.EXAMPLE}`"
    return roster(survivors) + says("" if survivors else how)


def roster(survivors: Sequence[Survivor]) -> Card:
    lines = [f"{bold(each.name)}: {_standing(each)}" for each in survivors]
    return Card("Your characters") + says(*lines or ["You have none in this server."])


def edited(by: str, survivor: Survivor, before: Condition) -> Card:
    was = f"verve {before.verve} · survival {before.survival} · {words.injuries(before.injuries)}"
    return says(
        f"📝 {bold(by)} set the totals of {bold(survivor.name)}.",
        f"Before: {was}{f' · {before.out}' if before.out else ''}",
        f"Now: {_standing(survivor)}",
    )


def deleted(by: str, survivor: Survivor) -> Card:
    return says(f"📝 {bold(by)} deleted {bold(survivor.name)}: {_standing(survivor)}")


def rested(how: Rest, results: Sequence[tuple[Survivor, Rested]]) -> Card:
    card = Card("A day’s rest" if how.whole_day else "A night’s rest", colour=Colour.CLOSED)
    for survivor, result in results:
        before, after = result.before, result.after
        gains = (
            f"{after.verve - before.verve} verve" if after.verve > before.verve else "",
            f"{after.survival - before.survival} survival"
            if after.survival > before.survival
            else "",
            "an injury" if after.injuries < before.injuries else "",
        )
        gained = listed(filter(None, gains))
        card += says(
            f"{bold(survivor.name)} {f'recovers {gained}' if gained else 'recovers nothing'}.",
            f"🎲 {words.check(result.roll)}" if result.roll else "",
            _standing(survivor),
        )
    return card
