"""A warning, for the GM alone, that a conflict is very lopsided or very long."""

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import control
from bot.kit.text import escape
from bot.scripted.cards.dice_words import dice_words
from engine.scripted.board import ScriptedView
from engine.scripted.odds import wording
from engine.scripted.odds.answers import Advice
from engine.scripted.starting_strikes import strikes_as_typed
from engine.sides import both


def warning(view: ScriptedView, advice: Advice) -> Card | None:
    ruleset, names = view.board.ruleset, both(view.table.side_name)
    text = wording.warning(advice, ruleset, names, any(view.board.wounds))
    if text is None:
        return None
    words = dice_words(ruleset)
    card = Card("Before you begin: a word on the odds", footer=view.table.label)
    card += says(escape(text))
    anyway = Button("Begin anyway", control(view, "begin", "anyway"))
    if advice.suggestion is None:
        return card + says(f"**Set up** changes a member’s {words.number}.") + buttons(anyway)
    length = advice.suggestion.length
    if any(strikes_as_typed(view.board)):
        card += says(f"That would replace the {words.strikes} given.")
    mended = Button(f"Begin at {length} length", control(view, "begin-at", length), "primary")
    return card + buttons(mended, anyway)
