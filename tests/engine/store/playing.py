"""A few people, and short ways to put their conflicts in a database."""

from datetime import UTC, datetime, timedelta

from engine.scripted.actions import Action
from engine.scripted.board import Board, Pace
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.scripting import Script
from engine.services.outbox import Outbox, Receipt
from engine.services.referee import Referee
from engine.table.deciding import Opening
from engine.table.state import Mode, Place
from engine.table.turn import Actor

SERVER, CHANNEL = 900_000_000_000_000_001, 900_000_000_000_000_002
HERE = Place(SERVER, CHANNEL)
ANN, BO, CY, GM = (
    Actor(811_111_111_111_111_111 + 10**16 * n, name, SERVER, CHANNEL)
    for n, name in enumerate(("Annelise", "Bohumil", "Cyprian", "Gudrun"))
)
ATTACKS = Script((Action.ATTACK,) * 3)
START = datetime(2026, 1, 1, tzinfo=UTC)


class Watch:
    def __init__(self, at=START):
        self.at = at

    def __call__(self):
        return self.at

    def advance(self, **span):
        self.at += timedelta(**span)


def referee_of(database, **options):
    return Referee(database, now=Watch(), **options)


async def challenge(referee, host=ANN, place=HERE, pace=Pace.QUICK, join=None, **terms):
    # Far enough apart for the limit on openings in a minute.
    referee.now.advance(seconds=10)
    board = Board(ruleset_named("contested"), pace)
    opening = Opening(SCRIPTED, board, Mode.DUEL, place, (join or Join("5"),), **terms)
    return (await referee.open(opening, host)).table.id


async def duel(referee, host=ANN, guest=BO, **terms):
    conflict = await challenge(referee, host, **terms)
    await referee.play(conflict, guest, Join("5"))
    return conflict


async def send_all(referee):
    """Each card's message is numbered as the card is."""
    outbox = Outbox(referee)
    lanes, _ = await outbox.collect(referee.now(), {})
    for queued in (each.queued for lane in lanes.values() for each in lane):
        await outbox.record(Receipt(queued, queued.post.number))
    return [each.queued for lane in lanes.values() for each in lane]
