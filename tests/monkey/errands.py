"""Ways to what takes too many right taps in a row to be reached by chance.

They only choose who goes next, and with which verb. The monkey still invents most of what is
typed and strays on private cards, so an errand often ends somewhere else.
"""

from datetime import timedelta

from tests.monkey.scene import play_a_scene

_OVERWHELMING = "str 30, survival 200, attack +15, claws 2d6"


def _some(monkey, least, most):
    return monkey.luck.sample([*monkey.people.values()], monkey.luck.randint(least, most))


async def gather_a_cup(monkey):
    organiser, *others = _some(monkey, 4, 6)
    await monkey.hands.command(organiser, "tournament start")
    for person in others:
        await monkey.use_the_newest(person, "cup-join")
    await monkey.use_the_newest(organiser, "cup-begin")
    for _ in range(monkey.luck.randrange(4)):
        for verb in "cup-manage", "cup-award", "cup-awarded":
            await monkey.use_the_newest(organiser, verb, eagerness=0)


async def gather_a_party(monkey):
    """One that is large enough for Help and for sitting out, often against a hidden foe."""
    gm, *others = _some(monkey, 6, 6)
    name = monkey.luck.choice(["conflict start", "conflict start", "survival start"])
    foe = {"modifier": "+4", "numbers": monkey.hands.inventor.text("numbers")}
    await monkey.hands.command(gm, name, hidden=monkey.luck.random() < 0.7, **foe)
    for person in others:
        await monkey.use_the_newest(person, "join", "enter")
    await monkey.use_the_newest(gm, "begin")
    if name == "conflict start" and monkey.luck.random() < 0.5:
        for person in gm, *others:
            await monkey.hands.command(person, "script", actions="aaa" if person is gm else "a")
        for person in others:
            await monkey.use_the_newest(person, "assist")


async def fight_a_duel_out(monkey):
    """To its terms or, in a match, to the next duel."""
    pair = host, guest = _some(monkey, 2, 2)
    terms = {"modifier": "+3", "pace": "quick"} | monkey.luck.choice([{}, {"best_of": 3}])
    await monkey.hands.command(host, "duel challenge", opponent=guest.member, **terms)
    await monkey.use_the_newest(guest, "join", "even")
    for _ in range(3):
        for person in pair:
            await monkey.hands.command(person, "script", actions="aaa")
        await monkey.wait(timedelta(minutes=1))
    for verb in "offer", "accord", "next-duel":
        for person in pair:
            await monkey.use_the_newest(person, verb)


async def lose_to_a_monster(monkey):
    """By way of a contest, which leaves the GM a fate to choose, and perhaps a foe to show."""
    gm, player = _some(monkey, 2, 2)
    foe = {"numbers": _OVERWHELMING, "kind": "combat", "hidden": monkey.luck.random() < 0.5}
    await monkey.hands.command(gm, "survival start", **foe)
    await monkey.use_the_newest(player, "enter")
    await monkey.use_the_newest(gm, "begin")
    for verb in "stakes", "tocontest", "pair", "pair":
        await monkey.use_the_newest(player, verb, eagerness=0)
    await monkey.use_the_newest(gm, "fate")
    if foe["hidden"]:
        await monkey.hands.command(gm, "conflict concede")
        for verb in "manage", "sure:show", "do:show":
            await monkey.use_the_newest(gm, verb, eagerness=0)


ERRANDS = {
    play_a_scene: 0.8,
    gather_a_party: 0.7,
    gather_a_cup: 0.3,
    fight_a_duel_out: 0.6,
    lose_to_a_monster: 0.4,
}
"""Each one's weight among the monkey's moves."""
