"""Works out Foundry's bonus formulas, such as `@prof * 2` and `max(1, @abilities.cha.mod)`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping

from engine.parsing import parse_text

_LONGEST = 200
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "min": min,
    "max": max,
    # JavaScript rounds a half up, and Python to the even number.
    "round": lambda value: math.floor(value + 0.5),
}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_ARITHMETIC = re.compile(rf"(?:[-+*/(),.0-9]|(?<![\d.])(?:{'|'.join(_FUNCTIONS)})\()+")


def evaluate(formula: str, variables: Mapping[str, int]) -> tuple[int, list[str]]:
    """The sum of the terms that come to a whole number, and the other terms, such as dice."""
    if len(formula) > _LONGEST:
        return 0, [formula]
    total, left_out = 0, []
    for term in _terms(re.sub(r"\[[^\[\]]*\]| ", "", parse_text.plain(formula))):
        if (value := _whole(term, variables)) is None:
            left_out.append(term.lstrip("+"))
        else:
            total += value
    return total, left_out


def _terms(formula: str) -> Iterator[str]:
    term = ""
    for char in formula:
        closed = term.count("(") == term.count(")")
        if char in "+-" and closed and term and term[-1] not in "+-*/":
            yield term
            term = ""
        term += char
    if term.strip("+-"):
        yield term


def _whole(term: str, variables: Mapping[str, int]) -> int | None:
    filled = re.sub(r"@[\w.]+", lambda name: f"({variables.get(name[0], '?')})", term)
    if not _ARITHMETIC.fullmatch(filled):
        return None
    try:
        value = _value(ast.parse(filled, mode="eval").body)
        return int(value) if value == int(value) and abs(value) < 1e9 else None
    except (SyntaxError, ArithmeticError, TypeError, ValueError):
        return None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError
