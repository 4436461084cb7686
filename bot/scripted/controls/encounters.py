"""Editing the scripted conflict's part of an encounter, and asking for its odds."""

from typing import Any

from bot.encounters.controls import amend, amend_foe, chosen_with, part_of
from bot.scripted.cards import encounters as cards
from bot.scripted.cards.odds import contest
from bot.scripted.controls import odds, saved_sheets
from bot.scripted.controls.terms import find_ruleset
from bot.table.tap import Controls, Tap
from engine.encounters.encounter import Encounter
from engine.encounters.file import to_document
from engine.encounters.scripted import ScriptedPart, write_foe, write_rules
from engine.encounters.scripted_odds import competitors, matchup_against, parse_party
from engine.scripted.defaults import default_length
from engine.scripted.dice_systems import system_of
from engine.scripted.odds.chances import contest_odds
from engine.scripted.odds.situation import Situation
from engine.sheets import in_play

controls = Controls()


@controls.on("enc-foe")
async def open_foe(tap: Tap) -> None:
    await tap.form(cards.foe_form(await chosen_with(tap, ScriptedPart), int(tap.values[0])))


@controls.on("enc-foe!")
async def set_foe(tap: Tap) -> None:
    typed = dict[str, object](tap.changed)
    ruleset = (await chosen_with(tap, ScriptedPart)).encounter.part.ruleset
    if npc := await saved_sheets.saved_npc(tap, ruleset, tap.changed.get("name")):
        typed |= {
            "name": npc.name,
            "modifier": in_play.modifier_from(npc, tap.fields["modifier"]),
            "gear": tap.changed.get("gear") or npc.typed_gear,
            "sheet": {stat.name: stat.modifier for stat in npc.stats},
        }
    await amend_foe(tap, _foes, typed)


def _foes(encounter: Encounter[Any]) -> list[dict[str, Any]]:
    return [*map(write_foe, part_of(encounter, ScriptedPart).foes)]


def _changed_keys(tap: Tap) -> dict[str, str]:
    """A form's changes as an encounter's file has them, where a thing left unset is empty."""
    return {key: "" if text == cards.NOTHING else text for key, text in tap.changed.items()}


@controls.on("enc-rules")
async def open_rules(tap: Tap) -> None:
    house = await tap.services.rulesets.listed(tap.actor.server)
    await tap.form(cards.rules_form(await chosen_with(tap, ScriptedPart), house))


@controls.on("enc-rules!")
async def set_rules(tap: Tap) -> None:
    changes = _changed_keys(tap)
    if "rules" in changes:
        rules = write_rules(await find_ruleset(tap, changes["rules"]))
        changes |= rules | {"options": f"{rules['options']}, {tap.fields['options']}"}
    elif "options" in changes:
        changes["options"] = f"none, {changes['options']}"
    await amend(tap, lambda _: changes)


@controls.on("enc-stats")
async def open_stats(tap: Tap) -> None:
    await tap.form(cards.stats_form(await chosen_with(tap, ScriptedPart)))


@controls.on("enc-stats!")
async def set_stats(tap: Tap) -> None:
    await amend(tap, lambda old: {"stats": to_document(old).get("stats", {}) | tap.changed})


@controls.on("enc-strikes")
async def open_strikes(tap: Tap) -> None:
    await tap.form(cards.strikes_form(await chosen_with(tap, ScriptedPart)))


@controls.on("enc-strikes!")
async def set_strikes(tap: Tap) -> None:
    await amend(tap, lambda _: _changed_keys(tap))


@controls.on("enc-odds")
async def open_odds(tap: Tap) -> None:
    await tap.form(cards.odds_form(await chosen_with(tap, ScriptedPart)))


@controls.on("enc-odds!")
async def show_odds(tap: Tap) -> None:
    part = (await chosen_with(tap, ScriptedPart)).encounter.part
    dice = system_of(part.ruleset)
    party = parse_party(tap.fields["party"], dice.read_number)
    length = default_length(await tap.server_settings())
    matchup, names = matchup_against(part, party, length), ("The opposition", "The party")
    if part.one_roll:
        leads = competitors(part, party)
        modifiers = leads[0][0].modifier, leads[1][0].modifier
        await tap.say(contest(part.ruleset, contest_odds(dice, modifiers), names))
    else:
        await tap.say(await odds.of_situation(tap, Situation(matchup, matchup.opening), names))
