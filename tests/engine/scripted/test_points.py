"""Points: when one is offered, what it does, and that a record of it verifies."""

import itertools
import json
import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest

from engine.dice import SeededDice
from engine.errors import BadInput, Mismatch, NotAllowed, NotNow
from engine.record import write_record
from engine.scripted import exchange, rerolls, rolling
from engine.scripted.actions import ACTIONS
from engine.scripted.board import Phase
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.events import Resolved
from engine.scripted.exchange import Standing
from engine.scripted.game import SCRIPTED
from engine.scripted.narration import Describe, RollNow
from engine.scripted.odds.situation import situation
from engine.scripted.points import GivePoints, points_left
from engine.scripted.rolls import Move
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.spending import KeepRoll, SpendPoint
from engine.table.endings import Concede, Finalise, Undo
from engine.table.erasing import Forget
from engine.table.people import Words
from engine.table.state import Timeout
from tests.playing import GM, JAX, KIRA, against_gm, verify

FOE, HERO = 1, 2
SPEND = SpendPoint(Spend.REROLL)


class Loaded:
    """Dice that show the given face at an address, and otherwise a usual one."""

    def __init__(self, faces, usual=1):
        self.faces, self.usual = faces, usual

    def roll(self, address, sides):
        return self.faces.get(address, self.usual)


@pytest.fixture
def load(monkeypatch):
    def load_dice(foe, hero, again=20, foe_again=20):
        faces = {"1.1.1.1": foe, "1.1.2.1": hero}
        faces |= {"1.1.reroll.1.1": foe_again, "1.1.reroll.2.1": again}
        monkeypatch.setattr(SeededDice, "roll", lambda _, at, sides: faces.get(at, 1))

    return load_dice


def rolled(holders=(HERO,), points="2", modifiers=(4, 4), strikes="5/5", **terms):
    """Attack has met Attack, and the GM has tapped Roll."""
    session = against_gm(modifiers=modifiers, strikes=strikes, **terms)
    session.play(GM, GivePoints(holders, ((PointKind.PLAIN, points),)))
    session.script(GM, "aaa")
    session.script(KIRA, "aaa")
    session.play(GM, RollNow())
    return session


def left(session, seat=HERO):
    return points_left(session.board, seat).total()


def record_of(session):
    session.play(KIRA, Concede())
    session.play(GM, Finalise())
    return json.loads(write_record(session.view(), session.history))


def test_a_lost_roll_waits_and_the_second_throw_stands_even_if_it_is_worse(load):
    load(foe=12, hero=9, again=2)
    session = rolled()
    assert session.waiting_for == {"Kira"} and session.standing.strikes == (5, 5)
    assert not session.events(Resolved)
    with pytest.raises(NotAllowed, match="for Kira to choose"):
        session.play(GM, KeepRoll())
    session.play(KIRA, SPEND)
    (result,) = session.events(Resolved)
    assert result.exchange.rolls[1].total == 6 and result.exchange.spent[0].replaced.total == 13
    assert (session.standing.strikes, left(session)) == ((5, 4), 1)


def test_a_point_can_turn_a_roll_and_then_the_other_side_is_asked_once(load):
    load(foe=12, hero=9, again=15, foe_again=18)
    session = rolled(holders=(FOE, HERO))
    session.play(KIRA, SPEND)
    assert session.waiting_for == {"GM"}
    session.play(GM, SPEND)
    assert (session.standing.strikes, left(session), left(session, FOE)) == ((5, 4), 1, 1)


def test_after_a_tie_both_are_asked(load):
    load(foe=9, hero=9)
    session = rolled(holders=(FOE, HERO))
    assert session.waiting_for == {"GM", "Kira"}
    session.play(GM, KeepRoll())
    assert session.waiting_for == {"Kira"}
    session.play(KIRA, KeepRoll())
    assert (session.standing.strikes, left(session), session.board.round.slot) == ((5, 5), 2, 1)


@pytest.mark.parametrize(
    ("foe", "terms", "asked"),
    [
        (8, {}, False),
        (20, {}, True),
        (20, {"modifiers": (5, 4)}, False),
        (20, {"points": "0"}, False),
    ],
)
def test_nobody_is_asked_who_won_or_could_not_even_tie_or_has_no_point(load, foe, terms, asked):
    load(foe=foe, hero=9)
    assert (rolled(**terms).board.phase is Phase.SPENDING) == asked


def test_the_deadlines_default_is_to_keep(load):
    load(foe=12, hero=9)
    session = rolled(deadline=timedelta(hours=1), on_timeout=Timeout.DEFAULT)
    session.wait(minutes=61)
    assert (session.standing.strikes, left(session)) == ((5, 4), 2)


def test_numbers_cannot_change_under_dice_that_wait_and_the_odds_take_them_as_they_lie(load):
    load(foe=12, hero=9)
    session = rolled()
    for command in Change(strikes="9/9"), Change(edge="0/1"):
        with pytest.raises(NotNow, match="waits for Spend or Keep"):
            session.play(GM, command)
    with pytest.raises(NotNow, match="waits for Spend or Keep"):
        session.play(KIRA, Settle())
    now = situation(session.view())
    assert (now.standing.strikes, now.exchanges_left) == ((5, 4), 2)


