"""Who acts when. Turns run on across rounds: five members go A B C, then D E A."""

from dataclasses import replace
from itertools import cycle, islice

from engine.scripted.actions import EXCHANGES, Action
from engine.scripted.board import ScriptedTurn, Scripting, pick_key
from engine.scripted.secret_script import pick_of, swaps_of
from engine.scripted.swaps import swaps_key
from engine.sides import Side, both, put
from engine.table.conflict import Secret
from engine.table.people import Seat
from engine.table.state import Table


def _next_actors(table: Table, side: Side, last: int | None, count: int) -> tuple[int, ...]:
    """The seats that take a side's next `count` turns, given the seat that had the last."""
    team = table.team(side)
    first = next((n + 1 for n, seat in enumerate(team) if seat.id == last), 0)
    order = (seat.id for seat in (*team[first:], *team[:first]) if not seat.out)
    return tuple(islice(cycle(order), count))


def deal_round(turn: ScriptedTurn) -> None:
    """Gives out the turns of the next round, unless an undo has left them given."""
    board = turn.board
    if board.scripting is None:
        before = board.round.dealt_actors
        last = both(lambda side: board.dealt[side] or (None, *before[side])[-1])
        actors = both(lambda side: _next_actors(turn.table, side, last[side], EXCHANGES))
        scripting = Scripting(board.round.number + 1, actors)
        turn.board = replace(board, scripting=scripting, dealt=(None, None))


def take_next_pick(turn: ScriptedTurn, side: Side) -> Secret[Action]:
    """Takes a side's pick for the exchange that is being revealed, and shows whose turn it is."""
    played = turn.board.round
    dealt_slot = swaps_of(turn.secrets, side, played.number).order[played.slot]
    pick = pick_of(turn.secrets, side, played.number, dealt_slot)
    assert pick is not None, "a locked script is whole"
    turn.take(side, pick.key)
    if played.slot == EXCHANGES - 1:
        turn.take(side, swaps_key(played.number))
    actor, to_come = played.dealt_actors[side][dealt_slot], [*played.actors[side][played.slot :]]
    if actor != to_come[0]:
        to_come.remove(actor)
        actors = put(played.actors, side, (*played.actors[side][: played.slot], actor, *to_come))
        played = replace(played, actors=actors, as_dealt=played.dealt_actors)
        turn.board = replace(turn.board, round=played)
    return pick


def reseat(turn: ScriptedTurn, seat: Seat) -> None:
    """Passes the unrevealed turns of a member who sits out to those who are next.

    A pick that they had made stays, for the substitute to keep or change. Their words do not.
    """
    board, scripting, side = turn.board, turn.board.scripting, seat.side
    if scripting is None or not seat.out or seat.id not in scripting.actors[side]:
        return
    actors = [*scripting.actors[side]]
    slots = [slot for slot, actor in enumerate(actors) if actor == seat.id]
    substitutes = _next_actors(turn.table, side, board.dealt[side] or actors[-1], len(slots))
    for slot, substitute in zip(slots, substitutes, strict=True):
        actors[slot] = substitute
    theirs = [(side, pick_key(scripting.round, slot)) for slot in slots]
    turn.secrets = tuple(
        replace(pick, words="") if (pick.side, pick.key) in theirs else pick
        for pick in turn.secrets
    )
    locked = tuple(each for each in scripting.locked if each not in (seat.id, *substitutes))
    scripting = Scripting(scripting.round, put(scripting.actors, side, tuple(actors)), locked)
    turn.board = replace(board, scripting=scripting, dealt=put(board.dealt, side, substitutes[-1]))
    turn.restart_clock()
