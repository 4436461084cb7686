"""Two people who play a duel by taps, going only by the controls that they see."""

import asyncio
import random
import re

from tests.fake_discord.world import PATIENCE_SECONDS, until

ACTIONS = ("Attack", "Defend", "Feint", "Maneuver")

REVEAL = re.compile(r"\*Exchange (\d+)\.(\d)\*")


class Duel:
    def __init__(self, channel, seed=0):
        self.channel, self.round = channel, 1
        self.players = channel.discord.user("Ann"), channel.discord.user("Bo")
        self._luck, self._rolled = random.Random(seed), set()

    async def ask(self, send):
        """Every interaction passes through here, for a subclass to time."""
        return await send()

    async def challenge(self, **options):
        ann, bo = self.players
        options = {"opponent": bo, "modifier": "5"} | options
        await ann.command(self.channel, "duel challenge", **options)

    async def begin(self, **options):
        bo = self.players[1]
        await self.challenge(**options)
        invitation = await self.channel.card("Accept")
        form = await self.ask(lambda: bo.tap(invitation, "Accept"))
        await self.ask(lambda: bo.submit(form, modifier="5"))
        return self

    async def picker(self, player):
        """The player's picker for this round, or None once the duel is over."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                newest = player.dm.find("secret script")
                if newest and f"Round {self.round}:" in newest.text:
                    return newest
                # Between the lobby's going and the line-up's coming, there is no card.
                live = self.channel.messages[-1] if self.channel.messages else None
                if live and live.labelled("Rematch"):
                    return None
                if live and live.having("roll") and live not in self._rolled:
                    await self.roll(live)
                    continue
                changes = player.dm.change(), self.channel.change()
                await asyncio.wait(changes, return_when=asyncio.FIRST_COMPLETED)

    async def roll(self, card):
        """At `narrated` pace, both tap Roll."""
        self._rolled.add(card)
        (button,) = card.having("roll")
        for player in self.players:
            await self.ask(lambda p=player: p.use(card, button))

    async def choose_here(self, player, card=None):
        """The picker, as a private answer."""
        tap = await player.tap(card or self.channel.messages[-1], ":choose")
        return await until(lambda: next((m for m in tap.replies if m is not tap.message), None))

    async def pick(self, player, actions=("Attack",) * 3):
        """Makes the three picks, and gives the picker."""
        if picker := await self.picker(player):
            for action in actions:
                await self.ask(lambda a=action: player.tap(picker, a))
        return picker

    async def script(self, player, actions=("Attack",) * 3):
        """Picks and locks in. False once the duel is over."""
        if picker := await self.pick(player, actions):
            await self.lock_in(player, picker)
        return picker is not None

    async def lock_in(self, player, picker):
        await self.ask(lambda: player.tap(picker, "Lock in"))

    async def play_round(self, actions=None):
        """One after the other, at random unless told. False once the duel is over."""
        for player in self.players:
            if not await self.script(player, actions or self._luck.choices(ACTIONS, k=3)):
                return False
        self.round += 1
        return True

    async def finish(self):
        while await self.play_round():
            pass

    @property
    def reveals(self):
        """Each exchange whose result is in the channel, in order, like `2.1`."""
        return [".".join(found) for found in REVEAL.findall(self.channel.text)]
