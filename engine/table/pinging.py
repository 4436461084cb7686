"""Pings whoever play newly waits for, if they are not at the table."""

from collections.abc import Iterable, Iterator

from engine.table.conflict import B, Conflict, S
from engine.table.people import Who
from engine.table.posts import is_away, newly_awaited, takes_dms
from engine.table.state import Mode, Stage
from engine.table.turn import Turn


def ping_awaited_people(turn: Turn[B, S], before: Conflict[B, S]) -> None:
    """Pings the people whom this turn leaves the conflict waiting for, if they are away."""
    table = turn.table
    if table.stage is Stage.LOBBY and _lobby_waits_for_host(turn, before):
        ping_if_away(turn, [table.host])
    elif table.stage is Stage.PLAYING and not table.place.in_dms:
        ping_if_away(turn, _wanted_in_play(turn, before))


def ping_if_away(turn: Turn[B, S], people: Iterable[Who]) -> None:
    turn.ping(who for who in people if is_away(turn.table, who, turn.now))


def _lobby_waits_for_host(turn: Turn[B, S], before: Conflict[B, S]) -> bool:
    """Whether the lobby has just come to wait for a challenger's numbers, or for Begin."""
    if turn.table.mode is Mode.DUEL:
        return len(turn.table.seats) > len(before.table.seats) > 0
    was_unready = turn.game.unready(before.table, before.board)
    return bool(was_unready) and not turn.game.unready(turn.table, turn.board)


def _wanted_in_play(turn: Turn[B, S], before: Conflict[B, S]) -> Iterator[Who]:
    """The people whose move or moment has just come, and who will not hear of it by DM."""
    table, old, new = turn.table, turn.game.view(before), turn.game.view(turn.conflict)
    # A secret choice, or a move that gets no new card, is announced by DM to those who take DMs.
    by_dm = new.wait.secret or table.card == before.table.card
    yield from (w for w in newly_awaited(old, new) if not (by_dm and takes_dms(table, w)))
    if table.prompt != before.table.prompt:
        yield from (who for seat in new.wait.cued for who in table.holders(table.seat(seat)))
    elif new.wait.gm and old.wait.cued and not new.wait.cued:
        yield table.host
