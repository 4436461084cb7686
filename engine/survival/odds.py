"""The exact chances of a Gods & Monsters contest, and its stakes, read from its public view."""

from dataclasses import dataclass, replace

from engine.errors import NotNow
from engine.sides import Side
from engine.survival import contesting, damage, defeat, lobby
from engine.survival.board import Phase, SurvivalView, members
from engine.survival.clash import Participant
from engine.survival.contest import Chances, Targets, chances
from engine.survival.harm import take
from engine.survival.rulebook import D20
from engine.table.concealing import expect_unconcealed


@dataclass(frozen=True)
class ContestLoss:
    """What each member of a side would take for losing a contest with weapons."""

    blows: tuple[str, ...]
    least: int
    most: int
    injuries: int
    """The most of it that is injuries outright."""
    may_die: tuple[int, ...]


def contest_targets(view: SurvivalView) -> Targets:
    """For a survival conflict, the targets that it would have if it were made a contest."""
    table, board = view.table, view.board
    expect_unconcealed(view, "the odds")
    if not table.began and (reason := lobby.unready(table, board)):
        raise NotNow(f"There are no odds yet. {reason}")
    if board.position.phase is Phase.FATE:
        raise NotNow("That contest is decided.")
    if missing := contesting.without_a_score(table, board):
        name = table.name(missing[0].id)
        raise NotNow(f"There are no odds yet. Nobody has given {name}’s {board.terms.ability}.")
    return contesting.targets(table, board)


def chances_of(side: Side, targets: Targets) -> Chances:
    """A side's chances, whether or not it is one that rolls."""
    mine, theirs = targets[side], targets[1 - side]
    if mine is not None:
        return chances(mine, theirs)
    assert theirs is not None, "somebody rolls"
    opposed = chances(theirs)
    return replace(opposed, win=opposed.loss, loss=opposed.win)


def stakes(view: SurvivalView, side: Side) -> ContestLoss | None:
    """What losing the contest would cost a side. None where it would cost no damage."""
    present = members(view.table, view.board)
    losers = contesting.creatures(present, side)
    if not (view.board.terms.weapons and losers):
        return None
    winners = tuple(member for member in present if member.numbers.side != side)
    least, worst = (defeat.beat(winners, (), dice) for dice in (damage.LOWEST, damage.HIGHEST))

    def may_die(loser: Participant) -> bool:
        after = take(loser.condition, worst.damage, loser.numbers.body.archetypal, worst.injuries)
        may_fail = loser.numbers.body.endurance - after.injuries < D20
        return after.injuries > after.survival and may_fail

    blows = tuple(throw.dice for throw in worst.throws)
    at_risk = tuple(loser.seat for loser in losers if may_die(loser))
    return ContestLoss(blows, least.damage, worst.damage, worst.injuries, at_risk)
