"""What only the GM sees of a hidden foe."""

from collections.abc import Sequence

from bot.kit.card import Card, says
from bot.kit.text import bold, escape
from bot.scripted.cards import lobby, results, roll_results, words
from bot.scripted.cards.dice_words import dice_words
from engine.scripted.board import ScriptedView
from engine.scripted.events import Contested, Disarmed, Resolved
from engine.scripted.exchange import Exchange
from engine.scripted.starting_strikes import starting_strikes, typed_strikes
from engine.table.history import Entry


def truth(view: ScriptedView) -> Card:
    """The foes' real numbers."""
    table, board = view.table, view.board
    if table.began:
        strikes = words.score(view, board.position.standing)[0]
    else:
        due = starting_strikes(table, board, 0)
        strikes = dice_words(board.ruleset).score(due) if due else ""
    foes = (f"{bold(table.name(seat.id))} {lobby.member(view, seat)}" for seat in table.team(0))
    rolled = words.strikes_rolls(view, (board.strikes_rolls[0], None))
    numbers = says(strikes, *foes, *rolled, _given_away_by_the_length(view))
    return numbers + lobby.warnings(view, table.team(0))


def _given_away_by_the_length(view: ScriptedView) -> str:
    """Warns that a length gives both sides the same strikes, unless the foe's were typed."""
    board = view.board
    typed = typed_strikes(board, 0)
    if not board.length.strikes or typed or board.contest.opens or view.table.over:
        return ""
    return (
        f"⚠️ With a length, players can work out its starting {dice_words(board.ruleset).strikes} "
        "from their own. To prevent that, type another number."
    )


def of_the_last_roll(view: ScriptedView, history: Sequence[Entry]) -> Card | None:
    """The dice behind the latest exchange's total, and the strikes that are left."""
    foes, disarm = {seat.id for seat in view.table.team(0)}, None
    for entry in reversed(history):
        match entry.event:
            case Contested():
                break
            case Disarmed() as event if event.loser in foes:
                disarm = event
            case Resolved() as rolled:
                dice = _foes_dice(view, rolled.seats[0], rolled.exchange)
                card = says(f"🙈 {words.score(view, rolled.after)[0]}", dice)
                return card + results.another_stat(view, disarm) if disarm else card
    return None


def of_dice_that_wait(view: ScriptedView) -> Card:
    """The dice behind a total that a point may yet change, and the strikes before it."""
    board = view.board
    assert board.rolled is not None
    score = words.score(view, board.position.standing)[0]
    return says(f"🙈 Before this roll: {score}", _foes_dice(view, board.actor(0), board.rolled))


def _foes_dice(view: ScriptedView, seat: int, rolled: Exchange) -> str:
    if (roll := rolled.rolls[0]) is None:
        return ""
    dice, edges = dice_words(view.board.ruleset), roll_results.edges(view, rolled, 0)
    return f"{escape(view.table.name(seat))} {dice.roll(roll, '', (), edges)}"
