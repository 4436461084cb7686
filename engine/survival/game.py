"""Contests and survival conflicts, as the table sees them."""

from dataclasses import replace

from engine.errors import NotNow
from engine.survival import (
    character_sync,
    concealing,
    contesting,
    corrections,
    derived,
    latecomers,
    lobby,
    narration,
    rounds,
    upgrades,
)
from engine.survival.board import NAME, Board, Phase, SurvivalTurn, choosers
from engine.survival.defeat import Fate
from engine.survival.events import SurvivalEvent
from engine.survival.fates import ChooseFate
from engine.survival.plan import Plan
from engine.survival.replay import replay
from engine.survival.saved import SavedSurvivor
from engine.table.conflict import Conflict, Wait
from engine.table.game import Game
from engine.table.people import Who, Words
from engine.table.state import Ending, Table


def _wait(table: Table, board: Board) -> Wait:
    phase = board.position.phase
    if phase is Phase.CHOOSING:
        choosing = choosers(table, board)
        idle = tuple(seat.id for seat in table.seats if seat.id not in choosing)
        return Wait(
            tuple(s for s in choosing if s not in board.locked),
            secret=True,
            separate_pickers=True,
            idle=idle,
        )
    if phase is Phase.CONTEST and not contesting.why_not_rolled(table, board):
        return Wait(contesting.waiting(table, board))
    return Wait(gm=True)


def _default(turn: SurvivalTurn, seats: tuple[int, ...]) -> None:
    match turn.board.position.phase:
        case Phase.CHOOSING:
            rounds.lock(turn, seats)
        case Phase.HELD:
            rounds.fight(turn)
        case Phase.CONTEST if seats:
            contesting.roll(turn, to_the_end=True)
        case Phase.CONTEST if contesting.without_a_score(turn.table, turn.board):
            _go_without_a_score(turn)
        case Phase.CONTEST:
            contesting.break_deadlock(turn)
        case Phase.FATE:
            ChooseFate(Fate.CAPTURED).apply(turn)


def _go_without_a_score(turn: SurvivalTurn) -> None:
    """Goes back to the conflict, or lets a contest lapse, since no score is ever made up."""
    if turn.actor:
        raise NotNow(contesting.why_not_rolled(turn.table, turn.board) or "")
    if turn.board.steps and turn.board.steps[-1].what == "switch":
        turn.new_card()
        corrections.undo(turn, ended=False)
    else:
        turn.end(Ending("expired"))


def _conclude(before: Conflict[Board, Plan], turn: SurvivalTurn) -> None:
    ending = turn.table.ending
    if ending and ending.how == "conceded" and turn.board.position.phase is Phase.FATE:
        raise NotNow("The contest is decided, and its result is final. The Guide picks the fate.")
    character_sync.write_back(before, turn)
    derived.refresh(turn)


def _forget(table: Table, board: Board, who: Who) -> Board:
    fighters = dict(board.fighters)
    for seat in table.seats:
        if who in seat.authors and (fighter := fighters.get(seat.id)):
            fighters[seat.id] = replace(fighter, character=fighter.character.unnamed)

    def others(written: dict[int, Words]) -> dict[int, Words]:
        return {seat: words for seat, words in written.items() if words.by != who}

    steps = tuple(replace(step, said=others(step.said)) for step in board.steps)
    purposes, said = others(board.purposes), others(board.said)
    return replace(board, fighters=fighters, purposes=purposes, said=said, steps=steps)


SURVIVAL = Game(
    name=NAME,
    state=Conflict[Board, Plan],
    events=SurvivalEvent,
    proposable=(lobby.Join,),
    begin=lobby.begin,
    unready=lobby.unready,
    wait=_wait,
    default=_default,
    undo=corrections.undo,
    rematch=lobby.rematch,
    next_scene=lobby.next_scene,
    forget=_forget,
    replay=replay,
    # The history has every number that was rolled on, and the rest of a sheet is its owner's.
    recorded=lambda board: replace(board, fighters={}, departed={}),
    loads=lambda board: map(SavedSurvivor, character_sync.saved(board)),
    reseat=latecomers.reseat,
    describe=narration.describe,
    board_for=concealing.board_for,
    entry_for=concealing.entry_for,
    from_format_1=upgrades.from_format_1,
    conclude=_conclude,
)
