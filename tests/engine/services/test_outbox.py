"""Lanes that are being sent are left alone, but hurried when someone comes to the table."""

from engine.services.outbox import Outbox
from tests.engine.store.playing import ANN, BO, CHANNEL, duel, referee_of


async def test_busy_lanes_are_left_out_and_only_the_slow_ones_hurried(database):
    referee, hurried = referee_of(database), []
    conflict = await duel(referee)
    busy = {(conflict, CHANNEL): True, (conflict, ANN.user): False}
    lanes, _ = await Outbox(referee).collect(referee.now(), busy, hurry=hurried.append)
    assert [*lanes] == [(conflict, BO.user)] and hurried == [(conflict, ANN.user)]
