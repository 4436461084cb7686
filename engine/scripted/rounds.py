"""The course of a round: scripts, three reveals and rolls, the choices they earn, the end check."""

from dataclasses import replace

from engine.scripted import exchange, rolling
from engine.scripted.actions import EXCHANGES, Action
from engine.scripted.board import (
    Adjustment,
    Board,
    Choice,
    Pace,
    Phase,
    Reveal,
    Round,
    ScriptedTurn,
    Stakes,
    UnnamedLoss,
)
from engine.scripted.events import Disarmed, Resolved, Revealed, Said, Topic
from engine.scripted.points import points_left
from engine.scripted.rolling import Spends
from engine.scripted.turn_order import deal_round, take_next_pick
from engine.sides import SIDES, Side, both, other, put
from engine.table.people import Who, Words
from engine.table.pinging import ping_if_away
from engine.table.state import Ending, Table

STILL_NAMEABLE = 6
"""How many of the latest unnamed losses their winners may still name."""


def open_scripting(turn: ScriptedTurn) -> None:
    deal_round(turn)
    turn.board = replace(turn.board, phase=Phase.SCRIPTING)
    turn.next_prompt()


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
        first, second = both(lambda side: take_next_pick(turn, side))
        played = turn.board.round
        played = replace(played, reveals=(*played.reveals, Reveal((first.value, second.value))))
        intents = Words(first.words, first.by), Words(second.words, second.by)
    else:
        intents = played.shown.intents
    turn.board = replace(turn.board, round=played)
    stakes = Stakes(
        played.shown.adjusted,
        played.shown.stats,
        intents=intents,
        ready=both(lambda side: _goes_ahead(turn, side, intents[side])),
    )
    turn.board = replace(turn.board, phase=Phase.REVEALED, stakes=stakes)
    turn.next_prompt()
    roll_if_ready(turn)


def _goes_ahead(turn: ScriptedTurn, side: Side, intent: Words) -> bool:
    """By post, whether an actor need not be waited for: they said so, or described in advance."""
    board, holder = turn.board, turn.table.seat(turn.board.actor(side)).holder
    if board.pace is not Pace.POST:
        return False
    # Someone who missed this round's scripts would miss another deadline at each reveal.
    if board.missed_scripts.get(board.actor(side)) == board.round.number:
        return True
    if holder in board.answers_reveals:
        return not board.answers_reveals[holder]
    return bool(intent.text)


def keep_stakes_for_later(turn: ScriptedTurn) -> None:
    """Keeps what was said about a revealed exchange, for when play comes back to it."""
    board = turn.board
    # The roll that ends a conflict leaves the phase as it was, and has kept its own words.
    if board.phase is Phase.REVEALED and board.round.shown.before is None:
        old, stakes = board.round.shown, board.stakes
        helped = both(lambda side: _with_help_of(old.adjusted[side], stakes.adjusted[side]))
        shown = replace(old, intents=stakes.intents, adjusted=helped)
        # A duellist's own adjustments are not kept, since the other has not agreed to them.
        if turn.table.gm is not None:
            shown = replace(shown, adjusted=stakes.adjusted, stats=stakes.stats)
        turn.board = replace(board, round=board.round.with_shown(shown))


def _with_help_of(adjusted: Adjustment, source: Adjustment) -> Adjustment:
    return replace(adjusted, help=source.help, struck_lenders=source.struck_lenders)


def has_dice(board: Board) -> bool:
    """Whether anyone rolls in the exchange that is shown."""
    return any(map(board.rolls, SIDES))


def waits_for_gm(board: Board, has_gm: bool) -> bool:
    only_a_proposal = any(board.stakes.proposed) and not unready_sides(board)
    return has_gm and (board.stakes.held or board.pace is Pace.NARRATED or only_a_proposal)


def unready_sides(board: Board) -> tuple[Side, ...]:
    return tuple(side for side in SIDES if not (board.stakes.ready[side] or board.styles[side]))


def roll_if_ready(turn: ScriptedTurn) -> None:
    board = turn.board
    quick = board.pace is Pace.QUICK and not board.stakes.held
    if quick or not (waits_for_gm(board, turn.table.gm is not None) or unready_sides(board)):
        roll(turn)


def roller(table: Table, board: Board, side: Side) -> int:
    """The seat that rolls for a side. In a contest it is the lead."""
    return table.lead(side).id if board.phase is Phase.CONTEST else board.actor(side)


def usual_modifier(table: Table, board: Board, side: Side) -> int:
    """What a side rolls with if it is not adjusted, before gear and strikes."""
    return board.after_disarms(roller(table, board, side)).modifier(_action(board, side))


def _action(board: Board, side: Side) -> Action | None:
    return None if board.phase is Phase.CONTEST else board.round.shown.actions[side]


def stat_rolled(table: Table, board: Board, side: Side) -> Words:
    """The name of the stat that a side is about to roll, where it is known."""
    if (called := board.stakes.stats[side]).text:
        return called
    modifier = board.stakes.adjusted[side].modifier_or(usual_modifier(table, board, side))
    return board.after_disarms(roller(table, board, side)).stat_for(_action(board, side), modifier)


