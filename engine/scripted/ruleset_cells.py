"""A ruleset's cells as people write them, and what makes a table of them playable."""

import itertools
import re
from collections.abc import Iterable

from engine import limits
from engine.errors import BadInput
from engine.parsing.parse_text import line, plain, quoted, within
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.dice_systems.system import DiceSystem
from engine.scripted.exchange import cells, gains
from engine.scripted.ruleset import LONE_TARGET, Cell, Effect, Ruleset, Test

CELL_LIMIT = 120
EFFECTS_LIMIT = 4

_EDGES = {
    "": 0,
    "advantage": 1,
    "disadvantage": -1,
    "double advantage": 2,
    "double disadvantage": -2,
}
_NEED_A_ROLL = (
    Effect.HIT_BY_MARGIN,
    Effect.HEAL_BY_MARGIN,
    Effect.SPECIAL,
    Effect.TIERS,
    Effect.SPEND_MARGIN,
)
_OBSTACLE = re.compile(r"ob(?:stacle)? ?([0-9]+)")
_VERSUS = "versus"


def cell_name(mine: Action, theirs: Action) -> str:
    return f"[{mine}] {theirs}"


def read_cell(text: str, system: DiceSystem) -> Cell:
    """Reads `contest, advantage: hit, special`. Errors leave it to the caller to name the cell."""
    words = plain(line(text, "a cell", CELL_LIMIT)).lower().replace("_", " ").replace("-", " ")
    how, _, won = words.partition(":")
    test_name, _, edge_name = how.partition(",")
    test, obstacle = _read_test(test_name.strip(), system)
    edge = _EDGES[_one_of(edge_name, _EDGES, "an edge")]
    known = [effect for effect in Effect if effect in system.effects]
    effects = tuple(
        Effect(_one_of(effect, known, "an effect of these dice"))
        for effect in re.split(r"[,;+]|\band\b", won)
        if effect.strip()
    )
    cell = Cell(test, effects, edge, obstacle)
    _check_cell(cell)
    return cell


def _read_test(name: str, system: DiceSystem) -> tuple[Test, int]:
    """A cell's test and its obstacle. `versus` is another word for `contest`."""
    if name == _VERSUS:
        return Test.CONTEST, LONE_TARGET
    if system.has_obstacles and (written := _OBSTACLE.fullmatch(name)):
        return Test.ROLL, within(int(written[1]), "an obstacle", 0, limits.POOL_DICE)
    if system.has_obstacles and name not in (Test.CONTEST, Test.AUTO, Test.NONE):
        raise BadInput(
            f"{quoted(name)} is not a test of these dice. Choose from versus, an obstacle, auto "
            'and none, written like "obstacle 3: heal by margin".'
        )
    return Test(_one_of(name, Test, "a test")), LONE_TARGET


def write_cell(cell: Cell, system: DiceSystem) -> str:
    how = str(cell.test)
    if system.has_obstacles and cell.rolls:
        how = _VERSUS if cell.test is Test.CONTEST else f"obstacle {cell.obstacle}"
    if cell.edge:
        how += ", " + next(name for name, edge in _EDGES.items() if edge == cell.edge)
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
    needs: list[str] = ["edge"] if cell.edge else []
    needs += (effect for effect in cell.effects if effect in _NEED_A_ROLL)
    if needs and not cell.rolls:
        raise BadInput(
            f"“{cell.test}” rolls no dice, and {needs[0]} needs them. Use a test that rolls."
        )
