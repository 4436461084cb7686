"""The scripted conflict, as the table sees it."""

from dataclasses import replace
from typing import TypeVar

from engine.scripted import (
    choices,
    concealing,
    contest,
    corrections,
    equipping,
    lobby,
    narration,
    recasting,
    rounds,
    scripting,
    spending,
    turn_order,
    undo,
)
from engine.scripted.board import (
    NAME,
    Adjustment,
    Board,
    Phase,
    Reveal,
    ScriptedTurn,
    Stakes,
    Suggestion,
)
from engine.scripted.combatant import Combatant
from engine.scripted.compromise import is_owed
from engine.scripted.duel_terms import enforce_duel_terms
from engine.scripted.evenness import was_even
from engine.scripted.events import ScriptedEvent
from engine.scripted.next_scene import next_scene
from engine.scripted.playable import expect_playable
from engine.scripted.replay import replay
from engine.scripted.swaps import ScriptSecret
from engine.sides import SIDES, Pair, Side, both
from engine.table.conflict import Conflict, Wait
from engine.table.game import Game
from engine.table.people import Who, Words
from engine.table.state import Stage, Table

R = TypeVar("R", Reveal, Stakes)


def _wait(table: Table, board: Board) -> Wait:
    match board.phase:
        case Phase.SCRIPTING if board.scripting:
            actors, locked = board.scripting.actors, board.scripting.locked
            owing = [side for side in SIDES if not set(actors[side]) <= set(locked)]
            seats = (s for side in owing if not board.styles[side] for s in actors[side])
            people = tuple(seat for seat in dict.fromkeys(seats) if seat not in locked)
            # The computer scripts last, which gives its solver the longest to think.
            idle = tuple(seat.id for seat in table.seats if seat.id not in actors[seat.side])
            return Wait(people, secret=True, computer=() if people else tuple(owing), idle=idle)
        case Phase.REVEALED if rounds.waits_for_gm(board, table.gm is not None):
            silent = (board.actor(side) for side in SIDES if not board.stakes.intents[side].text)
            return Wait(gm=True, cued=tuple(s for s in silent if not table.seat(s).npc))
        case Phase.REVEALED:
            return Wait(tuple(board.actor(side) for side in rounds.unready_sides(board)))
        case Phase.SPENDING:
            return _wait_for_actors(board, [side for side in SIDES if board.offered[side]])
        case Phase.CHOOSING:
            return _wait_for_actors(board, [*dict.fromkeys(each.side for each in board.choices)])
        case Phase.CONTEST:
            return Wait(tuple(table.lead(s).id for s in contest.unready_sides(table, board)))
    return Wait()


def _wait_for_actors(board: Board, sides: list[Side]) -> Wait:
    return Wait(
        tuple(board.actor(side) for side in sides if not board.styles[side]),
        computer=tuple(side for side in sides if board.styles[side]),
    )


def _default(turn: ScriptedTurn, seats: tuple[int, ...]) -> None:
    if turn.board.phase is Phase.SCRIPTING:
        scripting.pick_at_random(turn, seats)
    elif turn.board.phase is Phase.SPENDING:
        spending.keep_by_default(turn, seats)
    elif turn.board.phase is Phase.CHOOSING:
        choices.choose_by_default(turn, seats)
    else:
        narration.pass_or_roll(turn, seats)


def _forget(table: Table, board: Board, who: Who) -> Board:
    def unsaid(words: Pair[Words]) -> Pair[Words]:
        return both(lambda side: words[side].without_words_of(who))

    def unhelped(adjusted: Adjustment) -> Adjustment:
        given = adjusted.help
        return replace(
            adjusted, help=given and replace(given, words=given.words.without_words_of(who))
        )

    def unproposed(asked: Suggestion | None) -> Suggestion | None:
        return asked and replace(asked, stat=asked.stat.without_words_of(who))

    def without_words(roll: R) -> R:
        adjusted = both(lambda side: unhelped(roll.adjusted[side]))
        return replace(
            roll, intents=unsaid(roll.intents), stats=unsaid(roll.stats), adjusted=adjusted
        )

    def anonymous(member: Combatant, authors: tuple[Who, ...]) -> Combatant:
        if who in authors:
            member = replace(member, items=tuple(replace(x, name="gear") for x in member.items))
        return member.without_words_of(who)

    # Those who have left a lobby keep their losses and points, in case they join again.
    combatants = {
        seat: anonymous(member, member.authors)
        for seat, member in board.combatants.items()
        if member.player not in (None, who)
    }
    combatants |= {s.id: anonymous(board.combatant(s.id), s.authors) for s in table.seats}
    if who == table.host or any(who in seat.authors for seat in table.seats if seat.npc):
        board = replace(board, calls_for=())
    answers = {person: said for person, said in board.answers_reveals.items() if person != who}
    board = replace(board, answers_reveals=answers)
    proposed = both(lambda side: unproposed(board.stakes.proposed[side]))
    stakes = replace(without_words(board.stakes), proposed=proposed)
    reveals = tuple(map(without_words, board.round.reveals))
    return replace(
        board, combatants=combatants, stakes=stakes, round=replace(board.round, reveals=reveals)
    )


def _conclude(before: Conflict[Board, ScriptSecret], turn: ScriptedTurn) -> None:
    """Brings what follows from the numbers up to date, and refuses numbers that cannot stand."""
    if turn.table.stage is Stage.LOBBY:
        recasting.note_who_left(before.table, turn)
        lobby.keep_current(turn)
    elif before.table.began and not turn.table.over:
        equipping.tell_derived_modifiers(turn, before.board)
    expect_playable(before.board, turn)
    enforce_duel_terms(before, turn)
    spending.expect_the_same_roll(before, turn)


SCRIPTED = Game(
    name=NAME,
    state=Conflict[Board, ScriptSecret],
    events=ScriptedEvent,
    proposable=(corrections.Change, contest.Settle, lobby.Join),
    begin=lobby.begin,
    unready=lobby.unready,
    wait=_wait,
    step=rounds.reveal,
    default=_default,
    undo=undo.undo,
    rematch=lobby.rematch,
    forget=_forget,
    replay=replay,
    board_for=concealing.board_for,
    entry_for=concealing.entry_for,
    describe=narration.take_post,
    conclude=_conclude,
    reseat=turn_order.reseat,
    was_even=was_even,
    compromises=is_owed,
    next_scene=next_scene,
)
