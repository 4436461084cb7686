"""The closing card of a scripted conflict."""

from collections.abc import Sequence

from bot.kit.card import Card, buttons, says
from bot.kit.text import escape
from bot.scripted.cards import coaching, review, story, words
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards import frame
from engine.scripted.board import Phase, ScriptedView
from engine.scripted.compromise import compromise, has_stakes
from engine.scripted.events import strikes_over_time
from engine.sides import both, other
from engine.table.history import Entry
from engine.table.story_lines import mid_sentence

_SHARES = {"minor": "a little", "real": "a fair part", "major": "much"}


def closing(view: ScriptedView, history: Sequence[Entry]) -> Card:
    table = view.table
    if view.board.phase is Phase.CONTEST and not view.board.contest.settles:
        return frame.goals(table)
    card = says(story.last_line(view)) + frame.goals(table) + says(_what_is_owed(view))
    card += buttons(review.button(view)) + coaching.farewell(view)
    strikes = strikes_over_time(history)
    if len(strikes) < 2 or view.concealed:
        return card
    from bot.scripted.cards.chart import chart

    counted_in = dice_words(view.board.ruleset).strikes
    return card + Card(image=chart(strikes, both(table.side_name), counted_in))


def _what_is_owed(view: ScriptedView) -> str:
    """The compromise that the score calls for. It speaks only of goals that someone has set."""
    table, standing = view.table, view.board.position.standing
    if not has_stakes(table):
        return ""
    winner = table.ending.winner if table.ending else None
    if winner is None:
        if all(goal.text for goal in table.goals):
            return "Both get their goals, at a price, as far as both can."
        return "It comes at a price." if any(goal.text for goal in table.goals) else ""
    name = escape(table.side_name(winner))
    loser = mid_sentence(escape(table.side_name(other(winner))))
    owed = compromise(standing, winner)
    if owed == "none":
        return f"{name} ended at full strength, so no compromise is owed."
    score = dice_words(view.board.ruleset).score(standing.strikes[winner])
    left = f"With {score} of {standing.full[winner]} left"
    if words.hidden(view, winner):
        left = words.apparent_health(standing).capitalize()
    owes = f"{left}, {mid_sentence(name)} will owe {loser} a **{owed} compromise**"
    if not table.goals[other(winner)].text:
        return f"{owes}."
    return f"{owes}: {_SHARES[owed]} of what they wanted."
