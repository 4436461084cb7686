"""The closing card of a scripted conflict."""

from collections.abc import Sequence

from bot.cards import frame
from bot.cards.card import Card, says
from bot.cards.scripted import words
from engine.scripted.board import Phase, ScriptedView
from engine.scripted.compromise import compromise
from engine.scripted.events import strikes_over_time
from engine.sides import both
from engine.table.history import Entry

_COMPROMISES = {
    "none": "The winner is untouched, and owes no compromise.",
    "minor": "Suggested: the winner grants a **minor compromise**.",
    "real": "Suggested: the winner grants a **real compromise**.",
    "major": "Suggested: the winner grants a **major compromise**.",
}


def closing(view: ScriptedView, history: Sequence[Entry]) -> Card:
    table, standing = view.table, view.board.position.standing
    winner = table.ending.winner if table.ending else None
    if view.board.phase is Phase.CONTEST and not view.board.contest.settles:
        return frame.goals(table)
    advice = "Both get their goals, at a price, as far as both can."
    if winner is not None:
        advice = _COMPROMISES[compromise(standing, winner)]
    card = frame.goals(table) + says(*words.score(table, standing), advice)
    strikes = strikes_over_time(history)
    if len(strikes) < 2:
        return card
    from bot.cards.scripted.chart import chart  # Pillow is loaded only once a conflict ends.

    return card + Card(image=chart(strikes, both(table.side_name)))
