"""Learn by playing."""

import re

import pytest

from engine.record import read_record
from engine.scripted.actions import Action
from engine.scripted.board import Board, Position, Scripting
from engine.scripted.combatant import Combatant
from engine.scripted.exchange import cells
from engine.scripted.gear import parse_gear
from engine.scripted.ruleset import Test
from engine.scripted.ruleset_file import DEFAULT, ruleset_named
from engine.scripted.tutorial import tutorial
from engine.verifying import verify_record


async def follow_the_tips(player, picker):
    for answer in "Attack", "Feint", "Attack":  # The last lesson asks instead of telling.
        tip = re.search(r"👉 .*Tap (\w+)", picker.text)
        picker = (await player.tap(tip[1] if tip else answer, on=picker)).card
    assert "Now tap Lock in" in picker.text
    await player.tap("Lock in", on=picker)


async def test_following_the_tips_meets_every_idea_and_ends_in_a_review(sim, kira):
    await kira.slash("feint")
    picker, ideas = (await kira.tap("Learn by playing")).card, []
    while "Review" not in sim.cards[-1].labels:
        picker = picker or (await kira.tap("Choose here")).card
        ideas.append(re.search(r"🎓 (.*?)\.", picker.text)[1])
        picker = await follow_the_tips(kira, picker)
        await sim.restart()
    assert ideas[:4] == ["What beats what", "Advantage", "Disarm", "Strikes"]
    assert "Kira won" in sim.cards[-1].text and "That is the whole game" in sim.cards[-1].text
    assert (await kira.tap("Review")).card.message.attachments
    await kira.manage("Finalise")
    _, record = (await kira.slash("conflict export")).card.message.attachments
    assert verify_record(read_record(await record.read())) > 0
    await kira.tap("Try the GM’s table")
    assert "Begin" in sim.cards[-1].labels


LESSONS = [each for lesson in tutorial().lessons for each in (lesson, lesson.once_disarmed) if each]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.idea)
def test_each_tip_tells_the_truth_about_the_foe_and_gives_sound_advice(lesson):
    for foe, tip in zip(lesson.script, lesson.tips, strict=True):
        his, *advised = (Action(word.lower()) for word in re.findall(r"\*\*(\w+)\*\*", tip))
        assert his is foe
        for mine, theirs in (cells(ruleset_named(DEFAULT), (each, foe)) for each in advised):
            assert mine.edge >= theirs.edge and theirs.test is not Test.AUTO


@pytest.mark.parametrize("disarmed", [False, True])
def test_no_tip_sends_the_player_after_a_sabre_that_is_lost(disarmed):
    board = Board(
        ruleset_named(DEFAULT),
        combatants={1: Combatant(items=parse_gear(tutorial().foe.gear), carried=(0,))},
        position=Position(lost=((1, 0),) if disarmed else ()),
        scripting=Scripting(3, ((0, 0, 0), (1, 1, 1))),
    )
    lesson = tutorial().lesson(board)
    assert ("go for the sabre" in lesson.tips[0]) is not disarmed
    assert ("sabre is gone" in lesson.about) is disarmed
