"""The course of a round: scripts, three reveals and rolls, the choices they earn, the end check."""

from dataclasses import replace

from engine.scripted import exchange
from engine.scripted.actions import EXCHANGES
from engine.scripted.board import (
    Board,
    Choice,
    Pace,
    Phase,
    Reveal,
    Round,
    ScriptedTurn,
    Stakes,
    Unnamed,
    pick_key,
)
from engine.scripted.events import Disarmed, Resolved, Revealed, Said
from engine.scripted.turn_order import deal_round
from engine.sides import SIDES, Side, both, other, put
from engine.table.state import Ending, Words

STILL_NAMEABLE = 6


def open_scripting(turn: ScriptedTurn) -> None:
    deal_round(turn)
    turn.board = replace(turn.board, phase=Phase.SCRIPTING)
    turn.ask()


def start_round(turn: ScriptedTurn) -> None:
    scripting = turn.board.scripting
    assert scripting is not None
    turn.board = replace(turn.board, round=Round(scripting.round, scripting.actors), scripting=None)
    turn.accept_terms(turn.table.players)
    turn.new_card()
    reveal(turn)
    board = turn.board
    if board.phase is Phase.REVEALED and board.round.slot == 0:
        turn.tell(Revealed(board.round.number, both(board.actor), board.round.shown.actions))


def reveal(turn: ScriptedTurn) -> None:
    """Shows the present slot, which an undo may have left revealed already."""
    played = turn.board.round
    if played.slot == len(played.reveals):
        first, second = (turn.take(side, pick_key(played.number, played.slot)) for side in SIDES)
        assert first and second, "a locked script is whole"
        played = replace(played, reveals=(*played.reveals, Reveal((first.value, second.value))))
        intents = Words(first.words, first.by), Words(second.words, second.by)
    else:
        intents = played.shown.intents
    by_post = turn.board.pace is Pace.POST
    stakes = Stakes(
        played.shown.adjusted,
        played.shown.stats,
        intents=intents,
        ready=both(lambda side: by_post and bool(intents[side].text)),
    )
    turn.board = replace(turn.board, round=played, phase=Phase.REVEALED, stakes=stakes)
    turn.ask()
    roll_if_ready(turn)


def set_aside(turn: ScriptedTurn) -> None:
    """Keeps what was said about a revealed exchange, for when play comes back to it."""
    board = turn.board
    if board.phase is Phase.REVEALED:
        shown = replace(board.round.shown, intents=board.stakes.intents)
        turn.board = replace(board, round=board.round.showing(shown))


def has_dice(board: Board) -> bool:
    """Whether anyone rolls in the exchange that is shown."""
    return any(cell.rolls for cell in exchange.cells(board.ruleset, board.round.shown.actions))


def waits_for_gm(board: Board, has_gm: bool) -> bool:
    return has_gm and (board.stakes.held or board.pace is Pace.NARRATED)


def unready_sides(board: Board) -> tuple[Side, ...]:
    return tuple(side for side in SIDES if not (board.stakes.ready[side] or board.styles[side]))


def roll_if_ready(turn: ScriptedTurn) -> None:
    board = turn.board
    quick = board.pace is Pace.QUICK and not board.stakes.held
    if quick or not (waits_for_gm(board, turn.table.gm is not None) or unready_sides(board)):
        roll(turn)


def tell_words(turn: ScriptedTurn) -> None:
    """Moves what was said before a roll into the history."""
    stakes = turn.board.stakes
    for side in SIDES:
        if (intent := stakes.intents[side]).text:
            turn.tell(Said(side, "intent"), intent.text, intent.by)
        if (stat := stakes.stats[side]).text:
            turn.tell(Said(side, "stat"), stat.text, stat.by)


def roll(turn: ScriptedTurn) -> None:
    board, played = turn.board, turn.board.round
    shown, seats = played.shown, both(board.actor)
    gear = both(lambda side: board.gear_bonus(seats[side], shown.actions[side]))
    moves = both(lambda side: board.move(played.slot, side, board.stakes.adjusted[side]))
    # Each result has a card of its own, which also asks what comes next.
    rolled_already = any(isinstance(entry.event, Resolved) for entry in turn.entries)
    (turn.next_card if rolled_already else turn.new_card)()
    tell_words(turn)
    moment = pick_key(played.number, played.slot)
    rolled = exchange.resolve(board.ruleset, board.position.standing, moves, turn.dice, moment)
    after = rolled.after(board.ruleset)
    holders = both(lambda side: turn.table.seat(seats[side]).holder)
    turn.tell(Resolved(played.number, played.slot, seats, holders, rolled, gear, after))

    stakes, card = board.stakes, turn.table.card
    kept = Reveal(
        shown.actions, stakes.adjusted, board.position, stakes.intents, stakes.stats, card
    )
    turn.board = replace(
        board,
        round=played.showing(kept),
        position=replace(board.position, standing=after),
        stakes=Stakes(),
        rolled=rolled,
    )
    if not _ends(turn.board):
        for side in SIDES:
            if rolled.gains[side].top_tier:
                _offer(turn, Choice(side, "tier"))
            if rolled.gains[side].disarm:
                earn_disarm(turn, side)
    go_on(turn)


def _offer(turn: ScriptedTurn, choice: Choice) -> None:
    turn.board = replace(turn.board, choices=(*turn.board.choices, choice))


def earn_disarm(turn: ScriptedTurn, side: Side) -> None:
    """Play stops only for a real choice."""
    board = turn.board
    winner, loser = board.actor(side), board.actor(other(side))
    items = board.gear_left(loser)
    if len(items) > 1:
        _offer(turn, Choice(side, "disarm"))
    elif items:
        disarm(turn, side, next(iter(items)))
    elif not board.styles[side]:
        owed = Unnamed(turn.table.card, (board.round.number, board.round.slot), winner, loser)
        turn.board = replace(board, unnamed=(*board.unnamed, owed)[-STILL_NAMEABLE:])


def disarm(turn: ScriptedTurn, side: Side, item: int | None, unlisted: str = "") -> None:
    board = turn.board
    loser = board.actor(other(side))
    if item is not None:
        position = replace(board.position, lost=(*board.position.lost, (loser, item)))
        turn.board = replace(board, position=position)
    turn.tell(Disarmed(board.actor(side), loser, item), unlisted)


def _ends(board: Board) -> bool:
    return exchange.ends(board.ruleset, board.position.standing, board.round.slot == EXCHANGES - 1)


def go_on(turn: ScriptedTurn) -> None:
    """Moves on from a rolled exchange, once its choices are made."""
    board = turn.board
    if board.choices:
        if board.phase is not Phase.CHOOSING:
            turn.board = replace(board, phase=Phase.CHOOSING)
            turn.ask()
        return
    turn.board = board = replace(board, rolled=None)
    if _ends(board):
        turn.end(Ending("played", board.position.standing.survivor))
    elif board.round.slot == EXCHANGES - 1:
        open_scripting(turn)
    else:
        turn.board = replace(board, round=replace(board.round, slot=board.round.slot + 1))
        if board.pace is Pace.QUICK:
            turn.board = replace(turn.board, phase=Phase.BETWEEN)
            turn.ask(step_in=turn.context.reveal_pause)
        else:
            reveal(turn)


def set_ready(turn: ScriptedTurn, side: Side, ready: bool = True) -> None:
    stakes = turn.board.stakes
    turn.board = replace(turn.board, stakes=replace(stakes, ready=put(stakes.ready, side, ready)))