def tell_words(turn: ScriptedTurn, card: int | None = None) -> None:
    """Moves what was said before a roll into the history, on `card` or the live card."""
    stakes = turn.board.stakes
    for side in SIDES:
        intent, stat = stakes.intents[side], stat_rolled(turn.table, turn.board, side)
        given = stakes.adjusted[side].help
        helping = given.words if given and not given.struck else Words()
        said: tuple[tuple[Topic, str, Who | None], ...] = (
            ("intent", intent.text, intent.by),
            ("intent link", intent.link, intent.by),
            ("stat", stat.text, stat.by),
            ("help", helping.text, helping.by),
            ("help link", helping.link, helping.by),
        )
        for about, text, by in said:
            if text:
                turn.tell(Said(side, about), text, by, card)


def roll(turn: ScriptedTurn) -> None:
    # Each result has a card of its own, which also asks what comes next.
    if any(isinstance(entry.event, Resolved) for entry in turn.entries):
        turn.next_card()
    else:
        turn.new_card()
    if any(points_left(turn.board, turn.board.actor(side)) for side in SIDES):
        throw(turn, ())
    else:
        take_effect(turn, ())


def throw(turn: ScriptedTurn, spends: Spends) -> None:
    """Throws the dice with the points spent so far, and asks whoever could still spend one."""
    board = replace(turn.board, phase=Phase.SPENDING, rolled=rolling.preview(turn, spends))
    offered = both(lambda side: rolling.spends_to_offer(board, side, turn.table.hidden))
    if any(offered):
        turn.board = replace(board, offered=offered)
        turn.next_prompt()
    else:
        take_effect(turn, spends)


def take_effect(turn: ScriptedTurn, spends: Spends) -> None:
    """Applies the present exchange, offers the choices that it earns, and moves on."""
    tell_words(turn)
    rolled = rolling.record(turn, spends, turn.table.card)
    if not _ends(turn.board):
        for side in SIDES:
            if rolled.gains[side].top_tier:
                _offer(turn, Choice(side, "tier"))
            if rolled.gains[side].disarm:
                earn_disarm(turn, side)
    go_on(turn)


def record_for_an_undo(turn: ScriptedTurn) -> None:
    """Records a roll that still waited for Spend or Keep, so that it is undone in the open."""
    if turn.board.phase is Phase.SPENDING:
        turn.new_card()
        showed_it = turn.table.card - 1
        tell_words(turn, showed_it)
        rolling.record(turn, rolling.spends_so_far(turn.board), showed_it)


def _offer(turn: ScriptedTurn, choice: Choice) -> None:
    turn.board = replace(turn.board, choices=(*turn.board.choices, choice))


def name_the_foes_gear(turn: ScriptedTurn) -> None:
    """Tells the players what a hidden foe carries, since they are to take one piece."""
    board, foe = turn.board, turn.board.actor(0)
    if turn.table.hidden:
        named = dict.fromkeys((*board.gear_named, *((foe, item) for item in board.gear_left(foe))))
        turn.board = replace(board, gear_named=tuple(named))


def earn_disarm(turn: ScriptedTurn, side: Side) -> None:
    """Takes an item or asks which, so that play stops only for a real choice."""
    if side == 1:
        name_the_foes_gear(turn)
    board = turn.board
    winner, loser = board.actor(side), board.actor(other(side))
    items = board.gear_left(loser)
    if len(items) > 1:
        _offer(turn, Choice(side, "disarm"))
    elif items:
        disarm(turn, side, next(iter(items)))
    elif not board.styles[side]:
        owed = UnnamedLoss(turn.table.card, (board.round.number, board.round.slot), winner, loser)
        turn.board = replace(board, unnamed=(*board.unnamed, owed)[-STILL_NAMEABLE:])


def disarm(turn: ScriptedTurn, side: Side, item: int | None, unlisted: str = "") -> None:
    board = turn.board
    loser = board.actor(other(side))
    if item is not None:
        position = replace(board.position, lost=(*board.position.lost, (loser, item)))
        turn.board = replace(board, position=position)
    was_rolled = item is not None and bool(turn.board.after_disarms(loser).stat_rolled_with(item))
    gm = turn.table.gm
    if was_rolled and gm is not None and gm != turn.who:
        ping_if_away(turn, [gm])
    turn.tell(Disarmed(board.actor(side), loser, item, was_rolled=was_rolled), unlisted)


def _ends(board: Board) -> bool:
    return exchange.ends(board.ruleset, board.position.standing, board.round.slot == EXCHANGES - 1)


def go_on(turn: ScriptedTurn) -> None:
    """Moves on from a rolled exchange, once its choices are made."""
    board = turn.board
    if board.choices:
        if board.phase is not Phase.CHOOSING:
            turn.board = replace(board, phase=Phase.CHOOSING)
            turn.next_prompt()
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
            turn.next_prompt(step_in=turn.context.reveal_pause)
        else:
            reveal(turn)


def set_ready(turn: ScriptedTurn, side: Side, ready: bool = True) -> None:
    turn.board = turn.board.with_stakes(ready=put(turn.board.stakes.ready, side, ready))
