from dataclasses import replace

import pytest

from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted.actions import ACTIONS
from engine.scripted.adjusting import Adjust
from engine.scripted.board import Phase
from engine.scripted.choices import ChooseTier, Disarm, NameLoss
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.events import Disarmed, Resolved
from engine.scripted.lobby import AddPlayer
from engine.scripted.narration import Describe, RollNow
from engine.scripted.ruleset import Options
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.scripting import LockIn, Pick, Unlock
from engine.table.consent import Answer
from engine.table.endings import Concede, Undo
from engine.table.state import Ending
from tests.playing import GM, JAX, KIRA, MIRA, against_gm, duel

ATTACK, DEFEND, FEINT, MANEUVER = ACTIONS


def names(session, seats):
    return [session.table.name(seat) for seat in seats]


@pytest.mark.parametrize(
    ("terms", "strikes"),
    [
        ({"modifiers": (7, 3)}, (7, 3)),
        ({"modifiers": (-1, 0)}, (1, 1)),
        ({"strikes": "9/"}, (9, 4)),
    ],
)
def test_starting_strikes_are_the_modifier_and_nobody_starts_beaten(terms, strikes):
    assert against_gm(gear=("sabre +3", ""), **terms).standing.strikes == strikes


def test_turns_run_on_across_rounds_and_a_newcomer_joins_them():
    session = against_gm(KIRA, JAX, ruleset="contested", pace="quick")
    assert names(session, session.board.scripting.actors[1]) == ["Kira", "Jax", "Kira"]
    for actor, actions in ((GM, "ddd"), (KIRA, "dd"), (JAX, "d")):
        session.script(actor, actions)
    session.wait(seconds=6)
    assert names(session, session.board.scripting.actors[1]) == ["Jax", "Kira", "Jax"]
    session.play(GM, AddPlayer(MIRA.user, MIRA.name, "+2"))
    for actor, actions in ((GM, "ddd"), (KIRA, "d"), (JAX, "dd")):
        session.script(actor, actions)
    session.wait(seconds=6)
    assert names(session, session.board.scripting.actors[1]) == ["Mira", "Kira", "Jax"]


def test_five_strikes_against_four_both_always_attacking_is_a_draw_after_round_two():
    session = duel(ruleset="contested")
    for _ in range(2):
        session.script(KIRA, "aaa")
        session.script(JAX, "aaa")
        session.wait(seconds=6)
    assert (session.standing.strikes, session.table.ending) == ((0, 0), Ending("played", None))
    assert len(session.events(Resolved)) == 6


def test_sudden_death_ends_it_after_the_exchange():
    rules = replace(ruleset_named("contested"), options=Options(sudden_death=True))
    session = duel((3, 1), rules)
    session.script(KIRA, "aaa")
    session.script(JAX, "fff")
    assert (session.table.ending, len(session.events(Resolved))) == (Ending("played", 0), 1)


def test_picks_can_be_taken_back_until_the_last_person_locks_in():
    session = against_gm()
    session.script(KIRA, "aaa")
    with pytest.raises(NotNow, match="Unlock"):
        session.play(KIRA, Pick(0, FEINT))
    session.play(KIRA, Unlock())
    session.play(KIRA, Pick(0, FEINT))
    session.play(KIRA, LockIn())
    session.script(GM, "ddd")
    assert session.board.round.reveals[0].actions == (DEFEND, FEINT)
    with pytest.raises(NotNow):
        session.play(KIRA, Unlock())


def test_nobody_picks_for_a_teammate_or_locks_in_half_a_script():
    session = against_gm(KIRA, JAX)
    with pytest.raises(NotAllowed):
        session.play(KIRA, Pick(1, ATTACK))
    session.play(KIRA, Pick(0, ATTACK))
    with pytest.raises(NotNow, match="Choose action 3"):
        session.play(KIRA, LockIn())


def test_nothing_is_rolled_ahead_of_its_reveal():
    session = duel()
    session.script(KIRA, "aaa")
    session.script(JAX, "aaa")
    for rolled in (1, 2, 3):
        session.wait(seconds=2.9)
        assert len(session.events(Resolved)) == rolled
        session.wait(seconds=0.1)


def test_whoever_chose_an_action_rolls_it_with_their_own_modifier_and_gear():
    session = against_gm(KIRA, JAX, gear=("", "shield +2 defend"), pace="quick")
    session.play(GM, Change(member="Jax", modifier="+9, attack +1"))
    for actor, actions in ((GM, "aaa"), (KIRA, "da"), (JAX, "a")):
        session.script(actor, actions)
    session.wait(seconds=6)
    assert [each.exchange.moves[1].modifier for each in session.events(Resolved)] == [6, 1, 4]


