"""Scenario files: exchanges written down, with or without their dice, and what comes of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from engine import limits
from engine.dice import Dice
from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.parsing.validate_json import validated
from engine.scripted import exchange
from engine.scripted.actions import EXCHANGES, Action, action_named
from engine.scripted.board import pick_key
from engine.scripted.dice_systems import system_of
from engine.scripted.exchange import Exchange, Standing, TierChoice
from engine.scripted.rolls import Move, thrower
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import DEFAULT
from engine.sides import SIDES, Pair, Side, both

FILE_LIMIT = 16 * 1024 * 1024

_RESULTS: dict[Side | None, Literal["first", "second", "draw"]] = {
    0: "first",
    1: "second",
    None: "draw",
}


def _action(word: object) -> Action:
    action = action_named(word) if isinstance(word, str) else None
    if action is None:
        raise ValueError("the actions are attack, defend, feint and maneuver")
    return action


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("this should be a number")
    return parse_text.plain(value) if isinstance(value, str) else value


_Number = Annotated[int, BeforeValidator(_number)]
_Face = Annotated[_Number, Field(ge=1, le=20)]


class _OpenModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", coerce_numbers_to_str=True)


class _WrittenSide(_OpenModel):
    name: str | None = None
    modifier: _Number = Field(ge=-limits.MODIFIER, le=limits.MODIFIER)
    strikes: Annotated[_Number, Field(ge=1, le=limits.STRIKES)] | None = None


class _WrittenExchange(_OpenModel):
    actions: Pair[Annotated[Action, BeforeValidator(_action)]]
    dice: Pair[tuple[_Face, ...]] | None = None
    choice: TierChoice | None = None


class _Scenario(_OpenModel):
    about: str | None = None
    ruleset: str = DEFAULT
    sides: Pair[_WrittenSide]
    rounds: tuple[tuple[_WrittenExchange, ...], ...]


@dataclass(frozen=True)
class Step:
    round: int
    slot: int
    exchange: Exchange
    after: Standing


@dataclass(frozen=True)
class Resolution:
    ruleset: Ruleset
    names: Pair[str]
    steps: tuple[Step, ...]
    result: Literal["first", "second", "draw", "unfinished"]
    warnings: tuple[str, ...]

    def as_json(self) -> dict[str, object]:
        exchanges = [
            {
                "actions": [move.action for move in step.exchange.moves],
                "dice": [roll.faces if roll else () for roll in step.exchange.rolls],
                "totals": [roll.total if roll else None for roll in step.exchange.rolls],
                "strikes": step.after.strikes,
                "edge": step.after.edge,
                "disarms": [won.disarm for won in step.exchange.gains],
            }
            for step in self.steps
        ]
        return {"exchanges": exchanges, "result": self.result, "warnings": self.warnings}


class _WrittenDice:
    """Hands out each side's faces in order, and counts how many were asked for."""

    def __init__(self, faces: Pair[tuple[int, ...]], spare: Dice) -> None:
        self._faces, self._spare, self.due = faces, spare, [0, 0]

    def roll(self, address: str, sides: int) -> int:
        side = thrower(address)
        self.due[side] += 1
        written = self._faces[side][self.due[side] - 1 :]
        return written[0] if written else self._spare.roll(address, sides)


_SCENARIO_ADAPTER = TypeAdapter(_Scenario)


def resolve_scenario(
    document: object, find_ruleset: Callable[[str], Ruleset], dice: Dice
) -> Resolution:
    """Plays a scenario's exchanges, throwing `dice` for those that list none."""
    scenario = validated(_SCENARIO_ADAPTER, document)
    ruleset, sides = find_ruleset(scenario.ruleset), scenario.sides
    names = both(
        lambda s: parse_text.line(sides[s].name or "", "A name", limits.NAME) or f"Side {s + 1}"
    )
    full = both(lambda side: _starting_strikes(ruleset, sides[side], names[side]))
    standing, steps, warnings = Standing(full, full), list[Step](), [*_unknown_keys(scenario)]
    for number, written in enumerate(scenario.rounds, 1):
        last = number == len(scenario.rounds)
        if len(written) > EXCHANGES or (len(written) < EXCHANGES and not last):
            raise BadInput(
                f"Round {number} has {len(written)} exchanges. A round has {EXCHANGES}, and only "
                "the last may be short."
            )
        for slot, each in enumerate(written):
            moves = (
                Move(each.actions[0], sides[0].modifier),
                Move(each.actions[1], sides[1].modifier),
            )
            rolled = _roll(ruleset, standing, moves, each, dice, (number, slot), names)
            standing = rolled.after(ruleset)
            steps.append(Step(number, slot, rolled, standing))
            if exchange.ends(ruleset, standing, slot == EXCHANGES - 1):
                if not last or slot < len(written) - 1:
                    warnings.append(f"The conflict ended in round {number}; the rest is ignored.")
                result = _RESULTS[standing.survivor]
                return Resolution(ruleset, names, tuple(steps), result, tuple(warnings))
    return Resolution(ruleset, names, tuple(steps), "unfinished", tuple(warnings))


def _starting_strikes(ruleset: Ruleset, side: _WrittenSide, name: str) -> int:
    """A written side's strikes. Its modifier is checked on the way."""
    system = system_of(ruleset)
    with located(name):
        modifier = system.read_number(str(side.modifier))
        strikes = side.strikes or system.starting_strikes(modifier)
        if strikes is None:
            raise BadInput(f"“strikes” is required, since {ruleset.name} would roll for them.")
    return strikes


def _roll(
    ruleset: Ruleset,
    standing: Standing,
    moves: Pair[Move],
    written: _WrittenExchange,
    spare: Dice,
    moment: tuple[int, int],
    names: Pair[str],
) -> Exchange:
    highest = system_of(ruleset).sides
    for side in SIDES:
        if written.dice and (face := max(written.dice[side], default=1)) > highest:
            raise BadInput(
                f"In round {moment[0]}, exchange {moment[1] + 1}, {names[side]} shows {face} "
                f"on a d{highest}."
            )
    dice = _WrittenDice(written.dice or ((), ()), spare)
    rolled = exchange.resolve(ruleset, standing, moves, dice, pick_key(*moment))
    for side in SIDES:
        if written.dice and (given := len(written.dice[side])) != dice.due[side]:
            due = "1 die was" if dice.due[side] == 1 else f"{dice.due[side]} dice were"
            raise BadInput(
                f"In round {moment[0]}, exchange {moment[1] + 1}, {due} due from {names[side]}, "
                f"but the file lists {given}."
            )
    choice = written.choice or "both"
    return rolled.choosing(0, choice).choosing(1, choice)


def _unknown_keys(scenario: _Scenario) -> Iterator[str]:
    parts = (scenario, *scenario.sides, *(each for written in scenario.rounds for each in written))
    for key in dict.fromkeys(key for part in parts for key in part.model_extra or ()):
        shown = parse_text.quoted(ascii(key)[1:-1])
        yield f"{shown} is not a key that Feint knows, and is ignored."
