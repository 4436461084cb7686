"""The controls that a duel has in any game, and its records."""

from bot.duels import records
from bot.kit.card import Card
from bot.kit.responder import Request
from bot.table.cards import duels
from bot.table.tap import Controls, Tap
from engine.errors import BadInput
from engine.store.standings import Duels, Standings
from engine.table.awarding import Award
from engine.table.matches import BackOut, NextDuel

controls = Controls()
controls.plays("next-duel", NextDuel())

_PLACES, _LATEST = 15, 5


@controls.on("walk")
async def walk_away(tap: Tap) -> None:
    if tap.id.args:
        await tap.play_on_panel(BackOut(), "You have walked away.")
    else:
        await tap.say(duels.about_to_walk(await tap.allow(BackOut)))


@controls.on("award")
async def award(tap: Tap) -> None:
    await tap.play_on_panel(Award(1 if tap.values[0] == "1" else 0), "Awarded.")


@controls.on("record")
async def show_record(tap: Tap) -> None:
    chosen = [tap.person().user] if tap.values else []
    await tap.redraw(await record(tap, *map(int, tap.id.args), *chosen))


async def record(request: Request, player: int | None = None, against: int | None = None) -> Card:
    """A server's or a player's record. Show it in private: it may hold the asker's duels in DMs."""
    standings, server = Standings(request.referee.database), request.actor.server
    asker = request.actor.user
    if player is None and against is None and server is not None:
        even = Duels(server, only_even=True)
        tallies = await standings.tallies(even, _PLACES)
        return records.server_table(tallies, await standings.latest(even, _LATEST), asker)
    user = player or asker
    if user == against:
        raise BadInput("Nobody duels themselves. Choose two different people.")

    overall = Duels(server, asker, (user,))
    shown = Duels(server, asker, (user, against)) if against else overall
    return records.of_player(
        user,
        next(iter(await standings.tallies(overall, 1)), None),
        await standings.tallies(shown, 2) if against else None,
        await standings.latest(shown, _LATEST),
        server is not None,
    )
