"""Who leads, and what each side starts with."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.errors import BadInput
from engine.scripted.board import Board, Length
from engine.scripted.corrections import Change
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import AddNpc, AddPlayer, Join, SetUp
from engine.scripted.narration import RollNow
from engine.scripted.ruleset_file import DEFAULT, ruleset_named
from engine.scripted.starting_strikes import starting_strikes, typed_strikes
from engine.store.codec import decode_state, encode_state
from engine.table.concealing import Conceal
from engine.table.consent import Answer
from engine.table.deciding import Opening
from engine.table.endings import Concede, Rematch, Undo
from engine.table.scenes import NextScene
from engine.table.seating import Begin, Lead, Leave, Remove
from engine.table.state import Mode
from engine.table.turn import Actor
from tests.playing import GM, HERE, JAX, KIRA, MIRA, Session, after_scripts, against_gm


def lobby(foe="+5", *party, **set_up):
    setup = (SetUp("Vexa", foe, **set_up),)
    session = Session(Opening(SCRIPTED, Board(ruleset_named(DEFAULT)), Mode.GM, HERE, setup), GM)
    for player, modifier in zip((KIRA, JAX, MIRA), party, strict=False):
        session.play(player, Join(modifier))
    return session


def order(session):
    return [session.table.name(seat.id) for seat in session.table.team(1)]


def strikes(session):
    return tuple(starting_strikes(session.table, session.board, side) for side in (0, 1))


def go_on(session, command):
    session.play(GM, Concede())
    session.conflict = session.play(GM, command).sequel.conflict


def test_the_best_modifier_leads_and_among_equals_the_first_to_join():
    session = lobby("+5", "+2", "+8", "+8")
    assert (order(session), strikes(session)) == (["Jax", "Kira", "Mira"], (5, 8))
    session.play(JAX, Join("+1"))
    assert order(session) == ["Mira", "Kira", "Jax"]


def test_whoever_takes_the_lead_keeps_it_until_they_leave():
    session = lobby("+5", "+2", "+8")
    session.play(KIRA, Lead())
    session.play(MIRA, Join("+9"))
    assert (order(session), strikes(session)) == (["Kira", "Jax", "Mira"], (5, 2))
    session.play(KIRA, Leave())
    assert order(session) == ["Mira", "Jax"]


def test_the_gms_first_foe_leads():
    session = lobby("+2", "+4")
    session.play(GM, AddNpc("Brute", "+9"))
    assert (session.table.lead(0).name, strikes(session)) == ("Vexa", (2, 4))


@pytest.mark.parametrize(("length", "each"), [("short", 3), ("medium", 4), ("long", 6)])
def test_a_length_gives_each_side_its_strikes_unless_the_gm_types_some(length, each):
    session = lobby("+13", "+11", length=Length(length))
    assert strikes(session) == (each, each)
    session.play(GM, SetUp(strikes="9/"))
    session.play(GM, Begin())
    session.play(GM, Change(member="Kira", modifier="+2"))
    assert session.standing.full == (9, each)
    go_on(session, Rematch())
    assert strikes(session) == (9, each)
    session.play(GM, Begin())
    go_on(session, NextScene(setup=(SetUp("Ogre", "+1"),)))
    assert strikes(session) == (each, each)


def test_a_modifier_corrected_by_its_player_moves_the_strikes_and_keeps_the_damage():
    session = against_gm(modifiers=(5, 15))
    session.script(GM, "aaa"), session.script(KIRA, "fff")
    session.play(GM, RollNow())
    session.play(KIRA, Join("+5"))
    session.play(GM, Answer(session.table.arrivals[0].number, agree=True))
    assert (session.standing.strikes, session.standing.full) == ((5, 4), (5, 5))


def test_a_latecomer_changes_nobodys_strikes():
    session = lobby("party", "+4")
    session.play(GM, Begin())
    session.play(GM, AddPlayer(JAX.user, "Jax", "+9"))
    session.play(GM, Change(member="Jax", modifier="+12"))
    assert (session.standing.full, session.board.combatant(1).modifier()) == ((4, 4), 4)


def test_strikes_now_are_not_the_starting_strikes_even_before_the_first_reveal():
    session = against_gm(modifiers=(8, 7))
    session.play(GM, Change(strikes="5/"))
    assert (session.standing.strikes, session.standing.full) == ((5, 7), (8, 7))
    go_on(session, Rematch())
    assert strikes(session) == (8, 7)


def test_an_undo_keeps_corrected_starting_strikes_and_strikes_given_by_hand():
    session = against_gm(modifiers=(8, 8))
    session.script(GM, "ffa"), session.script(KIRA, "aaf")
    session.play(GM, RollNow())
    session.play(GM, Change(member="Vexa", modifier="+5", starting_strikes="5/", strikes="/6"))
    session.play(GM, Undo())
    assert (session.standing.strikes, session.standing.full) == ((5, 6), (5, 8))


def wounded_foe():
    """The lobby of a next scene, in which Vexa has 4 of the 7 strikes that the GM gave her."""
    session = against_gm(strikes="7/")
    session.play(GM, Change(strikes="4/"))
    go_on(session, NextScene(carried=frozenset({"strikes"}), same_foes=True))
    return session


def test_typing_strikes_for_a_wounded_foe_does_not_heal_her_for_good():
    session = wounded_foe()
    for typed, then in ("9/", 9), ("", 4), ("7/", 7), ("", 4):
        session.play(GM, SetUp(strikes=typed))
        assert strikes(session)[0] == then


def test_strikes_typed_for_an_earlier_scene_are_shown_and_can_be_taken_back():
    session = wounded_foe()
    assert typed_strikes(session.board, 0) == 4
    session.play(GM, SetUp(strikes="4/2", length=Length.LONG))
    assert (strikes(session), session.board.strikes_despite_wounds) == ((4, 2), (None, None))
    session.play(GM, SetUp(strikes="/2"))
    assert strikes(session) == (6 - 3, 2)

    session = wounded_foe()
    session.play(GM, SetUp(strikes="9/"))
    session.play(GM, Change(starting_strikes="auto/"))
    assert strikes(session)[0] == 5 - 3


def test_a_slip_in_the_strikes_now_leaves_no_mark_on_the_start():
    session = against_gm()
    for typed, then in ("/33", (33, 33)), ("/3", (3, 4)), ("/6", (6, 6)):
        session.play(GM, Change(strikes=typed))
        assert (session.standing.strikes[1], session.standing.full[1]) == then


@pytest.mark.parametrize("slip", ["/44", "/0"])
def test_a_slip_that_is_put_right_leaves_undo_as_it_was(slip):
    session = after_scripts("aaa", "fff", strikes="5/5")
    session.play(GM, RollNow())
    for typed in slip, "/4":
        session.play(GM, Change(strikes=typed))
    session.play(GM, Undo())
    assert (session.standing.strikes, session.standing.full) == ((5, 5), (5, 5))


def test_a_raise_stands_once_a_strike_has_been_lost_even_if_it_is_won_back():
    session = after_scripts("add", "fdd", strikes="5/5", ruleset="contested")
    session.play(GM, Change(strikes="/9"))
    for left in 8, 9:
        session.play(GM, RollNow())
        assert session.standing.strikes[1] == left
    session.play(GM, Change(strikes="/6"))
    assert (session.standing.strikes[1], session.standing.full[1]) == (6, 9)


@pytest.mark.parametrize("removed", [False, True])
def test_a_new_foe_does_not_inherit_the_old_ones_wounds(removed):
    session = wounded_foe()
    session.play(GM, Remove(1) if removed else SetUp(name="Darth Vexa"))
    assert strikes(session)[0] == (None if removed else 4)
    session.play(GM, SetUp("Goblin", "+6"))
    assert strikes(session)[0] == 6


def test_a_relative_foe_follows_the_partys_mean_as_people_come_go_and_are_corrected():
    def foe():
        return str(session.board.combatant(1).modifiers)

    session = lobby("party +1, defend party –2", "+2", "+12, feint +8")
    assert foe() == "+8, defend +5"
    session.play(JAX, Leave())
    assert (foe(), strikes(session)) == ("+3, defend +0", (3, 2))
    session.play(GM, Begin())
    session.play(GM, Change(member="Kira", modifier="+6"))
    assert (foe(), session.standing.full) == ("+7, defend +4", (7, 6))


@pytest.mark.parametrize(
    ("who", "command", "why"),
    [
        (GM, SetUp(modifier="party +1, defend +3"), "every number from the party"),
        (GM, SetUp(modifier="party +100"), "99"),
        (KIRA, Join("party +1"), "Only a GM’s foe"),
    ],
)
def test_a_relative_modifier_that_cannot_be_meant_is_refused(who, command, why):
    with pytest.raises(BadInput, match=why):
        lobby().play(who, command)


def test_players_cannot_tell_whether_a_hidden_foe_followed_a_correction():
    def seen(foe):
        session = lobby(foe, "+5")
        for command in Conceal(), Begin(), Change(member="Kira", modifier="+7"):
            session.play(GM, command)
        history = SCRIPTED.history(session.conflict, session.history, session.table.who(KIRA.user))
        return session.view(KIRA).board, [entry.event for entry in history]

    assert seen("party") == seen("+5")


def as_stored_by_an_earlier_release(session, seat_order, full=None):
    state = json.loads(encode_state(session.conflict))
    state["table"]["seats"].sort(key=lambda seat: seat_order.index(seat["id"]))
    for seat in state["table"]["seats"]:
        del seat["took_the_lead"]
    for added in "length", "began_with", "strikes_despite_wounds":
        del state["board"][added]
    if full:
        state["board"]["position"]["standing"] |= {"strikes": full, "full": full}
    session.conflict = decode_state("scripted", 1, json.dumps(state))


def test_a_lobby_from_an_earlier_release_keeps_its_lead_and_strikes():
    session = lobby("+5", "+2", "+8")
    as_stored_by_an_earlier_release(session, [1, 2, 3])
    session.play(MIRA, Join("+9"))
    session.play(GM, Begin())
    assert (order(session), session.standing.full) == (["Kira", "Jax", "Mira"], (5, 2))


def test_strikes_that_an_earlier_release_left_behind_a_correction_stay():
    session = against_gm(modifiers=(5, 5))
    as_stored_by_an_earlier_release(session, [1, 2], full=[5, 15])
    session.play(GM, Change(member="Kira", modifier="+6", gear="rope"))
    assert session.standing.full == (5, 15)


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_edit_moves_no_lead_and_no_strikes_in_a_released_database(release):
    path = Path(__file__).parents[2] / "fixtures" / f"feint-{release}.db"
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        query = "SELECT state FROM conflicts WHERE game = 'scripted' AND stage = 'playing'"
        states = [state for (state,) in database.execute(query)]
    session, edited = lobby(), 0
    for state in states:
        stored, session.conflict = json.loads(state), decode_state("scripted", 1, state)
        table = session.table
        if table.gm is None:
            continue
        gm = Actor(table.people[table.gm].user, "GM", table.place.server, table.place.channel)
        for seat in table.seats:
            same = str(session.board.combatant(seat.id).modifiers)
            session.play(gm, Change(member=f"#{seat.id}", modifier=same))
        edited += 1
        now = json.loads(encode_state(session.conflict))
        assert [seat.id for seat in session.table.seats] == [
            s["id"] for s in stored["table"]["seats"]
        ]
        assert now["board"]["position"]["standing"] == stored["board"]["position"]["standing"]
    assert edited >= 3
