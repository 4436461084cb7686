"""Help, and the numbers that an actor proposes."""

from dataclasses import replace
from datetime import timedelta

import pytest

from engine.errors import BadInput, Mismatch, NotAllowed, NotNow, Stale
from engine.scripted.adjusting import Adjust, AskedNumbers, stat_and_number
from engine.scripted.board import Board, Phase
from engine.scripted.evenness import was_even
from engine.scripted.events import Resolved
from engine.scripted.game import SCRIPTED
from engine.scripted.helping import Help
from engine.scripted.lobby import AddNpc, Join
from engine.scripted.narration import Describe, RollNow
from engine.scripted.ruleset_file import ruleset_named, with_options
from engine.table.arriving import SitOut
from engine.table.deadlines import Force
from engine.table.deciding import Opening
from engine.table.descriptions import UsePost
from engine.table.endings import Undo
from engine.table.erasing import Forget
from engine.table.state import Mode, Timeout
from engine.table.turn import Actor
from tests.playing import GM, HERE, JAX, KIRA, MIRA, ZED, Session, against_gm, duel

TAM = Actor(300, "Tam", HERE.server, HERE.channel)
GUILE = AskedNumbers("+9", "Guile")


def five(theirs="aaa", **terms):
    """Kira, Jax and Mira attack, and Zed and Tam have no action."""
    session = against_gm(KIRA, JAX, MIRA, ZED, TAM, strikes="99", **terms)
    for actor, actions in (GM, theirs), (KIRA, "a"), (JAX, "a"), (MIRA, "a"):
        session.script(actor, actions)
    return session


def alone(**terms):
    session = against_gm(strikes="99", **terms)
    for actor in GM, KIRA:
        session.script(actor, "aaa")
    return session


def rolled_with(session, side=1):
    return [each.exchange.moves[side].modifier for each in session.events(Resolved)]


def test_help_adds_two_to_one_roll_a_round():
    session = five()
    session.play(ZED, Help("I draw her fire"))
    with pytest.raises(NotNow, match="Zed already offered"):
        session.play(TAM, Help("So do I"))
    session.play(GM, RollNow())
    with pytest.raises(NotNow, match="had its Help"):
        session.play(TAM, Help("Now me"))
    for _ in range(2):
        session.play(GM, RollNow())
    for actor, actions in (GM, "aaa"), (ZED, "a"), (TAM, "a"), (KIRA, "a"):
        session.script(actor, actions)
    session.play(JAX, Help("A new round"))
    session.play(GM, RollNow())
    assert rolled_with(session) == [6, 4, 4, 6]


def test_only_a_present_member_with_no_action_helps_and_must_say_how():
    session = five()
    session.play(GM, SitOut(session.table.team(1)[-1].id))
    for actor in JAX, GM, TAM:
        with pytest.raises(NotAllowed):
            session.play(actor, Help("Me too"))
    with pytest.raises(BadInput):
        session.play(ZED, Help(" \n"))


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"pace": "quick"}, "quick pace"),
        ({"ruleset": with_options(ruleset_named("rps"), "no helping")}, "no helping"),
        ({"theirs": "fff"}, "no roll"),
    ],
)
def test_where_there_is_no_help(terms, why):
    with pytest.raises(NotNow, match=why):
        five(**terms).play(ZED, Help("Here"))


def test_struck_help_counts_for_nothing_and_can_be_tried_on_a_later_roll():
    session = five()
    session.play(ZED, Help("I shout"))
    session.play(GM, Adjust(helped=(None, False)))
    with pytest.raises(NotNow, match="struck"):
        session.play(ZED, Help("I shout again"))
    session.play(GM, RollNow())
    session.play(ZED, Help("I trip her"))
    session.play(GM, RollNow())
    assert rolled_with(session) == [4, 6]


