"""What only the GM sees of a hidden foe."""

from bot.cards.card import Button, Card, buttons, fine_print, says
from bot.cards.frame import panel_control
from bot.cards.scripted import lobby, results, words
from bot.cards.text import bold, count
from engine.scripted.board import ScriptedView
from engine.scripted.events import Disarmed, Resolved
from engine.scripted.lobby import opening_strikes


def truth(view: ScriptedView) -> Card:
    """Its real numbers. Empty for anyone else, or where nothing is hidden."""
    table, board = view.table, view.board
    if view.concealed or not table.conceals_from(None):
        return Card()
    standing, due = board.position.standing, opening_strikes(table, board, 0)
    card = says(
        "🙈 **For your eyes only**",
        words.score(view, standing)[0] if table.began else count(due or 0, "strike"),
        *(f"{bold(table.name(s.id))} {lobby.member(board.combatant(s.id))}" for s in table.team(0)),
    )
    if table.began and not table.over and due not in (None, standing.full[0]) and due:
        offer = Button(
            f"Start from {count(due, 'strike')}", panel_control(view, "restrike", f"{due}/")
        )
        card += buttons(offer)
    return card


def of_a_roll(view: ScriptedView, rolled: Resolved, disarm: Disarmed | None) -> Card:
    """The dice behind a total, and the strikes that are left."""
    roll, name = rolled.exchange.rolls[0], view.table.name(rolled.seats[0])
    faces = (
        f"{name}: {', '.join(map(str, roll.faces))} {roll.modifier:+} = {roll.total}"
        if roll
        else ""
    )
    card = says(f"🙈 {words.score(view, rolled.after)[0]}") + fine_print(faces)
    return card + results.another_stat(view, disarm) if disarm else card
