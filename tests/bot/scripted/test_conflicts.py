"""A GM's conflict, from slash command to closing card."""

import re
from datetime import timedelta

import discord
import pytest

from tests.bot.clients import tap_as_it_was
from tests.bot.games import begin, export, pick, refused, roll, scripts, start


async def test_a_gm_and_three_players_set_up_and_finish_by_taps_alone(sim, gm, kira, jax, mira):
    await gm.slash("conflict start")
    assert refused(await gm.tap("Begin"), "The opposition needs a modifier")
    await gm.fill("Set up", name="Vexa", modifier="2", goal="The cockpit")
    await gm.manage("Options")
    await gm.fill("More", players_goal="The jump")
    for player in (kira, jax, mira):
        form = await player.tap("Join")
        assert [name for name, field in form.fields.items() if field["required"]] == ["modifier"]
        await player.submit(form, modifier="3")
    await begin(gm)

    await pick(gm, "Feint", "Feint", "Feint")
    for player in (kira, jax, mira):
        actions = ["Attack", "Defend", "Feint", "Maneuver"]
        assert player.dms[-1].labels == [*actions, "Lock in", "Swap turns"]
        await pick(player, "Attack")
    before = len(sim.cards) - 1  # The reveal gives way to its result.
    await kira.fill("Describe", intent="I vent the corridor.")
    for _ in range(3):
        await roll(gm)

    first, second, closing = sim.cards[before:]
    assert first.text.startswith(
        "Attack met Feint.\n⚔️ Kira:\n> I vent the corridor.\n\nVexa lost a strike.\n\n"
        "⚔️ Kira · Attack, unopposed\n🎭 Vexa · Feint, useless against Attack\n"
    )
    assert "Vexa ○○ 0/2" in second.text
    assert "Vexa had nothing left to lose." in closing.text
    assert "Kira’s side won" in closing.text and "Won by Kira’s side: The jump" in closing.text
    assert "no compromise is owed" in closing.text and "seed-1" not in closing.text
    (chart,) = closing.message.attachments
    assert "Vexa: 2, 1, 0, 0. Kira’s side: 3, 3, 3, 3." in chart.description

    await gm.manage("Finalise")
    assert "seed-1" in sim.cards[-1].text
    await gm.tap("Rematch")
    assert "Jax +3" in sim.cards[-1].text and "Begin" in sim.cards[-1].labels


async def test_a_result_shows_every_die_which_was_kept_and_why(sim, gm, kira):
    await start(gm, kira, pace="quick", gear="sabre +1")
    await scripts((gm, "aaa"), (kira, "daa"))
    transcript, record = await export(gm)
    dice = [die["face"] for line in record["history"] for die in line["dice"]][:4]
    low, high = min(dice[:2]), max(dice[2:])
    card = next(card for card in sim.cards if "Exchange 1.1" in card.text)
    assert card.message.embeds[0].description.replace("\xa0", " ").splitlines()[:2] == [
        f"⚔️ Vexa · Attack **{low + 6}** · 🎲 ~~{max(dice[:2])}~~ {low}+5 +1 sabre",
        f"🛡️ Kira · Defend **{high + 4}** · 🎲 ~~{min(dice[2:])}~~ {high}+4, advantage",
    ]
    assert "Defend has the advantage over Attack." in transcript


async def test_a_restart_in_mid_round_loses_nothing_and_week_old_buttons_work(sim, gm, kira):
    await start(gm, kira)
    await pick(gm, "Attack", "Defend", "Feint")
    await kira.tap("Maneuver")
    await sim.restart()
    await sim.wait(timedelta(days=7))
    await kira.tap("Attack")
    await kira.tap("Attack")
    await kira.tap("Lock in")
    form = await gm.tap("Adjust")
    await sim.restart()
    await gm.submit(form, modifier1="+9")
    await roll(gm)
    assert "Kira · Maneuver" in sim.cards[-1].text and "+9\n" in sim.cards[-1].text
    assert "Vexa · Defend" in sim.cards[-1].text


async def test_script_takes_what_is_owed_and_hints_at_the_rest(sim, gm, kira):
    await start(gm, kira)
    assert refused(await kira.slash("script", actions="ad"), "You owe three actions")
    for typed in ("adm", "A D M", "attack, defend, manoeuvre"):
        answer = await kira.slash("script", actions=typed)
        assert answer.card.private and "Attack\n2️⃣ 🛡️ Defend\n3️⃣ 🌀 Maneuver" in answer.text
    assert "Ready: Kira" in sim.cards[-1].text and "Attack" not in sim.cards[-1].text


