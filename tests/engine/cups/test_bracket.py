import random
from collections import Counter
from dataclasses import replace

import pytest

from engine.cups.bracket import Bracket
from engine.dice import SeededDice


def drawn(players, seed="seed"):
    entrants = range(1, players + 1)
    return Bracket.drawn(entrants, SeededDice(seed)).with_winners_moved_on(entrants)


def test_everyone_is_drawn_once_and_byes_fill_the_first_round_evenly():
    for players in range(3, 65):
        first = drawn(players).rounds[0]
        assert sorted(n for bout in first for n in bout.sides if n) == [*range(1, players + 1)]
        assert len(first) < players <= 2 * len(first)
        half = len(first) // 2
        top, bottom = (
            sum(b.outcome == "bye" for b in part) for part in (first[:half], first[half:])
        )
        assert top + bottom == 2 * len(first) - players
        assert abs(top - bottom) <= 1


def test_the_draw_follows_from_the_seed_as_the_manual_says():
    dice, left = SeededDice("seed"), [1, 2, 3, 4]
    a, b, c, d = (left.pop(dice.roll(f"draw.{n}", 5 - n) - 1) for n in (1, 2, 3, 4))
    assert [bout.sides for bout in drawn(4).rounds[0]] == [(a, b), (c, d)]


def test_joining_first_does_not_win_the_bye():
    byes = Counter(drawn(3, str(seed)).rounds[0][0].winner for seed in range(600))
    assert all(160 < byes[player] < 240 for player in (1, 2, 3))


@pytest.mark.parametrize("leaving", [0, 0.3, 0.9])
def test_whoever_leaves_and_whenever_it_always_finishes_and_nobody_plays_twice_at_once(leaving):
    luck = random.Random(1)
    for players in (*range(3, 18), 33, 64):
        bracket, present, played = drawn(players), {*range(1, players + 1)}, 0
        while due := bracket.ready_to_play:
            playing = [n for slot in due for n in bracket[slot].sides]
            assert len(playing) == len({*playing} & present)
            slot = luck.choice(due)
            if luck.random() < leaving:
                present -= {*luck.sample(sorted(present), 2)}
            else:
                won = replace(
                    bracket[slot], outcome="played", winner=luck.choice(bracket[slot].sides)
                )
                bracket, played = bracket.with_bout(slot, won), played + 1
            bracket = bracket.with_winners_moved_on(present)
        assert bracket.current_round == len(bracket.rounds)
        assert leaving or (played == players - 1 and bracket.champion)
