"""The fullest struggle that the limits allow still fits Discord, with nothing cut off."""

from dataclasses import replace

import pytest

from bot.cards import conflict as cards
from engine import limits
from engine.survival.choosing import Allot, Declare
from engine.survival.contesting import RollContest
from engine.survival.corrections import SetMember
from engine.survival.lobby import Join, SetUp
from engine.survival.rulebook import Maneuver
from engine.survival.saved import SaveSurvivor
from engine.survival.switching import MakeContest
from engine.table.seating import Begin
from tests.engine.survival.table import Struggle, opening
from tests.playing import GM, JAX, KIRA, MIRA

ROOM = 6000 - 200 - 50
"""A message's embeds, less the footer and the title."""


@pytest.mark.parametrize("how", ["fight", "play on"])
def test_the_largest_cards_fit(how):
    word, players = "W" + "@" * (limits.ITEM_NAME - 1), (KIRA, JAX, MIRA)
    attacks = f", {word} 1d10+1d10+1d10+27d9+10" * limits.ATTACK_FORMS
    sheet = (
        f"warrior, str 40, agi 12, end 40, fort 99, survival 9999, verve 9999, {word} +20{attacks}"
    )
    struggle = Struggle(opening(None, terms={"major": "endurance"}), GM)
    name, goal = "*" * limits.NAME, "*" * limits.GOAL
    for _ in players:
        struggle.play(GM, SetUp(name, sheet, goal=goal, players_goal=goal, another=True))
    for player in players:
        struggle.save(player, sheet)
        struggle.keep(SaveSurvivor(replace(struggle.saved(player), name=name)))
        struggle.play(player, Join(player.name, "#1"))

    def fits():
        view = struggle.view()
        for number in range(1, struggle.table.card + 1):
            on_it = [entry for entry in struggle.history if entry.card == number]
            assert len("\n".join(cards.numbered(view, number, on_it).lines)) <= ROOM, number
        assert len("\n".join(cards.status(struggle.view(GM)).lines)) <= ROOM

    fits()
    struggle.play(GM, Begin())
    fits()
    maneuvers = Maneuver.CALLED_SHOT, Maneuver.HIGH_DEFENSE, Maneuver.IMMOBILE
    for seat, actor in enumerate((GM, GM, GM, *players), 1):
        struggle.play(actor, Allot(seat, "1", "1", "9", "1", "*" * limits.MEANS))
        struggle.play(actor, Declare(seat, maneuvers, (seat + 2) % 6 + 1))
    struggle.fight(GM, *players, how=how)
    assert struggle.position.rounds >= (4 if how == "play on" else 1)
    fits()
    struggle.play(KIRA, MakeContest())
    for seat in (4, 5, 6):
        struggle.play(GM, SetMember(f"#{seat}", situation="-99"))
    struggle.play(GM, RollContest(to_the_end=True))
    fits()
