"""Bringing a sheet to a scripted conflict, and who may then read it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from engine.scripted.actions import ACTIONS, Action
from engine.scripted.board import CallsFor
from engine.scripted.combatant import Modifiers, NamedStats
from engine.scripted.lobby import AddNpc, Join, SetUp
from engine.scripted.party_relative import is_relative
from engine.scripted.weapons import is_an_attack
from engine.sheets.character import Character
from engine.sheets.saved import pack
from engine.sheets.stats import Stat, stat_key
from engine.table.people import Who
from engine.table.state import Table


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
    return known or not (re.search(r"\d|^\s*$", text) or is_relative(text))


def modifier_from(character: Character, text: str) -> str:
    """What was typed for a modifier, with a stat's name made its number."""
    return f"{character.stat(text).modifier:+}" if names_a_stat(character, text) else text


def stat_from(character: Character, text: str) -> str:
    """The name of the stat that was typed for a modifier, if one was."""
    return character.stat(text).name if names_a_stat(character, text) else ""


def called_for(character: Character, calls: CallsFor) -> dict[Action, Stat]:
    """For each action, the sheet's best called-for stat. `attack` finds `rapier attack` too."""
    found = {}
    for action, names in calls:
        endings = tuple(f" {stat_key(name)}" for name in names)
        if stats := [s for s in character.stats if f" {stat_key(s.name)}".endswith(endings)]:
            found[action] = max(stats, key=lambda stat: stat.modifier)
    return found


def lacking(character: Character, calls: CallsFor) -> tuple[Action, ...]:
    """The actions for which a scene calls for stats, none of which the sheet has."""
    found = called_for(character, calls)
    return tuple(action for action, _ in calls if action not in found)


def stats_in_scene(
    character: Character, calls: CallsFor, chosen: Stat | None = None
) -> dict[Action, Stat]:
    """What a sheet rolls for each action. Empty if it has no called-for stat, and none is chosen.

    An action with no called-for stat rolls the `chosen` one, or else the first that was found.
    """
    found = called_for(character, calls)
    otherwise = chosen or next(iter(found.values()), None)
    return {action: found.get(action, otherwise) for action in ACTIONS} if otherwise else {}


def typed_modifiers(stats: Mapping[Action, Stat]) -> str:
    """The modifiers of `stats_in_scene`, as they would be typed. Attack's is the usual one."""
    if not stats:
        return ""
    usual = stats[Action.ATTACK].modifier
    differing = ((a, stat.modifier) for a, stat in stats.items() if stat.modifier != usual)
    return str(Modifiers(usual, tuple(differing)))


def named_stats(stats: Mapping[Action, Stat]) -> NamedStats:
    return tuple((action, stat.modifier, stat.name) for action, stat in stats.items())


def likely_own_stat(character: Character) -> Stat | None:
    """What to roll, for someone who never said: their best attack, or else their best stat."""
    attacks = [stat for stat in character.stats if is_an_attack(stat.name)]
    return max(attacks or character.stats, key=lambda stat: stat.modifier, default=None)


def from_the_sheet(
    character: Character, copy: Character | None, calls: CallsFor, chosen: Stat | None = None
) -> dict[str, str]:
    """What a sheet fills in of a Join's name, gear and modifier.

    `copy` is the sheet that the seat holds. For the same character, what the table has edited or
    taken since stays, unless the sheet has changed there too.
    """
    is_new = copy is None or copy.name != character.name
    typed = {"name": character.name} if is_new else {}
    if is_new or (copy and copy.gear != character.gear):
        typed["gear"] = character.typed_gear
    if (is_new or chosen) and (stats := stats_in_scene(character, calls, chosen)):
        typed["modifier"] = typed_modifiers(stats)
    return typed


def join_with_sheet(
    join: Join, character: Character, calls: CallsFor = (), chosen: Stat | None = None
) -> Join:
    """A Join that brings a sheet. `chosen` is the stat that was picked from its menu."""
    join = replace(join, sheet=pack(character))
    if (typed := join.modifier) is None:
        return join
    if names_a_stat(character, typed):
        chosen = character.stat(typed)
        typed = typed_modifiers(stats_in_scene(character, calls, chosen))
    stats = stats_in_scene(character, calls, chosen)
    usual = stats.get(Action.ATTACK)
    rolls_it = usual and typed.split(",")[0].strip() == f"{usual.modifier:+}"
    join = replace(join, modifier=typed, stat=usual.name if usual and rolls_it else None)
    if not calls:
        return join
    # Where the scene names every action's stat, a chosen one can only be meant for later scenes.
    is_for_later = len(called_for(character, calls)) == len(ACTIONS)
    own = (chosen if is_for_later else None) or likely_own_stat(character)
    own_stat = (own.modifier, own.name) if own else None
    return replace(join, called=named_stats(stats), own_stat=own_stat)


def set_up_with_sheet(set_up: SetUp, npc: Character) -> SetUp:
    """Sets up with an NPC's sheet. Of several stats none is guessed: the GM must choose."""
    only = npc.stats[0].name if len(npc.stats) == 1 else ""
    modifier, gear = modifier_from(npc, set_up.modifier or only), set_up.gear or npc.typed_gear
    stat = stat_from(npc, set_up.modifier or only)
    set_up = replace(set_up, name=npc.name, sheet=pack(npc), gear=gear)
    return replace(set_up, modifier=modifier or None, stat=stat)


def add_npc_with_sheet(add: AddNpc, npc: Character) -> AddNpc:
    """An Add NPC that brings a saved NPC's sheet."""
    modifier, gear = modifier_from(npc, add.modifier), add.gear or npc.typed_gear
    stat = stat_from(npc, add.modifier)
    return replace(add, name=npc.name, modifier=modifier, gear=gear, sheet=pack(npc), stat=stat)
