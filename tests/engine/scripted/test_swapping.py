"""Teammates trade turns within a round, in secret."""

import pytest

from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted.actions import Action
from engine.scripted.events import Resolved
from engine.scripted.narration import RollNow
from engine.scripted.scripting import Intend, LockIn, Pick
from engine.scripted.secret_script import pick_of, swaps_of
from engine.scripted.swapping import DropSwap, Swap
from engine.table.arriving import SitOut
from engine.table.deadlines import Force
from engine.table.endings import Undo
from engine.table.replacing import Replace
from tests.playing import GM, JAX, KIRA, MIRA, ZED, against_gm

FIRST_AND_SECOND, FIRST_AND_THIRD, SECOND_AND_THIRD = (1, 0, 2), (2, 1, 0), (0, 2, 1)


def party(*players):
    return against_gm(*(players or (KIRA, JAX, MIRA)), strikes="30/30")


def swap(session, order, asker, mate):
    session.play(asker, Swap(order))
    session.play(mate, Swap(order))


def order_of(session):
    return swaps_of(session.conflict.secrets, 1, 1).order


def play_out_the_round(session):
    """Who did what for the players, once the default move has filled any gaps."""
    while session.board.scripting:
        session.play(GM, Force())
    for _ in range(3):
        session.play(GM, RollNow())
    return [
        (session.table.name(each.seats[1]), each.exchange.moves[1].action)
        for each in session.events(Resolved)[-3:]
    ]


def names(session, seats):
    return [session.table.name(seat) for seat in seats]


def test_a_swap_takes_both_and_leaves_the_actions_where_they_are():
    session = party()
    for slot, (player, action) in enumerate([(KIRA, "attack"), (JAX, "defend"), (MIRA, "feint")]):
        session.play(player, Pick(slot, Action(action)))
    for _ in range(2):
        session.play(JAX, Swap(SECOND_AND_THIRD))
    assert order_of(session) == (0, 1, 2)
    with pytest.raises(NotAllowed, match="your own"):
        session.play(KIRA, Swap(SECOND_AND_THIRD))
    for _ in range(2):
        session.play(MIRA, Swap(SECOND_AND_THIRD))
    assert play_out_the_round(session) == [("Kira", "attack"), ("Mira", "defend"), ("Jax", "feint")]
    assert not session.conflict.secrets


def test_the_next_rounds_turns_are_as_they_would_have_been():
    session = party(KIRA, JAX)
    swap(session, SECOND_AND_THIRD, JAX, KIRA)
    assert [name for name, _ in play_out_the_round(session)] == ["Kira", "Kira", "Jax"]
    assert names(session, session.board.scripting.actors[1]) == ["Jax", "Kira", "Jax"]


def test_a_typed_script_goes_in_the_order_of_play():
    session = party(KIRA, JAX)
    swap(session, FIRST_AND_SECOND, KIRA, JAX)
    swap(session, (2, 0, 1), KIRA, JAX)
    session.script(KIRA, "df")
    assert play_out_the_round(session)[:2] == [("Kira", "defend"), ("Kira", "feint")]


def test_a_swap_that_is_turned_down_or_outdated_changes_nothing():
    session = party()
    session.play(KIRA, Swap(FIRST_AND_SECOND))
    with pytest.raises(NotAllowed):
        session.play(MIRA, DropSwap(FIRST_AND_SECOND))
    session.play(JAX, DropSwap(FIRST_AND_SECOND))
    assert not session.conflict.secrets
    swap(session, FIRST_AND_THIRD, KIRA, MIRA)
    with pytest.raises(Stale):
        session.play(JAX, Swap(FIRST_AND_SECOND))
    with pytest.raises(NotAllowed, match="number of turns"):
        session.play(KIRA, Swap((0, 0, 0)))


def test_nobody_who_has_locked_in_is_left_without_an_action():
    session = party()
    session.script(KIRA, "d")
    session.play(KIRA, Swap(FIRST_AND_SECOND))
    with pytest.raises(NotNow, match="Kira locked in"):
        session.play(JAX, Swap(FIRST_AND_SECOND))
    session.play(JAX, Pick(1, Action.FEINT))
    session.play(JAX, Swap(FIRST_AND_SECOND))
    assert play_out_the_round(session)[:2] == [("Jax", "defend"), ("Kira", "feint")]


@pytest.mark.parametrize(("theirs", "kept"), [("attack", "I lunge"), ("feint", "")])
def test_a_description_lasts_only_while_its_author_keeps_the_action(theirs, kept):
    session = party()
    session.play(KIRA, Pick(0, Action.ATTACK))
    session.play(KIRA, Intend(((0, "I lunge"),)))
    session.play(JAX, Pick(1, Action(theirs)))
    swap(session, FIRST_AND_SECOND, KIRA, JAX)
    assert [pick_of(session.conflict.secrets, 1, 1, slot).words for slot in (0, 1)] == [kept, ""]


def test_the_other_side_sees_a_swap_only_as_its_exchange_is_revealed():
    plain, swapped = party(), party()

    def both_play(actor, command):
        sent = [each.play(actor, command).posts for each in (plain, swapped)]
        return sent[0] == sent[1] and plain.view(GM) == swapped.view(GM)

    for player in JAX, MIRA:
        decision = swapped.play(player, Swap(SECOND_AND_THIRD))
        assert not decision.entries and all(p.to.dm and p.to.id != GM.user for p in decision.posts)
        assert plain.view(GM) == swapped.view(GM) and plain.view() == swapped.view()
    for slot, player in enumerate((KIRA, JAX, MIRA)):
        assert both_play(player, Pick(slot, Action.ATTACK))
        assert both_play(player, LockIn())
    assert both_play(GM, Force())
    assert plain.history == swapped.history
    assert not both_play(GM, RollNow())
    assert names(swapped, swapped.board.round.actors[1]) == ["Kira", "Mira", "Jax"]


def test_a_newcomer_learns_nothing_of_the_order_and_can_still_play():
    session = party()
    swap(session, FIRST_AND_THIRD, KIRA, MIRA)
    session.play(GM, Replace("Mira", ZED.user, ZED.name))
    assert not session.view(ZED).secrets
    with pytest.raises(NotNow, match="action 3 first"):
        session.play(ZED, LockIn())
    with pytest.raises(NotNow, match="before you sat down"):
        session.play(ZED, Swap(SECOND_AND_THIRD))
    session.script(ZED, "f")
    assert play_out_the_round(session)[0] == ("Zed", "feint")


def test_a_swap_outlasts_an_undo_and_passes_to_a_stand_in():
    session = party(KIRA, JAX, MIRA, ZED)
    swap(session, FIRST_AND_THIRD, KIRA, MIRA)
    session.play(GM, SitOut(session.table.team(1)[0].id, True))
    played = play_out_the_round(session)
    assert [name for name, _ in played] == ["Mira", "Jax", "Zed"]
    for _ in range(3):
        session.play(GM, Undo())
    for _ in range(3):
        session.play(GM, RollNow())
    assert session.events(Resolved)[3:] == session.events(Resolved)[:3]
