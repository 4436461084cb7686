"""The sender and the clock, woken by each commit."""

from collections.abc import Sequence

import discord

from bot.delivery.alarm import Alarm
from bot.delivery.courier import Courier, PostSender
from bot.delivery.held_posts import HeldPosts
from bot.delivery.portraits import CardPictures
from bot.delivery.sender import Sender
from bot.delivery.throttle import Throttle
from bot.kit.services import Services
from engine.services.referee import Committed
from engine.services.timekeeper import Timekeeper
from engine.services.token_keeper import TOKEN_LIFE


class Delivery:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        per_second: int,
        post_senders: Sequence[PostSender],
    ) -> None:
        referee = services.referee
        pictures = CardPictures(client, services.portraits)
        courier = Courier(
            client, referee.now, Throttle(per_second), services.tokens, pictures, post_senders
        )
        self._sender = Sender(referee, services.outbox, courier)
        self.held = HeldPosts(services.outbox, self._sender.wake, referee.now)
        """It works in every process, whichever one is elected to send."""
        self._clock = Alarm(Timekeeper(referee).run_clock, referee.now)
        self._sweeper, self._now = Alarm(services.tokens.sweep, referee.now), referee.now
        referee.listeners.append(self._committed)
        services.tokens.listeners.append(self._tokens_stored)

    async def start(self) -> None:
        self._sender.start()
        self._clock.start()
        self._sweeper.start()

    async def stop(self) -> None:
        await self._sweeper.stop()
        await self._clock.stop()
        await self._sender.stop()

    def wake(self) -> None:
        """Looks for work after another process has committed something."""
        self._tokens_stored(queued=True)
        self._clock.wake()

    def _tokens_stored(self, queued: bool) -> None:
        if queued:
            self._sender.wake()
        self._sweeper.wake_at(self._now() + TOKEN_LIFE)

    def _committed(self, committed: Committed) -> None:
        if committed.posts:
            self._sender.wake()
        if committed.due is not None:
            self._clock.wake_at(committed.due)
