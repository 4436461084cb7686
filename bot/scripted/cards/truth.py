"""What only the GM sees of a hidden foe."""

from bot.kit.card import Card, says
from bot.kit.text import bold, count, escape
from bot.scripted.cards import lobby, results, words
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards import concealing
from engine.scripted.board import ScriptedView
from engine.scripted.events import Disarmed, Resolved
from engine.scripted.starting_strikes import starting_strikes


def truth(view: ScriptedView) -> Card:
    """The foes' real numbers."""
    table, board = view.table, view.board
    if table.began:
        strikes = words.score(view, board.position.standing)[0]
    else:
        due = starting_strikes(table, board, 0)
        strikes = count(due, "strike") if due else ""
    foes = (f"{bold(table.name(seat.id))} {lobby.member(view, seat)}" for seat in table.team(0))
    return says(concealing.EYES_ONLY, strikes, *foes) + lobby.warnings(view, table.team(0))


def of_a_roll(view: ScriptedView, rolled: Resolved, disarm: Disarmed | None) -> Card:
    """The dice behind a total, and the strikes that are left."""
    card = says(f"🙈 {words.score(view, rolled.after)[0]}")
    if roll := rolled.exchange.rolls[0]:
        name = escape(view.table.name(rolled.seats[0]))
        card = says(*card.lines, f"{name} {dice_words(view.board.ruleset).roll(roll, '', ())}")
    return card + results.another_stat(view, disarm) if disarm else card
