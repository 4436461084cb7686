"""Every form of Gods & Monsters that edits shows what is stored, and changes only what is typed."""

from random import Random

from tests.bot.survival.struggles import MIRA, save
from tests.databases import contents

DRAGON = "survival 70/80, attack +1, brawling +2, riddles +5, claws 2 x d8, bite d8"
TERMS = {"kind": "mind", "difficulty": "easy", "leaving": "stubborn", "takes": "1 hour"}


def shown(form):
    def value(field):
        chosen = (option["value"] for option in field.get("options", ()) if option.get("default"))
        return field.get("value") or ",".join(chosen)

    return {name: value(field) for name, field in form.fields.items()}


async def edit_each_field(player, opens, seen, **edits):
    """Submits a form as it opens, and then with one field changed at a time, in a seeded order.

    `seen` gives the text of a card that shows the result.
    """
    form = await opens()
    expected, before = shown(form), seen()
    await player.submit(form)
    assert seen() == before
    form = await opens()
    for name in Random(len(edits)).sample(sorted(edits), len(edits)):
        assert shown(form) == expected
        await player.submit(form, **{name: edits[name]})
        expected[name], form = edits[name], await opens()
    assert shown(form) == expected


def in_manage(gm, option):
    async def opens():
        await gm.tap("Manage")
        return await gm.choose("Change numbers", option)

    return opens


async def test_the_forms_of_a_lobby(sim, gm, mira):
    await save(mira, f"{MIRA}, knife d4")
    await gm.slash("survival start", opposition="Dragon", numbers=DRAGON)
    await mira.fill("Join")

    def lobby():
        return sim.cards[-1].text

    modifiers = {"situation": "+2", "cover": "+1"}
    await edit_each_field(gm, in_manage(gm, "Dragon"), lobby, **modifiers, survival="60")
    brought = {"field": "#2", "weapon": "#2", "archetypal": "no"}
    await edit_each_field(gm, in_manage(gm, "Dragon: field"), lobby, **brought)
    numbers = DRAGON.replace("70/80", "60/90")
    await edit_each_field(gm, lambda: gm.tap("Set up"), lobby, name="Wyrm", numbers=numbers)
    await gm.slash("survival set", member="Mira", **modifiers)
    await edit_each_field(mira, lambda: mira.tap("Join"), lobby, **brought, goal="Live")
    assert "Wyrm · riddles +5 · bite d8 · situation +2 · cover +1 · survival 60/90" in lobby()
    assert lobby().count("situation +2 · cover +1") == 2
    await edit_each_field(gm, lambda: gm.manage("Terms"), lobby, **TERMS)
    await gm.submit(await gm.manage("Terms"), **dict.fromkeys(TERMS, "usual") | {"takes": ""})
    assert "Combat, by strength · agility defends · 10 seconds a round." in lobby()


async def test_the_forms_of_a_picker(sim, gm, mira):
    await save(mira)
    await gm.slash("survival start", numbers="warrior, fighting +4, claws 2 x d6, bite d8")
    await mira.fill("Join")
    await gm.tap("Begin")

    def picker():
        return gm.dms[-1].text

    await edit_each_field(gm, lambda: gm.tap("Pool"), picker, defense="1", damage="2")
    await edit_each_field(gm, lambda: gm.tap("Maneuver"), picker, ground="high ground")
    assert "claws" in picker() and "bite" in picker()
    await edit_each_field(gm, lambda: gm.tap("Attacks"), picker, form1="")


async def test_the_forms_of_an_obstacle_and_an_encounter(sim, gm):
    await gm.slash("survival obstacle", obstacle="chasm", size="10 feet")
    world = {"size": "4", "survival": "9", "damage": "d4"}
    await edit_each_field(gm, lambda: gm.tap("Set up"), lambda: sim.cards[-1].text, **world)
    await gm.manage("Save scene")
    stored = (await contents(sim.bot.database))["encounters"]
    assert 'kind = "body"' not in repr(stored), "a term that nobody chose is not written"
    await edit_each_field(gm, lambda: gm.tap("Terms"), lambda: gm.sees[-1].text[-80:], **TERMS)


async def test_a_contests_usual_terms_are_the_same_by_taps_as_by_command(sim, gm):
    await gm.slash("feint")
    await gm.tap("Run a conflict")
    await gm.tap("Contest")
    assert "A physical struggle, by strength · difficult." in sim.cards[-1].text
    await gm.fill("Set up", numbers="str 9")
    await gm.slash("contest start", numbers="str 9")
    usual = "Combat, by strength · very difficult · the loser takes damage."
    assert [usual in card.text for card in sim.cards[-2:]] == [True, True]


async def test_a_given_score_can_be_corrected(sim, gm, mira):
    await gm.slash("contest start", numbers="survival 9")
    await mira.fill("Join", numbers="survival 9")
    await gm.fill("Give scores", **{"1": "3", "2": "12"})
    await gm.tap("Begin")
    await edit_each_field(
        gm, lambda: gm.manage("Give scores"), lambda: sim.cards[-1].text, **{"1": "13"}
    )
    assert "The opposition: 13 strength" in sim.cards[-1].text
