"""The public state of a struggle. Plans are not here until they are revealed."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import timedelta
from enum import StrEnum
from typing import Any, Literal, TypeAlias

from engine.errors import NotNow
from engine.sides import Pair
from engine.survival.character import Condition, StatBlock, Totals
from engine.survival.clash import Participant
from engine.survival.fighter import Fighter, Modifiers, Numbers
from engine.survival.plan import Plan
from engine.survival.terms import Terms
from engine.table.conflict import View
from engine.table.people import Seat, Words
from engine.table.state import Mode, Table
from engine.table.transient import transient
from engine.table.turn import Command, Turn

NAME = "survival"
UNDO_DEPTH = 5

Undoable: TypeAlias = Literal["round", "rolls", "fate", "switch", "totals"]
"""Only histories from 0.2.0 and before have "totals": a change of totals is no longer a step."""


class Phase(StrEnum):
    CHOOSING = "choosing"
    HELD = "held"
    """A round was undone. Its plans stay revealed, and it waits for the Guide."""
    CONTEST = "contest"
    FATE = "fate"
    """The contest is lost, and the Guide picks what becomes of the loser."""


@dataclass(frozen=True)
class TemporaryVerve:
    """What an NPC's temporary verve was rolled from, so that it can follow a change of field."""

    level: int = 0
    granted: int = 0
    """The temporary verve that the NPC has left, plus what they have lost of it."""


@dataclass(frozen=True)
class Position:
    """The part of the board that undo restores."""

    phase: Phase = Phase.CHOOSING
    conditions: dict[int, Condition] = field(default_factory=dict)
    plans: dict[int, Plan] = field(default_factory=dict)
    """The plans that were revealed last, by seat."""
    rounds: int = 0
    pairs: int = 0
    elapsed: timedelta = timedelta()
    traded: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The damage that each seat dealt and took in the last round."""
    losers: tuple[int, ...] = ()
    """The creatures that were standing when their side lost the contest."""
    temporary_verve: dict[int, TemporaryVerve] = field(default_factory=dict)
    set_by_guide: dict[int, Totals] = field(default_factory=dict)
    """The totals that the Guide last set for a one-off, which may pass its own maximums."""
    cut_off: dict[int, Condition] = field(default_factory=dict)
    """What corrections had no room for in a position that undo goes back to. The next correction
    counts it, so that a slip can be put right."""


@dataclass(frozen=True)
class UndoStep:
    what: Undoable
    before: Position
    cards: tuple[int, ...] = ()
    """The cards that reported this step, which an undo marks as undone."""
    said: dict[int, Words] = field(default_factory=dict)
    """The descriptions that were told with this step, by seat. Undo keeps them."""


@dataclass(frozen=True)
class Board:
    terms: Terms
    opens_as_contest: bool = False
    fighters: dict[int, Fighter] = field(default_factory=dict)
    departed: dict[str, Modifiers] = transient({})
    """The Guide's modifiers for saved characters who have left, by id, in case they return."""
    position: Position = transient(Position())
    steps: tuple[UndoStep, ...] = transient(())
    locked: tuple[int, ...] = transient(())
    purposes: dict[int, Words] = transient({})
    """What each seat last named as a use for its pool."""
    said: dict[int, Words] = transient({})
    """The descriptions of a roll that was undone, to be told with it again."""
    ready: Pair[Literal["once", "to the end"] | None] = transient((None, None))
    """How each side's players have asked for the contest to be rolled."""
    # Undo never takes these back, so that it is no way round a switching rule.
    readied: bool = transient(False)
    """Whether rounds have opened, so that temporary verve and obstacles' survival are rolled."""
    drawn_out: bool = transient(False)
    decided: bool = transient(False)
    scores_asked: bool = transient(False)
    """A player wants the odds of a contest, for which the Guide must give a score."""

    @property
    def in_contest(self) -> bool:
        return self.position.phase in (Phase.CONTEST, Phase.FATE)

    def numbers(self, seat: Seat) -> Numbers:
        # An obstacle is always the Guide's, so it opposes every player character.
        size = 0 if seat.npc else min(fighter.size for fighter in self.fighters.values())
        return self.fighters[seat.id].numbers(seat.id, seat.side, seat.npc, self.terms, size)

    def stat_block(self, seat: int) -> StatBlock:
        """A member's stat block, with its maximums raised to any totals that the Guide set."""
        own, given = self.fighters[seat].character, self.position.set_by_guide.get(seat)
        if given is None:
            return own
        verve, survival = max(own.verve, given.verve or 0), max(own.survival, given.survival or 0)
        return replace(own, verve=verve, survival=survival)

    def last_plan(self, seat: int) -> Plan:
        return self.position.plans.get(seat, Plan()).repeated

    def plan_key(self, seat: int) -> str:
        """Names a seat's secret plan for the coming round."""
        return f"{self.position.rounds + 1}.{seat}"


