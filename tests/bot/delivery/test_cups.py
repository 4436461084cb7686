"""Cups through kills, outages and Discord's refusals."""

import pytest

from tests.fake_discord import DROP, Fault, until

MINUTE, HOUR = 60, 3600
NAMES = "Ann", "Bo", "Cy", "Dee", "Eli", "Fay"

shared = pytest.mark.asyncio(loop_scope="module")


class FakeCup:
    def __init__(self, bot, players):
        self.bot, self.channel = bot, bot.discord.server().channel()
        self.players = {n: bot.discord.user(n) for n in (NAMES[:players])}
        self.organiser, self.ahead = bot.discord.user("Organiser"), 0

    async def open(self):
        if not self.bot.alive:
            await self.bot.start()
        await self.organiser.command(self.channel, "tournament start", deadline="1h")
        for player in self.players.values():
            await player.tap(await self.channel.card("Join"), "Join")
        await self.bot.drained()

    def begin(self):
        return self.organiser.tap(self.channel.find("Begin"), "Begin")

    @property
    def threads(self):
        return [each for each in self.bot.discord.channels.values() if each.parent is self.channel]

    def pair(self, thread):
        names = thread.name.partition(": ")[2].partition(" · ")[0]
        return [self.players[name] for name in names.split(" vs ")]

    async def later(self, seconds, was_up=True):
        self.ahead += seconds
        await self.bot.kill()
        await self.bot.start(ahead=self.ahead, was_up=was_up)
        await self.bot.drained()

    async def win(self, thread):
        """The first-named attacks into feints, which takes every strike with no dice."""
        winner, loser = self.pair(thread)
        for _ in range(2):
            await winner.command(thread, "script", actions="aaa")
            await loser.command(thread, "script", actions="fff")
            await self.bot.drained()
        return winner


async def test_a_cup_of_six_with_a_no_show_and_a_kill(own_bot, address, database):
    own_bot.settings["FEINT_DATABASE_URL"] = address
    cup = FakeCup(own_bot, 6)
    await cup.open()
    own_bot.discord.faults.append(Fault("open_thread", None, DROP, late=True, first=own_bot.kill))
    cup.begin()
    await own_bot.exited()
    await cup.later(0)
    played, stood_up = cup.threads
    assert cup.channel.messages[-1].text.count("has a bye") == 2

    await cup.win(played)
    came, absent = cup.pair(stood_up)
    await came.command(stood_up, "script", actions="aaa")
    for seconds in 46 * MINUTE, 15 * MINUTE, 5 * MINUTE:
        await cup.later(seconds)
    assert f"**{came.name}** beat {absent.name} by forfeit" in cup.channel.messages[-1].text

    for semi_final in cup.threads[2:]:
        await (await cup.win(semi_final)).manage(semi_final.messages[-1], "Finalise")
    await own_bot.drained()
    champion = await cup.win(cup.threads[-1])
    await champion.manage(cup.threads[-1].messages[-1], "Finalise")
    await own_bot.drained()

    stages = [thread.name.partition(":")[0] for thread in cup.threads]
    assert stages == [*["Quarter-final"] * 2, *["Semi-final"] * 2, "Final"]
    assert await own_bot.query("SELECT count(*) FROM conflicts") == [(5,)]
    assert len(cup.channel.messages) == 5
    assert f"**{champion.name}** won the cup!" in cup.channel.messages[-1].text


async def test_nobody_forfeits_through_an_outage_and_an_erased_finalist_holds_nothing_up(own_bot):
    own_bot.settings["FEINT_KEEP_DAYS"] = "1"
    cup = FakeCup(own_bot, 3)
    await cup.open()
    own_bot.discord.faults += (
        Fault("open_thread", status=503, times=2),
        Fault("send", cup.channel, 503),
    )
    await cup.begin()
    await own_bot.drained()
    (thread,) = cup.threads
    await cup.pair(thread)[0].command(thread, "script", actions="aaa")
    (finalist,) = (each for each in cup.players.values() if each not in cup.pair(thread))
    held = (await finalist.command(cup.channel, "privacy")).replies[0]
    asked = (await finalist.tap(held, ":erase?")).replies[-1]
    await finalist.tap(asked, "Erase everything")
    await until(lambda: "**Someone** has a bye" in cup.channel.messages[-1].text)
    await own_bot.drained()
    await cup.later(49 * HOUR, was_up=False)
    await cup.later(30 * MINUTE)
    assert "ran out of time" not in thread.text
    assert "⚔️" in cup.channel.messages[-1].text
    for seconds in 20 * MINUTE, 15 * MINUTE:
        await cup.later(seconds)
    assert "ran out of time" in thread.text
    await cup.later(6 * MINUTE)
    assert f"**{cup.pair(thread)[0].name}** won the cup!" in cup.channel.messages[-1].text


async def test_matches_wait_out_the_limit_on_threads_and_hold_nothing_else_up(own_bot):
    cup, discord = FakeCup(own_bot, 4), own_bot.discord
    await cup.open()
    discord.faults.append(Fault("open_thread", status=429, skip=1, retry_after=200))
    await cup.begin()
    await cup.channel.card("My match")
    await until(lambda: discord.count("open_thread", status=429))
    (first,) = cup.threads
    await first.card("Choose here")
    waiting = next(p for p in cup.players.values() if p not in cup.pair(first))
    assert "as soon as" in (await waiting.tap(cup.channel.messages[-1], "My match")).text
    await cup.later(4 * MINUTE)
    assert [bool(thread.find("Choose here")) for thread in cup.threads] == [True, True]


@shared
async def test_a_match_that_is_refused_a_thread_is_played_in_the_channel(bot):
    cup = FakeCup(bot, 3)
    await cup.open()
    bot.discord.faults.append(Fault("open_thread", status=403, code=50013))
    await cup.begin()
    await cup.channel.card("Choose here")
    assert not cup.threads


@shared
async def test_its_card_waits_for_a_permission_that_was_taken_away(bot):
    cup = FakeCup(bot, 3)
    await cup.open()
    cup.channel.deny(send_messages=True)
    await cup.begin()
    await bot.drained()
    assert not cup.channel.find("My match")
    cup.channel.deny()
    await cup.channel.card("My match")


@pytest.mark.parametrize("where", ["chat", "server without the bot"])
@shared
async def test_a_cup_is_refused_where_feint_can_only_answer(bot, where):
    discord = bot.discord
    channel = discord.chat() if where == "chat" else discord.server(has_bot=False).channel()
    answer = await discord.user("Ann").command(channel, "tournament start")
    assert "only in a server that has added Feint" in answer.text
