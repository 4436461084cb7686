"""Characters and quick ways through a struggle, with the real bot."""

import re

from tests.bot.clients import use
from tests.bot.games import export
from tests.playing import verify

MIRA = (
    "level 3, warrior, str 15, agi 12, end 15, int 12, wis 10, cha 15, survival 14, verve 12, "
    "fighting +3, chess +3 (openings), smithing +2 (bending bars), sword d8"
)

HERO = "3rd level warrior, str 15, survival 90, verve 12, fighting +3, sword d8"

RHINO = "str 22, int 3, cha 4, survival 40, fighting +5, horn 2d8"

DRAGON = "level 12, survival 120, attack +12, defense 8, claws 2 x d6, breath 5d8"


async def save(player, numbers=MIRA, name="Mira"):
    return await player.slash("survival character", name=name, numbers=numbers)


async def struggle(gm, player, command="survival start", joining=None, **options):
    await gm.slash(command, **options)
    await player.fill("Join", **joining or {})
    await gm.tap("Begin")


async def totals(player, name="Mira"):
    """Verve, survival and injuries, as the saved sheet shows them."""
    text = (await player.slash("survival character", name=name)).text
    found = (re.search(each, text) for each in (r"verve (\d+)", r"survival (\d+)", r"(\d+) injur"))
    return tuple(int(each[1]) if each else 0 for each in found)


async def make_it_a_contest(player):
    """Gives the card on which they confirmed it."""
    stakes = (await player.tap("Make it a contest")).card
    text = stakes.text
    await player.tap("Go ahead", on=stakes)
    return text


def over(sim):
    return "Rematch" in sim.cards[-1].labels


def once(sim):
    return True


async def fight_on(sim, *people, label="Fight on", until=over):
    for _ in range(30):
        for person in people:
            await person.tap(label, on=[card for card in person.dms if card.labels][-1])
        if until(sim):
            return
    raise AssertionError("It never ended")


def channel(sim):
    return "\n".join(card.text for card in sim.cards)


def on_a_slow_client(sim, player, card):
    """Gives a function that taps this card's buttons as they are now, even once it is deleted."""
    message = sim.env.backend.get_message(card.message.channel.id, card.message.id)
    ids = dict(zip(card.labels, (each.custom_id for each in card.controls), strict=True))
    return lambda label: use(sim, player.user, message, ids[label])


async def the_dice(player):
    """Every sum of the latest roll, from Manage."""
    return (await player.manage("The dice")).text


async def verified(gm):
    await gm.manage("Finalise")
    _, record = await export(gm)
    return verify(record)
