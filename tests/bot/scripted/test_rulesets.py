import pytest

from engine.scripted.ruleset_file import FILE_LIMIT, read_ruleset, ruleset_named
from tests.bot.games import begin, roll

BLOODY = b"""
name = "bloody"
about = "Every @everyone **cuts** deep."
based_on = "rps"
attack.feint = "auto: hit, hit, hit"
feint.attack = "none"
"""


@pytest.fixture
def admin(sim):
    return sim.player("Admin", manager=True)


async def attached(answer):
    (file,) = answer.card.message.attachments
    return await file.read()


async def test_a_house_ruleset_is_offered_and_read_wherever_one_is_named(sim, admin, kira):
    saved = await admin.slash("ruleset import", file=("rules.toml", BLOODY))
    assert "Every @everyone **cuts** deep." in saved.text
    assert "bloody: Every" in (await admin.slash("ruleset show")).text
    assert "no roll" in (await admin.slash("ruleset show", ruleset="bloody")).text
    for command in ("conflict start", "duel challenge", "duel practice", "contest d20", "odds"):
        assert [*(await kira.suggestions(command, "ruleset", "BLOO")).values()] == ["bloody"]
    assert "Rules: bloody" in (await kira.slash("odds", modifier="2", ruleset="Bloody")).text
    assert "initial, bloody." in (await kira.slash("rules", ruleset="gory")).text
    assert "no ruleset" in (await kira.slash_in_dm("rules", ruleset="bloody")).text


async def test_a_running_conflict_keeps_its_rules(sim, admin, gm, kira):
    await admin.slash("ruleset import", file=("rules.toml", BLOODY))
    await admin.slash("settings server", ruleset="bloody")
    await gm.slash("conflict start", modifier="4")
    await kira.fill("Join", modifier="4")
    await begin(gm)

    replaced = await admin.slash("ruleset create", name="bloody", ruleset="rps", options="no cap")
    assert read_ruleset(await attached(replaced)) == read_ruleset(BLOODY)
    removed = await admin.slash("ruleset remove", ruleset="bloody")
    assert "default is minimal-recovery again" in removed.text
    assert read_ruleset(await attached(removed)).options.no_cap
    assert "Standard" in (await kira.slash("odds", modifier="1")).text

    await gm.slash("script", actions="aaa")
    await kira.slash("script", actions="fff")
    await roll(gm)
    assert "1/4" in sim.cards[-1].text


async def test_an_export_comes_back_under_a_new_name(admin):
    file = "rps.toml", await attached(await admin.slash("ruleset export", ruleset="rps"))
    assert "another name" in (await admin.slash("ruleset import", file=file)).text
    await admin.slash("ruleset import", file=file, name="Our RPS")
    again = await attached(await admin.slash("ruleset export", ruleset="our-rps"))
    assert again == file[1].replace(b'"rps"\ntitle = "Rock paper scissors"', b'"our-rps"')
    assert "built in" in (await admin.slash("ruleset remove", ruleset="rps")).text


async def test_a_bad_file_is_refused_by_its_fault(admin):
    for data, fault in [
        (BLOODY.replace(b'"none"', b'"contest: hit"'), "[feint] attack is a contest"),
        (BLOODY.replace(b"hit, hit, hit", b"maim"), "[attack] feint: “maim” is not an effect"),
        (b" " * (FILE_LIMIT + 1), "limit of 32 KB"),
    ]:
        assert fault in (await admin.slash("ruleset import", file=("rules.toml", data))).text
    assert "None yet" in (await admin.slash("ruleset show")).text


async def test_options_are_switched_on_with_no_file(sim, gm):
    offered = await gm.suggestions("conflict start", "options", "no cap, sud")
    assert [*offered.values()] == ["no cap, sudden death"]
    await gm.slash("conflict start", options="no cap, sudden death")
    assert "Standard (no cap and sudden death)" in sim.cards[-1].text


async def test_anyone_may_see_how_a_ruleset_plays(kira):
    text = (await kira.slash("ruleset balance", ruleset="rps", modifier="3")).text
    for fact in ("Feint 33%", "Maneuver 0%", "Draws:", "rounds on average", "lead scores 0.73"):
        assert fact in text
    assert "from 1 to 10" in (await kira.slash("ruleset balance", modifier="11")).text


@pytest.mark.parametrize("name", ["balanced", "standard"])
async def test_a_servers_own_ruleset_keeps_a_name_that_feint_ships(admin, kira, name):
    await admin.slash("ruleset import", file=("ours.toml", BLOODY), name=name)
    assert "cuts" in (await kira.slash("rules", ruleset=name)).text
    assert "cuts" not in (await kira.slash_in_dm("rules", ruleset=name)).text
    assert "It replaces" in (await admin.slash("ruleset create", name=name, options="no cap")).text
    assert "is removed" in (await admin.slash("ruleset remove", ruleset=name)).text
    assert "built in" in (await admin.slash("ruleset remove", ruleset=name)).text


async def test_balanced_reads_plainly_and_takes_its_sudden_death_with_it(sim, gm):
    said = (await gm.slash("rules", ruleset="balanced")).text
    assert "next roll has double advantage; foe’s next roll has disadvantage; by 10" in said
    await gm.slash("conflict start", modifier="4", ruleset="balanced", options="no cap")
    assert "Balanced (no cap and sudden death)" in sim.cards[-1].text
    await gm.manage("Options")
    await gm.choose("Rules", "Rules: Standard")
    assert "Standard (no cap)" in sim.cards[-1].text


async def test_the_variants_own_names_are_accepted_suggested_and_shown(sim, gm):
    for variant, name in (
        ("Only contested rolls", "contested"),
        ("Minimal recovery", "minimal-recovery"),
        ("RPS+", "rps"),
        ("Initial ruleset", "initial"),
    ):
        assert f"also called “{variant}”" in (await gm.slash("rules", ruleset=variant)).text
        assert [*(await gm.suggestions("rules", "ruleset", variant)).values()] == [name]
        house = read_ruleset(f'name = "mine"\nbased_on = "{variant.lower()}"'.encode())
        assert house.table == ruleset_named(name).table
    await gm.slash("conflict start", ruleset="rps+")
    assert "Rock paper scissors" in sim.cards[-1].text
