"""Dice expressions such as `4d6kh3` and `2d6+5d8`, rolled on dice that are handed in."""

from engine.expression.grammar import parse_expression, parse_roll
from engine.expression.rolling import Result, RolledDie, RolledPool, roll
from engine.expression.terms import Expression

__all__ = [
    "Expression",
    "Result",
    "RolledDie",
    "RolledPool",
    "parse_expression",
    "parse_roll",
    "roll",
]
