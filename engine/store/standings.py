"""Reads the results of duels between people: the latest ones, and each player's tally."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from engine.sides import Pair, Side
from engine.store.database import Database
from engine.store.schema import result_players, results
from engine.table.state import Mode, Place


@dataclass(frozen=True)
class DuelFilter:
    """Which duels count: those played in the open in a server, narrowed by the other fields."""

    server: int | None
    private_to: int | None = None
    """Adds this person's duels in DMs. Give it only for an answer that they alone see."""
    players: tuple[int, ...] = ()
    """Users who must all have played in the duel. Two make a head-to-head record."""
    only_even: bool = False


class Duellist(NamedTuple):
    user: int
    name: str


class DuelResult(NamedTuple):
    conflict: str
    sides: Pair[Duellist | None]
    """Each side's player, or None for someone who has been erased."""
    winner: Side | None
    """The side that won, or None for a draw."""
    how: str
    ended: datetime
    place: Place
    message: int | None
    """The last card in the channel, for a link. A duel in DMs has none."""


class Tally(NamedTuple):
    user: int
    name: str
    wins: int
    draws: int
    losses: int


class Standings:
    """Results as read for one asker. A tally can scan a whole server, so askers take turns."""

    def __init__(self, database: Database, asker: int) -> None:
        self._database, self._asker = database, asker

    async def latest(self, duels: DuelFilter, most: int) -> list[DuelResult]:
        """The latest results of these duels, newest first."""
        newest = results.select().where(*_conditions(duels)).order_by(results.c.ended.desc())
        async with self._database.long_read(self._asker) as connection:
            rows = (await connection.execute(newest.limit(most))).all()
            theirs = result_players.c.conflict_id.in_([row.conflict_id for row in rows])
            players = {
                (row.conflict_id, row.side): Duellist(row.user_id, row.name)
                for row in await connection.execute(result_players.select().where(theirs))
            }
        return [
            DuelResult(
                row.conflict_id,
                (players.get((row.conflict_id, 0)), players.get((row.conflict_id, 1))),
                row.winner,
                row.how,
                datetime.fromtimestamp(row.ended, UTC),
                Place(row.server, row.channel, row.in_dms),
                row.message,
            )
            for row in rows
        ]

    async def tallies(self, duels: DuelFilter, most: int) -> list[Tally]:
        """Each player's tally, by most wins and then fewest losses.

        Only `duels.players`, if given.
        """
        user, side, winner = result_players.c.user_id, result_players.c.side, results.c.winner
        wins, draws, losses = (
            sa.func.count().filter(each)
            for each in (winner == side, winner.is_(None), winner != side)
        )
        latest_first = sa.func.row_number().over(partition_by=user, order_by=results.c.ended.desc())
        counted = (
            sa.select(user, result_players.c.name, latest_first.label("place"))
            .add_columns(*(each.over(partition_by=user) for each in (wins, draws, losses)))
            .join_from(results, result_players)
            .where(*_conditions(duels), user.in_(duels.players) if duels.players else sa.true())
            .subquery()
        )
        who, name, place, won, drawn, lost = counted.c
        ranked = sa.select(who, name, won, drawn, lost).where(place == 1)
        async with self._database.long_read(self._asker) as connection:
            rows = await connection.execute(ranked.order_by(won.desc(), lost, who).limit(most))
        return [Tally(*row) for row in rows]


def _conditions(duels: DuelFilter) -> list[sa.ColumnElement[bool]]:
    """The SQL conditions that select these duels."""
    seen = (results.c.server == (duels.server or 0)) & ~results.c.in_dms
    if duels.private_to is not None:
        seen |= (results.c.in_dms | results.c.server.is_(None)) & _played(duels.private_to)
    terms = results.c.even if duels.only_even else sa.true()
    kind = results.c.mode == Mode.DUEL.value, results.c.between_people
    return [seen, terms, *kind, *map(_played, duels.players)]


def _played(user: int) -> sa.ColumnElement[bool]:
    theirs = result_players.alias()
    return results.c.conflict_id.in_(
        sa.select(theirs.c.conflict_id).where(theirs.c.user_id == user)
    )
