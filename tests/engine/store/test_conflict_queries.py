import pytest
import sqlalchemy as sa

from engine.store import conflict_queries
from engine.table.endings import Concede, Finalise
from engine.table.state import Stage
from tests.engine.store.playing import ANN, CHANNEL, SERVER, duel, referee_of


async def steps_to_find_what_is_open(referee):
    """Counted by SQLite's virtual machine."""
    steps = []
    async with referee.database.read() as connection:
        driver = (await connection.get_raw_connection()).driver_connection
        await connection.execute(sa.text("SELECT * FROM memos"))  # Reads the schema.
        await driver.set_progress_handler(lambda: steps.append(1), 1)
        usage = await conflict_queries.usage(connection, ANN.user, SERVER, referee.now(), "")
        near = await conflict_queries.of_user_or_channel(
            connection, ANN.user, CHANNEL, [Stage.PLAYING]
        )
        await driver.set_progress_handler(None, 1)
    assert (usage.open_for_person, len(near)) == (1, 1)
    return len(steps)


@pytest.mark.parametrize("backend", ["sqlite"])
async def test_finding_open_conflicts_costs_the_same_after_a_long_past(database):
    referee, costs = referee_of(database), []
    await duel(referee)
    for _ in range(2):
        for _ in range(6):
            conflict = await duel(referee)
            await referee.play(conflict, ANN, Concede())
            await referee.play(conflict, ANN, Finalise())
        costs.append([await steps_to_find_what_is_open(referee) for _ in range(2)][-1])
    assert costs[0] == costs[1]
