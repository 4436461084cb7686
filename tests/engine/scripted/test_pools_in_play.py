"""Dice pools at a table: disposition, help, gear and limits."""

import json

import pytest

from engine.dice import SeededDice
from engine.errors import BadInput, Mismatch, NotAllowed, NotNow
from engine.record import write_record
from engine.scripted.adjusting import Adjust, AskedNumbers
from engine.scripted.board import Board, Length, Phase
from engine.scripted.choices import ChooseTier
from engine.scripted.corrections import Change
from engine.scripted.events import Began, Resolved
from engine.scripted.game import SCRIPTED
from engine.scripted.helping import Help
from engine.scripted.lobby import Join, SetUp
from engine.scripted.narration import Describe, RollNow
from engine.scripted.options import SetOptions
from engine.scripted.ruleset_file import ruleset_named, with_options
from engine.table.arriving import SitOut
from engine.table.deciding import Opening
from engine.table.endings import Concede, Undo
from engine.table.seating import Begin
from engine.table.state import Mode
from tests.playing import GM, HERE, JAX, KIRA, MIRA, ZED, Session, against_gm, challenge, verify

POOLS = ruleset_named("pools")


def lobby(*players, foe="6", dice="4", ruleset=POOLS, **terms):
    set_up = SetUp("Snake", foe, **terms)
    session = Session(Opening(SCRIPTED, Board(ruleset), Mode.GM, HERE, (set_up,)), GM)
    for player in players:
        session.play(player, Join(dice))
    return session


def revealed(*players, foe="aaa", party="aaa", ruleset=POOLS, gear=("", "")):
    """A conflict at its first reveal. Each player scripts one action, or a lone one all three."""
    session = against_gm(*players, modifiers=(6, 4), gear=gear, strikes="20", ruleset=ruleset)
    session.script(GM, foe)
    for player, actions in zip(players, party if len(players) > 1 else [party], strict=False):
        session.script(player, actions)
    return session


def rolled(session):
    session.play(GM, RollNow())
    return session.events(Resolved)[-1]


def load_the_dice(monkeypatch, first, second):
    """Makes each side's dice show these faces, in order."""

    def roll(_, address, sides):
        *_, side, number = address.split(".")
        return (first, second)[int(side) - 1][int(number) - 1]

    monkeypatch.setattr(SeededDice, "roll", roll)


def sealed_record(session):
    session.play(KIRA, Concede())
    session.wait(days=2)
    return json.loads(write_record(session.view(), session.history))


def test_disposition_is_the_base_and_the_successes_of_the_leads_attack_dice(monkeypatch):
    load_the_dice(monkeypatch, [1, 5, 6, 6, 5, 4], [1, 3, 2, 6, 3, 3])
    session = lobby(KIRA, JAX, MIRA, dice="2, attack 4, will 4")
    session.play(GM, Begin())
    assert session.standing.full == (11, 5)


def test_disposition_is_at_least_one():
    session = lobby(KIRA, dice="0")
    session.play(GM, Begin())
    assert session.standing.full[1] == 1


@pytest.mark.parametrize(
    ("terms", "rolls"), [({"strikes": "7/"}, [False, True]), ({"length": Length.LONG}, [False] * 2)]
)
def test_what_the_gm_gives_is_not_rolled(terms, rolls):
    session = lobby(KIRA, **terms)
    session.play(GM, Begin())
    assert [bool(roll) for roll in session.events(Began)[0].rolls] == rolls


def test_an_even_duel_has_one_roll_for_both():
    session = challenge("15", even=True, ruleset="pools")
    session.accept(JAX)
    first, second = session.events(Began)[0].rolls
    assert first.roll == second.roll and session.standing.full == (first.strikes,) * 2


def test_corrected_dice_keep_the_faces_that_were_rolled_and_still_verify():
    session = lobby(KIRA)
    session.play(GM, Begin())
    shown = session.board.strikes_rolls[1].roll.faces
    session.play(GM, Change(member="Kira", modifier="9, base 3"))
    again = session.board.strikes_rolls[1].roll
    assert (again.faces[:4], len(again.faces)) == (shown, 9)
    assert session.standing.full[1] == 3 + again.total
    assert verify(sealed_record(session)) == 6 + 4 + 9


