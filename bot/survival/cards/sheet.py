"""A saved character, and the announcements of what happens to them between struggles."""

from collections.abc import Iterator, Sequence

from bot.kit.card import Button, Card, Colour, buttons, says
from bot.kit.custom_id import panel_control
from bot.kit.text import bold, escape, listed, signed
from bot.survival.cards import rolls, words
from engine.services.survivor_service import RestOutcome
from engine.survival import reader
from engine.survival.board import SurvivalView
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
    archetype = " warrior" if character.warrior else ""
    attacks = ", ".join(escape(words.form(form)) for form in character.attacks)
    return (
        says(
            f"{bold(survivor.name)} · level {character.level}{archetype}",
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
    headline = f"📝 {bold(by)} set the totals of {bold(survivor.name)}."
    was = f"verve {before.verve} · survival {before.survival} · {words.injuries(before.injuries)}"
    if before.out:
        was += f" · {before.out}"
    return says(headline, f"Before: {was}", f"Now: {_standing(survivor)}")


def deleted(by: str, survivor: Survivor) -> Card:
    totals = "." if survivor.hidden_in else f": {_standing(survivor)}"
    return says(f"📝 {bold(by)} deleted {bold(survivor.name)}{totals}")


def how_long_to_rest(view: SurvivalView, revision: int) -> Card:
    """Offers the rest. Its buttons hold the party's `revision`, so that each works only once."""
    night, day = (
        Button(f"A {length}", panel_control(view, "rest-for", length, revision))
        for length in ("night", "day")
    )
    asked = says("How long does the party rest? A night takes a health roll, and a day none.")
    return asked + buttons(night, day)


def rested(how: Rest, outcome: RestOutcome, in_public: bool = True) -> Card:
    card = Card("A day’s rest" if how.whole_day else "A night’s rest", colour=Colour.CLOSED)
    for survivor, result in outcome.rested:
        if in_public and survivor.hidden_in:
            card += says(f"{bold(survivor.name)} rested.")
            continue
        card += says(
            f"{bold(survivor.name)} recovered {listed(_gains(result)) or 'nothing'}.",
            f"🎲 {rolls.check(result.roll)}" if result.roll else "",
            _standing(survivor),
        )
    left_out = outcome.left_out.items()
    return card + says(*(f"No rest for {bold(name)}: {why.value}." for name, why in left_out))


def _gains(result: Rested) -> Iterator[str]:
    before, after = result.before, result.after
    if after.verve > before.verve:
        yield f"{after.verve - before.verve} verve"
    if after.survival > before.survival:
        yield f"{after.survival - before.survival} survival"
    if after.injuries < before.injuries:
        yield "an injury"
