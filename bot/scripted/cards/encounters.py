"""The scripted conflict's part of an encounter's card, and the forms that edit it."""

from collections.abc import Mapping

from bot.kit.card import (
    Card,
    Form,
    FormField,
    Menu,
    Option,
    buttons,
    loose_button,
    menus,
    paged,
    says,
)
from bot.kit.custom_id import NEW_FOE, loose_control
from bot.kit.prose import phrase
from bot.kit.text import bold, listed
from bot.scripted.cards import forms, lobby, options, words
from bot.scripted.cards.dice_words import dice_words
from engine import limits
from engine.encounters.encounter import Prepared
from engine.encounters.scripted import Foe, ScriptedPart
from engine.scripted.actions import ACTIONS
from engine.scripted.conflict_kinds import GENERAL, kind_names
from engine.scripted.dice_systems import system_of
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import title_of

NOTHING = "-"
"""The value of a menu's option that unsets a term, since Discord takes no empty value."""


def summary(prepared: Prepared[ScriptedPart]) -> Card:
    part = prepared.encounter.part
    dice = dice_words(part.ruleset)
    strikes = zip(("the opposition", "the party"), part.strikes, strict=True)
    starts = listed(f"{dice.score(n)} for {who}" for who, n in strikes if n)
    terms = (
        "" if part.kind == GENERAL else part.kind.title(),
        "One roll" if part.one_roll else "",
        f"Rules: {lobby.ruleset_name(part.ruleset)}",
        f"Pace: {lobby.PACES[part.pace]}" if part.pace else "",
        f"Length: {part.length}" if part.length else "",
    )
    card = (
        says(
            *(_foe(part.ruleset, foe) for foe in part.foes),
            "" if part.foes else "It has no opposition yet: add a foe.",
        )
        + says(
            " · ".join(filter(None, terms)),
            starts and f"It begins with {starts}.",
            f"The computer scripts the opposition: {part.style}." if part.style else "",
        )
        + lobby.calls_for(part.calls_for)
    )
    odds = loose_button("Odds against a party", "enc-odds", prepared.id) if part.foes else None
    if prepared.shipped:
        return card + buttons(odds)
    foes = [Option(f"Change {foe.name}", str(n)) for n, foe in enumerate(part.foes)]
    if len(foes) < limits.SIDE_SIZE:
        foes.append(Option("Add a foe", str(len(foes))))
    stats = loose_button("Stats", "enc-stats", prepared.id)
    return (
        card
        + menus(Menu("The opposition", loose_control("enc-foe", prepared.id), tuple(foes)))
        + buttons(
            loose_button("Rules", "enc-rules", prepared.id),
            stats if system_of(part.ruleset).uses_sheets or part.calls_for else None,
            loose_button(dice.strikes.capitalize(), "enc-strikes", prepared.id),
            loose_button("Odds", "enc-odds", prepared.id) if odds else None,
        )
    )


def _foe(ruleset: Ruleset, foe: Foe) -> str:
    gear = words.gear(foe.gear)
    numbers = bold(foe.typed_modifiers) if foe.relative else words.modifiers(ruleset, foe.modifiers)
    parts = f"• {bold(foe.name)} {numbers}", gear and f"🎒 {gear}"
    return " · ".join(filter(None, (*parts, phrase(foe.means))))


def foe_form(prepared: Prepared[ScriptedPart], place: int) -> Form:
    foe = next(iter(prepared.encounter.part.foes[place:]), None)
    ruleset = prepared.encounter.part.ruleset
    dice, typed = dice_words(ruleset), foe.typed_modifiers if foe else ""
    if foe and not foe.relative:
        typed = foe.modifiers.written(system_of(ruleset).write_number)
    hint = "Empty it to remove this foe" if foe else "Any name, or a saved NPC’s"
    fields = (
        FormField("name", "Name", foe.name if foe else "", hint, limits.NAME, required=not foe),
        forms.modifier_field(dice, typed),
        forms.means_field(None).with_value(foe.means if foe else ""),
        forms.gear_field(foe.typed_gear if foe else "", dice.gear_hint),
    )
    form_id = loose_control("enc-foe!", prepared.id, place if foe else NEW_FOE)
    return Form("A foe", form_id, fields)


def rules_form(prepared: Prepared[ScriptedPart], house: Mapping[str, str]) -> Form:
    """The form for an encounter's rules. `house` says what each house ruleset is about."""
    part = prepared.encounter.part

    def field(name: str, label: str, now: str | None, *choices: Option) -> FormField:
        asked = FormField(name, label, options=paged(choices)[0], required=True)
        return asked.with_value(now or NOTHING)

    own = {part.ruleset.name: Option(title_of(part.ruleset), part.ruleset.name)}
    styles = Option("You do", NOTHING), *options.style_options()
    fields = (
        field(
            "rules", "Rules", part.ruleset.name, *(own | options.ruleset_options(house)).values()
        ),
        options.switches_field(part.ruleset),
        field("kind", "Kind", part.kind, *(Option(k.title(), k) for k in kind_names())),
        field(
            "pace", "Pace", part.pace, Option("The table’s own", NOTHING), *options.pace_options()
        ),
        field("style", "Who scripts the opposition", part.style, *styles),
    )
    return Form("Rules", loose_control("enc-rules!", prepared.id), fields)


def stats_form(prepared: Prepared[ScriptedPart]) -> Form:
    calls = dict(prepared.encounter.part.calls_for)
    hint = "athletics, acrobatics: each sheet uses the best that it has"
    limit = limits.STATS_CALLED_FOR * (limits.STAT_NAME + 2)
    fields = tuple(
        FormField(a, f"{a.title()} calls for", ", ".join(calls.get(a, ())), hint, limit)
        for a in ACTIONS
    )
    return Form("Stats for each action", loose_control("enc-stats!", prepared.id), fields)


def strikes_form(prepared: Prepared[ScriptedPart]) -> Form:
    theirs, ours = (str(n or "") for n in prepared.encounter.part.strikes)
    dice, hint = dice_words(prepared.encounter.part.ruleset), "Empty to go by the length"
    lengths = Option("The table’s own", NOTHING), *forms.length_options(dice)
    length = FormField("length", "Length", options=lengths, required=True)
    fields = (
        length.with_value(prepared.encounter.part.length or NOTHING),
        FormField("strikes", f"The opposition’s {dice.strikes}", theirs, hint, 3),
        FormField("players_strikes", f"The party’s {dice.strikes}", ours, hint, 3),
    )
    return Form(f"Starting {dice.strikes}", loose_control("enc-strikes!", prepared.id), fields)


def odds_form(prepared: Prepared[ScriptedPart]) -> Form:
    ruleset = prepared.encounter.part.ruleset
    label = f"Each member’s {dice_words(ruleset).number}"
    example = ", ".join(map(system_of(ruleset).write_number, (5, 4, 3)))
    field = FormField("party", label, "", example, required=True)
    return Form("Odds against a party", loose_control("enc-odds!", prepared.id), (field,))
