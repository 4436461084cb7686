"""A ruleset's cells as people write them, and what makes a table of them playable."""

import itertools
import re
from collections.abc import Iterable

from engine import limits
from engine.errors import BadInput
from engine.parsing.parse_text import line, plain, quoted
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.exchange import cells, gains
from engine.scripted.ruleset import Cell, Effect, Ruleset, Test

CELL_LIMIT = 120
EFFECTS_LIMIT = 4

_EDGES = {
    "": 0,
    "advantage": 1,
    "disadvantage": -1,
    "double advantage": 2,
    "double disadvantage": -2,
}
_NEED_A_ROLL = (Effect.HIT_BY_MARGIN, Effect.HEAL_BY_MARGIN, Effect.SPECIAL, Effect.TIERS)


def cell_name(mine: Action, theirs: Action) -> str:
    return f"[{mine}] {theirs}"


def read_cell(text: str) -> Cell:
    """Reads `contest, advantage: hit, special`. Errors leave it to the caller to name the cell."""
    words = plain(line(text, "a cell", CELL_LIMIT)).lower().replace("_", " ").replace("-", " ")
    how, _, won = words.partition(":")
    test_name, _, edge_name = how.partition(",")
    test = Test(_one_of(test_name, Test, "a test"))
    edge = _EDGES[_one_of(edge_name, _EDGES, "an edge")]
    effects = tuple(
        Effect(_one_of(effect, Effect, "an effect"))
        for effect in re.split(r"[,;+]|\band\b", won)
        if effect.strip()
    )
    cell = Cell(test, effects, edge)
    _check_cell(cell)
    return cell


def write_cell(cell: Cell) -> str:
    edge = next(name for name, edge in _EDGES.items() if edge == cell.edge)
    how = f"{cell.test}, {edge}" if edge else str(cell.test)
    return f"{how}: {', '.join(cell.effects)}" if cell.effects else how


def check_table(ruleset: Ruleset) -> None:
    pairings = {pair: cells(ruleset, pair) for pair in itertools.product(ACTIONS, ACTIONS)}
    for (mine, theirs), (cell, answer) in pairings.items():
        if cell.test is Test.CONTEST and answer.test is not Test.CONTEST:
            raise BadInput(
                f"{cell_name(mine, theirs)} is a contest, but {cell_name(theirs, mine)} is "
                f"“{answer.test}”. Both sides share a contest: make it both or neither."
            )
    # The best that one side can roll, against the worst that the other can.
    if not any(
        gains(cell, limits.MODIFIER).damage > gains(answer, 0).healing
        for cell, answer in pairings.values()
    ):
        raise BadInput(
            "Nobody can ever lose under this table. "
            "Give some cell a hit that the other side's cell does not always heal."
        )


def _one_of(text: str, choices: Iterable[str], what: str) -> str:
    word, known = text.strip(), list(choices)
    if word not in known:
        raise BadInput(
            f"{quoted(word)} is not {what}. Choose from {', '.join(filter(None, known))}, "
            'written like "contest, advantage: hit".'
        )
    return word


def _check_cell(cell: Cell) -> None:
    if len(cell.effects) > EFFECTS_LIMIT:
        raise BadInput(f"a cell can have {EFFECTS_LIMIT} effects at most.")
    if cell.test is Test.NONE and cell.effects:
        raise BadInput("“none” has no effect. For an effect with no dice, write “auto”.")
    if cell.test in (Test.AUTO, Test.ROLL) and not cell.effects:
        raise BadInput(f'“{cell.test}” needs an effect, like "{cell.test}: hit".')
    needs = ["edge"] * bool(cell.edge) + [each for each in cell.effects if each in _NEED_A_ROLL]
    if needs and not cell.rolls:
        raise BadInput(
            f"“{cell.test}” rolls no dice, and {needs[0]} needs them. Use “roll” or “contest”."
        )
