"""What a point does to an exchange that has been thrown, and whether it could change the result."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from engine.dice import Dice
from engine.scripted import exchange
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import PointKind, Spend, SpentPoint
from engine.scripted.exchange import Exchange, Gains, Standing
from engine.scripted.rolls import Roll
from engine.scripted.ruleset import Ruleset, Test
from engine.sides import Side, put
from engine.table.concealing import STAND_IN_TOTAL, ApparentHealth

_BEYOND_ANY_MARGIN = 10_000


def allowed_spends(ruleset: Ruleset, rolled: Exchange, side: Side) -> tuple[Spend, ...]:
    """What the rules let a side spend a point on. It reads only totals, which are never hidden."""
    if rolled.rolls[side] is None:
        return ()
    cell = exchange.tests_of(ruleset, rolled.moves)[side]
    margin = exchange.margin(cell, rolled.rolls, side)
    if cell.test is Test.ROLL and rolled.gains[side] == Gains():
        margin = min(margin, 0)  # A lone Maneuver passes its obstacle long before it disarms.
    used = tuple(spent.spend for spent in rolled.spent if spent.side == side)
    return system_of(ruleset).allowed_spends(margin, used)


def affordable_spends(
    ruleset: Ruleset, rolled: Exchange, side: Side, points: Counter[PointKind]
) -> tuple[Spend, ...]:
    return tuple(spend for spend in allowed_spends(ruleset, rolled, side) if points[spend.cost])


def spend_point(
    ruleset: Ruleset, rolled: Exchange, side: Side, spend: Spend, dice: Dice, moment: str
) -> Exchange:
    """The exchange once a side has thrown the dice that a point buys. They stand, even as a tie."""
    roll = system_of(ruleset).rethrow(dice, f"{moment}.{spend}", side, _roll(rolled, side), spend)
    return _with_new_roll(ruleset, rolled, side, spend, roll)


def useful_spends(
    ruleset: Ruleset, rolled: Exchange, side: Side, points: Counter[PointKind], last_of_round: bool
) -> tuple[Spend, ...]:
    """The spends that could change the result, alone or with others that may follow them."""
    return _useful(ruleset, rolled, side, points, last_of_round, foe_total=None)


def useful_against_a_hidden_foe(
    ruleset: Ruleset, rolled: Exchange, points: Counter[PointKind], last_of_round: bool
) -> tuple[Spend, ...]:
    """The players' useful spends, judged only by the foe's total and how hurt it looks."""
    real = rolled.before
    left = ApparentHealth.of(real.strikes[0], real.full[0]).stand_in * _BEYOND_ANY_MARGIN
    seen = Standing(
        put(real.strikes, 0, left),
        put(real.full, 0, STAND_IN_TOTAL * _BEYOND_ANY_MARGIN),
        real.edge,
    )
    foe, test = rolled.rolls[0], exchange.tests_of(ruleset, rolled.moves)[1]
    if foe and test.test is Test.CONTEST and exchange.margin(test, rolled.rolls, 1) < 1:
        foe = system_of(ruleset).least_if_overtaken(foe)
    return _useful(ruleset, replace(rolled, before=seen), 1, points, last_of_round, foe)


def _useful(
    ruleset: Ruleset,
    rolled: Exchange,
    side: Side,
    points: Counter[PointKind],
    last_of_round: bool,
    foe_total: Roll | None,
) -> tuple[Spend, ...]:
    """The spends that could change the result.

    `foe_total` pins the first side's roll. Its hidden dice and gear then count for nothing more.
    """
    as_it_lies, system = _result(ruleset, rolled, last_of_round), system_of(ruleset)

    def could_matter(so_far: Exchange, spend: Spend, held: Counter[PointKind]) -> bool:
        best = system.at_best(_roll(so_far, side), spend)
        if best is None:
            return False
        hoped, held = _with_new_roll(ruleset, so_far, side, spend, best), held.copy()
        held[spend.cost] -= 1
        shown = hoped
        if foe_total:
            tests = exchange.tests_of(ruleset, hoped.moves)
            _, unopposed = system.totalled(tests, hoped.moves, (None, best))
            shown = exchange.compare(ruleset, hoped.before, hoped.moves, (foe_total, unopposed))
        if _result(ruleset, shown, last_of_round) != as_it_lies:
            return True
        further = affordable_spends(ruleset, hoped, side, held)
        return any(could_matter(hoped, each, held) for each in further)

    spends = affordable_spends(ruleset, rolled, side, points)
    return tuple(spend for spend in spends if could_matter(rolled, spend, points))


def _result(ruleset: Ruleset, rolled: Exchange, last_of_round: bool) -> Iterable[object]:
    """All that an exchange changes, to compare. Once the conflict ends, only strikes count."""
    after = rolled.after(ruleset)
    if exchange.ends(ruleset, after, last_of_round):
        return after.strikes
    return after, *((won.disarm, won.top_tier, won.beside_disarm) for won in rolled.gains)


def _roll(rolled: Exchange, side: Side) -> Roll:
    roll = rolled.rolls[side]
    assert roll is not None, "a point is spent only on a roll"
    return roll


def _with_new_roll(
    ruleset: Ruleset, rolled: Exchange, side: Side, spend: Spend, roll: Roll
) -> Exchange:
    judged = exchange.judge(ruleset, rolled.before, rolled.moves, put(rolled.rolls, side, roll))
    spent = SpentPoint(side, spend, _roll(rolled, side))
    return replace(judged, ties=rolled.ties, spent=(*rolled.spent, spent))
