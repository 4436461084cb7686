"""The rules of dice pools, one exchange at a time."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.dice import SeededDice
from engine.errors import BadInput
from engine.scripted import contest
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.exchange import Standing, judge, resolve
from engine.scripted.exchange import tests_of as cells_played
from engine.scripted.rerolls import useful_against_a_hidden_foe
from engine.scripted.rolls import Move, Roll
from engine.scripted.ruleset import Cell, DiceKind, Effect, Test
from engine.scripted.ruleset_file import read_ruleset, ruleset_named, with_options, write_ruleset
from engine.scripted.scenario import resolve_scenario
from tests.engine.scripted.outcomes import outcome_chances

POOLS = ruleset_named("pools")
ATTACK, DEFEND, FEINT, MANEUVER = ACTIONS
EVEN = Standing((5, 5), (9, 9))


def faces(successes, dice=6):
    return [4] * successes + [3] * (dice - successes)


def play(*exchanges, dice=(6, 6), strikes=(5, 5)):
    """The answer to a scenario. Each exchange is two actions, both sides' faces and any choice."""
    written = [
        {"actions": actions.split(), "dice": [first, second], "choice": next(iter(choice), None)}
        for actions, first, second, *choice in exchanges
    ]
    sides = [{"modifier": n, "strikes": full} for n, full in zip(dice, strikes, strict=True)]
    rounds = [written[start : start + 3] for start in range(0, len(written), 3)]
    scenario = {"ruleset": "pools", "sides": sides, "rounds": rounds}
    return resolve_scenario(scenario, ruleset_named, SeededDice("seed")).as_json()


def judged(moves, successes):
    thrown = tuple(Roll(tuple(faces(count)), 0, 6) for count in successes)
    return judge(POOLS, EVEN, moves, thrown)


def test_two_attacks_are_independent():
    (only,) = play(("attack attack", [4, 2, 3], [2, 3, 2, 3]), dice=(3, 4))["exchanges"]
    assert (only["totals"], only["strikes"]) == ([1, 0], (5, 4))


def test_a_feint_is_not_rolled_against_an_attack_and_the_conflict_ends_at_once():
    answer = play(("attack feint", faces(6), []))
    assert (answer["exchanges"][0]["strikes"], answer["result"]) == ((5, 0), "first")


def test_both_at_zero_in_one_exchange_is_a_draw():
    assert play(("attack attack", faces(5), faces(6)))["result"] == "draw"


def test_the_margin_of_attack_against_defend_is_lost_or_regained():
    answer = play(
        ("attack defend", faces(4), faces(3)),
        ("attack defend", faces(3), faces(3)),
        ("attack defend", faces(3), faces(4)),
        ("attack defend", faces(0), faces(6)),
    )
    assert [each["strikes"][1] for each in answer["exchanges"]] == [4, 4, 5, 5]


def test_two_defends_regain_what_passes_three():
    answer = play(("attack attack", faces(3), faces(3)), ("defend defend", faces(5), faces(3)))
    assert answer["exchanges"][1]["strikes"] == (4, 2)


def test_a_maneuvers_dice_go_to_the_very_next_exchange_or_are_lost():
    maneuver = "maneuver feint", faces(3), faces(2)
    first, second, _ = play(
        maneuver, ("feint attack", [], faces(0, dice=5)), ("attack attack", faces(0), faces(0))
    )["exchanges"]
    assert (first["strikes"], first["edge"], second["edge"]) == ((3, 5), (2, -1), (0, 0))
    idle = "attack attack", faces(0), faces(0)
    next_round = play(idle, idle, maneuver, ("attack attack", faces(1, 8), faces(0, 5)))
    assert next_round["exchanges"][3]["strikes"] == (3, 4)


@pytest.mark.parametrize(
    ("margin", "choice", "edge", "disarms"),
    [
        (0, "both", (0, 0), False),
        (1, "disarm", (0, -1), False),
        (2, "disarm", (2, 0), False),
        (3, "both", (2, -1), False),
        (5, "both", (2, -1), False),
        (3, "disarm", (0, 0), True),
        (4, "disarm", (0, -1), True),
        (5, "disarm", (2, 0), True),
        (6, "both", (2, -1), True),
    ],
)
def test_how_a_maneuvers_margin_is_spent(margin, choice, edge, disarms):
    (only,) = play(("maneuver attack", faces(margin), faces(0), choice))["exchanges"]
    assert (only["edge"], only["disarms"][0]) == (edge, disarms)


@pytest.mark.parametrize(
    ("actions", "gear", "successes", "totals"),
    [
        ((ATTACK, DEFEND), {"bonus_successes": 1}, (3, 3), [4, 3]),
        ((ATTACK, DEFEND), {"bonus_successes": 2}, (2, 3), [2, 3]),
        ((DEFEND, DEFEND), {"bonus_successes": 1}, (3, 3), [4, 3]),
        ((DEFEND, DEFEND), {"bonus_successes": 2}, (2, 3), [2, 3]),
        ((ATTACK, DEFEND), {"bonus_successes": 2, "lost_successes": 1}, (3, 3), [2, 3]),
        ((ATTACK, DEFEND), {"lost_successes": 2}, (1, 0), [0, 0]),
    ],
)
def test_gears_successes_never_rescue_a_loss(actions, gear, successes, totals):
    rolled = judged((Move(actions[0], 6, **gear), Move(actions[1], 6)), successes)
    assert [roll.total for roll in rolled.rolls] == totals


