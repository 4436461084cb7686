"""The board and history of a hidden foe's conflict, as the players may see them.

Each is built by listing what is public, so a new field stays hidden until it is listed here.
The first side's strikes become stand-ins, and each of its rolls becomes just its total.
"""

from dataclasses import replace

from engine.scripted import events
from engine.scripted.board import Adjustment, Board, Position, Reveal, Stakes
from engine.scripted.combatant import Combatant, Modifiers
from engine.scripted.dice_systems.spends import SpentPoint
from engine.scripted.exchange import Exchange, Standing
from engine.scripted.gear import Item
from engine.scripted.rolls import Move, Roll
from engine.sides import Pair
from engine.table.concealing import STAND_IN_TOTAL, ApparentHealth
from engine.table.history import Entry, Event, TableEvent
from engine.table.people import Who, Words
from engine.table.state import Table

_SOME_MODIFIER = Modifiers(0)


def board_for(table: Table, board: Board, viewer: Who | None) -> Board:
    if not table.conceals_from(viewer):
        return board
    stakes = board.stakes
    return Board(
        ruleset=board.ruleset,
        pace=board.pace,
        kind=board.kind,
        contest=board.contest,
        styles=board.styles,
        combatants={
            seat.id: board.combatant(seat.id) if seat.side else _foe(board, seat.id)
            for seat in table.seats
        },
        strikes=(None, board.strikes[1]),
        strikes_rolls=(None, board.strikes_rolls[1]),
        phase=board.phase,
        position=_position(board.position),
        scripting=board.scripting,
        round=replace(board.round, reveals=tuple(map(_reveal, board.round.reveals))),
        stakes=Stakes(
            adjusted=_adjusted(stakes.adjusted),
            stats=(Words(), stakes.stats[1]),
            intents=stakes.intents,
            ready=stakes.ready,
            revision=stakes.proposed[1].revision if stakes.proposed[1] else 0,
            held=stakes.held,
            proposed=(None, stakes.proposed[1]),
        ),
        rolled=board.rolled and _exchange(board.rolled),
        offered=board.offered,
        points=board.points,
        answers_reveals=board.answers_reveals,
        missed_scripts=board.missed_scripts,
        choices=board.choices,
        unnamed=board.unnamed,
        dealt=board.dealt,
        wounds=(0, board.wounds[1]),
        strikes_despite_wounds=(None, board.strikes_despite_wounds[1]),
        length=board.length,
        began_with=board.began_with,
        calls_for=board.calls_for,
        gear_named=board.gear_named,
    )


def entry_for(table: Table, board: Board, viewer: Who | None, entry: Entry) -> Entry | None:
    if not table.conceals_from(viewer):
        return entry
    if entry.event == events.Said(0, "stat"):
        return None
    # That a foe's numbers followed another change would say what they depend on.
    match entry.event:
        case events.Changed(seat=int(seat), derived=True) if table.seat(seat).side == 0:
            return None
    return Entry(
        entry.number, entry.card, entry.at, _event(entry.event, table), entry.by, entry.words
    )


def _event(event: Event, table: Table) -> Event:
    foes = {seat.id for seat in table.team(0)}

    def starter(member: events.Starter) -> events.Starter:
        hidden = events.Starter(member.seat, member.holder, _SOME_MODIFIER, ())
        return hidden if member.seat in foes else member

    match event:
        case events.Began():
            starters = tuple(map(starter, event.starters))
            return events.Began(_standing(event.standing), starters, rolls=(None, event.rolls[1]))
        case events.Entered():
            return events.Entered(starter(event.member))
        case events.Resolved():
            return events.Resolved(
                event.round,
                event.slot,
                event.seats,
                event.holders,
                _exchange(event.exchange),
                (0, event.gear[1]),
                _standing(event.after),
                helpers=event.helpers,
                lenders=event.lenders,
                items=((), event.items[1]),
            )
        case events.TierChosen():
            return events.TierChosen(event.side, event.seat, event.choice, _standing(event.after))
        case events.Disarmed():
            was_rolled = event.was_rolled and event.winner in foes
            return events.Disarmed(event.winner, event.loser, event.item, was_rolled=was_rolled)
        case events.Undone():
            return replace(
                event, after=_standing(event.after), before=event.before and _standing(event.before)
            )
        case events.Changed():
            # A seat that has since been removed may have been a foe's.
            public = any(seat.id == event.seat for seat in table.team(1))
            return events.Changed(
                seat=event.seat,
                modifiers=event.modifiers if public else None,
                gear=event.gear if public else None,
                strikes=event.strikes and (None, event.strikes[1]),
                after=event.after and _standing(event.after),
                rolls=(None, event.rolls[1]),
                pace=event.pace,
                computer=event.computer,
                starting=event.starting and (None, event.starting[1]),
                derived=event.derived,
                without=event.without if public else None,
            )
        case events.Contested():
            throws = tuple((_total(foe), theirs) for foe, theirs in event.throws)
            return events.Contested(event.seats, (0, event.added[1]), throws)
        case events.Said() | events.Revealed() | events.Switched() | events.PointsGiven():
            return event
    if isinstance(event, TableEvent):
        return event
    raise NotImplementedError(f"Nobody has said what a {event.kind} event shows of a hidden foe")


def _foe(board: Board, seat: int) -> Combatant:
    """A foe with no numbers, and only the names of the gear that a disarm has brought up."""
    real, named = board.combatant(seat), {item for owner, item in board.gear_named if owner == seat}
    count = max(named, default=-1) + 1
    return Combatant(
        real.modifiers and _SOME_MODIFIER,
        tuple(Item(item.name if n in named else "") for n, item in enumerate(real.items[:count])),
        tuple(item for item in real.carried if item in named),
    )


def _standing(real: Standing) -> Standing:
    shown = ApparentHealth.of(real.strikes[0], real.full[0]).stand_in
    return Standing((shown, real.strikes[1]), (STAND_IN_TOTAL, real.full[1]), real.edge)


def _position(real: Position) -> Position:
    return Position(_standing(real.standing), real.lost, real.spent)


def _adjusted(real: Pair[Adjustment]) -> Pair[Adjustment]:
    foe = real[0]
    shown = Adjustment(
        edge=foe.edge, help=foe.help, struck_lenders=foe.struck_lenders, versus=foe.versus
    )
    return shown, real[1]


def _reveal(real: Reveal) -> Reveal:
    before, stats = real.before and _position(real.before), (Words(), real.stats[1])
    return Reveal(real.actions, _adjusted(real.adjusted), before, real.intents, stats, real.card)


def _total(real: Roll) -> Roll:
    return Roll((real.total,), real.edge, 0)


def _exchange(real: Exchange) -> Exchange:
    def rolls(pair: Pair[Roll | None]) -> Pair[Roll | None]:
        return pair[0] and _total(pair[0]), pair[1]

    foe = real.moves[0]
    moves = Move(foe.action, 0, foe.granted_edge, versus=foe.versus), real.moves[1]
    ties = tuple(map(rolls, real.ties))
    spent = tuple(
        each if each.side == 1 else SpentPoint(0, each.spend, _total(each.replaced))
        for each in real.spent
    )
    return Exchange(moves, _standing(real.before), rolls(real.rolls), real.gains, ties, spent)
