import itertools
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.scripted.actions import ACTIONS, Action
from engine.scripted.compromise import compromise
from engine.scripted.exchange import Standing, ends, resolve
from engine.scripted.rolls import Move, thrower
from engine.scripted.ruleset import Options
from engine.scripted.ruleset_file import built_in, ruleset_named

ATTACK, DEFEND, FEINT, MANEUVER = ACTIONS

# The rules' own tables, written out apart from the files that they check.
TABLES = {
    "contested": """
        auto hit | contest hit | auto hit | contest hit
        contest heal | auto heal | none | contest heal
        none | auto hit | contest hit | auto hit
        contest hinder special | contest boost special | roll special | roll special""",
    "minimal-recovery": """
        contest hit | contest disadvantage hit | auto hit | contest hit
        contest advantage hit | contest hit | none | contest heal
        none | auto hit | contest hit | auto hit
        contest hinder special | contest boost special | roll special | roll special""",
    "rps": """
        contest hit | contest disadvantage hit | contest advantage hit | contest hit
        contest advantage hit | contest hit | contest disadvantage hit | contest hit
        contest disadvantage hit | contest advantage hit | contest hit | contest hit
        contest hinder | contest boost | contest disarm | none""",
    "initial": """
        roll HIT | contest HIT | roll HIT | contest HIT
        contest HEAL | roll HEAL | none | contest HEAL
        none | roll HIT | contest HIT | roll HIT
        contest tiers | contest tiers | roll tiers | roll tiers""",
}


class Faces:
    """Each side's faces in order; the last repeats."""

    def __init__(self, first, second):
        self.left = [list(first), list(second)]

    def roll(self, address, sides):
        left = self.left[thrower(address)]
        return left.pop(0) if len(left) > 1 else left[0]


def play(ruleset, actions, faces, before=None, granted=(0, 0), **options):
    ruleset = replace(ruleset_named(ruleset), options=Options(**options))
    moves = Move(actions[0], 0, granted[0]), Move(actions[1], 0, granted[1])
    rolled = resolve(ruleset, before or Standing((9, 9), (9, 9)), moves, Faces(*faces), "1.1")
    return rolled, rolled.after(ruleset)


@pytest.mark.parametrize(("name", "mine", "theirs"), [*itertools.product(TABLES, ACTIONS, ACTIONS)])
def test_each_cell_gives_what_its_table_says_at_every_margin(name, mine, theirs):
    rows = [row.split("|") for row in TABLES[name].strip().splitlines()]
    test, *words = rows[ACTIONS.index(mine)][ACTIONS.index(theirs)].split()
    for face in range(1, 21):
        moves = Move(mine, 3), Move(theirs, 0)
        rolled = resolve(
            ruleset_named(name), Standing((9, 9), (9, 9)), moves, Faces([face], [12]), "1.1"
        )
        roll, won, total = rolled.rolls[0], rolled.gains[0], face + 3
        margin = total - (12 if test == "contest" else 10)
        wins = test == "auto" or (test != "none" and margin > 0)
        does = set(words) if wins else set()
        special = total >= 21 if test == "roll" else margin >= 10
        tier = 0 if "tiers" not in does else 1 if margin < 5 else 2 if margin < 10 else 3

        assert (roll is not None) == (test in ("contest", "roll"))
        if roll:
            assert roll.edge == ("advantage" in words) - ("disadvantage" in words)
        assert won.damage == (margin if "HIT" in does else "hit" in does)
        assert won.healing == (margin if "HEAL" in does else "heal" in does)
        assert won.boost == (2 if tier == 2 else "boost" in does)
        assert won.hinder == (tier == 1 or "hinder" in does)
        assert won.disarm == ("disarm" in does or ("special" in does and special))
        assert won.top_tier == (tier == 3)


def test_edge_sums_within_two_and_keeps_the_best_or_worst_of_three():
    before = Standing((9, 9), (9, 9), edge=(-2, 1))
    rolled, after = play("rps", (ATTACK, DEFEND), ([9, 4, 15], [3, 18, 7]), before, granted=(0, 1))
    assert [(roll.edge, roll.kept) for roll in rolled.rolls] == [(-2, 4), (2, 18)]
    assert after.edge == (0, 0)


