"""What a description costs, beside plain prose of its length.

Run: python -m benchmarks.descriptions

Each sample is a new text of 2,000 characters, given in a duel on SQLite. The whole cost is that of
the move, of the card as the sender would draw it, and of the quotation for the transcript.
"""

import asyncio
import statistics
import time
from tempfile import TemporaryDirectory

from bot.features import FEATURES
from bot.kit import prose, render
from bot.kit.descriptions import Quotation
from bot.registration import register_games
from bot.table.cards import conflict
from engine import limits
from engine.scripted.board import Pace
from engine.scripted.narration import Describe
from engine.services.outbox import Outbox
from engine.store.admin.migrate import migrate
from engine.store.database import Database
from engine.table.people import Words
from tests.engine.store.playing import ANN, ATTACKS, BO, duel, referee_of, send_all

SAMPLES = 40
PROSE = "She steps inside his guard, and the lantern swings as the deck tilts under them. "
TEXTS = {
    "Prose": PROSE * 30,
    "`*_`, 1,000 times": "*_" * 1000,
    "Only `*`": "*" * 2000,
    "Only `:`": ":" * 2000,
    "Spoilers": "||a|| " * 400,
    "One letter a line": "a\n" * 1000,
    "One `*` a line": "*\n" * 1000,
    "The most marks that are read": "*a* " * (prose.MOST_MARKS // 2) + PROSE * 30,
    "The same, nested": "*a _b " * (prose.MOST_MARKS // 4)
    + "b_ a* " * (prose.MOST_MARKS // 4)
    + PROSE * 30,
}


async def describe(referee, conflict_id, text):
    """CPU seconds for the whole description, and for drawing it alone."""
    start = time.process_time()
    await referee.play(conflict_id, ANN, Describe(text))
    lanes, _ = await Outbox(referee).collect(referee.now(), {})
    (live,) = (each for each in lanes[conflict_id, ANN.channel] if each.live)
    collected = time.process_time()
    render.message(conflict.public_card(live.view, live.queued.post.number, live.entries))
    assert Quotation(Words(text.strip())).whole
    end = time.process_time()
    return end - start, end - collected


async def main(folder):
    register_games(FEATURES)
    database = Database(f"sqlite:///{folder}/feint.db")
    await migrate(database)
    referee = referee_of(database)
    conflict_id = await duel(referee, pace=Pace.NARRATED)
    for player in ANN, BO:
        await referee.play(conflict_id, player, ATTACKS)
    await send_all(referee)
    costs = {name: [] for name in TEXTS}
    for sample in range(SAMPLES):
        for name, text in TEXTS.items():
            fresh_text = f"{sample} {text}"[: limits.INTENT]
            costs[name].append(await describe(referee, conflict_id, fresh_text))
    await referee.close()

    medians = {name: [*map(statistics.median, zip(*c, strict=True))] for name, c in costs.items()}
    print("| Description | Whole, ms | Times prose | Drawing alone, ms |")
    print("| --- | --- | --- | --- |")
    for name, (whole, drawing) in medians.items():
        ratio = whole / medians["Prose"][0]
        print(f"| {name} | {whole * 1000:.1f} | {ratio:.2f} | {drawing * 1000:.1f} |")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        asyncio.run(main(temporary))
