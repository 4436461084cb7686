import pytest

from engine.errors import BadInput, NotAllowed, NotNow
from engine.scripted.actions import Action
from engine.scripted.adjusting import Adjust
from engine.scripted.board import Pace, Phase
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.events import Resolved
from engine.scripted.gear import parse_gear
from engine.scripted.narration import RollNow
from engine.scripted.scripting import Script
from engine.store.codec import encode_state
from engine.table.consent import Answer
from engine.table.endings import Concede, Finalise, Undo
from engine.table.erasing import Forget
from engine.table.state import Stage
from tests.playing import GM, JAX, KIRA, against_gm, duel


def a_round(session, gm="aaa", kira="aaa"):
    session.script(GM, gm)
    session.script(KIRA, kira)
    session.wait(seconds=6)
    return session


def test_undoing_the_last_blow_returns_strikes_edge_and_gear_and_replays_the_same_dice():
    session = against_gm(modifiers=(1, 40), gear=("sabre +1", ""), pace="quick")
    opening = session.board.position
    played = a_round(session, "aaa", "maa").events(Resolved)
    assert session.table.stage is Stage.ENDED and session.board.position.lost
    for _ in range(3):
        session.play(GM, Undo())
    session.wait(hours=1)
    assert (session.board.position, session.waiting_for) == (opening, {"GM"})
    with pytest.raises(NotNow, match="nothing to undo"):
        session.play(GM, Undo())
    session.play(GM, RollNow())
    session.wait(seconds=6)
    assert session.events(Resolved) == played * 2


def test_an_undo_can_fix_a_modifier_but_not_move_a_die():
    session = a_round(against_gm(pace="quick"))
    session.play(GM, Undo())
    session.play(GM, Adjust((None, "+9"), (None, 1)))
    session.play(GM, RollNow())
    first, again = (each.exchange.rolls for each in session.events(Resolved)[-2:])
    assert (again[0], again[1].faces[0], again[1].modifier) == (first[0], first[1].faces[0], 9)


def test_an_undo_discards_no_script():
    session = a_round(against_gm(pace="quick"))
    session.script(KIRA, "fdm")
    hidden = session.conflict.secrets
    session.play(GM, Undo())
    session.play(GM, RollNow())
    assert (session.conflict.secrets, session.waiting_for) == (hidden, {"GM"})


def with_the_second_exchange_revealed():
    session = against_gm(KIRA, JAX)
    session.script(GM, "aaa")
    session.play(JAX, Script((Action.ATTACK,), ("I vent the corridor",)))
    session.script(KIRA, "aa")
    session.play(GM, RollNow())
    return session


def settle(session):
    session.play(KIRA, Settle())
    session.play(GM, Answer(session.table.proposal.number, agree=True))


def said(session):
    return [entry.words for entry in session.history if entry.words]


def test_an_undo_keeps_the_intents_of_the_exchange_that_it_steps_back_from():
    session = with_the_second_exchange_revealed()
    for command in (Undo(), RollNow(), RollNow(), Undo(), RollNow()):
        session.play(GM, command)
    assert said(session) == ["I vent the corridor"] * 2, "once for each time that it was rolled"


def test_a_settling_that_is_undone_keeps_the_intents_too():
    session = with_the_second_exchange_revealed()
    settle(session)
    session.play(GM, Undo())
    session.play(GM, RollNow())
    assert said(session) == ["I vent the corridor"]


def test_an_intent_that_was_set_aside_is_erased_with_its_author():
    session = with_the_second_exchange_revealed()
    session.play(GM, Undo())
    session.play(None, Forget(JAX.user))
    assert "corridor" not in encode_state(session.conflict)


def test_a_settling_that_has_been_rolled_stands_so_it_is_never_rolled_on_new_dice():
    session = against_gm()
    settle(session)
    session.play(GM, RollNow())
    session.play(GM, Undo())
    with pytest.raises(NotNow, match="has been rolled"):
        session.play(GM, Undo())


def test_undo_stops_at_the_latest_revealed_round():
    session = a_round(against_gm(pace="quick", strikes="20"))
    session.script(GM, "aaa")
    session.script(KIRA, "aaa")
    session.play(GM, Undo())
    with pytest.raises(NotNow, match="only through the latest round"):
        session.play(GM, Undo())


@pytest.mark.parametrize("seal", [lambda s: s.play(GM, Finalise()), lambda s: s.wait(days=1)])
def test_the_seed_is_shown_only_once_undo_has_stopped(seal):
    session = against_gm()
    session.play(KIRA, Concede())
    assert session.view(GM).seed is None
    seal(session)
    assert session.view().seed == "seed1"
    with pytest.raises(NotNow, match="sealed"):
        session.play(GM, Undo())


def test_a_concession_in_mid_reveal_can_be_taken_back():
    session = against_gm(pace="quick")
    session.script(GM, "aaa")
    session.script(KIRA, "aaa")
    session.play(KIRA, Concede())
    session.play(GM, Undo())
    session.wait(seconds=6)
    assert len(session.events(Resolved)) == 3


def test_in_a_duel_both_must_agree():
    session = duel()
    session.script(KIRA, "aaa")
    session.script(JAX, "aaa")
    session.wait(seconds=6)
    session.play(KIRA, Undo())
    session.play(KIRA, Undo())
    number = session.table.proposal.number
    with pytest.raises(NotAllowed):
        session.play(KIRA, Answer(number, agree=True))
    assert session.board.phase is Phase.SCRIPTING
    session.play(JAX, Answer(number, agree=True))
    assert (session.board.phase, session.waiting_for) == (Phase.REVEALED, {"Kira", "Jax"})


def test_a_duellists_change_is_theirs_once_agreed():
    session = duel()
    session.play(JAX, Change(modifier="+8", goal="The map"))
    assert session.board.combatant(2).modifier() == 4
    session.play(KIRA, Answer(session.table.proposal.number, agree=True))
    assert (session.board.combatant(2).modifier(), session.table.goals[1].text) == (8, "The map")


def test_set_changes_what_is_given_and_leaves_the_rest():
    session = a_round(against_gm(pace="quick", ruleset="contested"))
    session.play(GM, Change(strikes="/6", edge="-1/", pace=Pace.POST))
    standing = session.standing
    assert (standing.strikes, standing.full, standing.edge) == ((2, 6), (5, 6), (-1, 0))
    assert session.board.pace is Pace.POST


def test_a_set_with_one_bad_part_changes_nothing():
    session = against_gm()
    before = session.conflict
    with pytest.raises(BadInput, match="does not name one member"):
        session.play(GM, Change(strikes="9/9", member="Nobody", modifier="3"))
    assert session.conflict == before


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("shield +2 defend, maneuver", ["shield +2 defend/maneuver"]),
        (
            "shield (+2 Defend, Feint, and manoeuvre), rope",
            ["shield +2 defend/feint/maneuver", "rope"],
        ),
        ("shield +2, attack drone", ["shield +2", "attack drone"]),
        ("rope, feint", ["rope", "feint"]),
    ],
)
def test_a_comma_between_actions_does_not_make_a_second_item(typed, items):
    assert [*map(str, parse_gear(typed))] == items
