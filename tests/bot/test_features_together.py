"""Features tried against each other, where a fault of neither alone can hide."""

from datetime import timedelta

from tests.bot.effects import all_shown
from tests.bot.games import begin, cards, export, refused, roll, scripts, start
from tests.bot.survival.struggles import HERO, fight_on, once, save
from tests.playing import verify


async def all_that_they_can_learn(player, conflict="c1"):
    """What they have been shown, and every answer and file that they can ask for."""
    answers = [await player.slash(name) for name in ("privacy", "feint", "conflict list")]
    for name in "odds", "conflict export", "conflict status":
        answers.append(await player.slash(name, conflict=conflict))
    answers.append(await player.tap("Manage"))
    files = [await f.read() for each in answers for f in each.card.message.attachments]
    offered = await player.suggestions("conflict set", "member", conflict=conflict)
    seen = [(card.text, [c.to_dict() for c in card.controls]) for card in player.sees]
    return f"{[*map(all_shown, answers)]} {files} {offered} {seen}"


def among(text, *secrets):
    return [secret for secret in secrets if secret in text]


async def verified(player, conflict):
    _, record = await export(player, conflict=conflict)
    return verify(record)


async def test_a_hidden_foe_stays_hidden_through_a_partys_whole_scene(sim, gm, kira, jax, mira):
    zed = sim.player("Zed")
    secrets = "+77", " 77", "+66", " 66", "+88", " 88", "doom", "gloom"
    await start(gm, kira, jax, mira, zed, modifier="+77", gear="doom", strikes="9", hidden=True)
    await gm.tap("Manage")
    await gm.submit(await gm.manage("Add NPC"), name="Imp", modifier="+66", gear="gloom")
    await scripts((gm, "ddd"), (kira, "a"), (jax, "a"), (mira, "a"))
    await zed.fill("Help", intent="I shout")
    await gm.fill("Adjust", modifier0="+88")
    await kira.fill("Describe", intent="I lunge", number="Guile +6")
    assert "+88" in (await roll(gm)).text
    assert "+6 Guile +2 help" in sim.cards[-1].text
    await gm.slash("conflict undo")
    await roll(gm)
    await kira.slash("conflict concede")
    assert (await gm.tap("Review")).card.message.attachments
    assert "Save scene" not in (await kira.tap("Manage")).card.labels
    await gm.tap("Manage")
    assert "hidden from the players" in (await gm.tap("Save scene")).text

    await gm.tap("Next scene", on=sim.cards[-1])
    await gm.tap("Lost strikes: restored")
    await gm.tap("Same foes")
    await begin(gm)
    await sim.wait(timedelta(days=2))
    for scene in "c1", "c2":
        assert among(await all_that_they_can_learn(zed, scene), *secrets) == []
    await gm.slash("conflict cancel")
    await sim.wait(timedelta(days=2))
    for scene in "c1", "c2":
        assert among(await all_that_they_can_learn(zed, scene), *secrets) == []
    closing = next(card for card in sim.cards if "Review" in card.labels)
    assert "another scene" in (await gm.manage("Show the foe", on=closing)).text
    await gm.tap("Yes, show the foe")
    assert await verified(zed, "c1")


async def test_a_former_gm_learns_nothing_that_the_new_one_adds(sim, gm, kira, jax):
    await start(gm, kira, gear="cloak", hidden=True)
    await scripts((gm, "ddd"), (kira, "aaa"))
    await roll(gm)
    await gm.slash("conflict handover", gm=jax)
    await jax.slash("conflict set", member="Vexa", modifier="+77", gear="doom")
    await kira.slash("conflict concede")
    assert refused(await gm.tap("Review"), "only the GM")
    assert (await jax.tap("Review")).card.message.attachments
    assert among(await all_that_they_can_learn(gm), "+77", " 77", "doom") == []
    assert "doom" in await all_that_they_can_learn(jax)


async def test_gear_that_a_hidden_foe_gains_during_a_disarm_can_be_taken(sim, gm, kira):
    await start(gm, kira, modifier="-50", gear="cloak, hat", strikes="9", hidden=True)
    await scripts((gm, "ddd"), (kira, "mmm"))
    await roll(gm)
    await gm.slash("conflict set", member="Vexa", gear="doom +3, hat")
    assert [each.label for each in sim.cards[-1].controls[0].options][:2] == ["doom", "hat"]
    await gm.slash("conflict force")
    assert "doom" in sim.cards[-1].text + sim.cards[-2].text


