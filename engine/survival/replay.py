"""Plays a history again by the rules, to find the first thing in it that does not follow."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.dice import ShownDice
from engine.errors import BadInput, Mismatch, NotNow
from engine.survival import clash, contesting, defeat, derived, rounds
from engine.survival.board import Board
from engine.survival.character import Condition
from engine.survival.clash import Participant
from engine.survival.defeat import DefeatDamage
from engine.survival.events import (
    Began,
    Changed,
    Contested,
    Entered,
    FateChosen,
    Fought,
    PointsRolled,
    Switched,
    Undone,
)
from engine.table.history import Ended, Entry, Event
from engine.table.state import Ending


@dataclass(frozen=True)
class _Reached:
    """Where the replay has got to."""

    conditions: dict[int, Condition] = field(default_factory=dict)
    rounds: int = 0
    pairs: int = 0
    due: Ending | None = None
    """The ending that the last roll has earned."""
    fate_chosen: bool = False

    def with_conditions(self, changed: dict[int, Condition]) -> "_Reached":
        return replace(self, conditions=self.conditions | changed)

    def after(self, beating: DefeatDamage | None) -> "_Reached":
        return self.with_conditions(
            {harm.seat: harm.after for harm in beating.harms} if beating else {}
        )

    def expect(self, present: Iterable[Participant], name: str) -> None:
        if any(self.conditions.get(member.seat) != member.condition for member in present):
            raise Mismatch(f"{name} does not start from the totals that play had reached")


@dataclass(frozen=True)
class _Step:
    """A roll, a switch or a change of totals, and where the replay was before it."""

    before: _Reached
    corrected: int | None = None
    """For a change of totals, whose they were."""


def replay(board: Board, history: Iterable[Entry]) -> None:
    now, steps = _Reached(), list[_Step]()
    for entry in history:
        event, dice = entry.event, ShownDice(entry.dice)
        if isinstance(event, Undone):
            now = _undo(steps, event)
        elif isinstance(event, Began):
            now = _Reached(event.conditions)
        elif now.conditions:
            if _can_be_undone(event):
                steps.append(_Step(now))
            elif isinstance(event, Changed) and event.condition:
                steps.append(_Step(now, corrected=event.seat))
            try:
                now = _follow(now, event, dice)
            except (BadInput, NotNow, LookupError, ValueError):
                raise Mismatch("its numbers are not ones that the rules can roll on") from None
        dice.expect_all_used()
    if now.conditions and now.conditions != board.position.conditions:
        raise Mismatch("the history stops here, short of the record’s last totals")


def _can_be_undone(event: Event) -> bool:
    match event:
        case Fought(repeated=False) | Contested() | FateChosen() | Switched(to="contest"):
            return True
    return False


def _undo(steps: list[_Step], event: Undone) -> _Reached:
    """Takes the undone step off `steps`. Totals that were set since then are the Guide's word."""
    of_totals = event.what == "totals"
    fitting = [n for n, step in enumerate(steps) if of_totals or step.corrected is None]
    if fitting:
        now = steps.pop(fitting[-1]).before
        set_since = {step.corrected for step in steps[fitting[-1] :]}
        now = now.with_conditions({s: c for s, c in event.conditions.items() if s in set_since})
        if now.conditions == event.conditions:
            return now
    raise Mismatch("the undo does not return to the totals that were there")


def _follow(now: _Reached, event: Event, dice: ShownDice) -> _Reached:
    match event:
        case PointsRolled(seat):
            if event != _points_rolled(event, now.conditions[seat], dice):
                raise Mismatch("that verve or survival is not what its dice give")
            return now.with_conditions({seat: event.after})
        case Entered(seat, condition) | Changed(seat=int(seat), condition=Condition() as condition):
            return now.with_conditions({seat: condition})
        case Fought():
            return _fought(now, event, dice)
        case Contested():
            return _contested(now, event, dice)
        case FateChosen():
            return _fate_chosen(now, event, dice)
        case Ended(ending) if ending.how == "played" and ending != now.due:
            raise Mismatch("the rolls do not lead to this ending")
    return now


def _points_rolled(event: PointsRolled, was: Condition, dice: ShownDice) -> PointsRolled:
    if event.obstacle:
        return rounds.roll_survival(event.seat, event.obstacle, was, dice)
    return derived.roll_temporary_verve(event.seat, event.level, event.lost, was, dice)


def _fought(now: _Reached, event: Fought, dice: ShownDice) -> _Reached:
    name = f"round {event.round}"
    if now.due or event.round != now.rounds + 1:
        raise Mismatch(f"{name} is not the round that comes next")
    now.expect(event.members, name)
    if event.clash != clash.fight(event.round, event.members, event.easy_to_leave, dice):
        raise Mismatch(f"the result of {name} is not what its dice give")
    return replace(
        now.with_conditions(event.clash.after), rounds=event.round, due=rounds.ending(event)
    )


def _contested(now: _Reached, event: Contested, dice: ShownDice) -> _Reached:
    if now.due:
        raise Mismatch("this contest should not have been rolled")
    now.expect(event.members, "the contest")
    several = len(event.pairs) > 1
    if event != contesting.throw(event.members, now.pairs, several, event.weapons, dice):
        raise Mismatch("the result of the contest is not what its dice give")
    won = contesting.winner(event)
    due = None if won is None else Ending("played", won)
    return replace(now.after(event.beating), pairs=now.pairs + len(event.pairs), due=due)


def _fate_chosen(now: _Reached, event: FateChosen, dice: ShownDice) -> _Reached:
    if now.fate_chosen or not now.due:
        raise Mismatch("a fate is picked with no contest newly lost")
    if len({killing.victim.seat for killing in event.attacks}) < len(event.attacks):
        raise Mismatch("someone takes more than one killing attack")
    for killing in event.attacks:
        now.expect([killing.victim], "the killing attack")
        first = killing is event.killing
        if killing.beating != defeat.kill(killing.form, killing.victim, dice, first):
            raise Mismatch("the killing attack is not what its dice give")
        now = now.after(killing.beating)
    return replace(now, fate_chosen=True)
