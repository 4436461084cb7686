"""An exchange in words: what it will do, and what it did. All of it is read from the ruleset."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.kit.text import count, listed
from bot.scripted.cards import words
from engine.scripted.actions import EXCHANGES, Action
from engine.scripted.events import Resolved
from engine.scripted.exchange import (
    LONE_TARGET,
    SPECIAL_MARGIN,
    SPECIAL_TOTAL,
    Exchange,
    cells,
    margin,
)
from engine.scripted.ruleset import Cell, Effect, Ruleset, Test
from engine.sides import SIDES, Pair, Side, other

_OVERCOMES = {
    Action.ATTACK: "breaks through",
    Action.DEFEND: "turns aside",
    Action.FEINT: "outwits",
    Action.MANEUVER: "outflanks",
}
_WILL = {
    Effect.HIT: "{foes} will lose a strike",
    Effect.HEAL: "{side} will win a strike back",
    Effect.HIT_BY_MARGIN: "{foes} will lose the margin in strikes",
    Effect.HEAL_BY_MARGIN: "{side} will win the margin back",
    Effect.BOOST: "{side} will gain advantage",
    Effect.HINDER: "{foes} will be at a disadvantage",
    Effect.DISARM: "{foe} will be disarmed",
    Effect.TIERS: "{side} will gain advantage or a disarm",
}


@dataclass(frozen=True)
class Pairing:
    """Two actions that meet. The names are Markdown already."""

    ruleset: Ruleset
    actions: Pair[Action]
    names: Pair[str]
    """Who acts."""
    sides: Pair[str]
    """Whose strikes are at stake."""
    concealed: bool = False
    """The first side's strikes are only stand-ins."""

    @property
    def cells(self) -> Pair[Cell]:
        return cells(self.ruleset, self.actions)

    def move(self, side: Side) -> str:
        return f"{self.names[side]}’s {self.actions[side].title()}"

    def advantage(self) -> str:
        """Which action the table favours, if either."""
        first, second = self.cells
        if first.edge == second.edge:
            return ""
        better: Side = 0 if first.edge > second.edge else 1
        strong, weak = self.actions[better].title(), self.actions[other(better)].title()
        return f"{strong} has the advantage over {weak}."


def forecast(pairing: Pairing) -> str:
    """What is at stake, all in the future tense so that it cannot be read as a result."""
    first, second = pairing.cells
    said = [pairing.advantage()]
    if first.test is Test.CONTEST and first.effects == second.effects == (Effect.HIT,):
        said.append("The higher roll will take a strike.")
    else:
        said += (_stake(pairing, side) for side in words.telling_order(pairing.actions))
    return " ".join(filter(None, said)) or "Neither action will have any effect."


def _stake(pairing: Pairing, side: Side) -> str:
    cell, foe, name = pairing.cells[side], other(side), pairing.names[side]
    who = {"side": pairing.sides[side], "foes": pairing.sides[foe], "foe": pairing.names[foe]}
    will = listed(dict.fromkeys(_WILL[e].format(**who) for e in cell.effects if e in _WILL))
    special = Effect.SPECIAL in cell.effects
    if cell.test is Test.AUTO:
        return f"Nothing stops {pairing.move(side)}, so {will}."
    if not cell.effects:
        return ""
    if cell.test is Test.CONTEST:
        usual, disarm = (
            f"If {name} rolls higher, {will}.",
            f"{name} will disarm on a win by {SPECIAL_MARGIN}.",
        )
    else:
        usual, disarm = (
            f"If {name} rolls over {LONE_TARGET}, {will}.",
            f"{name} will disarm on {SPECIAL_TOTAL} or more.",
        )
    return f"{usual if will else ''} {disarm if special else ''}".strip()


def result(pairing: Pairing, rolled: Exchange) -> str:
    """What happened and what came of it, in a sentence or two."""
    return " ".join((_meeting(pairing, rolled), *_consequences(pairing, rolled))).strip()


