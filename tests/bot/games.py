"""Quick ways to a conflict in play, through the real bot."""

import json

from bot.demo.player import shown_in


async def start(gm, *players, modifier="+5", theirs="4", **options):
    await gm.slash("conflict start", opposition="Vexa", modifier=modifier, **options)
    for player in players:
        await player.fill("Join", modifier=theirs)
    await begin(gm)


async def begin(gm):
    """Begins, past any warning that the sides are uneven."""
    if "word on the odds" in (await gm.tap("Begin")).text:
        await gm.tap("Begin anyway")


async def roll(player):
    """Taps Roll, which is called Continue where there are no dice."""
    card = next(card for card in reversed(player.sees) if {"Roll", "Continue"} & {*card.labels})
    return await player.tap("Roll" if "Roll" in card.labels else "Continue", on=card)


async def start_duel(challenger, opponent, modifier="+5", theirs="4", **options):
    await challenger.slash("duel challenge", opponent=opponent, modifier=modifier, **options)
    await opponent.fill("Accept", modifier=theirs)


async def scripts(*moves):
    """Each move is a player and their actions."""
    for player, actions in moves:
        answer = await player.slash("script", actions=actions)
        assert "Locked in" in answer.text, answer.text


async def pick(player, *actions, on=None):
    """A script by taps alone: one for each action, then Lock in."""
    for action in actions:
        on = (await player.tap(action, on=on)).card
    return await player.tap("Lock in", on=on)


async def export(player, **options):
    """The transcript, and the record."""
    answer = await player.slash("conflict export", **options)
    transcript, record = [await each.read() for each in answer.card.message.attachments]
    return transcript.decode(), json.loads(record)


def refused(answer, why):
    return answer.card.private and why in answer.text


def cards(channel):
    """What Feint has posted there for all to see."""
    return [
        card
        for card in shown_in(channel)
        if not card.private and card.text and not card.message.is_system()
    ]
