"""Who acts when. Turns run on across rounds: five members go A B C, then D E A."""

from dataclasses import replace
from itertools import cycle, islice

from engine.scripted.actions import EXCHANGES
from engine.scripted.board import ScriptedTurn, Scripting, pick_key
from engine.sides import Side, both, put
from engine.table.state import Seat, Table


def _after(table: Table, side: Side, last: int | None, count: int) -> tuple[int, ...]:
    """The next turns of a side, given who had the last."""
    team = table.team(side)
    first = next((n + 1 for n, seat in enumerate(team) if seat.id == last), 0)
    order = (seat.id for seat in (*team[first:], *team[:first]) if not seat.out)
    return tuple(islice(cycle(order), count))


def deal_round(turn: ScriptedTurn) -> None:
    """Gives out the turns of the next round, unless an undo has left them given."""
    board = turn.board
    if board.scripting is None:
        last = both(lambda side: board.dealt[side] or (None, *board.round.actors[side])[-1])
        actors = both(lambda side: _after(turn.table, side, last[side], EXCHANGES))
        scripting = Scripting(board.round.number + 1, actors)
        turn.board = replace(board, scripting=scripting, dealt=(None, None))


def reseat(turn: ScriptedTurn, seat: Seat) -> None:
    """Passes the unrevealed turns of a member who sits out to those who are next.

    A pick that they had made stays, for the stand-in to keep or change. Their words do not.
    """
    board, scripting, side = turn.board, turn.board.scripting, seat.side
    if scripting is None or not seat.out or seat.id not in scripting.actors[side]:
        return
    actors = [*scripting.actors[side]]
    slots = [slot for slot, actor in enumerate(actors) if actor == seat.id]
    stand_ins = _after(turn.table, side, board.dealt[side] or actors[-1], len(slots))
    for slot, stand_in in zip(slots, stand_ins, strict=True):
        actors[slot] = stand_in
    theirs = [(side, pick_key(scripting.round, slot)) for slot in slots]
    turn.secrets = tuple(
        replace(pick, words="") if (pick.side, pick.key) in theirs else pick
        for pick in turn.secrets
    )
    locked = tuple(each for each in scripting.locked if each not in (seat.id, *stand_ins))
    scripting = Scripting(scripting.round, put(scripting.actors, side, tuple(actors)), locked)
    turn.board = replace(board, scripting=scripting, dealt=put(board.dealt, side, stand_ins[-1]))
    turn.restart_clock()
