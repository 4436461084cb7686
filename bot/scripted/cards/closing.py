"""The closing card of a scripted conflict."""

from collections.abc import Sequence

from bot.kit.card import Card, buttons, says
from bot.kit.text import escape
from bot.scripted.cards import coaching, review, words
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards import frame
from engine.scripted.board import Phase, ScriptedView
from engine.scripted.compromise import compromise
from engine.scripted.events import strikes_over_time
from engine.sides import both, other
from engine.table.history import Entry

_SHARES = {"minor": "a little", "real": "a fair part", "major": "much"}


def closing(view: ScriptedView, history: Sequence[Entry]) -> Card:
    table, standing = view.table, view.board.position.standing
    winner = table.ending.winner if table.ending else None
    if view.board.phase is Phase.CONTEST and not view.board.contest.settles:
        return frame.goals(table)
    advice = "Both get their goals, at a price, as far as both can."
    if winner is not None:
        name, loser = (escape(table.side_name(side)) for side in (winner, other(winner)))
        score = dice_words(view.board.ruleset).score(standing.strikes[winner])
        left = f" with {score} of {standing.full[winner]}"
        left = f", {words.shape(standing)}" if words.hidden(view, winner) else left
        owed = compromise(standing, winner)
        at_stake = table.gm is not None or any(goal.text for goal in table.goals)
        advice = f"{name} is untouched, and owes no compromise." if at_stake else ""
        if owed != "none":
            advice = (
                f"{name} wins{left}, so {loser} should get {_SHARES[owed]} of what they "
                f"wanted too: a **{owed} compromise**."
            )
    card = (
        frame.goals(table) + says(advice) + buttons(review.button(view)) + coaching.farewell(view)
    )
    strikes = strikes_over_time(history)
    if len(strikes) < 2 or view.concealed:
        return card
    from bot.scripted.cards.chart import chart

    return card + Card(image=chart(strikes, both(table.side_name)))
