"""Which duels count in a server's table and in a person's record, and who may see them."""

from dataclasses import dataclass

from engine.errors import BadInput
from engine.store.database import Database
from engine.store.standings import DuelFilter, Duellist, DuelResult, Standings, Tally
from engine.table.turn import Actor

__all__ = ["DuelRecords", "DuelResult", "Duellist", "PlayerRecord", "ServerTable", "Tally"]

PLACES_SHOWN = 15
RESULTS_SHOWN = 5


@dataclass(frozen=True)
class ServerTable:
    """A server's even duels that were played in the open."""

    tallies: list[Tally]
    latest: list[DuelResult]


@dataclass(frozen=True)
class PlayerRecord:
    """One person's duels against people, even or not."""

    player: int
    tally: Tally | None
    """The player's wins, draws and losses. None if they have played no duel."""
    head_to_head: list[Tally] | None
    """Given an opponent: a tally for each of the two, or an empty list if they never met."""
    latest: list[DuelResult]


class DuelRecords:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def look_up(
        self, asker: Actor, player: int | None = None, against: int | None = None
    ) -> ServerTable | PlayerRecord:
        """The server's table if nobody is named, or else a player's record: the asker's by default.

        A record includes the asker's own duels in DMs, so it must be shown only to them.
        """
        standings = Standings(self._database, asker.user)
        if player is None and against is None and asker.server is not None:
            even = DuelFilter(asker.server, only_even=True)
            tallies = await standings.tallies(even, PLACES_SHOWN)
            return ServerTable(tallies, await standings.latest(even, RESULTS_SHOWN))

        player = player or asker.user
        if player == against:
            raise BadInput("Nobody duels themselves. Choose two different people.")
        duels = DuelFilter(asker.server, private_to=asker.user, players=(player,))
        tally, head_to_head = next(iter(await standings.tallies(duels, 1)), None), None
        if against is not None:
            duels = DuelFilter(asker.server, private_to=asker.user, players=(player, against))
            head_to_head = await standings.tallies(duels, 2)
        latest = await standings.latest(duels, RESULTS_SHOWN)
        return PlayerRecord(player, tally, head_to_head, latest)
