"""What people see and tap in a cup."""

from dataclasses import replace

from bot.cups.cards import public_card
from bot.kit import render
from engine.cups.cup import Cup, CupTerms, Entrant
from engine.scripted.ruleset_file import ruleset_named
from tests.bot.clients import tap_as_it_was
from tests.bot.games import cards, pick, refused
from tests.playing import GM


async def test_a_cup_is_run_by_taps_with_one_message_for_each_stage(sim, gm, kira, jax, mira):
    await gm.slash("feint")
    await gm.tap("Duel")
    await gm.fill("Start a cup", deadline="10m")
    players = {each.user.name: each for each in (gm, kira, jax, mira)}
    for player in players.values():
        await player.tap("Join")
    assert refused(await kira.tap("Join"), "joined already")
    await kira.tap("Leave")
    await kira.tap("Join")
    assert "seed was" not in cards(gm.channel)[0].text
    await gm.tap("Begin")

    drawn, semis = cards(gm.channel)
    assert "seed was seed-1" in drawn.text
    assert semis.text.count("⚔️") == len(gm.channel.threads) == 2
    assert semis.message.embeds[-1].image
    (thread,) = (each for each in gm.channel.threads if "Kira" in each.name)
    assert kira.id in cards(thread)[0].pings
    assert f"<#{thread.id}>" in (await kira.tap("My match", on=semis)).text

    assert (await jax.tap("Manage", on=semis)).card.labels == ["Withdraw"]
    await jax.tap("Withdraw")
    await jax.tap("Yes, withdraw")
    assert "beat Jax by forfeit" in cards(gm.channel)[-1].text
    for _ in "the other semi-final", "the final":
        await gm.tap("Manage", on=cards(gm.channel)[-1])
        asked = (await gm.choose("Award a match", "")).card
        if "Gamemaster" in asked.labels:
            assert refused(await gm.tap("Gamemaster", on=asked), "award yourself")
        winner = next(name for name in asked.labels if name not in ("Back", "Gamemaster"))
        await gm.tap(winner, on=asked)

    _, semis, final, last = cards(gm.channel)
    assert f"{winner} won the cup!" in last.text
    assert not (semis.labels or final.labels or last.labels)
    assert "Nothing is waiting" in (await players[winner].slash("feint")).text


async def test_a_match_that_is_won_says_why_the_cup_has_not_moved_on(gm, kira, jax, mira):
    await gm.slash("tournament start")
    for player in gm, kira, jax, mira:
        await player.tap("Join")
    await gm.tap("Begin")
    (kira.channel,) = (each for each in gm.channel.threads if "Kira" in each.name)
    await kira.slash("conflict concede")
    assert "The cup moves on once this is finalised" in cards(kira.channel)[-1].text
    await kira.manage("Finalise")
    assert "moves on" not in cards(kira.channel)[-1].text
    assert "beat Kira" in cards(gm.channel)[-1].text


async def test_a_cup_is_refused_where_it_could_not_run(gm):
    assert refused(await gm.slash("tournament start", deadline="none"), "needs a deadline")
    for _ in range(5):
        await gm.slash("tournament start")
    assert refused(await gm.slash("tournament start"), "5 unfinished cups")
    await gm.slash("duel challenge", thread=True)
    (gm.channel,) = gm.channel.threads
    assert refused(await gm.slash("tournament start"), "text channel")


def test_a_whole_bracket_of_64_long_names_fits_one_message():
    entrants = {n: Entrant(n, f"{n:02}" + "W" * 38) for n in range(1, 65)}
    terms = CupTerms(ruleset_named("rps"), 7)
    cup = Cup("cup", GM.server, GM.channel, terms, "", "seed", GM.user, entrants).begun(GM)
    while due := cup.bracket.ready_to_play:
        bout = cup.bracket[due[0]]
        cup = cup.with_bout(due[0], replace(bout, outcome="forfeit", winner=bout.sides[0]))
    sent = render.message(public_card(cup, cup.card))
    assert sum(embed.description.count("by forfeit") for embed in sent["embeds"]) == 63


async def open_cup(organiser, *players, **options):
    await organiser.slash("tournament start", **options)
    for player in players:
        await player.tap("Join")


async def about_to_remove(organiser, name):
    await organiser.tap("Manage", on=cards(organiser.channel)[-1])
    await organiser.tap("Remove a player")
    return (await organiser.choose("Choose a player", name)).card


async def test_the_organiser_removes_a_player_before_or_after_the_draw(sim, gm, kira, jax, mira):
    await open_cup(gm, gm, kira, jax, mira, sim.player("Gone"))
    asked = await about_to_remove(gm, "Gone")
    await gm.tap("Yes, remove")
    assert "Players (4): Gamemaster, Kira, Jax, Mira" in cards(gm.channel)[-1].text
    assert refused(await tap_as_it_was(sim, gm, asked, "Yes, remove"), "no longer in this cup")

    await gm.tap("Begin")
    own, other = sorted(gm.channel.threads, key=lambda thread: "Gamemaster" not in thread.name)
    names = "Kira", "Jax", "Mira"
    await about_to_remove(gm, next(name for name in names if name in own.name))
    assert refused(await gm.tap("Yes, remove"), "your own opponent")
    removed, through = (name for name in names if name in other.name)
    await about_to_remove(gm, removed)
    await gm.tap("Yes, remove")
    assert f"{through} beat {removed} by award" in cards(gm.channel)[-1].text
    assert "walked" not in cards(other)[-1].text
    await about_to_remove(gm, through)
    assert refused(await gm.tap("Yes, remove"), "your own opponent")


async def test_feint_lists_a_cup_that_one_has_entered_or_must_begin(sim, gm, kira, jax, mira):
    await open_cup(gm, kira, jax, mira)
    assert "A cup of 3 players waits for you to tap Begin" in (await gm.slash("feint")).text
    home = (await kira.slash("feint")).text
    assert "has not begun" in home and "Nothing is waiting" not in home
    await gm.tap("Begin")
    await kira.tap("Manage", on=cards(gm.channel)[-1])
    await kira.tap("Withdraw")
    await kira.tap("Yes, withdraw")
    assert "Nothing is waiting" in (await kira.slash("feint")).text
    assert "A cup of 3 players is at the" in (await jax.slash("feint")).text


async def test_without_threads_as_in_the_demo_a_cup_is_played_in_its_channel(
    sim, gm, kira, jax, mira
):
    sim.refuse_threads()
    await open_cup(gm, kira, jax, mira)
    await gm.tap("Begin")
    for _match in "semi-final", "final":
        live = next(card for card in reversed(sim.cards) if "Choose here" in card.labels)
        player = next(each for each in (kira, jax, mira) if each.id in live.pings)
        await pick(player, "Feint", "Feint", "Feint", on=(await player.tap("Choose here")).card)
        await player.slash("conflict concede")
        await player.manage("Finalise")
    assert any("won the cup!" in card.text for card in sim.cards[-2:])


async def test_a_removal_decides_a_whole_match_once_the_organiser_knows_it_is_final(
    sim, gm, kira, jax, mira
):
    await open_cup(gm, kira, jax, mira, sim.player("Lee"), best_of=3)
    before_the_draw = await about_to_remove(gm, "Kira")
    await gm.tap("Begin")
    assert refused(await gm.tap("Yes, remove", on=before_the_draw), "now final")
    await about_to_remove(gm, "Kira")
    await gm.tap("Yes, remove")
    (thread,) = (each for each in gm.channel.threads if "Kira" in each.name)
    assert "won the match, by award" in cards(thread)[-1].text
