"""Rolls an expression, and keeps every die for the card."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from engine import limits
from engine.dice import Dice, Die
from engine.errors import BadInput
from engine.expression.terms import Expression, Operation, Pool, StatValue, Sum, Target


@dataclass(frozen=True)
class RolledDie:
    die: Die
    value: int
    """The face, unless `mi` or `ma` moved it."""
    kept: bool = True
    exploded: bool = False


@dataclass(frozen=True)
class RolledPool:
    notation: str
    dice: tuple[RolledDie, ...]
    target: Target | None = None

    def is_success(self, die: RolledDie) -> bool:
        return self.target is not None and die.kept and self.target.is_met(die.value)

    @property
    def total(self) -> int:
        if self.target:
            return sum(map(self.is_success, self.dice))
        return sum(die.value for die in self.dice if die.kept)


@dataclass(frozen=True)
class Result:
    parts: tuple[RolledPool | str, ...]
    """The roll from left to right: its pools, and the plain text between them."""
    total: int
    label: str = ""
    remarks: tuple[str, ...] = ()

    @property
    def counts_successes(self) -> bool:
        return any(isinstance(part, RolledPool) and part.target for part in self.parts)

    @property
    def dice(self) -> tuple[RolledDie, ...]:
        return tuple(
            die for part in self.parts if isinstance(part, RolledPool) for die in part.dice
        )


def roll(expression: Expression, dice: Dice, address: str) -> Result:
    """Rolls an expression. Die N, counted from 1 as thrown, has the address `address:N`."""
    roller = _Roller(dice, address)
    total = int(roller.sum(expression.sum))
    if abs(total) > limits.ROLL_TOTAL:
        raise BadInput(f"A total can be {limits.ROLL_TOTAL:,} at most. Use smaller numbers.")
    return Result(tuple(roller.parts), total, expression.label, expression.remarks)


class _Roller:
    def __init__(self, dice: Dice, address: str) -> None:
        self._dice, self._address = dice, address
        self._thrown = 0
        self.parts: list[RolledPool | str] = []

    def sum(self, total: Sum) -> Fraction:
        products: list[Fraction] = []
        for term in total.terms:
            self._write(f" {term.operator} " if products else term.operator)
            value = self._value(term.operand)
            self._write(f" [{term.note}]" if term.note else "")
            if term.operator == "*":
                products[-1] *= value
            elif term.operator != "/":
                products.append(-value if term.operator == "-" else value)
            elif value:
                products[-1] /= value
            else:
                raise BadInput("This roll divides by zero. Divide by something else.")
        return sum(products, Fraction())

    def _value(self, operand: Pool | StatValue | Sum | str) -> Fraction:
        match operand:
            case Pool():
                self.parts.append(rolled := self._pool(operand))
                return Fraction(rolled.total)
            case StatValue():
                self._write(f"{operand.modifier} [{operand.name}]")
                return Fraction(operand.modifier)
            case Sum():
                self._write("(")
                value = self.sum(operand)
                self._write(")")
                return value
            case str():
                self._write(operand)
                return Fraction(operand)

    def _pool(self, pool: Pool) -> RolledPool:
        dice = [self._throw(pool.sides) for _ in range(pool.count)]
        for operation in pool.operations:
            self._apply(operation, dice, pool.sides)
        return RolledPool(str(pool), tuple(dice), pool.target)

    def _apply(self, operation: Operation, dice: list[RolledDie], sides: int) -> None:
        code = operation.code
        if code in ("mi", "ma"):
            bound, number = max if code == "mi" else min, operation.selectors[0].number
            dice[:] = [replace(d, value=bound(d.value, number)) if d.kept else d for d in dice]
        elif code in ("k", "p"):
            picked = set(_picked(operation, dice))
            dice[:] = [
                replace(die, kept=die.kept and (index in picked) == (code == "k"))
                for index, die in enumerate(dice)
            ]
        else:
            self._roll_again(operation, dice, sides)

    def _roll_again(self, operation: Operation, dice: list[RolledDie], sides: int) -> None:
        """Throws more dice: `rr` and `ro` replace, `e` and `ra` add; only `rr` and `e` go on."""
        code = operation.code
        adds = code in ("e", "ra")
        while due := sorted(
            {i for i in _picked(operation, dice) if not (adds and dice[i].exploded)}
        ):
            for index in due[:1] if code == "ra" else due:
                dice[index] = replace(dice[index], kept=adds, exploded=adds)
                dice.append(self._throw(sides))
            if code in ("ro", "ra"):
                return

    def _throw(self, sides: int) -> RolledDie:
        self._thrown += 1
        if self._thrown > limits.ROLL_DICE_WITH_REROLLS:
            raise BadInput(
                f"With its rerolls this passed {limits.ROLL_DICE_WITH_REROLLS} dice. "
                "Roll fewer dice, or roll fewer faces again."
            )
        address = f"{self._address}:{self._thrown}"
        face = self._dice.roll(address, sides)
        return RolledDie(Die(address, sides, face), face)

    def _write(self, text: str) -> None:
        if self.parts and isinstance(self.parts[-1], str):
            self.parts[-1] += text
        elif text:
            self.parts.append(text)


def _picked(operation: Operation, dice: list[RolledDie]) -> Iterator[int]:
    """The indices of the kept dice that an operation's selectors pick."""
    live = [index for index, die in enumerate(dice) if die.kept]
    for selector in operation.selectors:
        if selector.by_rank:
            ranked = sorted(live, key=lambda i: dice[i].value, reverse=selector.kind == "h")
            yield from ranked[: selector.number]
        else:
            yield from (index for index in live if selector.fits(dice[index].value))
