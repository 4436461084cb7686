"""What only the GM sees of a hidden foe."""

from bot.kit.card import Card, buttons, says
from bot.kit.text import bold, count, escape
from bot.scripted.cards import corrections, lobby, results, words
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards import concealing
from engine.scripted.board import ScriptedView
from engine.scripted.events import Disarmed, Resolved
from engine.scripted.lobby import opening_strikes


def truth(view: ScriptedView) -> Card:
    """Its real numbers, and a button if they would give other starting strikes."""
    table, board = view.table, view.board
    standing, due = board.position.standing, opening_strikes(table, board, 0)
    card = says(
        concealing.EYES_ONLY,
        words.score(view, standing)[0] if table.began else count(due or 0, "strike"),
        *(f"{bold(table.name(s.id))} {lobby.member(board.combatant(s.id))}" for s in table.team(0)),
    )
    if table.began and not table.over and due and due != standing.full[0]:
        card += buttons(corrections.start_from(view, 0, due))
    return card


def of_a_roll(view: ScriptedView, rolled: Resolved, disarm: Disarmed | None) -> Card:
    """The dice behind a total, and the strikes that are left."""
    card = says(f"🙈 {words.score(view, rolled.after)[0]}")
    if roll := rolled.exchange.rolls[0]:
        name = escape(view.table.name(rolled.seats[0]))
        card = says(*card.lines, f"{name} {dice_words(view.board.ruleset).roll(roll, '', ())}")
    return card + results.another_stat(view, disarm) if disarm else card
