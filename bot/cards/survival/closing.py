"""The closing card of a struggle."""

from collections.abc import Sequence

from bot.cards import frame
from bot.cards.card import Card, says
from bot.cards.survival import prompts
from engine.survival.board import SurvivalView
from engine.survival.experience import Experience, experience
from engine.table.history import Entry

_EXPERIENCE = {
    Experience.DUE: "⭐ **Experience is due**: a creature was beaten in a conflict.",
    Experience.BY_CONTEST: "No experience for winning by contest, though it may count as an "
    "engagement.",
    Experience.NONE: "No experience is due.",
}


def closing(view: SurvivalView, history: Sequence[Entry]) -> Card:
    table = view.table
    won = table.ending is not None and table.ending.winner is not None
    goals = frame.goals(table) if won else says("Neither side wins its goal.")
    kept = any(fighter.saved for fighter in view.board.fighters.values())
    return (
        goals
        + prompts.score(view)
        + says(
            _EXPERIENCE[experience(table, view.board)],
            "Saved characters keep these totals until they rest." if kept else "",
        )
    )