def struck_then_helped():
    """The first roll's Help was struck, the second had one, and both have been undone."""
    session = five()
    session.play(ZED, Help("I shout"))
    for command in Adjust(helped=(None, False)), RollNow():
        session.play(GM, command)
    session.play(TAM, Help("I trip her"))
    for command in RollNow(), Undo(), Undo():
        session.play(GM, command)
    return session


def test_struck_help_cannot_be_restored_beside_a_later_one():
    session = struck_then_helped()
    with pytest.raises(NotNow, match="stays struck"):
        session.play(GM, Adjust(helped=(None, True)))
    for _ in range(2):
        session.play(GM, RollNow())
    assert rolled_with(session) == [4, 6, 4, 6]
    SCRIPTED.replay(session.board, session.history)


def test_a_history_with_more_help_than_a_round_allows_does_not_verify():
    session = five()
    session.play(ZED, Help("I draw her fire"))
    for _ in range(2):
        session.play(GM, RollNow())
    first, second = session.events(Resolved)
    twice = [
        replace(entry, event=replace(second, helpers=first.helpers))
        if entry.event is second
        else entry
        for entry in session.history
    ]
    with pytest.raises(Mismatch, match="exchange 2, side 2 has more Help"):
        SCRIPTED.replay(session.board, twice)
    unhelped = replace(session.board, ruleset=with_options(session.board.ruleset, "no helping"))
    with pytest.raises(Mismatch, match="exchange 1, side 2 has more Help"):
        SCRIPTED.replay(unhelped, session.history)


def test_nobody_waits_for_a_helper():
    session = five(pace="post")
    assert session.waiting_for == {"GM", "Kira"}
    session.play(GM, Describe())
    session.play(KIRA, Describe())
    assert rolled_with(session) == [4]


def test_a_spare_npc_helps_the_gm():
    session = against_gm(strikes="99")
    for name in "ABC":
        session.play(GM, AddNpc(name, "5"))
    while session.board.round.number < 2:
        session.play(GM, Force())
    while not session.board.rolls(0):
        session.play(GM, Force())
    session.play(GM, Help("It circles behind"))
    session.play(GM, RollNow())
    assert rolled_with(session, 0)[-1] == 7


def test_an_undo_keeps_help_that_was_given_and_allows_no_more():
    session = five()
    session.play(GM, RollNow())
    session.play(ZED, Help("In good time"))
    session.play(GM, Undo())
    with pytest.raises(NotNow, match="undo has shown"):
        session.play(TAM, Help("Now that I know the dice"))
    for _ in range(2):
        session.play(GM, RollNow())
    assert rolled_with(session) == [4, 4, 6]


def test_the_gms_roll_accepts_a_proposal_for_that_roll_alone():
    session = alone()
    session.play(KIRA, Describe("I lie", numbers=GUILE))
    for _ in range(2):
        session.play(GM, RollNow(session.board.stakes.revision))
    assert rolled_with(session) == [9, 4]


def test_the_gm_cannot_accept_a_proposal_unseen():
    session = alone()
    seen = session.board.stakes.revision
    session.play(KIRA, Describe("I lie", numbers=GUILE))
    with pytest.raises(Stale):
        session.play(GM, RollNow(seen))


@pytest.mark.parametrize(("gear", "total"), [(None, 6), ((), 4), ((1,), 7), ((0, 1, 9), 9)])
def test_an_actor_chooses_which_gear_applies(gear, total):
    session = alone(gear=("", "blaster +2, shield +3 defend"))
    session.play(KIRA, Describe("I talk", numbers=AskedNumbers(gear=gear)))
    session.play(GM, RollNow())
    assert rolled_with(session) == [total]


@pytest.mark.parametrize(("numbers", "waits"), [(GUILE, True), (AskedNumbers("4", "Guile"), False)])
def test_by_post_only_a_proposal_that_differs_waits_for_the_gm(numbers, waits):
    session = alone(pace="post")
    session.play(GM, Describe())
    session.play(KIRA, Describe("I lie", numbers=numbers))
    assert (session.waiting_for == {"GM"}, not rolled_with(session)) == (waits, waits)