def test_without_stacking_edge_is_never_doubled():
    before = Standing((9, 9), (9, 9), edge=(-1, 1))
    rolled, _ = play("rps", (ATTACK, DEFEND), ([9], [3]), before, no_stacking=True)
    assert [len(roll.faces) for roll in rolled.rolls] == [2, 2]


def test_only_a_real_roll_spends_pending_edge():
    before = Standing((9, 9), (9, 9), edge=(1, -2))
    assert play("contested", (ATTACK, FEINT), ([1], [1]), before)[1].edge == (1, -2)


def test_a_tie_does_nothing_unless_the_table_rolls_again():
    assert play("rps", (ATTACK, ATTACK), ([7], [7]))[1].strikes == (9, 9)
    rolled, after = play("rps", (ATTACK, ATTACK), ([7, 9], [7, 2]), reroll_ties=True)
    assert (len(rolled.ties), after.strikes) == (1, (9, 8))


def test_healing_stops_at_the_starting_strikes_unless_there_is_no_cap():
    assert play("initial", (DEFEND, DEFEND), ([15], [1]))[1].strikes == (9, 9)
    assert play("initial", (DEFEND, DEFEND), ([15], [1]), no_cap=True)[1].strikes == (14, 9)


def test_attack_against_attack_can_be_made_a_contest():
    assert play("contested", (ATTACK, ATTACK), ([9], [2]))[1].strikes == (8, 8)
    after = play("contested", (ATTACK, ATTACK), ([9], [2]), contested_attacks=True)[1]
    assert after.strikes == (9, 8)


def test_only_sudden_death_ends_a_conflict_in_mid_round():
    beaten, rules = Standing((0, 2), (3, 3)), ruleset_named("rps")
    assert not ends(rules, beaten, last_of_round=False)
    assert ends(rules, beaten, last_of_round=True)
    assert ends(replace(rules, options=Options(sudden_death=True)), beaten, last_of_round=False)


@pytest.mark.parametrize(
    ("left", "advice"),
    [(8, "none"), (7, "minor"), (5, "minor"), (4, "real"), (3, "real"), (2, "major")],
)
def test_the_compromise_follows_the_share_of_strikes_left(left, advice):
    assert compromise(Standing((0, left), (5, 8)), 1) == advice


def pairs(values):
    return st.tuples(values, values)


rulesets = st.builds(
    replace,
    st.sampled_from([*built_in().values()]),
    options=st.builds(
        Options, no_cap=st.booleans(), no_stacking=st.booleans(), contested_attacks=st.booleans()
    ),
)
moves = st.builds(Move, st.sampled_from(Action), st.integers(-5, 25), st.integers(-2, 2))
exchanges = st.lists(
    st.tuples(pairs(moves), pairs(st.lists(st.integers(1, 20), min_size=3, max_size=3))), max_size=9
)


def course(ruleset, strikes, played):
    standing = Standing(strikes, strikes)
    for both_moves, faces in played:
        rolled = resolve(ruleset, standing, both_moves, Faces(*faces), "1.1")
        standing = rolled.choosing(0, "both").choosing(1, "both").after(ruleset)
        yield standing


@given(rulesets, pairs(st.integers(1, 9)), exchanges)
def test_strikes_and_edge_stay_in_bounds(ruleset, strikes, played):
    for standing in course(ruleset, strikes, played):
        for left, full, edge in zip(standing.strikes, strikes, standing.edge, strict=True):
            assert left >= 0 and (left <= full or ruleset.options.no_cap)
            assert abs(edge) <= (1 if ruleset.options.no_stacking else 2)


@given(rulesets, pairs(st.integers(1, 9)), exchanges)
def test_swapping_the_sides_mirrors_the_result(ruleset, strikes, played):
    swapped = [(both_moves[::-1], faces[::-1]) for both_moves, faces in played]
    mirrored = [(s.strikes[::-1], s.edge[::-1]) for s in course(ruleset, strikes[::-1], swapped)]
    assert mirrored == [(s.strikes, s.edge) for s in course(ruleset, strikes, played)]
