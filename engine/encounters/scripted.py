"""The scripted conflict's part of an encounter: foes, rules, and the stats that it calls for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from engine import limits
from engine.encounters.encounter import Sheets, Staging, read_foes
from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.parsing.toml_files import Section
from engine.scripted import equipping, lobby, party_relative, ruleset_file
from engine.scripted.actions import ACTIONS
from engine.scripted.board import (
    NAME,
    CallsFor,
    Contest,
    Length,
    Pace,
    ScriptedTurn,
    ScriptedView,
)
from engine.scripted.combatant import Combatant, Modifiers, OwnNumbers, parse_modifiers
from engine.scripted.conflict_kinds import GENERAL, kind_names
from engine.scripted.defaults import new_board
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.gear import Item, parse_gear
from engine.scripted.ruleset import Ruleset
from engine.scripted.starting_strikes import strikes_as_typed
from engine.scripted.styles import Style
from engine.sheets import in_play
from engine.sheets.character import Character
from engine.sheets.saved import pack
from engine.sheets.stats import Stat, stat_name
from engine.sides import Pair
from engine.table.people import Seat, Words
from engine.table.steering import LobbyOption
from engine.table.turn import Command

_STRIKES = ("strikes", "players_strikes")
_KEYS = (
    *("kind", "rules", "options", "pace", "length", "style", "one_roll", *_STRIKES),
    *("stats", "opposition", "house_rules"),
)
_FOE_KEYS = ("name", "modifier", "means", "gear", "sheet")


@dataclass(frozen=True)
class Foe:
    name: str
    modifiers: Modifiers
    means: str = ""
    gear: tuple[Item, ...] = ()
    stats: tuple[Stat, ...] = ()
    """The foe's sheet, from which the GM can choose a stat for one roll."""
    relative: bool = False
    """Whether `modifiers` are differences from the party's."""

    @property
    def typed_modifiers(self) -> str:
        if self.relative:
            return party_relative.write_differences(self.modifiers)
        return str(self.modifiers)

    @property
    def typed_gear(self) -> str:
        return ", ".join(map(str, self.gear))


@dataclass(frozen=True)
class ScriptedPart:
    ruleset: Ruleset
    foes: tuple[Foe, ...] = ()
    kind: str = GENERAL
    pace: Pace | None = None
    """The pace, or None to keep the table's own."""
    style: Style | None = None
    strikes: Pair[int | None] = (None, None)
    one_roll: bool = False
    calls_for: CallsFor = ()
    length: Length | None = None
    """The length, or None to keep the table's own."""


def _read(top: Section) -> ScriptedPart:
    ruleset = _read_rules(top)
    foes = read_foes(top, _FOE_KEYS, partial(_read_foe, system_of(ruleset)))
    first, second = (
        parse_text.number(text, f"“{key}”", 1, limits.STRIKES)
        if (text := top.text(key).strip())
        else None
        for key in _STRIKES
    )
    return ScriptedPart(
        ruleset,
        foes,
        top.choice("kind", kind_names()) or GENERAL,
        top.choice("pace", Pace),
        top.choice("style", Style),
        (first, second),
        top.flag("one_roll"),
        _read_calls(top),
        top.choice("length", Length),
    )


def _read_foe(dice: DiceSystem, section: Section) -> Foe:
    name, modifier = section.line("name", limits.NAME), section.text("modifier")
    if not (name and modifier.strip()):
        raise BadInput(f"It needs a name, and {dice.a_number} like {dice.write_number(4)}.")
    sheet = Section(written := section.table("sheet"), [*written])
    stats = {stat_name(key): parse_text.modifier(sheet.text(key)) for key in written}
    if len(stats) > limits.STATS:
        raise BadInput(f"A sheet holds {limits.STATS} stats at most.")
    relative = party_relative.is_relative(modifier)
    if relative:
        modifiers = party_relative.parse_differences(modifier)
    else:
        modifiers = parse_modifiers(modifier, None, dice.read_number)
    gear = parse_gear(section.text("gear"))
    dice.check_member(Combatant(None if relative else modifiers, gear, tuple(range(len(gear)))))
    return Foe(
        name,
        modifiers,
        section.line("means", limits.MEANS),
        gear,
        tuple(Stat(*each) for each in stats.items()),
        relative,
    )


def _read_rules(top: Section) -> Ruleset:
    name, house = top.text("rules").strip(), top.table("house_rules")
    if name and house:
        raise BadInput("Give “rules” or [house_rules], and not both.")
    if house:
        with located("[house_rules]"):
            ruleset = ruleset_file.from_document(house)
    else:
        ruleset = ruleset_file.ruleset_named(name or ruleset_file.DEFAULT)
    return ruleset_file.with_options(ruleset, top.text("options"))


def _read_calls(top: Section) -> CallsFor:
    written = top.table("stats")
    with located("[stats]"):
        section = Section(written, ACTIONS, top)
        listed = {a: re.split(r"[,;/]|\bor\b", section.text(a)) for a in ACTIONS}
        calls = {a: tuple(map(stat_name, filter(str.strip, listed[a]))) for a in ACTIONS}
        if any(len(names) > limits.STATS_CALLED_FOR for names in calls.values()):
            raise BadInput(f"An action can call for {limits.STATS_CALLED_FOR} stats at most.")
    return tuple((action, names) for action, names in calls.items() if names)


