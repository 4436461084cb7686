"""The scripted conflict's part of an encounter's card, and the forms that edit it."""

from collections.abc import Mapping

from bot.cards.card import (
    OPTIONS_IN_A_MENU,
    Button,
    Card,
    Form,
    FormField,
    Menu,
    Option,
    buttons,
    says,
)
from bot.cards.scripted import forms, lobby, options, words
from bot.cards.text import bold, count, escape, listed
from bot.custom_id import NEW_FOE, encounter_control
from engine import limits
from engine.encounters.encounter import Prepared
from engine.encounters.scripted import Foe, ScriptedPart
from engine.scripted.actions import ACTIONS
from engine.scripted.board import ConflictKind, Pace
from engine.scripted.combatant import Combatant
from engine.scripted.ruleset_file import OPTIONS, built_in, options_on, title_of

NOTHING = "-"
"""A menu's value for leaving a thing unset, since Discord takes no empty one."""


def summary(prepared: Prepared[ScriptedPart]) -> Card:
    part = prepared.encounter.part

    def button(label: str, verb: str) -> Button:
        return Button(label, encounter_control(verb, prepared.id))

    strikes = zip(("the opposition", "the party"), part.strikes, strict=True)
    starts = listed(f"{count(n, 'strike')} for {who}" for who, n in strikes if n)
    terms = [part.kind.title()] * (part.kind is not ConflictKind.GENERAL)
    terms += ["One roll"] * part.one_roll + [f"Rules: {lobby.ruleset_name(part.ruleset)}"]
    terms += [f"Pace: {lobby.PACES[part.pace]}"] if part.pace else []
    card = (
        says(*map(_foe, part.foes), "" if part.foes else "It has no opposition yet: add a foe.")
        + says(
            " · ".join(terms),
            starts and f"It begins with {starts}.",
            f"The computer scripts the opposition: {part.style}." if part.style else "",
        )
        + lobby.calls_for(part.calls_for)
    )
    odds = button("Odds against a party", "enc-odds") if part.foes else None
    if prepared.shipped:
        return card + buttons(odds)
    foes = [Option(f"Change {foe.name}", str(n)) for n, foe in enumerate(part.foes)]
    foes += [Option("Add a foe", str(len(foes)))] * (len(foes) < limits.SIDE_SIZE)
    return (
        card
        + Card(rows=(Menu("The opposition", encounter_control("enc-foe", prepared.id), (*foes,)),))
        + buttons(
            button("Rules", "enc-rules"),
            button("Stats", "enc-stats"),
            button("Strikes", "enc-strikes"),
            button("Odds", "enc-odds") if odds else None,
        )
    )


def _foe(foe: Foe) -> str:
    gear = ", ".join(escape(words.item(each)) for each in foe.gear)
    parts = f"• {bold(foe.name)} {lobby.modifiers(foe.modifiers)}", gear and f"🎒 {gear}"
    return " · ".join(filter(None, (*parts, escape(foe.means))))


def foe_form(prepared: Prepared[ScriptedPart], place: int) -> Form:
    foe = next(iter(prepared.encounter.part.foes[place:]), None)
    hint = "Empty it to remove this foe" if foe else "Any name, or a saved NPC’s"
    fields = (
        FormField("name", "Name", foe.name if foe else "", hint, limits.NAME, required=not foe),
        forms.modifier_field(Combatant(foe.modifiers if foe else None)),
        forms.means_field(None).holding(foe.means if foe else ""),
        forms.gear_field(foe.typed_gear if foe else ""),
    )
    form_id = encounter_control("enc-foe!", prepared.id, place if foe else NEW_FOE)
    return Form("A foe", form_id, fields)


def rules_form(prepared: Prepared[ScriptedPart], house: Mapping[str, str]) -> Form:
    """`house` says what each of this server's own rulesets is about."""
    part = prepared.encounter.part

    def field(name: str, label: str, now: str | None, *choices: Option) -> FormField:
        return FormField(name, label, options=choices[:OPTIONS_IN_A_MENU], required=True).holding(
            now or NOTHING
        )

    rulesets = {part.ruleset.name: Option(title_of(part.ruleset), part.ruleset.name)}
    rulesets |= {name: Option(title_of(r), name, r.about) for name, r in built_in().items()}
    rulesets |= {name: Option(name, name, about) for name, about in house.items()}
    on = options_on(part.ruleset)
    switches = tuple(Option(each.capitalize(), each, chosen=each in on) for each in OPTIONS)
    paces = (Option(lobby.PACES[each].capitalize(), each, options.PACES[each]) for each in Pace)
    styles = (Option(f"The computer: {s}", s, about) for s, about in options.STYLES.items())
    fields = (
        field("rules", "Rules", part.ruleset.name, *rulesets.values()),
        FormField("options", "Rule options", options=switches, most=len(switches)),
        field("kind", "Kind", part.kind, *(Option(k.title(), k) for k in ConflictKind)),
        field("pace", "Pace", part.pace, Option("The table’s own", NOTHING), *paces),
        field(
            "style", "Who scripts the opposition", part.style, Option("You do", NOTHING), *styles
        ),
    )
    return Form("Rules", encounter_control("enc-rules!", prepared.id), fields)


def stats_form(prepared: Prepared[ScriptedPart]) -> Form:
    calls = dict(prepared.encounter.part.calls_for)
    hint = "athletics, acrobatics: each sheet uses the best that it has"
    limit = limits.STATS_CALLED_FOR * (limits.STAT_NAME + 2)
    fields = tuple(
        FormField(a, f"{a.title()} calls for", ", ".join(calls.get(a, ())), hint, limit)
        for a in ACTIONS
    )
    return Form("Stats for each action", encounter_control("enc-stats!", prepared.id), fields)


def strikes_form(prepared: Prepared[ScriptedPart]) -> Form:
    theirs, ours = (str(n or "") for n in prepared.encounter.part.strikes)
    hint = "Empty to use the lead’s modifier"
    fields = (
        FormField("strikes", "The opposition’s", theirs, hint, 3),
        FormField("players_strikes", "The party’s", ours, hint, 3),
    )
    return Form("Starting strikes", encounter_control("enc-strikes!", prepared.id), fields)


def odds_form(prepared: Prepared[ScriptedPart]) -> Form:
    field = FormField("party", "The party’s modifiers, lead first", "", "+5, +4, +3", required=True)
    return Form("Odds against a party", encounter_control("enc-odds!", prepared.id), (field,))
