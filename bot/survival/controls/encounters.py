"""Editing the Gods & Monsters part of an encounter, and asking for its odds."""

import re
from typing import Any

from bot.encounters.controls import amend, amend_foe, chosen_with, part_of
from bot.survival.cards import encounters as cards
from bot.survival.cards import odds
from bot.survival.cards.lobby_forms import USUAL, read_leaving
from bot.table.tap import Controls, Tap
from engine import limits
from engine.encounters.encounter import Encounter
from engine.encounters.survival import SurvivalPart, contest_targets, write_creature
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.survival import writer
from engine.survival.loadout import NONE
from engine.survival.odds import chances_of

controls = Controls()


@controls.on("enc-creature")
async def open_foe(tap: Tap) -> None:
    prepared, (place,) = await chosen_with(tap, SurvivalPart), tap.values
    world = place == cards.OBSTACLE
    await tap.form(cards.obstacle_form(prepared) if world else cards.creature_form(prepared, place))


@controls.on("enc-creature!")
async def set_creature(tap: Tap) -> None:
    typed, name = dict(tap.changed), tap.fields["name"].strip()
    if name and not tap.fields["numbers"].strip() and tap.actor.server is not None:
        saved = await tap.services.survivors.own(tap.actor, name)
        typed |= {"numbers": writer.write(saved.character)} if saved else {}
    await amend_foe(tap, _creatures, typed)


def _creatures(encounter: Encounter[Any]) -> list[dict[str, Any]]:
    return [*map(write_creature, part_of(encounter, SurvivalPart).creatures)]


@controls.on("enc-obstacle!")
async def set_obstacle(tap: Tap) -> None:
    obstacle = {} if tap.fields["kind"] == NONE else tap.fields
    await amend(tap, lambda _: {"obstacle": obstacle})


@controls.on("enc-terms")
async def open_terms(tap: Tap) -> None:
    await tap.form(cards.terms_form(await chosen_with(tap, SurvivalPart)))


@controls.on("enc-terms!")
async def set_terms(tap: Tap) -> None:
    # A file leaves a term to Feint by having nothing for it.
    changes: dict[str, object] = {k: "" if v == USUAL else v for k, v in tap.changed.items()}
    if changes.pop("leaving", None) is not None:
        changes["easy_to_leave"], npcs_concede = read_leaving(tap.changed["leaving"])
        if npcs_concede is not None:
            changes["npcs_concede"] = npcs_concede
    await amend(tap, lambda _: changes)


@controls.once("enc-form")
async def set_form(tap: Tap) -> None:
    await amend(tap, lambda _: {"contest": tap.id.args[1] == "1"})


@controls.on("enc-chances")
async def open_odds(tap: Tap) -> None:
    await tap.form(cards.odds_form(await chosen_with(tap, SurvivalPart)))


@controls.on("enc-chances!")
async def show_odds(tap: Tap) -> None:
    typed = re.findall(r"[^\s,;/]+", tap.fields["party"])
    if not 0 < len(typed) <= limits.SIDE_SIZE:
        raise BadInput(f"Give 1 to {limits.SIDE_SIZE} targets, like 18, 14, 12.")
    party = [parse_text.number(each, "A target", 1, limits.MODIFIER) for each in typed]
    targets = contest_targets((await chosen_with(tap, SurvivalPart)).encounter.part, party)
    await tap.say(odds.contest(chances_of(0, targets), targets, ("The opposition", "The party")))