SurvivalTurn: TypeAlias = Turn[Board, Plan]
SurvivalView: TypeAlias = View[Board, Plan]


class SurvivalCommand(Command):
    game = NAME
    while_paused = False


def is_contest(table: Table, board: Board) -> bool:
    """Whether the struggle is a contest now or, in the lobby, will open as one."""
    return board.in_contest if table.began else board.opens_as_contest


def is_unopposed(table: Table, board: Board) -> bool:
    """Whether it is a contest for which the Guide has given no opponent's numbers."""
    has_opponent = any(seat.id in board.fighters for seat in table.team(0))
    return board.opens_as_contest and table.mode is Mode.GM and not has_opponent


def standing(table: Table, board: Board) -> tuple[Seat, ...]:
    """The seats that are still in the struggle. In the lobby, those that have numbers."""
    now = board.position.conditions
    return tuple(s for s in table.seats if s.id in now and not (s.out or now[s.id].out))


def choosers(table: Table, board: Board) -> tuple[int, ...]:
    """The seats that have anything to choose: an obstacle does not."""
    return tuple(s.id for s in standing(table, board) if not board.fighters[s.id].obstacle)


def members(table: Table, board: Board) -> tuple[Participant, ...]:
    """Everyone standing, with the plan that they revealed last."""
    position = board.position
    return tuple(
        participant(board, seat, position.plans.get(seat.id, Plan()))
        for seat in standing(table, board)
    )


def participant(board: Board, seat: Seat, plan: Plan) -> Participant:
    """A member ready to roll, with their plan fitted to their present pool and weapons."""
    numbers, loadout = board.numbers(seat), board.fighters[seat.id].loadout
    if plan.pool.cost > numbers.pool:
        plan = replace(plan, pool=plan.pool.within(numbers.pool))
    if loadout.weapon is None:
        plan = plan.unarmed
    elif loadout.every_form and not plan.names_forms:
        plan = plan.with_every_form(numbers.times)
    return Participant(numbers, board.position.conditions[seat.id], plan)


def expect_no_undone_round(turn: SurvivalTurn) -> None:
    """Refuses a change to the struggle while an undone round waits to be fought again."""
    if turn.board.position.phase is Phase.HELD:
        raise NotNow("The undone round comes first, since its dice have been seen.")


def update_position(turn: SurvivalTurn, **changes: Any) -> None:
    turn.board = replace(turn.board, position=replace(turn.board.position, **changes))


def set_conditions(turn: SurvivalTurn, changed: dict[int, Condition]) -> None:
    update_position(turn, conditions=turn.board.position.conditions | changed)


def set_fighter(turn: SurvivalTurn, seat: int, fighter: Fighter) -> None:
    turn.board = replace(turn.board, fighters=turn.board.fighters | {seat: fighter})


def place_fighter(turn: SurvivalTurn, seat: Seat, fighter: Fighter, condition: Condition) -> None:
    """Puts a fighter in a seat with these totals, in place of whoever was there."""
    set_fighter(turn, seat.id, fighter)
    set_conditions(turn, {seat.id: condition})
    others = {s: totals for s, totals in turn.board.position.set_by_guide.items() if s != seat.id}
    update_position(turn, set_by_guide=others)


def keep_fighters(turn: SurvivalTurn, seats: Collection[int]) -> None:
    """Takes every fighter off the board but those in these seats."""
    board = turn.board
    turn.board = replace(board, fighters={s: f for s, f in board.fighters.items() if s in seats})
    conditions = {seat: now for seat, now in board.position.conditions.items() if seat in seats}
    update_position(turn, conditions=conditions)


def begin_undo_step(turn: SurvivalTurn, what: Undoable) -> None:
    """Begins a step that undo can take back, on a card of its own.

    Undo must give nobody a choice about dice that they have seen. So it stops at the latest
    round, and a switch that has been rolled on stands for good.
    """
    steps = () if what == "round" else turn.board.steps
    if what == "rolls":
        switched = [n for n, step in enumerate(steps) if step.what == "switch"]
        steps = steps[switched[-1] + 1 :] if switched else steps
    turn.new_card()
    steps = (*steps, UndoStep(what, turn.board.position, (turn.table.card,)))
    turn.board = replace(turn.board, steps=steps[-UNDO_DEPTH:])


def continue_on_a_new_card(turn: SurvivalTurn) -> None:
    """Goes on telling the latest step in a new message."""
    turn.next_card()
    *steps, last = turn.board.steps
    last = replace(last, cards=(*last.cards, turn.table.card))
    turn.board = replace(turn.board, steps=(*steps, last))