def write_rules(ruleset: Ruleset) -> dict[str, Any]:
    """A ruleset's keys. A house ruleset is written whole, to follow its GM to any server."""
    shipped, on = ruleset_file.built_in().get(ruleset.name), ruleset_file.options_on(ruleset)
    if shipped and shipped.table == ruleset.table:
        cleared = ("none",) if ruleset_file.options_on(shipped) else ()
        return {"rules": ruleset.name, "options": ", ".join(cleared + on), "house_rules": {}}
    return {"rules": "", "options": "", "house_rules": ruleset_file.to_document(ruleset)}


def write_foe(foe: Foe) -> dict[str, Any]:
    sheet = {stat.name: stat.modifier for stat in foe.stats}
    values = foe.name, foe.typed_modifiers, foe.means, foe.typed_gear, sheet
    return {key: value for key, value in zip(_FOE_KEYS, values, strict=True) if value}


def _write(part: ScriptedPart) -> dict[str, Any]:
    return {
        "kind": part.kind,
        **write_rules(part.ruleset),
        "pace": part.pace and part.pace.value,
        "length": part.length and part.length.value,
        "style": part.style and part.style.value,
        "one_roll": part.one_roll,
        **dict(zip(_STRIKES, part.strikes, strict=True)),
        "stats": {action.value: ", ".join(names) for action, names in part.calls_for},
        "opposition": [*map(write_foe, part.foes)],
    }


def _capture(view: ScriptedView, sheets: Sheets) -> ScriptedPart:
    table, board = view.table, view.board
    foes = tuple(
        Foe(
            seat.name or "The opposition",
            combatant.relative or combatant.modifiers,
            seat.means,
            tuple(combatant.items[item] for item in combatant.carried),
            sheets[seat.id].stats if seat.id in sheets else (),
            combatant.relative is not None,
        )
        for seat in table.team(0)
        if (combatant := board.combatant(seat.id)).modifiers
    )
    return ScriptedPart(
        board.ruleset,
        foes,
        board.kind,
        board.pace,
        board.styles[0],
        strikes_as_typed(board),
        board.contest.opens,
        board.calls_for,
        board.length,
    )


@dataclass(frozen=True)
class _ApplyEncounter(LobbyOption):
    """Sets the rules, and has the sheets that are seated already use the stats called for."""

    game = NAME
    part: ScriptedPart
    sheets: Mapping[int, Character]

    def apply(self, turn: ScriptedTurn) -> None:
        part = self.part
        has_other_dice = part.ruleset.dice is not turn.board.ruleset.dice
        calls_for = part.calls_for if system_of(part.ruleset).uses_sheets else ()
        turn.board = replace(
            turn.board,
            ruleset=part.ruleset,
            kind=part.kind,
            pace=part.pace or turn.board.pace,
            length=part.length or turn.board.length,
            styles=(part.style, None),
            strikes=part.strikes,
            contest=Contest(opens=part.one_roll),
            calls_for=calls_for,
        )
        weapons_idle = equipping.leaves_weapons_idle(calls_for)
        for seat in turn.table.team(1):
            combatant = replace(turn.board.combatant(seat.id), weapons_idle=weapons_idle)
            if has_other_dice:  # A modifier is no number of dice, nor the other way round.
                combatant = replace(
                    combatant, modifiers=None, stat=Words(), called=(), stand_ins=(), relative=None
                )
            turn.board = turn.board.with_combatant(seat.id, combatant)
            if calls_for and seat.id in self.sheets and not has_other_dice:
                _use_sheet(turn, seat, self.sheets[seat.id])


def _use_sheet(turn: ScriptedTurn, seat: Seat, sheet: Character) -> None:
    """Gives a seat the stats called for, and keeps its own numbers for a later scene."""
    calls, old = turn.board.calls_for, turn.board.combatant(seat.id)
    stats = in_play.stats_in_scene(sheet, calls)
    if stats and old.modifiers:
        own = OwnNumbers(old.modifiers, old.stat)
        stand_ins = tuple(each for each in old.stand_ins if not each.for_any_stat)
        turn.board = turn.board.with_combatant(seat.id, replace(old, own=own, stand_ins=stand_ins))
        equipping.set_modifiers(turn, seat, in_play.typed_modifiers(stats), stat="")
    equipping.name_stats(turn, seat.id, in_play.named_stats(stats), in_play.lacking(sheet, calls))


def _add(foe: Foe) -> Command:
    sheet = pack(Character(foe.name, foe.stats, foe.gear)) if foe.stats else None
    return lobby.AddNpc(foe.name, foe.typed_modifiers, foe.means, foe.typed_gear, sheet)


STAGING = Staging(
    keys=_KEYS,
    read=_read,
    write=_write,
    capture=_capture,
    board=lambda part, server: new_board(part.ruleset, server),
    setup=lambda part, sheets: (_ApplyEncounter(part, sheets), *map(_add, part.foes)),
)
