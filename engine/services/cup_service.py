"""Runs cups. Each change opens and closes its duels, and queues its card, in one transaction."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from engine import limits
from engine.cups import duels
from engine.cups.cup import Cup, CupTerms
from engine.dice import commitment
from engine.errors import NotAllowed, NotNow, Unreadable
from engine.services.referee import Referee
from engine.services.transaction import Transaction
from engine.store import cups, post_queue, settings
from engine.table.competition import Match
from engine.table.conflict import Conflict
from engine.table.matches import NextDuel
from engine.table.preferences import ServerSettings
from engine.table.turn import Actor

log = logging.getLogger(__name__)

_MOST_READ = 25


class CupService:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        referee.on_sealed.append(_count_duel)

    async def start(self, actor: Actor, terms: CupTerms) -> Cup:
        """Opens a cup for people to join, in the actor's channel."""
        server, channel = actor.server, actor.channel
        if server is None or channel is None:
            raise NotNow("A cup needs a server’s channel, for its threads.")
        Match.of(terms.best_of)

        async def start(transaction: Transaction) -> Cup:
            connection = transaction.connection
            chosen = (await settings.of_servers(connection, [server])).get(server, ServerSettings())
            chosen.expect_gm(actor)
            await _expect_room(transaction, actor.user, server, channel)
            (cup_id, seed), capped = (
                transaction.context.new_id_and_seed(),
                replace(terms, caps=chosen.caps),
            )
            cup = Cup(cup_id, server, channel, capped, commitment(seed), seed, actor.user)
            return await _save_and_announce(transaction, None, cup)

        return await self._referee.transact(start)

    async def view(self, cup_id: str, actor: Actor) -> Cup:
        async with self._referee.database.read() as connection:
            return _expect_visible(await cups.load(connection, cup_id), actor).public

    async def of_person(self, user: int) -> list[Cup]:
        """The unfinished cups that someone organises or is still in."""
        async with self._referee.database.read() as connection:
            found = await cups.of_person(connection, user, _MOST_READ)
        return [
            cup.public
            for cup in found
            if cup.organiser == user or cup.number_of(user) in cup.still_in
        ]

    async def change(self, cup_id: str, actor: Actor, move: Callable[[Cup, Actor], Cup]) -> Cup:
        """Applies a change, such as `Cup.joined`, to a stored cup, and gives the public result."""

        async def change(transaction: Transaction) -> Cup:
            cup = _expect_visible(
                await cups.load(transaction.connection, cup_id, to_change=True), actor
            )
            return await _save_and_announce(transaction, cup, move(cup, actor))

        return await self._referee.transact(change)


async def _expect_room(transaction: Transaction, organiser: int, server: int, channel: int) -> None:
    connection = transaction.connection
    if await cups.unfinished_in(connection, server, channel) >= limits.CUPS_IN_A_CHANNEL:
        raise NotNow(
            f"This channel has {limits.CUPS_IN_A_CHANNEL} unfinished cups, which is the limit. "
            "Finish or cancel one, or use another channel."
        )
    # A cancelled cup counts for a minute more, or opening and cancelling would have no limit.
    lately = transaction.context.now - timedelta(minutes=1)
    if await cups.count_organised(connection, organiser, lately) >= limits.CUPS_FOR_AN_ORGANISER:
        raise NotNow(
            f"You organise {limits.CUPS_FOR_AN_ORGANISER} cups, which is the limit. "
            "You can start another a minute after one of them is finished or cancelled."
        )


def _expect_visible(cup: Cup | None, actor: Actor) -> Cup:
    if cup is None or cup.server != actor.server:
        raise NotAllowed("That cup has lapsed, or is not one that Feint can show you here.")
    return cup


async def _count_duel(transaction: Transaction, sealed: Conflict[Any, Any]) -> None:
    """Counts a sealed duel in its cup, if it has one, and opens the match's next duel."""
    table = sealed.table
    if table.fixture is None:
        return
    try:
        cup = await cups.load(transaction.connection, table.fixture.competition, to_change=True)
    except Unreadable:
        # The other moves in this transaction must still be saved.
        log.error("Cup %s cannot be read, so it cannot go on", table.fixture.competition)
        return
    if cup is None or (slot := duels.slot_of(cup, table.id)) is None:
        return
    if table.match_goes_on and not table.rematched and len(table.players) == 2:
        await transaction.load([table.id])
        table = transaction.play(table.id, None, NextDuel()).table
    await _save_and_announce(transaction, cup, duels.after_duel(cup, slot, table))


async def _save_and_announce(transaction: Transaction, before: Cup | None, cup: Cup) -> Cup:
    """Saves a changed cup, ends and opens its duels to match, and queues its cards."""
    for duel, command in duels.duels_to_end(before, cup) if before else ():
        await transaction.load([duel])
        with suppress(NotAllowed, Unreadable):  # An award is the way past a lost or damaged duel.
            transaction.play(duel, None, command)
    for slot in () if cup.over else cup.bracket.ready_to_play:
        opened = await transaction.open(*duels.first_duel(cup, slot))
        cup = cup.with_bout(slot, replace(cup.bracket[slot], duel=opened.table.id))
    connection, now = transaction.connection, transaction.context.now
    await cups.save(connection, before, cup, now)
    cards = sorted({(before or cup).card, cup.card})
    await post_queue.queue_cup(transaction.database, connection, cup.id, cup.channel, cards, now)
    transaction.queued_more = True
    return cup.public