@pytest.mark.parametrize("forged", ["successes", "base"])
def test_a_record_with_another_disposition_does_not_verify(forged):
    session = lobby(KIRA)
    session.play(GM, Begin())
    record = sealed_record(session)
    began = next(line["event"] for line in record["history"] if line["event"]["kind"] == "began")
    (began["rolls"][1]["roll"] if forged == "successes" else began["rolls"][1])[forged] += 1
    with pytest.raises(Mismatch, match="disposition"):
        verify(record)


def test_the_two_teammates_who_follow_the_actor_each_lend_a_die():
    session = revealed(KIRA, JAX, MIRA, ZED)
    with pytest.raises(NotNow, match="without being asked"):
        session.play(ZED, Help("I shove"))
    first = rolled(session)
    assert (first.lenders, len(first.exchange.rolls[1].faces)) == (((), (3, 4)), 6)
    session.play(GM, SitOut(5, True))
    assert rolled(session).lenders[1] == (4, 2)


def test_nobody_lends_a_die_with_no_helping():
    session = revealed(KIRA, JAX, MIRA, ruleset=with_options(POOLS, "no helping"))
    assert len(rolled(session).exchange.rolls[1].faces) == 4


def test_the_actor_or_the_gm_strikes_help_out_and_an_undo_keeps_that():
    session = revealed(KIRA, JAX, MIRA)
    session.play(KIRA, Describe("Alone", None, AskedNumbers(struck_lenders=(3,))))
    with pytest.raises(NotAllowed):
        session.play(JAX, Adjust(struck_lenders=(None, ())))
    first = rolled(session)
    session.play(GM, Undo())
    with pytest.raises(NotNow, match="undo has shown these dice"):
        session.play(KIRA, Describe("Quite alone", None, AskedNumbers(struck_lenders=(4,))))
    assert rolled(session) == first and first.lenders[1] == (4,)
    session.play(GM, Undo())
    session.play(GM, Adjust(struck_lenders=(None, ())))
    assert rolled(session).exchange.rolls[1].faces[:5] == first.exchange.rolls[1].faces


def test_gear_gives_dice_and_successes_to_the_actions_that_it_lists():
    session = revealed(KIRA, party="adm", gear=("", "axe +1s attack, -1 defend, feint"))
    moves = [rolled(session).exchange.moves[1] for _ in range(2)]
    assert [(move.modifier, move.bonus_successes) for move in moves] == [(4, 1), (3, 0)]


def test_only_two_independent_rolls_can_be_made_a_versus_test():
    session = revealed(KIRA, party="add")
    session.play(GM, Adjust(versus=True))
    won = rolled(session).exchange.gains
    assert not (won[0].damage and won[1].damage)
    with pytest.raises(NotNow, match="two independent rolls"):
        session.play(GM, Adjust(versus=True))
    assert verify(sealed_record(session)) == 10


@pytest.mark.parametrize(("margin", "asked"), [(2, False), (3, True), (5, True), (6, False)])
def test_a_maneuvers_winner_is_asked_only_from_three_to_five(monkeypatch, margin, asked):
    session = revealed(KIRA, foe="mmm")
    load_the_dice(monkeypatch, [6] * margin + [1] * 6, [1] * 4)
    rolled(session)
    assert (session.board.phase is Phase.CHOOSING) == asked
    if margin == 5:
        session.play(GM, ChooseTier(0, "disarm"))
        assert session.standing.edge == (2, 0)


@pytest.mark.parametrize(
    ("join", "said"),
    [
        (Join("31"), "dice must be from 0 to 30, not 31"),
        (Join("-1"), "dice must be from 0 to 30"),
        (Join("29", gear="axe +2 attack"), "30 dice at most, and with gear this has 31"),
        (Join("4d8"), "must be a number in digits"),
    ],
)
def test_dice_that_cannot_be_rolled_are_refused(join, said):
    with pytest.raises(BadInput, match=said):
        lobby().play(KIRA, join)


def test_a_proposal_past_the_limit_is_refused_before_it_reaches_the_gm():
    session = revealed(KIRA, gear=("", "axe +2"))
    with pytest.raises(BadInput, match="30 dice at most"):
        session.play(KIRA, Describe("All of me", None, AskedNumbers("29 dice")))


def test_changing_the_dice_names_the_member_whose_numbers_do_not_fit():
    d20 = ruleset_named("rps")
    with pytest.raises(BadInput, match="Kira: The number of dice must be from 0 to 30"):
        lobby(KIRA, dice="-1", ruleset=d20).play(GM, SetOptions(POOLS))
    with pytest.raises(BadInput, match=r"Snake: .*only dice pools"):
        lobby(gear="fangs +1s").play(GM, SetOptions(d20))