async def test_a_refused_form_gives_a_hint_and_keeps_what_was_typed(sim, gm, kira):
    await gm.slash("conflict start", modifier="+0")
    assert refused(await kira.fill("Join", modifier="five", gear="rope"), "like +5 or -1")
    await kira.fill("Join", modifier="−1")
    assert "Kira −1 · 🎒 rope · 1 strike" in sim.cards[-1].text


async def test_a_goal_shows_as_typed_and_notifies_nobody(sim, gm):
    role = sim.server.create_role("Crew")
    goal = f"# big @everyone {role.mention} [a](https://a.test) [b](https://b.test) <t:1> ||x"
    await gm.slash("conflict start", goal=goal)
    card = sim.cards[-1]
    assert goal in card.text and not card.pings
    line = next(line for line in card.markdown.split("\n") if "big" in line)
    assert not re.search(r"[#@<>\[\]|]|://", re.sub(r"\\.", "", line))


async def test_someone_whose_dms_are_closed_is_told_so_and_picks_in_place(sim, gm, kira, jax):
    path = f"/channels/{jax.user.dm_channel.id}/messages"
    sim.env.inject_error("POST", path, status=403, code=50007, times=None)
    await start(gm, kira, jax)
    assert "Feint cannot DM Jax" in sim.cards[-1].text
    assert sim.cards[-1].pings == [jax.id]
    picker = (await jax.tap("Choose here")).card
    assert picker.private
    await pick(jax, "Feint", on=picker)
    assert "Jax: 🎭 Feint" in kira.dms[-1].text and "Jax: " not in gm.dms[-1].text


async def test_an_old_button_changes_nothing_and_says_where_things_stand(sim, gm, kira):
    await start(gm, kira)
    picker = kira.dms[-1]
    await scripts((gm, "aaa"), (kira, "aaa"))
    answer = await tap_as_it_was(sim, kira, picker, "Feint")
    assert "nothing changed" in answer.text and "round 1, exchange 1" in answer.text
    await roll(gm)
    assert "Kira · Attack" in sim.cards[-1].text


async def test_a_team_may_change_its_lead_and_members(sim, gm, kira, jax, mira):
    await gm.slash("conflict start", modifier="5")
    for player, modifier in ((kira, "2"), (jax, "3"), (mira, "6")):
        await player.fill("Join", modifier=modifier)
    zed = sim.player("Zed")
    await mira.manage("Lead")
    await jax.manage("Leave")
    await gm.choose("Who leaves the lobby?", "Kira", on=(await gm.manage("Remove")).card)
    await zed.fill("Join", modifier="1")
    assert "Mira’s side · 6 strikes\n• Mira +6\n• Zed +1" in sim.cards[-1].text


async def test_a_conflict_issued_to_people_and_a_role_pings_them_and_keeps_their_seats(
    sim, gm, kira, jax
):
    role = sim.server.create_role("Crew")
    mira = sim.player("Mira", roles=[role])
    await gm.slash("conflict start", players=f"{kira.member.mention} {role.mention}")
    assert sim.cards[-1].message.content.startswith(f"{kira.member.mention} {role.mention} ")
    assert refused(await jax.tap("Join"), "the seats are theirs")
    await kira.fill("Join", modifier="1")
    await mira.fill("Join", modifier="2")
    assert "• Mira +2\n• Kira +1" in sim.cards[-1].text


async def test_team_against_team(sim, gm, kira, jax, mira):
    await gm.slash("conflict start", mode="teams", ruleset="contested", pace="quick")
    await kira.fill("Join side 1", modifier="3")
    for player in (jax, mira):
        await player.fill("Join side 2", modifier="2")
    await begin(gm)
    assert gm.dms == []
    await scripts((kira, "aaa"), (jax, "ff"), (mira, "f"))
    assert "Kira won" in sim.cards[-1].text


async def test_a_gms_side_of_three_npcs_takes_turns(sim, gm, kira):
    await gm.slash("conflict start", opposition="Vexa", modifier="9", pace="quick")
    for name in ("Acolyte", "Droid"):
        await gm.submit(await gm.manage("Add NPC"), name=name, modifier="1")
    await kira.fill("Join", modifier="9")
    await begin(gm)
    await scripts((gm, "aaa"), (kira, "aaa"))
    assert [re.search(r"(\w+) · Attack \d", card.text)[1] for card in sim.cards[-3:]] == [
        "Vexa",
        "Acolyte",
        "Droid",
    ]


