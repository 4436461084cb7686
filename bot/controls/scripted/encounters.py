"""Editing the scripted conflict's part of an encounter, and asking for its odds."""

from typing import Any

from bot.cards.scripted import encounters as cards
from bot.cards.scripted.odds import d20_contest
from bot.controls.encounters import amend, chosen
from bot.controls.scripted import odds, saved_sheets
from bot.controls.scripted.terms import find_ruleset
from bot.controls.tap import Controls, Tap
from engine.encounters.encounter import Encounter, Prepared
from engine.encounters.file import to_document
from engine.encounters.scripted import ScriptedPart, write_foe, write_rules
from engine.encounters.scripted_odds import against, parse_party
from engine.errors import Stale
from engine.scripted.odds.chances import contest_odds
from engine.scripted.odds.situation import Situation
from engine.sheets import in_play
from engine.sheets.saved import ListKind

controls = Controls()


def _part(encounter: Encounter[Any]) -> ScriptedPart:
    """Editing it as text, or importing over it, may have given it to another game."""
    if not isinstance(encounter.part, ScriptedPart):
        raise Stale("That encounter has changed. Open it again.")
    return encounter.part


async def _chosen(tap: Tap) -> Prepared[ScriptedPart]:
    _part((prepared := await chosen(tap)).encounter)
    return prepared


@controls.on("enc-foe")
async def open_foe(tap: Tap) -> None:
    await tap.form(cards.foe_form(await _chosen(tap), int(tap.values[0])))


@controls.on("enc-foe!")
async def set_foe(tap: Tap) -> None:
    place, typed = tap.id.args[1], dict[str, object](tap.changed)
    npcs = saved_sheets.store_of(tap, ListKind.NPC)
    if place == "new" and (saved := await npcs.called(tap.fields["name"])):
        npc = saved.character
        typed |= {
            "name": npc.name,
            "modifier": in_play.modifier_from(npc, tap.fields["modifier"]),
            "gear": tap.fields["gear"] or npc.typed_gear,
            "sheet": {stat.name: stat.modifier for stat in npc.stats},
        }

    def changes(old: Encounter[Any]) -> dict[str, object]:
        foes = [*map(write_foe, _part(old).foes)]
        if place == "new":
            foes.append(typed)
        elif int(place) >= len(foes):
            raise Stale("That foe has been removed.")
        elif tap.fields["name"].strip():
            foes[int(place)] |= typed
        else:
            del foes[int(place)]
        return {"opposition": foes}

    await amend(tap, changes)


@controls.on("enc-rules")
async def open_rules(tap: Tap) -> None:
    house = await tap.services.rulesets.listed(tap.actor.server)
    await tap.form(cards.rules_form(await _chosen(tap), house))


@controls.on("enc-rules!")
async def set_rules(tap: Tap) -> None:
    changes = {key: "" if text == cards.NOTHING else text for key, text in tap.changed.items()}
    if "rules" in changes:
        rules = write_rules(await find_ruleset(tap, changes["rules"]))
        changes |= rules | {"options": f"{rules['options']}, {tap.fields['options']}"}
    elif "options" in changes:
        changes["options"] = f"none, {changes['options']}"
    await amend(tap, lambda _: changes)


@controls.on("enc-stats")
async def open_stats(tap: Tap) -> None:
    await tap.form(cards.stats_form(await _chosen(tap)))


@controls.on("enc-stats!")
async def set_stats(tap: Tap) -> None:
    await amend(tap, lambda old: {"stats": to_document(old).get("stats", {}) | tap.changed})


@controls.on("enc-strikes")
async def open_strikes(tap: Tap) -> None:
    await tap.form(cards.strikes_form(await _chosen(tap)))


@controls.on("enc-strikes!")
async def set_strikes(tap: Tap) -> None:
    await amend(tap, lambda _: tap.changed)


@controls.on("enc-odds")
async def open_odds(tap: Tap) -> None:
    await tap.form(cards.odds_form(await _chosen(tap)))


@controls.on("enc-odds!")
async def show_odds(tap: Tap) -> None:
    part, party = (await _chosen(tap)).encounter.part, parse_party(tap.fields["party"])
    matchup, names = against(part, party), ("The opposition", "The party")
    if part.one_roll:
        await tap.say(d20_contest(contest_odds((part.foes[0].modifiers.usual, party[0])), names))
    else:
        await tap.say(await odds.of_situation(tap, Situation(matchup, matchup.opening), names))
