"""Whether a duel was fought on even terms, so that its result says something of the players."""

from collections.abc import Sequence

from engine.scripted.board import Board
from engine.scripted.combatant import Modifiers
from engine.scripted.events import Began, Changed, Contested, Resolved, Starter
from engine.sides import SIDES
from engine.table.history import Entry, Event


def was_even(board: Board, history: Sequence[Entry]) -> bool:
    """Whether both began with the same numbers and gear, and none was changed or adjusted."""
    events = [entry.event for entry in history]
    for at, event in enumerate(events):
        if isinstance(event, Began) and len(event.starters) == len(SIDES):
            first, second = event.starters
            return (
                first.modifiers is not None
                and first.modifiers == second.modifiers
                and event.standing.strikes[0] == event.standing.strikes[1]
                and _gear(board, first) == _gear(board, second)
                and not any(_breaks_evenness(later, first.modifiers) for later in events[at:])
            )
    return False


def _gear(board: Board, starter: Starter) -> list[tuple[int, ...]]:
    """What each of a starter's items adds to each action, without the items' names."""
    items = board.combatant(starter.seat).items
    return sorted(items[item].bonuses + items[item].successes for item in starter.gear)


def _breaks_evenness(event: Event, modifiers: Modifiers) -> bool:
    """Whether an event changes or adjusts the numbers that both duellists began with."""
    match event:
        case Changed():
            return (event.modifiers, event.gear, event.after) != (None, None, None)
        case Resolved():
            return event.other_gear or any(
                move.granted_edge
                or move.versus
                or move.modifier - gear != modifiers.of(move.action)
                for move, gear in zip(event.exchange.moves, event.gear, strict=True)
            )
        case Contested():
            return any(
                roll.edge or roll.modifier - added != modifiers.usual
                for roll, added in zip(event.throws[0], event.added, strict=True)
            )
    return False
