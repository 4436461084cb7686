"""The fullest struggle that the limits allow still fits Discord, with nothing cut off."""

from dataclasses import replace

import pytest

from bot.kit.card import Menu
from bot.survival.cards import forms, manage, picker
from bot.table.cards import conflict as cards
from engine import limits
from engine.survival.choosing import Allot, Declare, PickTarget, Split
from engine.survival.contesting import RollContest
from engine.survival.corrections import SetMember
from engine.survival.defeat import Fate
from engine.survival.fates import ChooseFate
from engine.survival.lobby import AddNpc, Join, SetUp
from engine.survival.plan import Volley
from engine.survival.rulebook import Maneuver
from engine.survival.saved import SaveSurvivor
from engine.survival.switching import MakeContest
from engine.table.descriptions import UsePost
from engine.table.seating import Begin
from engine.table.turn import Actor
from tests.engine.survival.table import Struggle, opening
from tests.playing import GM, HERE

PLAYERS = [Actor(300 + n, f"{'*' * 31}{n}", HERE.server, HERE.channel) for n in range(8)]
WORD, NAME, GOAL = "W" + "@" * (limits.ITEM_NAME - 1), "*" * limits.NAME, "*" * limits.GOAL
TOUGH = "survival 9999, verve 9999" + f", {WORD} 2 x 1d9+1d9+1d9+1d9+10" * limits.ATTACK_FORMS
FRAIL = "survival 99, verve 99" + f", {WORD} 2 x 1d10+1d10+1d10+27d9+10" * limits.ATTACK_FORMS


def expect_room(card):
    """Drawing cuts a card that is too long, so this measures it before that."""
    assert len("\n".join((*card.lines, *card.fine_print, card.footer))) <= 6000
    assert len("\n".join((*card.fine_print, card.footer))) <= 2048
    assert len(card.rows) <= 5
    assert all(len(row.options) <= 25 for row in card.rows if isinstance(row, Menu))


def expect_all_to_fit(struggle):
    view, number = struggle.view(), struggle.table.card
    for card in {entry.card for entry in struggle.last.entries} | {number}:
        on_it = [entry for entry in struggle.history if entry.card == card]
        expect_room(cards.public_card(view, card, on_it, struggle.history))
    for person in GM, PLAYERS[0]:
        expect_room(cards.status(struggle.view(person)))
    expect_room(manage.working(view, struggle.history))


def describe_at_length(struggle, size):
    for person in GM, *PLAYERS[:size]:
        link = f"https://discord.com/channels/{10**18}/{10**18}/{10**18 + person.user}"
        struggle.play(person, UsePost("@" * limits.POST, link, HERE.channel, person.user))


def crowded(size, hardiness):
    sheet = f"warrior, str 40, agi 12, end 40, fort 99, {WORD} +20, {hardiness}"
    struggle = Struggle(opening(None, terms={"major": "endurance"}), GM)
    for _ in range(size):
        struggle.play(GM, AddNpc(NAME, sheet))
    struggle.play(GM, SetUp(goal=GOAL, players_goal=GOAL))
    for player in PLAYERS[:size]:
        struggle.save(player, sheet)
        struggle.keep(SaveSurvivor(replace(struggle.saved(player), name=NAME)))
        struggle.play(player, Join(player.name, "#1"))
    expect_all_to_fit(struggle)
    struggle.play(GM, Begin())
    expect_all_to_fit(struggle)
    return struggle


@pytest.mark.parametrize(
    ("hardiness", "how"), [(FRAIL, "fight"), (TOUGH, "play on")], ids=["", "on"]
)
@pytest.mark.parametrize("size", [3, 8])
def test_the_fullest_rounds_fit(size, hardiness, how):
    struggle, seats = crowded(size, hardiness), range(1, 2 * size + 1)
    maneuvers = Maneuver.CALLED_SHOT, Maneuver.HIGH_DEFENSE, Maneuver.IMMOBILE
    for seat, actor in zip(seats, (*[GM] * size, *PLAYERS), strict=False):
        struggle.play(actor, Allot(seat, "1", "1", "9", "1", "*" * limits.MEANS))
        struggle.play(actor, Declare(seat, maneuvers))
        foes, forms = (seats[size:], limits.ATTACK_FORMS) if actor is GM else (seats[:size], 1)
        struggle.play(actor, Split(seat, tuple(Volley(n, (*foes,)) for n in range(forms))))
    struggle.play(GM, PickTarget(None))
    describe_at_length(struggle, size)
    expect_all_to_fit(struggle)
    struggle.fight(GM, *PLAYERS[:size], how=how)
    assert struggle.position.rounds >= (2 if how == "play on" else 1)
    expect_all_to_fit(struggle)


@pytest.mark.parametrize("size", [3, 8])
def test_the_fullest_contest_and_its_fate_fit(size):
    struggle = crowded(size, FRAIL)
    expect_room(picker.confirm_contest(struggle.view(PLAYERS[0])))
    struggle.play(PLAYERS[0], MakeContest())
    for seat in range(size + 1, 2 * size + 1):
        struggle.play(GM, SetMember(f"#{seat}", situation="-99"))
    expect_all_to_fit(struggle)
    describe_at_length(struggle, size)
    struggle.play(GM, RollContest(to_the_end=True))
    expect_all_to_fit(struggle)
    assert len(forms.killing(struggle.view(GM)).fields[0].options) <= 25
    struggle.play(GM, ChooseFate(Fate.LEFT_FOR_DEAD, (1, 0)))
    expect_all_to_fit(struggle)