def _meeting(pairing: Pairing, rolled: Exchange) -> str:
    tests, actions = pairing.cells, pairing.actions
    if tests[0].test is Test.CONTEST:
        lead = margin(tests[0], rolled.rolls, 0)
        if not lead:
            return f"{pairing.move(0)} and {pairing.move(1)} tie, so neither gets through."
        winner: Side = 0 if lead > 0 else 1
        if actions[0] is actions[1]:
            return f"Both {actions[0]}, and {pairing.names[winner]} does it better."
        return (
            f"{pairing.move(winner)} {_OVERCOMES[actions[winner]]} {pairing.move(other(winner))}."
        )
    for side in SIDES:
        mine, theirs = tests[side], tests[other(side)]
        if mine.test is Test.NONE and theirs.test is not Test.NONE:
            verb = "runs straight into" if actions[other(side)] is Action.ATTACK else "is fooled by"
            if rolled.gains[other(side)].damage:
                return f"{pairing.move(side)} {verb} {pairing.move(other(side))}."
        elif mine.test is Test.AUTO and theirs.test is Test.ROLL:
            return f"{pairing.move(side)} slips past {pairing.move(other(side))}."
    both = f"{pairing.names[0]} and {pairing.names[1]} both {actions[0]}"
    meeting = both if actions[0] is actions[1] else f"{pairing.move(0)} meets {pairing.move(1)}"
    idle = all(cell.test is Test.NONE for cell in tests)
    return f"{meeting}, and neither can touch the other." if idle else f"{meeting}."


def _consequences(pairing: Pairing, rolled: Exchange) -> Iterator[str]:
    before, after = rolled.before.strikes, rolled.after(pairing.ruleset).strikes
    for side in words.telling_order(pairing.actions):
        won, foe = rolled.gains[side], other(side)
        mine, theirs, name = pairing.sides[side], pairing.sides[foe], pairing.names[side]
        if won.damage:
            had = before[foe] + rolled.gains[foe].healing
            lost = won.damage if pairing.concealed and foe == 0 and had else min(won.damage, had)
            yield (
                f"{theirs} loses {_strikes(lost)}."
                if lost
                else f"{theirs} has no strike left to lose."
            )
        if won.healing:
            unknown = pairing.concealed and side == 0 and before[0] < rolled.before.full[0]
            back = (
                won.healing if rolled.gains[foe].damage or unknown else after[side] - before[side]
            )
            yield (
                f"{mine} wins {_strikes(back)} back." if back > 0 else f"{mine} is unhurt already."
            )
        if won.boost:
            yield f"{mine} will roll next with {words.EDGES[min(2, won.boost)]}."
        if won.hinder:
            yield f"{theirs} will roll next with {words.EDGES[-min(2, won.hinder)]}."
        if won.disarm:
            yield f"{name} disarms {pairing.names[foe]}."
        if won.top_tier:
            yield f"{name} does so well as to choose the reward."


def shortfalls(pairing: Pairing, rolled: Exchange) -> list[str]:
    """What each roll that fell short needed."""
    needed: dict[Side, tuple[int, str]] = {}
    for side in SIDES:
        cell, roll, theirs = pairing.cells[side], rolled.rolls[side], rolled.rolls[other(side)]
        if roll is None:
            continue
        contest = cell.test is Test.CONTEST and theirs is not None
        target = theirs.total if contest and theirs else LONE_TARGET
        if roll.total <= target and cell.effects != (Effect.SPECIAL,):
            needed[side] = target + 1, ""
        elif Effect.SPECIAL in cell.effects and not rolled.gains[side].disarm:
            needed[side] = target + SPECIAL_MARGIN if contest else SPECIAL_TOTAL, " to disarm"
    if len(needed) == 2 and needed[0] == needed[1]:
        return ["Neither reaches the {} needed{}.".format(*needed[0])]
    return [f"{pairing.names[side]} needed {total}{why}." for side, (total, why) in needed.items()]


def last_chances(pairing: Pairing, event: Resolved) -> Iterator[str]:
    """Tells a side at zero that it has until the round's end."""
    left, strikes, ruleset = EXCHANGES - 1 - event.slot, event.after.strikes, pairing.ruleset
    if not left or ruleset.options.sudden_death or 0 not in strikes:
        return
    time = "one exchange" if left == 1 else "two exchanges"
    heals = any(
        {Effect.HEAL, Effect.HEAL_BY_MARGIN} & {*c.effects} for row in ruleset.table for c in row
    )
    if strikes == (0, 0):
        hope = f"It is a draw, unless one wins a strike back in the {time} left."
        yield f"Both are out of strikes. {hope if heals else 'It will be a draw.'}"
        return
    side: Side = 0 if strikes[0] == 0 else 1
    hopes = ["win one back"] * heals + [f"take {pairing.sides[other(side)]} down too"]
    yield f"{pairing.sides[side]} is out of strikes, and has {time} left to {listed(hopes, 'or')}."


def _strikes(number: int) -> str:
    return "a strike" if number == 1 else count(number, "strike")
