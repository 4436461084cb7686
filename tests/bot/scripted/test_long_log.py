"""A very long conflict: nothing is dropped, and the fixtures check Discord's limits."""

import json
from datetime import timedelta

from engine import limits
from engine.scripted.actions import parse_script
from engine.scripted.scripting import Script
from engine.services.referee import Referee
from engine.table.seating import Begin
from engine.table.turn import Actor

ROUNDS = 40


def longest(label, limit):
    """Stars, because each takes two characters once it is escaped."""
    return label.ljust(limit, "*")


async def test_a_log_of_forty_rounds_is_posted_and_exported_whole(sim, gm, kira):
    goal = longest("Hold", limits.GOAL)
    await gm.slash("conflict start", modifier="+3", goal=goal, strikes="99/99", pace="quick")
    await kira.fill("Join", modifier="3")
    # A referee apart from the bot plays the rounds, and the bot's next commit sends their cards.
    host = Actor(gm.id, gm.user.name)
    now = (await sim.bot.services.referee.view("c1", host)).table.clock.since
    referee = Referee(sim.bot.database, now=lambda: now, reveal_pause=timedelta(0))
    await referee.play("c1", host, Begin())
    for number in range(ROUNDS):
        for player in (gm, kira):
            intents = tuple(longest(f"{player.user.name}{number}x{n}", 300) for n in "123")
            script = Script(parse_script("ddd"), intents)
            await referee.play("c1", Actor(player.id, player.user.name), script)
        for _ in range(2):
            await referee.run_clock()
    assert f"round {ROUNDS + 1}" in (await kira.slash("conflict status")).text.lower()
    assert sum(card.text.count("*" * 280) for card in sim.cards) == ROUNDS * 3 * 2

    transcript, record = (await gm.slash("conflict export")).card.message.attachments
    text = (await transcript.read()).decode().replace("\\", "")
    assert goal in text and text.count("*" * 280) == ROUNDS * 3 * 2
    assert f"Round {ROUNDS} · exchange 3 of 3" in text and json.loads(await record.read())
