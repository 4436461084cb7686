from dataclasses import replace

import pytest

from engine.errors import BadInput, NotAllowed, NotNow
from engine.scripted.adjusting import Adjust
from engine.scripted.corrections import Change
from engine.scripted.duel_terms import SetDuelTerms
from engine.scripted.lobby import Join, SetUp
from engine.table.awarding import Award
from engine.table.erasing import Forget
from engine.table.preferences import Caps, ServerSettings
from engine.table.state import Ending
from tests.playing import HERE, JAX, KIRA, ZED, challenge

CAPPED = ServerSettings(caps=Caps(modifier=6, strikes=4, gear=2))
REFEREED = ServerSettings(referee_role=7)
REFEREE = replace(ZED, roles=frozenset({7}))


def test_even_terms_give_both_the_challengers_numbers_whatever_is_typed():
    session = challenge("+4, defend +6", gear="sabre +1", even=True)
    session.play(JAX, Join("+19", gear="plot armour +20"))
    first, second = (session.board.combatant(seat.id) for seat in session.table.seats)
    assert first == second
    assert (str(second.modifiers), session.standing.strikes) == ("+4, defend +6", (4, 4))


def test_even_terms_refuse_uneven_strikes_and_stand_once_accepted():
    with pytest.raises(BadInput, match="same strikes"):
        challenge("4", even=True, more=(SetUp(strikes="7/5"),))
    session = challenge(None, even=True)
    session.accept(JAX)
    with pytest.raises(NotNow, match="stand"):
        session.play(KIRA, SetDuelTerms(False))
    session.play(KIRA, Join("3"))
    assert session.standing.strikes == (3, 3)


def test_erasing_the_challenger_takes_the_name_of_their_gear_from_both():
    session = challenge("4", gear="Kira’s heirloom +1", even=True)
    session.accept(JAX)
    session.play(None, Forget(KIRA.user))
    assert "heirloom" not in repr(session.board)


@pytest.mark.parametrize(
    ("join", "why"),
    [
        (Join("+19"), r"modifiers are at most \+6, and that would be 19"),
        (Join("+2, feint +7"), "modifiers are at most"),
        (Join("4", gear="plot armour +20"), r"gear adds at most \+2"),
        (Join("4", gear="a +2, b +1 attack, curse -1"), "that would be 3"),
    ],
)
def test_nobody_accepts_past_a_cap(join, why):
    with pytest.raises(BadInput, match=why):
        challenge("4", settings=CAPPED).play(JAX, join)


def test_caps_hold_for_the_challenger_and_through_play():
    with pytest.raises(BadInput, match="modifiers are at most"):
        challenge("7", settings=CAPPED)
    with pytest.raises(BadInput, match="at most 4 strikes"):
        challenge("4", settings=CAPPED, more=(SetUp(strikes="9"),))
    session = challenge("6", gear="a +2 attack, b +2 defend", settings=CAPPED, pace="narrated")
    session.play(JAX, Join("3"))
    assert session.standing.strikes == (4, 3)
    session.script(KIRA, "aaa")
    session.script(JAX, "aaa")
    with pytest.raises(BadInput, match="modifiers are at most"):
        session.play(KIRA, Adjust(("7", None)))
    with pytest.raises(BadInput, match="gear adds at most"):
        session.play(KIRA, Adjust(gear=((0, 1), None)))
    session.play(KIRA, Change(strikes="9/9"))
    with pytest.raises(BadInput, match="at most 4 strikes"):
        session.play(JAX, Change(strikes="9/9"))


def test_a_referee_corrects_and_awards_alone_and_never_sees_a_script():
    session = challenge("4", settings=REFEREED)
    session.play(JAX, Join("4"))
    session.script(KIRA, "adf")
    session.play(REFEREE, Change(strikes="2/3"))
    assert session.standing.strikes == (2, 3)
    assert (session.view(REFEREE).secrets, session.view(REFEREE).my_seats) == ((), ())
    session.play(REFEREE, Award(1))
    assert session.table.ending == Ending("awarded", 1)


@pytest.mark.parametrize(
    ("who", "place"),
    [
        (ZED, HERE),
        (replace(KIRA, roles=REFEREE.roles), HERE),
        (replace(REFEREE, server=2), HERE),
        (REFEREE, replace(HERE, in_dms=True)),
    ],
)
def test_a_referee_has_the_role_is_not_playing_and_keeps_out_of_dms(who, place):
    session = challenge("4", settings=REFEREED, place=place)
    session.play(JAX, Join("4"))
    with pytest.raises(NotAllowed):
        session.play(who, Award(0))