def test_the_gm_can_overrule_a_proposal_and_then_roll():
    session = alone(pace="post")
    session.play(GM, Describe())
    session.play(KIRA, Describe("I lie", numbers=GUILE))
    session.play(GM, Adjust((None, "2")))
    assert session.waiting_for == {"GM"}
    session.play(GM, RollNow())
    assert rolled_with(session) == [2]


def test_a_player_cannot_put_the_gms_call_back_to_the_usual_unasked():
    session = alone(pace="post")
    session.play(GM, Adjust((None, "0")))
    session.play(GM, Describe())
    session.play(KIRA, Describe("I try", numbers=AskedNumbers("4")))
    assert (session.waiting_for, rolled_with(session)) == ({"GM"}, [])


def test_a_gm_has_a_whole_deadline_for_a_proposal_and_silence_does_not_accept_it():
    session = alone(pace="post", deadline=timedelta(hours=1), on_timeout=Timeout.DEFAULT)
    session.play(GM, Describe())
    session.wait(minutes=50)
    session.play(KIRA, Describe("I lie", numbers=GUILE))
    session.wait(minutes=50)
    assert rolled_with(session) == []
    session.wait(minutes=11)
    assert rolled_with(session) == [4]


def test_only_the_gm_changes_numbers_in_any_exchange_that_was_undone():
    session = alone()
    for command in RollNow(), RollNow(), Undo(), Undo():
        session.play(GM, command)
    for _ in range(2):
        with pytest.raises(NotNow, match="undo has shown"):
            session.play(KIRA, Describe("Luckily", numbers=GUILE))
        session.play(KIRA, Describe("Words are free"))
        session.play(GM, RollNow())
    session.play(KIRA, Describe("These dice are new", numbers=GUILE))


def test_a_duellists_numbers_need_the_other_to_pass_again():
    session = duel(pace="post")
    for actor in KIRA, JAX:
        session.script(actor, "aaa")
    session.play(KIRA, Describe())
    session.play(JAX, Describe("I lie", numbers=GUILE))
    assert session.waiting_for == {"Kira"}
    session.play(KIRA, Describe(revision=session.board.stakes.revision))
    assert rolled_with(session) == [9]


def test_erasing_someone_removes_their_help_and_proposal():
    session = five()
    session.play(ZED, UsePost("Unsaid one", "https://unsaid", HERE.channel, ZED.user))
    session.play(KIRA, Describe("Unsaid two", numbers=AskedNumbers("9", "Unsaid three")))
    for actor in ZED, KIRA:
        session.play(None, Forget(actor.user))
    assert session.board.phase is Phase.REVEALED
    assert "unsaid" not in repr(session.board).lower()


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Deception +4", ("Deception", "+4")),
        ("+4 Deception", ("Deception", "+4")),
        ("sleight of hand: −1", ("sleight of hand", "-1")),
        ("rapier +1 +7", ("rapier +1", "+7")),
        (" 12", ("", "12")),
        ("", ("", "")),
    ],
)
def test_a_stat_and_its_number_as_people_type_them(text, parts):
    assert stat_and_number(text) == parts


@pytest.mark.parametrize(("gear", "even"), [(None, True), ((0,), False)])
def test_a_duel_is_not_even_once_gear_is_used_for_another_action(gear, even):
    board = Board(ruleset_named("rps"))
    join = Join("5", gear="shield +2 defend")
    session = Session(Opening(SCRIPTED, board, Mode.DUEL, HERE, (join,)), KIRA)
    session.play(JAX, join)
    for actor in KIRA, JAX:
        session.script(actor, "aaa")
    session.play(JAX, Describe("A shield bash", numbers=AskedNumbers(gear=gear)))
    for actor in KIRA, JAX:
        session.play(actor, RollNow())
    assert session.events(Resolved) and was_even(session.board, session.history) is even
