"""Choosing a round's plan in secret, and the Guide's way on after an undo."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Literal

from engine import limits
from engine.errors import BadInput, LockedIn, NotAllowed, NotNow
from engine.parsing import parse_text
from engine.survival import rounds
from engine.survival.board import (
    Phase,
    SurvivalCommand,
    SurvivalTurn,
    choosers,
    participant,
    standing,
)
from engine.survival.fighter import Fighter
from engine.survival.plan import EXCLUSIVE, Allotment, Plan, Volley, next_targets
from engine.survival.rulebook import EXTRA_ATTACK, Maneuver
from engine.table.turn import Role


def _own_seats(turn: SurvivalTurn) -> tuple[int, ...]:
    """The seats that the actor plans for this round. Refuses someone who has none."""
    if turn.board.position.phase is not Phase.CHOOSING:
        raise NotNow("No round is being chosen just now.")
    seats = tuple(seat for seat in choosers(turn.table, turn.board) if seat in turn.my_seats)
    if not seats:
        raise NotAllowed("You have nothing to choose this round.")
    return seats


def _open_seats(turn: SurvivalTurn) -> tuple[int, ...]:
    """The actor's seats that have not locked in or, if all have, all of them."""
    mine = _own_seats(turn)
    return tuple(seat for seat in mine if seat not in turn.board.locked) or mine


def _plan(turn: SurvivalTurn, seat: int) -> Plan:
    """What has been chosen for a seat since the actor sat down, or else last round's plan."""
    secret = turn.peek(turn.table.seat(seat).side, turn.board.plan_key(seat))
    return secret.value if secret and turn.who in secret.witnesses else turn.board.last_plan(seat)


def _unlocked_plan(turn: SurvivalTurn, seat: int) -> Plan:
    """A seat's plan so far. Refuses unless the actor may still change it."""
    if seat not in _own_seats(turn):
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


def _keep_plan(turn: SurvivalTurn, seat: int, plan: Plan, purpose: str | None = None) -> None:
    turn.keep_secret(turn.table.seat(seat).side, turn.board.plan_key(seat), plan, purpose)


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
        _unlocked_plan(turn, seat)
        _pool(turn, seat)

    def apply(self, turn: SurvivalTurn) -> None:
        plan, pool = _unlocked_plan(turn, self.seat), _pool(turn, self.seat)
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
        _keep_plan(turn, self.seat, replace(plan, pool=allotted, leave=False), purpose)


def _opponents(turn: SurvivalTurn, seat: int) -> list[int]:
    side = turn.table.seat(seat).side
    return [each.id for each in standing(turn.table, turn.board) if each.side != side]


def _expect_opponents(turn: SurvivalTurn, seat: int, targets: Iterable[int]) -> None:
    if {*targets} - {*_opponents(turn, seat)}:
        raise BadInput("The target must be an opponent who is still standing.")


def _checked_form(fighter: Fighter, form: int | None) -> int | None:
    """An attack form's place in the fighter's list, where None asks for their usual weapon."""
    weapon = fighter.loadout.weapon
    if form is None:
        return weapon
    if weapon is None or form not in range(len(fighter.character.attacks)):
        raise BadInput("That attack is not fit for this struggle.")
    return form


def _only_form(fighter: Fighter, form: int | None) -> int | None:
    """How a plan stores its one form: as None if it is the usual, so that it follows a change."""
    loadout = fighter.loadout
    return None if form == loadout.weapon and not loadout.every_form else form


@dataclass(frozen=True, repr=False)
class Declare(SurvivalCommand):
    """Picks maneuvers, one target for every attack, or one attack form. None changes nothing."""

    by = Role.PLAYER
    secret = True
    seat: int
    maneuvers: tuple[Maneuver, ...] | None = None
    target: int | None = None
    form: int | None = None

    @classmethod
    def check(cls, turn: SurvivalTurn, seat: int) -> None:
        _unlocked_plan(turn, seat)

    def apply(self, turn: SurvivalTurn) -> None:
        plan = replace(_unlocked_plan(turn, self.seat), leave=False)
        if self.maneuvers is not None:
            if any(sum(each in group for each in self.maneuvers) > 1 for group in EXCLUSIVE):
                raise BadInput("Those maneuvers cannot be made together.")
            plan = replace(plan, maneuvers=self.maneuvers)
        if self.form is not None:
            fighter = turn.board.fighters[self.seat]
            form = _only_form(fighter, _checked_form(fighter, self.form))
            split = tuple(replace(volley, form=form) for volley in plan.split[:1])
            plan = replace(plan, form=form, split=split)
        if self.target is not None:
            _expect_opponents(turn, self.seat, [self.target])
            split = tuple(replace(volley, targets=(self.target,)) for volley in plan.split)
            plan = replace(plan, target=self.target, split=split)
        _keep_plan(turn, self.seat, plan)


