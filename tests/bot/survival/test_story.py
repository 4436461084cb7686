"""How a round reads: the words of its kind, the dice in the body, and only what is true."""

import re
import tomllib
from importlib import resources
from typing import get_args

import pytest

from bot.survival.cards import picker
from bot.table.cards import conflict as cards
from engine.survival.choosing import GoOn, Split
from engine.survival.narration import Describe
from engine.survival.obstacles import SetObstacle
from engine.survival.plan import Volley
from engine.survival.rulebook import Barrier
from engine.survival.story import OBSTACLE, Outcome
from engine.survival.terms import StruggleKind
from engine.table.endings import Undo
from engine.table.story_lines import fill_line
from tests.engine.survival.table import begun
from tests.playing import GM, KIRA

SURE, HOPELESS = "survival 900, attack +30", "survival 900, attack -30"


def lines_of(story):
    return tomllib.loads((resources.files("engine.survival") / f"stories/{story}.toml").read_text())


def last_round(struggle):
    """The card of the latest round, once play has moved on from it."""
    entries = [entry for entry in struggle.history if entry.card == struggle.table.card]
    return cards.told(struggle.view(), entries)


@pytest.mark.parametrize("story", [*StruggleKind, OBSTACLE])
def test_every_story_has_lines_that_are_true_for_any_name(story):
    lists = lines_of(story)
    assert lists.keys() >= {*get_args(Outcome)}
    for outcome, lines in lists.items():
        decided = outcome.startswith(("one_hurt", "contest_won"))
        names = dict.fromkeys(("winner", "loser") if decided else ("first", "second"), "X")
        for line in (fill_line(line, **names) for line in lines):
            assert not re.search(r"X (is|was|has|were)\b|X’s|\b(he|she|his|her|their)\b", line)


@pytest.mark.parametrize("kind", StruggleKind)
def test_rounds_are_told_in_their_kinds_words_without_a_repeat_and_undo_keeps_the_line(kind):
    struggle, told = begun(foe=HOPELESS, hero=SURE, kind=kind), []
    for _ in range(5):
        struggle.fight()
        told.append(last_round(struggle).lines[0].partition(": ")[2])
    expected = (fill_line(line, winner="Kira", loser="Ogre") for line in lines_of(kind)["one_hurt"])
    assert sorted(told) == sorted(expected)
    for command in Undo(), GoOn():
        struggle.play(GM, command)
    assert last_round(struggle).lines[0].endswith(told[-1])


def test_an_obstacle_that_hurts_someone_strikes_no_blow():
    struggle = begun(foe=SetObstacle(Barrier.CHASM, size="9"), hero=f"{HOPELESS}, defense -30")
    struggle.fight(KIRA)
    lines = lines_of(OBSTACLE)["one_hurt_by_the_opposition"]
    expected = [fill_line(line, winner="The chasm", loser="Kira") for line in lines]
    assert last_round(struggle).lines[0].partition(": ")[2] in expected
    told = "".join(last_round(struggle).lines)
    assert "The chasm hurt Kira for" in told and "Kira got nowhere with the chasm" in told


def test_peoples_own_words_leave_feint_only_the_facts():
    struggle = begun(foe=HOPELESS, hero=SURE)
    struggle.play(KIRA, Describe("She trips."))
    struggle.fight()
    assert re.fullmatch(r".*: Ogre took \d damage\.", last_round(struggle).lines[0])


def test_each_roll_has_a_line_in_the_body_and_no_target_that_a_d20_rules_out():
    struggle = begun(foe=HOPELESS, hero="survival 90, attack +1, defense 1, sword d8")
    struggle.fight()
    card = last_round(struggle)
    theirs, ours = (line.replace("\xa0", " ") for line in card.lines if "🎲" in line)
    assert re.fullmatch(r"⚔️ Ogre missed Kira 🎲 \*\*\d+\*\* \(had no chance\)", theirs)
    assert re.search(r"🎲 \*\*\d+\*\* [≤>] 12", ours) and not card.fine_print


def test_the_picker_shows_the_readers_numbers_names_the_forms_and_teaches_once():
    struggle = begun(foe="survival 90, claws 2 x d2, bite d3")
    first = picker.picker(struggle.view(KIRA))
    assert "Your attack **+4** · defense **1** · pool **4**" in first.lines
    assert "Play on repeats" in "".join(first.fine_print)
    assert re.search("with claws.*with bite", "".join(picker.picker(struggle.view(GM)).lines))
    struggle.play(GM, Split(1, (Volley(1, ()),)))
    struggle.fight()
    assert "Not using bite" in "".join(picker.picker(struggle.view(GM)).lines)
    assert len(picker.picker(struggle.view(KIRA)).fine_print) == 1