async def test_a_disarm_is_two_taps_and_never_an_empty_menu(sim, gm, kira):
    await start(gm, kira, theirs="40", strikes="5", gear="sabre +1, cloak", pace="quick")
    await scripts((gm, "fff"), (kira, "mmm"))
    await kira.choose("Disarm", "sabre")
    first, second, third = sim.cards[-3:]
    assert "Vexa lost: sabre +1" in first.text and "Vexa lost: cloak" in second.text
    assert third.labels == ["Name the loss", "Choose here", "Manage"]
    await kira.fill("Name the loss", loss="Her footing")
    assert "Vexa lost: Her footing" in sim.cards[-1].text


async def test_the_top_tier_of_the_first_ruleset_is_a_choice(sim, gm, kira):
    await start(gm, kira, theirs="40", strikes="3", ruleset="initial", pace="quick")
    assert "Original (deprecated)" in sim.cards[-1].text
    await scripts((gm, "faa"), (kira, "mdd"))
    await kira.tap("Both edges")
    assert any("Defend" in card.text and ", double advantage" in card.text for card in sim.cards)


async def test_by_post_it_rolls_by_itself_and_tells_whoever_is_away(sim, gm, kira):
    await start(gm, kira, pace="post")
    await kira.slash("script", actions="aaa", intents="I lunge")
    await sim.wait(timedelta(hours=5))
    await scripts((gm, "aaa"))
    assert "> I lunge" in sim.cards[-1].text and not sim.cards[-1].pings
    await gm.tap("Pass")
    assert "Exchange 1.1" in sim.cards[-1].text
    assert sim.cards[-1].pings == [kira.id]


async def test_two_conflicts_in_a_channel_ask_which_is_meant(sim, gm, kira, jax):
    await start(gm, kira)
    await start(gm, jax)
    assert refused(await gm.slash("script", actions="aaa"), "Which conflict")
    offered = await gm.suggestions("script", "conflict", "jax")
    await gm.slash("script", actions="aaa", conflict=next(iter(offered.values())))
    await scripts((jax, "ddd"))
    assert "Jax · Defend" in sim.cards[-1].text


async def test_feint_will_not_open_where_it_may_not_post(sim, gm):
    mute = {sim.server.default_role: discord.PermissionOverwrite(embed_links=False)}
    gm.channel = sim.server.create_text_channel("quiet", overwrites=mute)
    assert refused(await gm.slash("conflict start"), "Embed Links")


async def test_an_internal_error_gets_an_answer(sim, gm, monkeypatch, errors_logged):
    await gm.slash("conflict start")
    monkeypatch.setattr("engine.services.transaction.decide", lambda *_: 1 / 0)
    assert refused(await gm.tap("Begin"), "Something went wrong")
    assert refused(await gm.slash("conflict cancel"), "Something went wrong")
    assert len(errors_logged()) == 2


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, "Defend: win with disadvantage → foe loses a strike"),
        ({"ruleset": "rps", "action": "maneuver", "against": "feint"}, "→ disarm"),
        ({"ruleset": "chess"}, "minimal-recovery"),
    ],
)
async def test_rules(kira, options, shown):
    assert shown in (await kira.slash("rules", **options)).text


@pytest.mark.parametrize("mentionable", [True, False])
async def test_the_gm_is_told_if_discord_will_not_ping_the_role(sim, gm, mentionable):
    role = sim.server.create_role("Crew", mentionable=mentionable)
    quiet = {sim.server.me: discord.PermissionOverwrite(mention_everyone=False)}
    gm.channel = sim.server.create_text_channel("quiet", overwrites=quiet)
    answer = await gm.slash("conflict start", players=role.mention)
    assert ("tell them yourself" in answer.text) != mentionable


async def test_a_suggestions_label_is_taken_for_its_value(sim, gm):
    """Discord sends the label once the text has been touched, or the command is pasted."""
    (label,) = await gm.suggestions("rules", "ruleset", "scissors")
    await gm.slash("conflict start", ruleset=label)
    assert "Rock paper scissors" in sim.cards[-1].text
    await gm.slash("conflict start")
    labels = {v: k for k, v in (await gm.suggestions("conflict cancel", "conflict")).items()}
    await gm.slash("conflict cancel", conflict=labels["c1"])
    assert ["cancelled" in card.text for card in sim.cards] == [True, False]


async def test_a_refused_form_keeps_what_was_chosen_too(sim, gm, kira):
    await start(gm, kira)
    await scripts((gm, "aaa"), (kira, "aaa"))
    await gm.fill("Adjust", modifier0="five", edge1="2")
    options = (await gm.tap("Adjust")).fields["edge1"]["options"]
    assert [each["value"] for each in options if each.get("default")] == ["2"]