def test_a_versus_test_lets_only_the_better_attack_through():
    rolled = judged((Move(ATTACK, 6, versus=True), Move(ATTACK, 6)), (2, 5))
    assert [won.damage for won in rolled.gains] == [0, 3]


def test_a_pool_has_from_no_dice_to_thirty():
    moves = Move(ATTACK, 0, bonus_successes=1), Move(ATTACK, 30)
    first, second = resolve(
        POOLS, Standing((5, 5), (5, 5), (-1, 2)), moves, SeededDice("seed"), "1.1"
    ).rolls
    assert (first.faces, first.total, len(second.faces)) == ((), 0, 30)


def test_ties_that_no_dice_could_break_are_not_thrown_for_ever():
    rules, moves = with_options(POOLS, "reroll ties"), (Move(ATTACK, 0), Move(DEFEND, 0))
    assert resolve(rules, EVEN, moves, SeededDice("seed"), "1.1").ties == ()
    first, second = contest.throw(POOLS, SeededDice("seed"), (1, 0), (-2, 0))[-1]
    assert first.total != second.total


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"strikes": (5, None)}, "Side 2: “strikes” is required"),
        ({"dice": (31, 1)}, "dice must be from 0 to 30, not 31"),
        ({"dice": (1, 1)}, "Side 1 shows 7 on a d6"),
    ],
)
def test_a_scenario_that_pools_cannot_play_says_why(change, said):
    with pytest.raises(BadInput, match=said):
        play(("attack attack", [7], [1]), **change)


def test_a_house_ruleset_based_on_pools_keeps_its_dice():
    house = read_ruleset(b'name = "ours"\nbased_on = "pools"\ndefend.defend = "Ob 2: heal"')
    assert house.dice is DiceKind.POOLS
    assert house.cell(DEFEND, DEFEND) == Cell(Test.ROLL, (Effect.HEAL,), obstacle=2)
    assert read_ruleset(write_ruleset(house)) == house


@pytest.mark.parametrize(
    ("base", "line", "said"),
    [
        ("pools", 'defend.defend = "roll: heal"', "Choose from versus, an obstacle"),
        ("pools", 'defend.defend = "obstacle 31: heal"', "from 0 to 30"),
        ("pools", 'defend.defend = "obstacle 1: special"', "“special” is not an effect of these"),
        ("pools", 'dice = "d20"', "pools is played with pools"),
        ("rps", 'defend.defend = "obstacle 3: heal"', "“obstacle 3” is not a test"),
        ("rps", 'defend.defend = "contest: spend margin"', "not an effect of these dice"),
    ],
)
def test_a_ruleset_cannot_mix_two_kinds_of_dice(base, line, said):
    with pytest.raises(BadInput, match=said):
        read_ruleset(f'name = "ours"\nbased_on = "{base}"\n{line}'.encode())


class Listed:
    """Dice that show the given faces in order."""

    def __init__(self, faces):
        self._faces = iter(faces)

    def roll(self, address, sides):
        return next(self._faces)


SMALL = st.integers(0, 1)
MOVES = st.builds(Move, st.sampled_from(Action), st.integers(0, 2), st.just(0), SMALL, SMALL)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.tuples(MOVES, MOVES), st.sampled_from([(0, 0), (-1, 1), (0, -1)]))
def test_the_chances_are_those_of_every_face_of_every_die(moves, edge):
    before, cells = Standing((5, 5), (5, 5), edge), cells_played(POOLS, moves)
    dice = sum(max(0, moves[side].modifier + edge[side]) for side in (0, 1) if cells[side].rolls)
    counted = Counter(
        resolve(POOLS, before, moves, Listed(thrown), "1.1").gains
        for thrown in itertools.product(range(1, 7), repeat=dice)
    )
    enumerated = {won: Fraction(ways, 6**dice) for won, ways in counted.items()}
    assert outcome_chances(POOLS, before, moves) == enumerated


def test_being_asked_to_spend_tells_nothing_of_a_hidden_foes_gear():
    ruleset, asked = ruleset_named("pools"), set()
    defend, rolled = Move(Action.DEFEND, 3, bonus_successes=1), Roll((4, 4, 1), 0, 3, 0)
    for faces, bonus in ((4, 4, 4, 1), 1), ((4, 4, 4, 4), 0):
        moves = Move(Action.ATTACK, 4, bonus_successes=bonus), defend
        thrown = judge(ruleset, Standing((9, 1), (9, 9)), moves, (Roll(faces, 0, 4, 0), rolled))
        assert [roll.total for roll in thrown.rolls] == [4, 2]
        asked.add(useful_against_a_hidden_foe(ruleset, thrown, Counter([PointKind.PERSONA]), False))
    assert asked == {(Spend.REROLL_FAILURES,)}
