"""Giving a seat its modifiers, and keeping up the numbers that follow from other numbers."""

from dataclasses import replace

from engine.errors import BadInput, NotNow
from engine.scripted import party_relative, weapons
from engine.scripted.actions import Action
from engine.scripted.adjusting import stat_name
from engine.scripted.board import Board, CallsFor, ScriptedTurn
from engine.scripted.combatant import (
    CalledStat,
    Combatant,
    Modifiers,
    NamedStats,
    StandIn,
    parse_modifiers,
)
from engine.scripted.dice_systems import system_of
from engine.scripted.events import Changed, Entered
from engine.scripted.gear import Item
from engine.scripted.lead import starters
from engine.table.people import Seat, Words


def typed_modifiers(board: Board, combatant: Combatant) -> str:
    """A member's modifiers as they were entered, in the words that `set_modifiers` reads."""
    if combatant.relative:
        return party_relative.write_differences(combatant.relative)
    if combatant.modifiers:
        return combatant.modifiers.written(system_of(board.ruleset).write_number)
    return ""


def set_modifiers(turn: ScriptedTurn, seat: Seat, text: str, stat: str | None = None) -> None:
    """Gives a seat the modifiers that were typed for it.

    `stat` names where the usual one comes from. With None, the old name stays if its number does.
    """
    old, relative = turn.board.combatant(seat.id), None
    if party_relative.is_relative(text):
        if not seat.npc or turn.table.gm is None:
            raise BadInput("Only a GM’s foe can have a modifier that follows the party’s.")
        relative = party_relative.parse_differences(text, old.relative)
        modifiers = _against_the_party(turn, relative, old.gear)
    else:
        modifiers = parse_modifiers(text, old.modifiers, system_of(turn.board.ruleset).read_number)
    name = old.stat_for(None, modifiers.usual) if stat is None else stat_name(turn, stat)
    lacking = tuple(a for a in old.lacking if old.modifiers and old.modifier(a) == modifiers.of(a))
    new = replace(old, modifiers=modifiers, stat=name, relative=relative, lacking=lacking)
    turn.board = turn.board.with_combatant(seat.id, new)
    match_the_party(turn)


def name_stats(
    turn: ScriptedTurn, seat: int, stats: NamedStats, lacking: tuple[Action, ...]
) -> None:
    """Notes what a seat's sheet rolls in this scene, and for which actions it lacks the stat."""
    owner = turn.table.seat(seat).sheet
    called = tuple(CalledStat(action, n, Words(name, owner)) for action, n, name in stats)
    combatant = replace(turn.board.combatant(seat), called=called, lacking=lacking)
    if called and not combatant.stat.text and called[0].modifier == combatant.modifier():
        combatant = replace(combatant, stat=called[0].name)
    turn.board = turn.board.with_combatant(seat, combatant)


def leaves_weapons_idle(calls: CallsFor) -> bool:
    """Whether a scene calls for stats for Attack, none of which is an attack."""
    names = dict(calls).get(Action.ATTACK, ())
    return bool(names) and not any(map(weapons.is_an_attack, names))


def item_to_stand_in_for(board: Board, seat: int) -> int | None:
    """The lost item that another stat would be chosen for. None if the seat has lost nothing."""
    lost, rolling = board.gear_lost(seat), board.after_disarms(seat)
    still_rolled = [item for item in lost if rolling.stat_rolled_with(item)]
    chosen_for = [each.item for each in rolling.stand_ins if each.item in lost]
    return next(reversed(still_rolled or chosen_for or lost), None)


def set_stand_in(turn: ScriptedTurn, seat: Seat, text: str, stat: str) -> int:
    """Chooses what a seat rolls while it is without a lost item, and gives that item.

    Empty text takes the choice back.
    """
    old, item = turn.board.combatant(seat.id), item_to_stand_in_for(turn.board, seat.id)
    if item is None or old.modifiers is None:
        raise NotNow(f"{turn.table.name(seat.id)} lost no gear, so no other stat is needed.")
    stand_ins = tuple(each for each in old.stand_ins if each.item != item)
    if text.strip():
        modifier = system_of(turn.board.ruleset).read_number(text)
        turn.board = turn.board.with_combatant(seat.id, replace(old, stand_ins=stand_ins))
        for_any_stat = not turn.board.after_disarms(seat.id).stat_rolled_with(item)
        stand_ins += (StandIn(item, modifier, stat_name(turn, stat), for_any_stat),)
    turn.board = turn.board.with_combatant(seat.id, replace(old, stand_ins=stand_ins))
    return item


def match_the_party(turn: ScriptedTurn) -> None:
    """Brings up to date the foes whose modifiers are relative to the party's."""
    for seat, combatant in turn.board.combatants.items():
        if combatant.relative:
            modifiers = _against_the_party(turn, combatant.relative, combatant.gear)
            if modifiers != combatant.modifiers:
                turn.board = turn.board.with_combatant(
                    seat, replace(combatant, modifiers=modifiers)
                )


def _against_the_party(
    turn: ScriptedTurn, differences: Modifiers, gear: tuple[Item, ...]
) -> Modifiers:
    board = turn.board
    members = (board.combatant(seat.id).modifiers for seat in starters(turn.table, board, 1))
    party = [modifiers for modifiers in members if modifiers]
    return party_relative.against_party(differences, party, system_of(board.ruleset), gear)


def tell_edits(turn: ScriptedTurn, seat: Seat, of_modifiers: bool, of_gear: bool) -> None:
    """Adds to the history a seat's modifiers or gear, whichever has just been edited."""
    modifiers = turn.board.combatant(seat.id).modifiers if of_modifiers else None
    gear = tuple(turn.board.gear_left(seat.id)) if of_gear else None
    turn.tell(Changed(seat.id, modifiers, gear))


def tell_derived_modifiers(turn: ScriptedTurn, before: Board) -> None:
    """Tells the modifiers that changed in play without being typed, as when gear comes back."""
    board = turn.board
    if board.combatants is before.combatants and board.position.lost == before.position.lost:
        return
    told = {seat.id: before.after_disarms(seat.id).modifiers for seat in turn.table.seats}
    for entry in turn.entries:
        match entry.event:
            case Changed(seat=int(seat), modifiers=Modifiers() as modifiers):
                told[seat] = modifiers
            case Entered(member):
                told[member.seat] = member.modifiers
    for seat, known in told.items():
        if (rolled := board.after_disarms(seat).modifiers) != known:
            turn.tell(Changed(seat, rolled, derived=True))