def test_an_erasure_goes_ahead_while_a_roll_waits_and_leaves_its_numbers(load):
    load(foe=12, hero=9, again=15)
    session = against_gm(KIRA, JAX, modifiers=(4, 4), gear=("", "rapier +1 attack"), strikes="5/5")
    # In this scene a weapon counts only for a stat named for it, and erasure takes both names.
    fencer = replace(session.board.combatant(HERO), weapons_idle=True)
    fencer = replace(fencer, stat=Words("rapier attack", session.table.who(KIRA.user)))
    session.conflict = replace(session.conflict, board=session.board.with_combatant(HERO, fencer))
    session.play(GM, GivePoints((HERO,), ((PointKind.PLAIN, "1"),)))
    for player, actions in (GM, "aaa"), (KIRA, "aa"), (JAX, "a"):
        session.script(player, actions)
    session.play(GM, RollNow())
    session.play(None, Forget(KIRA.user))
    assert rolling.moves_now(session.table, session.board)[1].modifier == 4
    session.play(JAX, SPEND)
    assert session.events(Resolved)[0].exchange.rolls[1].total == 15 + 5


def test_the_gm_sets_what_is_left_and_a_next_scene_keeps_it_but_a_rematch_starts_again(load):
    load(foe=12, hero=9)
    session = rolled()
    session.play(KIRA, SPEND)
    boards = (
        SCRIPTED.next_scene(session.table, session.board, frozenset()),
        SCRIPTED.rematch(session.table, session.board),
    )
    assert [points_left(board, HERO).total() for board in boards] == [1, 2]
    session.play(GM, GivePoints((HERO,), ((PointKind.PLAIN, "3"),)))
    assert left(session) == 3
    for kind, text in (PointKind.PLAIN, "10"), (PointKind.PLAIN, ""), (PointKind.FATE, "1"):
        with pytest.raises(BadInput):
            session.play(GM, GivePoints((HERO,), ((kind, text),)))


def test_undoing_the_last_blow_gives_back_the_point_and_keeps_what_was_said(load):
    load(foe=12, hero=9)
    rules = ruleset_named("minimal-recovery")
    rules = replace(rules, options=replace(rules.options, sudden_death=True))
    session = rolled(strikes="1/1", ruleset=rules)
    session.play(GM, Undo())
    session.play(KIRA, Describe("I lunge"))
    session.play(GM, RollNow())
    session.play(KIRA, SPEND)
    assert session.table.ending.winner == 1
    session.play(GM, Undo())
    assert left(session) == 2 and session.board.stakes.intents[1].text == "I lunge"


@pytest.fixture
def asked():
    """With the real dice, so that the record can be checked."""
    sessions = (rolled(seed=f"points{n}-") for n in itertools.count())
    return next(each for each in sessions if each.board.phase is Phase.SPENDING)


def test_an_undo_gives_the_point_back_and_replays_the_same_reroll(asked):
    asked.play(GM, Undo())
    for _ in range(2):
        asked.play(GM, RollNow())
        asked.play(KIRA, SPEND)
        assert left(asked) == 1
        asked.play(GM, Undo())
        assert left(asked) == 2
    interrupted, first, second = asked.events(Resolved)
    assert first == second and interrupted.exchange.rolls[1] == first.exchange.spent[0].replaced
    assert verify(record_of(asked)) == 2 + 3 + 3


@pytest.mark.parametrize(
    ("forge", "fault"),
    [
        (lambda record, line: record["board"].update(points={}), "more points were spent"),
        (lambda record, line: line["event"]["exchange"].update(spent=[]), "shows the dice"),
        (lambda record, line: line["event"]["exchange"]["spent"][0].update(side=0), "that point"),
        (lambda record, line: line["dice"].pop(), "1.1.reroll.2.1, and none is listed"),
    ],
)
def test_a_forged_point_does_not_verify(asked, forge, fault):
    asked.play(KIRA, SPEND)
    record = record_of(asked)
    forge(record, next(line for line in record["history"] if line["dice"]))
    with pytest.raises(Mismatch, match=fault):
        verify(record)


@pytest.mark.parametrize("name", ["minimal-recovery", "contested", "initial"])
def test_a_point_is_offered_exactly_when_some_face_would_do_better(name):
    rules, luck, counts = ruleset_named(name), random.Random(name), Counter()
    for seed in range(80):
        before = Standing((luck.randint(0, 3), luck.randint(0, 3)), (3, 3))
        moves = tuple(Move(luck.choice(ACTIONS), luck.randint(-5, 12)) for _ in range(2))
        thrown = exchange.resolve(rules, before, moves, SeededDice(str(seed)), "1.1")
        if not rerolls.allowed_spends(rules, thrown, 1):
            continue

        def effect(each):
            return each.after(rules), [(won.disarm, won.top_tier) for won in each.gains]

        rethrown = (
            rerolls.spend_point(rules, thrown, 1, Spend.REROLL, Loaded({}, face), "1.1")
            for face in range(thrown.rolls[1].kept, 21)
        )
        could = any(effect(each) != effect(thrown) for each in rethrown)
        offered = rerolls.useful_spends(rules, thrown, 1, Counter([PointKind.PLAIN]), False)
        assert bool(offered) == could, thrown
        counts[could] += 1
    assert counts[True] and counts[False]