async def test_a_hidden_monster_stays_hidden_through_a_change_of_guide(sim, gm, kira, jax, mira):
    secrets = "/777", " 777", "/666", " 666", "tentacle", "stinger", "63 defense"
    await save(mira, f"{HERO}, attack +90")
    numbers = "str 17, survival 777, defense 63, tentacle d4"
    await gm.slash("survival start", opposition="Shade", numbers=numbers, hidden=True)
    await mira.fill("Join")
    await gm.tap("Begin")
    await fight_on(sim, gm, mira, until=once)
    await gm.slash("conflict undo")
    await gm.tap("Roll")
    await gm.slash("conflict handover", gm=jax)
    await jax.tap("Manage")
    assert "63 defense" in (await jax.tap("The dice")).text
    await jax.submit(await jax.manage("Add NPC"), name="Imp", numbers="survival 666, stinger d4")
    await kira.tap("Manage")
    await kira.fill("Join late", numbers=HERO)
    await jax.tap("GM: Let them in")
    for person in jax, mira, kira:
        await person.tap("Fight on", on=sim.cards[-1])
    await kira.tap("Manage")
    await kira.tap("The dice")
    await jax.slash("conflict concede")
    await jax.tap("Manage")
    assert "hidden from the players" in (await jax.tap("Save scene")).text
    await jax.tap("Next scene", on=sim.cards[-1])
    await jax.tap("Same foes")
    for scene in "c1", "c2":
        assert among(await all_that_they_can_learn(kira, scene), *secrets) == []
    assert among(await all_that_they_can_learn(gm), "666", "stinger") == []
    await jax.tap("Rematch")
    assert among(await all_that_they_can_learn(kira, "c1"), *secrets) == []


async def test_a_latecomer_can_help_and_learns_no_pick_that_is_still_hidden(sim, gm, kira, jax):
    await start(gm, kira, strikes="9")
    await kira.slash("script", actions="afm", intents="I lunge | I juggle | I somersault")
    await jax.tap("Manage")
    await jax.fill("Join late", modifier="+2")
    await gm.tap("GM: Let them in")
    assert (await jax.tap("Choose here")).text.count("chosen before you sat down") == 3
    await scripts((gm, "aaa"))
    await jax.fill("Help", intent="I shout")
    assert "+2 help" in sim.cards[-1].text
    for person in jax, gm:
        learned = await all_that_they_can_learn(person)
        assert among(learned, "I lunge", "I juggle", "I somersault") == ["I lunge"]
    await gm.slash("conflict replace", player=sim.player("Zed"), member="Jax")
    await roll(gm)
    await roll(gm)
    assert "I somersault" in sim.cards[-1].text


async def test_a_cup_outlives_an_erasure_a_restart_and_its_own_early_duels(
    simulating, fresh, config
):
    async with simulating(fresh, config.model_copy(update={"keep_days": 1})) as sim:
        players = {name: sim.player(name) for name in ("Kira", "Jax", "Mira", "Zed")}
        host = sim.player("Host")
        await host.slash("tournament start", best_of=3, deadline="7d")
        for player in players.values():
            await player.tap("Join")
        await host.tap("Begin")
        (gone, through), (won, lost) = (
            [players[name] for name in each.name.split(": ")[1].split(" · ")[0].split(" vs ")]
            for each in sim.channel.threads
        )
        for player in gone, lost:
            await player.slash("conflict concede")
        await sim.wait(timedelta(minutes=6))
        for person in gone, host:
            await person.slash("privacy")
            await person.tap("Erase my data…")
            await person.tap("Erase everything")
        assert f"{through.user.name} beat Someone" in cards(sim.channel)[-1].text
        await sim.restart()
        await sim.wait(timedelta(days=2, hours=1))
        assert refused(await through.slash("conflict export"), "no conflict")
        for _ in "the semi-final", "the final", "its second duel":
            await lost.slash("conflict concede")
            await sim.wait(timedelta(minutes=6))
            lost = through
        assert f"{won.user.name} won the cup" in cards(sim.channel)[-1].text
        assert "4 won" in (await won.slash("duel record", player=won)).text
        assert gone.user.name not in cards(sim.channel)[-1].text


async def test_the_tutorial_and_its_rematch_in_feints_dms(sim, kira):
    await kira.slash_in_dm("feint")
    await kira.tap("Learn by playing")
    for action in "Attack", "Attack", "Attack", "Lock in":
        await kira.tap(action)
    await kira.slash_in_dm("conflict concede")
    await kira.tap("Rematch")
    assert "🎓 What beats what" in kira.dms[-1].text and "GM’s table" not in kira.dms[-1].labels
