"""What each side wants."""

from dataclasses import replace
from typing import Any

from engine import limits
from engine.parsing import parse_text
from engine.sides import SIDES, Pair, Side, put
from engine.table.people import Seat, Words
from engine.table.turn import Turn


def set_goal(turn: Turn[Any, Any], side: Side, text: str) -> None:
    text = parse_text.line(text, "A goal", limits.GOAL)
    if text != turn.table.goals[side].text:
        goal = Words(text, turn.me)
        turn.table = replace(turn.table, goals=put(turn.table.goals, side, goal))


def set_goals(turn: Turn[Any, Any], texts: Pair[str | None]) -> None:
    """Sets both sides' goals. None leaves that side's goal as it is."""
    for side, text in zip(SIDES, texts, strict=True):
        if text is not None:
            set_goal(turn, side, text)


def offer_goal(turn: Turn[Any, Any], seat: Seat, text: str) -> None:
    """Takes a joiner's goal, if they lead their side or the side has no goal yet."""
    leads = turn.table.team(seat.side)[0].id == seat.id
    if text.strip() and (leads or not turn.table.goals[seat.side].text):
        set_goal(turn, seat.side, text)
