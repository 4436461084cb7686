"""What holds of damage, contests and switches, whatever the numbers and the order of commands."""

from collections import Counter
from contextlib import suppress
from copy import copy
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice import SeededDice
from engine.errors import NotNow, Refusal
from engine.survival import contest, contesting
from engine.survival.character import Condition
from engine.survival.events import Contested, FateChosen, Fought, Switched, Undone
from engine.survival.harm import Toughness, hurt
from engine.survival.terms import StruggleKind
from tests.engine.survival.table import wander

WALKS = range(72)
points, targets = st.integers(0, 30), st.integers(-5, 26)


def accounted(harm):
    was, now = harm.before, harm.after
    lost = [getattr(was, each) - getattr(now, each) for each in ("temporary", "verve", "survival")]
    gained = [now.injuries - was.injuries, harm.spared]
    assert min(*lost, *gained, now.temporary, now.verve, now.survival) >= 0
    return sum(lost + gained)


@given(
    st.builds(Condition, points, points, points, points),
    st.builds(Toughness, points, points, st.booleans(), st.booleans()),
    st.integers(1, 120),
    st.data(),
)
def test_every_point_of_damage_lands_once_and_in_order(before, body, damage, data):
    direct = data.draw(st.integers(0, damage))
    harm = hurt(1, body, before, damage, SeededDice("seed"), "", direct)
    after = harm.after
    assert accounted(harm) == damage
    assert after.verve == before.verve or (body.archetypal and not after.temporary)
    assert after.survival == before.survival or body.damage_before_injury(after) == after.survival
    overflow = after.injuries - before.injuries + harm.spared - direct
    assert overflow == max(0, damage - direct - body.damage_before_injury(before))


@given(targets, st.none() | targets, st.text(max_size=5))
def test_a_contest_ends_or_is_refused(mine, theirs, seed):
    needed = theirs, mine
    faces = product(range(1, 21), repeat=2)
    results = Counter(contest.winner(needed, pair) for pair in faces)
    deciding = results[0] + results[1]
    if not deciding:
        with pytest.raises(NotNow, match="difficulty"):
            contest.roll_pairs(needed, SeededDice(seed), 0, to_the_end=True)
        return
    *undecided, last = contest.roll_pairs(needed, SeededDice(seed), 0, to_the_end=True)
    assert contest.winner(needed, last) is not None
    assert all(contest.winner(needed, pair) is None for pair in undecided)
    chances = contest.chances(mine, theirs)
    assert (chances.win, chances.pairs) == (Fraction(results[1], deciding), Fraction(400, deciding))


@cache
def moves(seed):
    """Each move of a walk that was not refused: the state before, who made it, and all after."""
    made = []
    for struggle, actor, command in wander(seed):
        before = struggle.conflict
        with suppress(Refusal):
            struggle.play(actor, command)
            made.append((copy(struggle), before, actor))
    return made


def told(struggle, kind):
    return [entry.event for entry in struggle.last.entries if isinstance(entry.event, kind)]


def test_no_order_of_commands_gets_round_a_switching_rule():
    seen = Counter()
    for seed in WALKS:
        drawn_out = decided = False
        for struggle, before, actor in moves(seed):
            for switch in told(struggle, Switched):
                seen[switch.to] += 1
                seat, field = before.table.seat(switch.seat), before.board.fighters[switch.seat]
                assert not seat.npc and not before.board.position.conditions[seat.id].out
                assert before.table.who(actor.user) in before.table.holders(seat)
                if switch.to == "conflict":
                    assert (
                        before.board.terms.kind is StruggleKind.COMBAT or field.field_in_use.skills
                    )
                    assert not drawn_out and not decided
                    drawn_out = True
                else:
                    assert struggle.position.conditions == before.board.position.conditions
            decided |= any(
                contesting.winner(each) is not None for each in told(struggle, Contested)
            )
            if decided:
                assert struggle.board.in_contest
                seen["undone"] += len(told(struggle, Undone))
    assert min(seen[each] for each in ("contest", "conflict", "undone")) >= 10


def test_saved_characters_always_hold_exactly_what_was_done_to_them():
    harmed = 0
    for seed in WALKS:
        for struggle, _, _ in moves(seed):
            table, board = struggle.table, struggle.board
            seated = {fighter.saved: seat for seat, fighter in board.fighters.items()}
            for key, survivor in ((s.id, s) for s in struggle.context.loaded.values()):
                assert (survivor.struggle == table.id) == (key in seated and not table.over)
                if key in seated:
                    assert survivor.condition == board.position.conditions[seated[key]].lasting
            for fought in told(struggle, Fought):
                dealt = sum(s.damage for attack in fought.clash.attacks for s in attack.swings)
                assert dealt == sum(map(accounted, fought.clash.harms))
                harmed += len(fought.clash.harms)
                for harm in fought.clash.harms if fought.repeated else ():
                    assert harm.after.injuries == harm.before.injuries
            killings = (killing for each in told(struggle, FateChosen) for killing in each.attacks)
            for event in filter(None, (*told(struggle, Contested), *killings)):
                for harm in event.beating.harms if event.beating else ():
                    assert accounted(harm) == event.beating.damage
    assert harmed >= 100