def test_an_adjustment_holds_for_one_roll():
    session = against_gm()
    session.script(GM, "aaa")
    session.script(KIRA, "aaa")
    session.play(GM, Adjust((None, "+2"), (None, 1), "Technology"))
    session.play(GM, RollNow())
    session.play(GM, RollNow())
    rolls = [each.exchange.rolls[1] for each in session.events(Resolved)]
    assert [(roll.modifier, roll.edge) for roll in rolls] == [(2, 1), (4, 0)]


def test_by_post_it_rolls_once_both_have_described_or_passed():
    session = against_gm(pace="post")
    session.script(GM, "aaa")
    session.script(KIRA, "aaa")
    session.play(KIRA, Describe("I duck"))
    assert (session.events(Resolved), session.waiting_for) == ([], {"GM"})
    session.play(GM, Describe())
    assert len(session.events(Resolved)) == 1


def test_in_a_narrated_duel_a_change_clears_the_others_roll():
    session = duel(pace="narrated")
    session.script(KIRA, "aaa")
    session.script(JAX, "aaa")
    with pytest.raises(NotAllowed):
        session.play(JAX, Adjust(("-5", None)))
    session.play(KIRA, RollNow(0))
    session.play(JAX, Adjust((None, "+30")))
    session.play(JAX, RollNow(1))
    with pytest.raises(Stale, match="numbers have just changed"):
        session.play(KIRA, RollNow(0))
    assert session.events(Resolved) == []
    session.play(KIRA, RollNow(1))
    assert len(session.events(Resolved)) == 1


def disarming(gear, ruleset="minimal-recovery"):
    """Kira is sure to win a disarm, or the top tier, in the first exchange."""
    session = against_gm(modifiers=(5, 40), gear=(gear, ""), ruleset=ruleset)
    session.script(GM, "maa")
    session.script(KIRA, "maa")
    session.play(GM, Adjust(("-30", None)))
    session.play(GM, RollNow())
    return session


def test_the_winner_picks_among_several_items_and_a_lost_one_gives_no_bonus():
    session = disarming("sabre +3, cloak +1")
    assert session.waiting_for == {"Kira"}
    with pytest.raises(NotAllowed):
        session.play(GM, Disarm(1, 1))
    session.play(KIRA, Disarm(1, 0))
    session.play(GM, RollNow())
    assert session.events(Resolved)[-1].exchange.moves[0].modifier == 5 + 1


def test_a_single_item_is_lost_without_stopping_play():
    session = disarming("sabre +3")
    assert (session.board.phase, session.board.gear_left(1)) == (Phase.REVEALED, {})


def test_with_no_gear_play_goes_on_and_the_loss_can_be_named_once():
    session = disarming("")
    (owed,) = session.board.unnamed
    assert session.board.phase is Phase.REVEALED
    session.play(KIRA, NameLoss(owed.card, owed.winner, "Its lightning"))
    assert (session.history[-1].words, session.history[-1].card) == ("Its lightning", owed.card)
    with pytest.raises(Stale):
        session.play(KIRA, NameLoss(owed.card, owed.winner, "Its thunder"))


@pytest.mark.parametrize(("choice", "edge", "lost"), [("both", (-1, 2), 0), ("disarm", (0, 0), 1)])
def test_the_top_tier_is_the_players_choice(choice, edge, lost):
    session = disarming("sabre", "initial")
    session.play(KIRA, ChooseTier(1, choice))
    assert (session.standing.edge, len(session.events(Disarmed))) == (edge, lost)


def test_a_team_concedes_through_its_lead():
    session = against_gm(KIRA, JAX)
    with pytest.raises(NotAllowed, match="through its lead, Kira"):
        session.play(JAX, Concede())
    session.play(KIRA, Concede())
    assert session.table.ending == Ending("conceded", 0)


def test_taking_back_a_settlement_keeps_the_name_of_an_adjusted_stat():
    session = against_gm(strikes="99")
    for actor in GM, KIRA:
        session.script(actor, "aaa")
    for command in Adjust((None, "9"), stat="Guile"), RollNow(), Undo():
        session.play(GM, command)
    before = session.board.stakes
    session.play(KIRA, Settle())
    session.play(GM, Answer(session.table.proposal.number, agree=True))
    session.play(GM, Undo())
    assert session.board.stakes == before and before.stats[1].text == "Guile"
