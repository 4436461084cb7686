"""A warning, for the GM alone, that a conflict is very lopsided or very long."""

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import control
from bot.kit.text import escape
from engine.scripted.board import ScriptedView
from engine.scripted.odds import wording
from engine.scripted.odds.answers import Advice
from engine.sides import both


def warning(view: ScriptedView, advice: Advice) -> Card | None:
    text = wording.warning(advice, both(view.table.side_name), any(view.board.wounds))
    if text is None:
        return None
    card = Card("Before you begin: a word on the odds", footer=view.table.label)
    card += says(escape(text))
    anyway = Button("Begin anyway", control(view, "begin", "anyway"))
    if advice.suggestion is None:
        return card + says("**Set up** changes a modifier.") + buttons(anyway)
    length = advice.suggestion.length
    if any((*view.board.strikes, *view.board.strikes_despite_wounds)):
        card += says("That would replace the strikes that were typed.")
    mended = Button(f"Begin at {length} length", control(view, "begin-at", length), "primary")
    return card + buttons(mended, anyway)
