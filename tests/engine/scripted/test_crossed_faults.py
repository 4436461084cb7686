"""Faults that lay where two features met. `test_crossed_features.py` looks for more of them."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.scripted.cards.picker import picker
from bot.scripted.cards.recap import recap
from engine.errors import NotNow
from engine.scripted.actions import Action
from engine.scripted.board import Board, Phase
from engine.scripted.corrections import Change
from engine.scripted.dice_systems.spends import PointKind
from engine.scripted.events import Resolved
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import AddNpc, Join, SetUp
from engine.scripted.narration import RollNow
from engine.scripted.odds.opponent import Opponent
from engine.scripted.points import GivePoints, points_left
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.scripting import ScriptForMe
from engine.scripted.secret_script import swaps_of
from engine.scripted.styles import Style
from engine.scripted.swapping import Swap
from engine.scripted.swaps import AS_DEALT
from engine.table.arriving import SitOut
from engine.table.concealing import Conceal
from engine.table.deciding import Opening
from engine.table.endings import Concede
from engine.table.erasing import Forget
from engine.table.replacing import HandOver, Replace
from engine.table.scenes import NextScene
from engine.table.seating import Begin, Leave
from engine.table.state import Mode, Timeout
from tests.playing import GM, HERE, JAX, KIRA, MIRA, ZED, Session, against_gm
from tests.wandering import SolverThatNeverAnswers

FIRST_AND_SECOND = (1, 0, 2)


def lobby(*setup, ruleset="minimal-recovery", mode=Mode.GM):
    return Session(Opening(SCRIPTED, Board(ruleset_named(ruleset)), mode, HERE, setup), GM)


def points(number, *seats):
    return GivePoints(seats, ((PointKind.PLAIN, number),))


def labels_on_picker(session, player):
    rows = picker(session.view(player)).rows
    return {button.label for row in rows if isinstance(row, tuple) for button in row}


def test_points_cannot_be_taken_from_under_an_offer_to_spend_them():
    session = lobby(SetUp("Vexa", "0", strikes="5/5"), Conceal(), points("1", 1))
    session.play(KIRA, Join("30"))
    session.play(GM, Begin())
    for player in GM, KIRA:
        session.script(player, "aaa")
    session.play(GM, RollNow())
    assert session.board.phase is Phase.SPENDING
    with pytest.raises(NotNow, match="Spend or Keep"):
        session.play(GM, points("0", 1))


def test_points_go_with_a_player_who_changes_sides_in_the_lobby():
    session = lobby(mode=Mode.TEAMS)
    session.play(KIRA, Join("4", side=0))
    session.play(GM, points("2", 1))
    session.play(KIRA, Join("4", side=1))
    (seat,) = session.table.team(1)
    assert points_left(session.board, seat.id).total() == 2


def test_points_from_the_last_scene_wait_for_a_player_who_leaves_the_lobby_and_comes_back():
    session = against_gm()
    session.play(GM, points("2", 2))
    session.play(KIRA, Concede())
    session.play(GM, NextScene())
    session = session.sequel()
    session.play(KIRA, Leave())
    session.play(KIRA, Join("4"))
    (seat,) = session.table.team(1)
    assert points_left(session.board, seat.id).total() == 2


def test_a_replaced_player_who_joins_again_takes_nothing_from_their_replacement():
    session = against_gm(gear=("", "rope"))
    session.play(KIRA, Concede())
    session.play(GM, NextScene(same_foes=True))
    session = session.sequel()
    session.play(GM, points("2", 2))
    session.play(GM, Replace("Kira", ZED.user, ZED.name))
    session.play(KIRA, Join("7"))
    zeds, kiras = session.board.combatant(2), session.board.combatant(3)
    assert (zeds.modifier(), len(zeds.gear), kiras.modifier(), len(kiras.gear)) == (4, 1, 7, 0)
    assert points_left(session.board, 2).total() == 2


def test_nobody_is_refused_for_taking_a_relative_foe_to_the_largest_pool():
    session = lobby(SetUp("Vexa", "party", "fangs +2"), ruleset="pools")
    session.play(KIRA, Join("2"))
    session.play(JAX, Join("30"))
    session.play(None, Forget(KIRA.user))
    session.play(MIRA, Join("30"))
    assert session.board.combatant(1).modifier() == 30 - 2


def test_a_swap_is_no_longer_asked_for_once_one_member_has_both_turns():
    session = against_gm(KIRA, JAX)
    session.play(KIRA, Swap(FIRST_AND_SECOND))
    assert "Agree to swap" in labels_on_picker(session, JAX)
    session.play(GM, SitOut(session.table.team(1)[0].id))
    assert "Agree to swap" not in labels_on_picker(session, JAX)


def test_a_swap_is_no_longer_asked_for_once_its_asker_is_replaced():
    session = against_gm(KIRA, JAX)
    session.play(KIRA, Swap(FIRST_AND_SECOND))
    session.play(GM, Replace("Kira", ZED.user, ZED.name))
    assert "Agree to swap" not in labels_on_picker(session, JAX)


def test_someone_who_fills_in_for_the_asker_is_not_asked_to_agree():
    hour = timedelta(hours=1)
    session = against_gm(KIRA, JAX, MIRA, deadline=hour, on_timeout=Timeout.TEAMMATE)
    session.play(KIRA, Swap(FIRST_AND_SECOND))
    for player, actions in (GM, "aaa"), (JAX, "a"), (MIRA, "a"):
        session.script(player, actions)
    session.wait(hours=1)
    assert session.waiting_for == {"Kira", "Jax", "Mira"}
    assert "Agree to swap" in labels_on_picker(session, JAX)
    assert "Agree to swap" not in labels_on_picker(session, MIRA)


@pytest.fixture
def foes_have_swapped():
    session = lobby(SetUp("Vexa", "4", strikes="30/30"), AddNpc("Oro", "4"))
    session.context = replace(session.context, computer=Opponent(SolverThatNeverAnswers()))
    session.play(KIRA, Join("4"))
    session.play(GM, Begin())
    session.play(GM, Swap(FIRST_AND_SECOND))
    return session


def test_a_new_gms_script_is_played_as_typed_whatever_the_last_gm_swapped(foes_have_swapped):
    session = foes_have_swapped
    session.play(GM, HandOver(ZED.user, ZED.name))
    session.script(ZED, "adf")
    session.script(KIRA, "aaa")
    for _ in range(3):
        session.play(ZED, RollNow())
    played = [each.exchange.moves[0].action for each in session.events(Resolved)]
    assert played == [Action.ATTACK, Action.DEFEND, Action.FEINT]


@pytest.mark.parametrize("scripter", ["the computer", "Script for me"])
def test_a_script_that_is_made_for_a_new_gm_drops_the_unseen_order(foes_have_swapped, scripter):
    session = foes_have_swapped
    session.play(GM, HandOver(ZED.user, ZED.name))
    if scripter == "the computer":
        session.play(ZED, Change(computer=Style.TRICKY))
        session.script(KIRA, "aaa")
    else:
        session.play(ZED, ScriptForMe(Style.TRICKY))
    assert swaps_of(session.conflict.secrets, 0, 1).order == AS_DEALT


def test_a_newcomers_recap_does_not_guess_at_an_order_that_they_cannot_see():
    session = against_gm(KIRA, JAX)
    for player in KIRA, JAX:
        session.play(player, Swap(FIRST_AND_SECOND))
    session.play(GM, Replace("Kira", ZED.user, ZED.name))
    for player, actions in (GM, "aaa"), (ZED, "af"), (JAX, "d"):
        session.script(player, actions)
    script = recap(session.view(ZED)).lines[-1]
    assert script.count("Defend") == 1 and "Feint" not in script
