"""A contest: its targets, its rolls, and what losing costs."""

from collections.abc import Iterator

from bot.cards.card import Card, Colour, says
from bot.cards.survival import words
from bot.cards.text import bold, count, escape, listed
from engine.sides import SIDES, other
from engine.survival import contest, contesting
from engine.survival.board import SurvivalView
from engine.survival.clash import Participant
from engine.survival.contest import Faces, Targets
from engine.survival.defeat import Beating, Fate
from engine.survival.events import Contested, Fated
from engine.survival.rulebook import TEAMWORK

PAIRS_SHOWN = 5
THROWS_SHOWN = 6

_FATES = {
    Fate.CAPTURED: "captured",
    Fate.SEMI_CONSCIOUS: "semi-conscious, and can start nothing but movement",
    Fate.ROUTED: "routed",
    Fate.LEFT_FOR_DEAD: "left for dead",
}


def targets(view: SurvivalView, present: tuple[Participant, ...]) -> Iterator[str]:
    """How each side's target was reached."""
    table = view.table
    for side, target in zip(SIDES, contesting.targets_of(present), strict=True):
        team = contesting.creatures(present, side)
        for member in team:
            summed = member.numbers.contest + member.wounds
            yield f"{bold(table.name(member.seat))}: {words.working(summed)}"
        if len(team) > 1 and target is not None:
            median = words.number(target - TEAMWORK)
            yield f"Together: median {median} + {TEAMWORK} = **{words.number(target)}**"


def _pair(view: SurvivalView, needed: Targets, faces: Faces) -> str:
    rolls = (
        f"{escape(view.table.side_name(side))} **{faces[side]}** {'✅' if made else '❌'}"
        for side in SIDES
        if (made := contest.succeeded(needed, faces, side)) is not None
    )
    return f"🎲 {' · '.join(rolls)}"


def contested(view: SurvivalView, event: Contested) -> Card:
    table, needed, won = view.table, contesting.targets_of(event.members), contesting.winner(event)
    hidden = len(event.pairs[:-PAIRS_SHOWN])
    card = (
        Card("The rolls", colour=Colour.RESULT)
        + says(*targets(view, event.members))
        + says(
            f"*After {count(hidden, 'undecided pair')}:*" if hidden else "",
            *(_pair(view, needed, faces) for faces in event.pairs[-PAIRS_SHOWN:]),
            "Nothing is decided yet."
            if won is None
            else f"{bold(table.side_name(other(won)))} loses the contest.",
        )
    )
    return card + _beating(view, "Every attack lands", event.beating) if event.beating else card


def _beating(view: SurvivalView, what: str, beating: Beating) -> Card:
    throws = beating.throws
    dice = " + ".join(words.thrown(t) if len(throws) <= THROWS_SHOWN else t.dice for t in throws)
    injuries = words.injuries(beating.injuries)
    landed = says(f"⚔️ {what}: {dice} = **{beating.damage}**, including {injuries}.")
    return sum((says(*words.harm(view, harm)) for harm in beating.harms), landed)


def fated(view: SurvivalView, event: Fated) -> Card:
    table, killing = view.table, event.killing
    names = listed(bold(table.name(seat)) for seat in event.seats)
    card = says(f"⚖️ {names} {'is' if len(event.seats) == 1 else 'are'} {_FATES[event.fate]}.")
    if killing is None:
        return card
    what = f"{escape(table.name(killing.attacker))} makes one killing attack"
    return card + _beating(view, what, killing.beating)