@dataclass(frozen=True, repr=False)
class Split(SurvivalCommand):
    """Says whom these attack forms go to. One with no targets is not used; the rest stay."""

    by = Role.PLAYER
    secret = True
    seat: int
    volleys: tuple[Volley, ...] = ()

    def apply(self, turn: SurvivalTurn) -> None:
        seat = turn.table.seat(self.seat)
        fighter = turn.board.fighters[seat.id]
        plan = participant(turn.board, seat, _unlocked_plan(turn, seat.id)).plan
        chosen = {_checked_form(fighter, volley.form): volley.targets for volley in plan.volleys}
        for volley in self.volleys:
            _expect_opponents(turn, seat.id, volley.targets)
            form = _checked_form(fighter, volley.form)
            if volley.targets:
                chosen[form] = volley.targets
            else:
                chosen.pop(form, None)
        if not chosen:
            raise BadInput("Give one attack a target. To attack nobody, make a full defense.")
        if len(chosen) > 1 and not seat.npc:
            raise BadInput("A player character uses one attack form in a round.")
        split = tuple(Volley(form, targets) for form, targets in chosen.items())
        if len(split) == 1:
            split = (Volley(_only_form(fighter, split[0].form), split[0].targets),)
        _keep_plan(turn, seat.id, replace(plan.with_volleys(split), leave=False))


@dataclass(frozen=True, repr=False)
class PickTarget(SurvivalCommand):
    """Aims all of one's open seats at one opponent or, with None, spreads their attacks evenly."""

    by = Role.PLAYER
    secret = True
    target: int | None

    def apply(self, turn: SurvivalTurn) -> None:
        seats = _open_seats(turn)
        targets = _opponents(turn, seats[0]) if self.target is None else [self.target]
        _expect_opponents(turn, seats[0], targets)
        in_turn = cycle(targets)
        for seat in seats:
            plan = _unlocked_plan(turn, seat)
            member = participant(turn.board, turn.table.seat(seat), plan)
            attacks = [many for _, many in member.volleys]
            if len(plan.volleys) == 1:
                attacks = [sum(attacks)]  # It may stand for every form that they have.
            split = tuple(
                Volley(volley.form, next_targets(in_turn, many))
                for volley, many in zip(plan.volleys, attacks, strict=False)
            )
            _keep_plan(turn, seat, plan.with_volleys(split))


@dataclass(frozen=True, repr=False)
class MarkLeaving(SurvivalCommand):
    """Plans to leave, for one of several seats: locking it in early would give that away."""

    by = Role.PLAYER
    secret = True
    seat: int
    leaving: bool

    def apply(self, turn: SurvivalTurn) -> None:
        _keep_plan(turn, self.seat, replace(_unlocked_plan(turn, self.seat), leave=self.leaving))


@dataclass(frozen=True)
class LockIn(SurvivalCommand):
    """Locks in one's open seats, or else all of them again. With no plan, it is last round's."""

    by = Role.PLAYER
    how: Literal["fight", "play on", "leave"] = field(default="fight", repr=False)

    def apply(self, turn: SurvivalTurn) -> None:
        seats = _open_seats(turn)
        for seat in seats:
            plan = _plan(turn, seat)
            leave = plan.leave or self.how == "leave"
            _keep_plan(turn, seat, replace(plan, leave=leave, play_on=self.how == "play on"))
        rounds.lock(turn, seats)


@dataclass(frozen=True)
class Unlock(SurvivalCommand):
    by = Role.PLAYER

    def apply(self, turn: SurvivalTurn) -> None:
        seats = [seat for seat in _own_seats(turn) if seat in turn.board.locked]
        locked = tuple(seat for seat in turn.board.locked if seat not in seats)
        turn.board = replace(turn.board, locked=locked)
        for seat in seats:
            _keep_plan(turn, seat, _plan(turn, seat).repeated)


@dataclass(frozen=True)
class GoOn(SurvivalCommand):
    """Fights an undone round again. The plans stand, because its dice have been seen."""

    by = Role.GM

    def apply(self, turn: SurvivalTurn) -> None:
        if turn.board.position.phase is not Phase.HELD:
            raise NotNow("No undone round is waiting.")
        rounds.fight(turn)
