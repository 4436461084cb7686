"""Bringing a sheet to a scripted conflict, and who may then read it."""

import re
from dataclasses import replace

from engine.scripted.actions import Action
from engine.scripted.board import CallsFor
from engine.scripted.combatant import Modifiers, NamedStats
from engine.scripted.lobby import AddNpc, Join, SetUp
from engine.sheets.character import Character
from engine.sheets.saved import pack
from engine.sheets.stats import Stat, stat_key
from engine.table.state import Table, Who


def readable(table: Table, viewer: Who | None) -> list[int]:
    """The seats whose sheets someone may read: their own, and for the GM the players'.

    An NPC's stays with whoever brought it, since a server's manager can make themselves GM.
    """
    return [
        seat.id
        for seat in table.seats
        if seat.sheet is not None
        and viewer is not None
        and (viewer == seat.sheet or (viewer == table.gm and not seat.npc))
    ]


def names_a_stat(character: Character, text: str) -> bool:
    """Whether what was typed for a modifier is words, or a name such as `rapier +1`."""
    known = stat_key(text) in (stat_key(stat.name) for stat in character.stats)
    return known or not re.search(r"\d|^\s*$", text)


def modifier_from(character: Character, text: str) -> str:
    """What was typed for a modifier, with a stat's name made its number."""
    return f"{character.stat(text).modifier:+}" if names_a_stat(character, text) else text


def stat_from(character: Character, text: str) -> str:
    """The name of the stat that was typed for a modifier, if one was."""
    return character.stat(text).name if names_a_stat(character, text) else ""


def called_for(character: Character, calls: CallsFor) -> dict[Action, Stat]:
    """For each action, the best that the sheet has. `attack` is any stat whose name ends so."""
    found = {}
    for action, names in calls:
        endings = tuple(f" {stat_key(name)}" for name in names)
        if stats := [s for s in character.stats if f" {stat_key(s.name)}".endswith(endings)]:
            found[action] = max(stats, key=lambda stat: stat.modifier)
    return found


def named_stats(character: Character, calls: CallsFor) -> NamedStats:
    return tuple((a, stat.modifier, stat.name) for a, stat in called_for(character, calls).items())


def as_called_for(character: Character, calls: CallsFor, usual: int | None = None) -> str:
    """Modifiers as they would be typed. With no usual one given, it is the first action's."""
    numbers = {action: stat.modifier for action, stat in called_for(character, calls).items()}
    usual = next(iter(numbers.values()), None) if usual is None else usual
    differing = tuple((action, n) for action, n in numbers.items() if n != usual)
    return "" if usual is None else str(Modifiers(usual, differing))


def playing(join: Join, character: Character) -> Join:
    modifier = modifier_from(character, join.modifier or "")
    stat = stat_from(character, join.modifier or "") or join.stat
    return replace(join, modifier=modifier, sheet=pack(character), stat=stat)


def opposing(set_up: SetUp, npc: Character) -> SetUp:
    """Sets up with an NPC's sheet. Of several stats none is guessed: the GM must choose."""
    only = npc.stats[0].name if len(npc.stats) == 1 else ""
    modifier, gear = modifier_from(npc, set_up.modifier or only), set_up.gear or npc.typed_gear
    stat = stat_from(npc, set_up.modifier or only)
    return replace(set_up, name=npc.name, modifier=modifier, gear=gear, sheet=pack(npc), stat=stat)


def assisting(add: AddNpc, npc: Character) -> AddNpc:
    modifier, gear = modifier_from(npc, add.modifier), add.gear or npc.typed_gear
    stat = stat_from(npc, add.modifier)
    return replace(add, name=npc.name, modifier=modifier, gear=gear, sheet=pack(npc), stat=stat)
