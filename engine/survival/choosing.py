"""Choosing a round's plan in secret, and the Guide's way on after an undo."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine import limits
from engine.errors import BadInput, LockedIn, NotAllowed, NotNow
from engine.parsing import parse_text
from engine.survival import rounds
from engine.survival.board import Phase, SurvivalCommand, SurvivalTurn, choosers, standing
from engine.survival.plan import EXCLUSIVE, Allotment, Plan
from engine.survival.rulebook import EXTRA_ATTACK, Maneuver
from engine.table.conflict import Secret
from engine.table.turn import Role


def _mine(turn: SurvivalTurn) -> tuple[int, ...]:
    if turn.board.position.phase is not Phase.CHOOSING:
        raise NotNow("No round is being chosen just now.")
    seats = tuple(seat for seat in choosers(turn.table, turn.board) if seat in turn.my_seats)
    if not seats:
        raise NotAllowed("You have nothing to choose this round.")
    return seats


def _secret(turn: SurvivalTurn, seat: int) -> Secret[Plan] | None:
    """What has been chosen for a seat, unless that was before the actor sat down."""
    secret = turn.peek(turn.table.seat(seat).side, turn.board.plan_key(seat))
    return secret if secret and turn.who in secret.witnesses else None


def _plan(turn: SurvivalTurn, seat: int) -> Plan:
    secret = _secret(turn, seat)
    return secret.value if secret else turn.board.last_plan(seat)


def _draft(turn: SurvivalTurn, seat: int) -> Plan:
    if seat not in _mine(turn):
        raise NotAllowed("That member is not yours to choose for.")
    if seat in turn.board.locked:
        raise LockedIn("You have locked in. Tap Unlock to change your plan.")
    return _plan(turn, seat)


def _pool(turn: SurvivalTurn, seat: int) -> int:
    if pool := turn.board.numbers(turn.table.seat(seat)).pool:
        return pool
    raise NotNow(
        "There is no pool to move. It takes a field, an attack bonus and, in combat, a warrior."
    )


def _hide(turn: SurvivalTurn, seat: int, plan: Plan, purpose: str | None = None) -> None:
    if purpose is None:
        old = _secret(turn, seat)
        purpose = old.words if old and old.by == turn.who else ""
    turn.hide(turn.table.seat(seat).side, turn.board.plan_key(seat), plan, purpose)


@dataclass(frozen=True, repr=False)
class Allot(SurvivalCommand):
    """Moves points of the conflict pool away from attack, as typed."""

    by = Role.PLAYER
    secret = True
    seat: int
    defense: str = ""
    damage: str = ""
    attacks: str = ""
    points: str = ""
    purpose: str = ""

    @classmethod
    def check(cls, turn: SurvivalTurn, seat: int) -> None:
        _draft(turn, seat)
        _pool(turn, seat)

    def apply(self, turn: SurvivalTurn) -> None:
        plan, pool = _draft(turn, self.seat), _pool(turn, self.seat)
        texts = (self.defense, self.damage, self.attacks, self.points)
        allotted = Allotment(
            *(parse_text.number(t.strip() or "0", "Each share", 0, limits.MODIFIER) for t in texts)
        )
        if allotted.cost > pool:
            raise BadInput(
                f"That moves {allotted.cost} points, and the pool has {pool}. An extra attack "
                f"costs {EXTRA_ATTACK}."
            )
        purpose = parse_text.line(self.purpose, "A purpose", limits.MEANS)
        if allotted.purpose and not purpose:
            raise BadInput("Name the purpose that those points go to, for the Guide to judge.")
        _hide(turn, self.seat, replace(plan, pool=allotted, leave=False), purpose)


@dataclass(frozen=True, repr=False)
class Declare(SurvivalCommand):
    """Picks maneuvers, a target and an attack form."""

    by = Role.PLAYER
    secret = True
    seat: int
    maneuvers: tuple[Maneuver, ...] = ()
    target: int | None = None
    form: int | None = None

    @classmethod
    def check(cls, turn: SurvivalTurn, seat: int) -> None:
        _draft(turn, seat)

    def apply(self, turn: SurvivalTurn) -> None:
        plan, table = _draft(turn, self.seat), turn.table
        fighter, side = turn.board.fighters[self.seat], table.seat(self.seat).side
        if any(sum(each in group for each in self.maneuvers) > 1 for group in EXCLUSIVE):
            raise BadInput("Those maneuvers cannot be made together.")
        if self.target not in (
            None,
            *(s.id for s in standing(table, turn.board) if s.side != side),
        ):
            raise BadInput("The target must be an opponent who is still standing.")
        forms = () if fighter.weapon is None else range(len(fighter.character.attacks))
        if self.form not in (None, *forms):
            raise BadInput("That attack is not fit for this struggle.")
        form = None if self.form == fighter.weapon else self.form
        _hide(turn, self.seat, Plan(plan.pool, self.maneuvers, self.target, form))


@dataclass(frozen=True, repr=False)
class MarkLeaving(SurvivalCommand):
    """For someone who runs several seats: locking one in early would give its plan away."""

    by = Role.PLAYER
    secret = True
    seat: int
    leaving: bool

    def apply(self, turn: SurvivalTurn) -> None:
        _hide(turn, self.seat, replace(_draft(turn, self.seat), leave=self.leaving))


@dataclass(frozen=True)
class LockIn(SurvivalCommand):
    """Locks in one's open seats, or else all of them again. With no plan, it is last round's."""

    by = Role.PLAYER
    how: Literal["fight", "play on", "leave"] = field(default="fight", repr=False)

    def apply(self, turn: SurvivalTurn) -> None:
        mine = _mine(turn)
        seats = [seat for seat in mine if seat not in turn.board.locked] or mine
        for seat in seats:
            plan = _plan(turn, seat)
            leave = plan.leave or self.how == "leave"
            _hide(turn, seat, replace(plan, leave=leave, play_on=self.how == "play on"))
        rounds.lock(turn, seats)


@dataclass(frozen=True)
class Unlock(SurvivalCommand):
    by = Role.PLAYER

    def apply(self, turn: SurvivalTurn) -> None:
        seats = [seat for seat in _mine(turn) if seat in turn.board.locked]
        locked = tuple(seat for seat in turn.board.locked if seat not in seats)
        turn.board = replace(turn.board, locked=locked)
        for seat in seats:
            _hide(turn, seat, _plan(turn, seat).again)


@dataclass(frozen=True)
class GoOn(SurvivalCommand):
    """Fights an undone round again. The plans stand, because its dice have been seen."""

    by = Role.GM

    def apply(self, turn: SurvivalTurn) -> None:
        if turn.board.position.phase is not Phase.HELD:
            raise NotNow("No undone round is waiting.")
        rounds.fight(turn)
