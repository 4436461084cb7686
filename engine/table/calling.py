"""Pings whoever play newly waits for, if they are not at the table."""

from collections.abc import Iterable, Iterator

from engine.table.conflict import B, Conflict, S
from engine.table.posts import away, newly_awaited, takes_dms
from engine.table.state import Mode, Stage, Who
from engine.table.turn import Turn


def call_the_absent(turn: Turn[B, S], before: Conflict[B, S]) -> None:
    table = turn.table
    if table.stage is Stage.LOBBY and _lobby_waits_for_host(turn, before):
        call_if_away(turn, [table.host])
    elif table.stage is Stage.PLAYING and not table.place.in_dms:
        call_if_away(turn, _wanted_in_play(turn, before))


def call_if_away(turn: Turn[B, S], people: Iterable[Who]) -> None:
    turn.call(who for who in people if away(turn.table, who, turn.now))


def _lobby_waits_for_host(turn: Turn[B, S], before: Conflict[B, S]) -> bool:
    """Whether it newly waits for a challenger's numbers or, in any but a duel, for Begin."""
    if turn.table.mode is Mode.DUEL:
        return len(turn.table.seats) > len(before.table.seats) > 0
    was_unready = turn.game.unready(before.table, before.board)
    return bool(was_unready) and not turn.game.unready(turn.table, turn.board)


def _wanted_in_play(turn: Turn[B, S], before: Conflict[B, S]) -> Iterator[Who]:
    table, old, new = turn.table, turn.game.view(before), turn.game.view(turn.conflict)
    # These get a DM instead, if they take them.
    by_dm = new.wait.secret or table.card == before.table.card
    yield from (w for w in newly_awaited(old, new) if not (by_dm and takes_dms(table, w)))
    if table.prompt != before.table.prompt:
        yield from (who for seat in new.wait.cued for who in table.holders(table.seat(seat)))
    elif new.wait.gm and old.wait.cued and not new.wait.cued:
        yield table.host
