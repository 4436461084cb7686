"""The controls that a duel has in any game, and its records."""

from bot.duels import records
from bot.kit.card import Card
from bot.kit.responder import Request
from bot.table.cards import duels
from bot.table.tap import Controls, Tap
from engine.services.duel_records import ServerTable
from engine.table.awarding import Award
from engine.table.matches import BackOut, NextDuel

controls = Controls()
controls.plays("next-duel", NextDuel())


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
    await tap.redraw(await record_card(tap, *map(int, tap.id.args), *chosen))


async def record_card(
    request: Request, player: int | None = None, against: int | None = None
) -> Card:
    """A server's or a player's record. Show it in private: it may hold the asker's duels in DMs."""
    asker = request.actor
    found = await request.services.duel_records.look_up(asker, player, against)
    if isinstance(found, ServerTable):
        return records.server_table(found, asker.user)
    return records.of_player(found, in_a_server=asker.server is not None)
