"""Latecomers, reinforcements, a seat's new character, and sitting out."""

import pytest

from bot.table.cards.transcript import transcript
from engine.errors import NotNow
from engine.survival.choosing import Declare
from engine.survival.contesting import RollContest
from engine.survival.corrections import SetMember
from engine.survival.defeat import Fate
from engine.survival.events import FateChosen, Fought, PointsRolled
from engine.survival.fates import ChooseFate
from engine.survival.lobby import AddNpc, Join
from engine.survival.questions import PickField
from engine.survival.replay import replay
from engine.table.arriving import SitOut
from engine.table.consent import Answer
from engine.table.endings import Undo
from engine.table.replacing import Replace
from tests.engine.survival.table import begun
from tests.playing import GM, JAX, KIRA


def let_in(struggle, player, numbers="survival 3/9"):
    struggle.save(player, numbers)
    struggle.play(player, Join(player.name))
    struggle.play(GM, Answer(struggle.table.arrivals[0].number, agree=True))


def fought(struggle):
    return [member.seat for member in struggle.events(Fought)[-1].members]


def test_a_latecomer_is_held_only_once_the_guide_agrees_and_fights_the_coming_round():
    struggle = begun()
    struggle.fight()
    struggle.save(JAX, "survival 3/9")
    struggle.play(JAX, Join("Jax"))
    assert struggle.saved(JAX).struggle is None and "Jax" not in struggle.waiting_for
    struggle.play(GM, Answer(struggle.table.arrivals[0].number, agree=True))
    assert struggle.saved(JAX).struggle == struggle.table.id
    with pytest.raises(NotNow, match="nothing to undo"):
        struggle.play(GM, Undo())
    struggle.fight(GM, KIRA, JAX)
    assert fought(struggle) == [1, 2, 3] and struggle.position.conditions[3].survival == 3
    replay(struggle.board, struggle.history)


def test_nobody_comes_or_goes_on_dice_that_have_been_seen():
    struggle = begun(KIRA, JAX)
    struggle.fight(GM, KIRA, JAX)
    struggle.play(GM, Undo())
    for command in AddNpc(numbers="survival 5"), SitOut(3):
        with pytest.raises(NotNow, match="undone round"):
            struggle.play(GM, command)


def test_a_reinforcement_gets_its_temporary_verve_once_its_field_is_known():
    struggle = begun(kind="mind")
    struggle.play(GM, AddNpc(numbers="go +1, chess +2"))
    assert not struggle.events(PointsRolled)
    struggle.play(GM, PickField(3, "chess"))
    struggle.play(GM, SetMember("#3", field="go"))
    assert [each.throw.dice for each in struggle.events(PointsRolled)] == ["2d10", "1d10"]
    replay(struggle.board, struggle.history)


def test_a_stand_in_can_bring_their_own_character_which_frees_the_first():
    struggle = begun(foe="survival 99, attack +30")
    struggle.play(KIRA, Declare(2, form=1))
    struggle.fight()
    hurt = struggle.saved(KIRA).condition
    struggle.play(GM, Replace("Kira", JAX.user, JAX.name))
    let_in(struggle, JAX)
    struggle.fight(GM, JAX)
    assert (struggle.saved(KIRA).struggle, struggle.saved(KIRA).condition) == (None, hurt)
    told = transcript(struggle.view(), struggle.history).replace("\xa0", " ")
    assert f"Kira: verve **{hurt.verve}**/10 · survival **20**/20" in told
    replay(struggle.board, struggle.history)


def test_one_who_sits_out_is_not_waited_for_attacked_or_captured():
    struggle = begun(KIRA, JAX)
    struggle.play(GM, Declare(1, target=3))
    struggle.fight()
    struggle.play(GM, SitOut(3))
    assert fought(struggle) == [1, 2]
    struggle.play(GM, SitOut(3, out=False))
    assert struggle.waiting_for == {"GM", "Kira", "Jax"}

    struggle = begun(KIRA, JAX, foe="str 40", hero="str 1, survival 50", contest=True)
    struggle.play(GM, SitOut(2))
    struggle.play(GM, RollContest())
    struggle.play(GM, ChooseFate(Fate.CAPTURED))
    assert struggle.events(FateChosen)[0].seats == (3,)


def test_the_last_one_standing_cannot_sit_out():
    struggle = begun(KIRA, JAX, terms={"easy_to_leave": True})
    struggle.fight(JAX, how="leave")
    struggle.fight()
    with pytest.raises(NotNow, match="nobody left standing"):
        struggle.play(GM, SitOut(2))
