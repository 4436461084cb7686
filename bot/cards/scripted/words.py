"""Words for actions, cells and the score."""

from bot.cards.text import escape, listed, signed
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.board import ConflictKind
from engine.scripted.exchange import (
    LONE_TARGET,
    SPECIAL_MARGIN,
    SPECIAL_TOTAL,
    Standing,
    cells,
)
from engine.scripted.gear import Item
from engine.scripted.ruleset import Cell, Effect, Ruleset, Test
from engine.sides import SIDES, Pair, Side
from engine.table.state import Table

MOST_PIPS = 10

EMOJI = dict(zip(ACTIONS, ("⚔️", "🛡️", "🎭", "🌀"), strict=True))
EDGES = {
    -2: "double disadvantage",
    -1: "disadvantage",
    0: "no edge",
    1: "advantage",
    2: "double advantage",
}

_HINTS = {
    ConflictKind.GENERAL: (
        "go for your goal",
        "protect yourself",
        "a risky trick",
        "get the upper hand",
    ),
    ConflictKind.FIGHT: ("strike or shoot", "block", "a false opening", "shove or flank"),
    ConflictKind.ARGUMENT: ("press a point", "rebut", "bait them into a blunder", "confuse them"),
    ConflictKind.CHASE: ("sprint", "pick a safe path", "double back", "trip them"),
    ConflictKind.NEGOTIATION: ("expose a weakness", "hold your line", "bluff", "change the terms"),
}
_EFFECTS = {
    Effect.HIT: "foe loses a strike",
    Effect.HEAL: "regain a strike",
    Effect.HIT_BY_MARGIN: "foe loses the margin in strikes",
    Effect.HEAL_BY_MARGIN: "regain the margin in strikes",
    Effect.BOOST: "next roll has advantage",
    Effect.HINDER: "foe’s next roll has disadvantage",
    Effect.DISARM: "disarm",
    Effect.TIERS: "edge or a disarm, by the margin",
}
_IN_BRIEF = {
    Effect.HIT: "hits",
    Effect.HIT_BY_MARGIN: "hits",
    Effect.HEAL: "heals",
    Effect.HEAL_BY_MARGIN: "heals",
    Effect.BOOST: "wins edge",
    Effect.HINDER: "wins edge",
    Effect.TIERS: "wins edge",
    Effect.DISARM: "disarms",
    Effect.SPECIAL: "disarms",
}


def named(action: Action) -> str:
    return f"{EMOJI[action]} {action.title()}"


def telling_order(actions: Pair[Action]) -> list[Side]:
    return sorted(SIDES, key=lambda side: ACTIONS.index(actions[side]))


def action_line(ruleset: Ruleset, kind: ConflictKind, action: Action) -> str:
    """What an action is and does, in one line."""
    row = {theirs: ruleset.cell(action, theirs) for theirs in ACTIONS}
    does = dict.fromkeys(_IN_BRIEF[effect] for cell in row.values() for effect in cell.effects)
    unopposed = [theirs for theirs in ACTIONS if not ruleset.cell(theirs, action).effects]
    strong = [t for t, cell in row.items() if cell.edge > 0 or (cell.effects and t in unopposed)]
    weak = [theirs for theirs, cell in row.items() if cell.edge < 0 or not cell.effects]
    parts = [
        listed(does, "or") or "does nothing",
        f"beats {listed(a.title() for a in strong)}" if strong else "",
        f"weak against {listed(a.title() for a in weak)}" if weak else "",
    ]
    summary = "; ".join(part for part in parts if part)
    hint = _HINTS[kind][ACTIONS.index(action)]
    return f"{EMOJI[action]} **{action.title()}**: {hint}. {summary[0].upper()}{summary[1:]}."


def cell_meaning(cell: Cell) -> str:
    """What an action needs and gets, told to whoever chose it: `win → regain a strike`."""
    if cell.test is Test.NONE or not cell.effects:
        return "no effect" if cell.test is not Test.CONTEST else "contest, with nothing to win"
    edge = f" with {EDGES[cell.edge]}" if cell.edge else ""
    if cell.effects == (Effect.SPECIAL,) and cell.test is Test.ROLL:
        return f"roll {SPECIAL_TOTAL} or more{edge} → disarm"
    needs = {Test.AUTO: "no roll", Test.CONTEST: "win"}
    special = f"by {SPECIAL_MARGIN}" if cell.test is Test.CONTEST else f"on {SPECIAL_TOTAL}"
    effects = "; ".join(_EFFECTS.get(each, f"{special} or more, disarm") for each in cell.effects)
    return f"{needs.get(cell.test, f'roll over {LONE_TARGET}')}{edge} → {effects}"


def pairing(ruleset: Ruleset, actions: Pair[Action]) -> list[str]:
    """What each side's action does against the other's."""
    tests = cells(ruleset, actions)
    if actions[0] is actions[1]:
        return [f"Each: {cell_meaning(tests[0])}"]
    return [f"{actions[s].title()}: {cell_meaning(tests[s])}" for s in telling_order(actions)]


def item(gear: Item) -> str:
    bonus = f" {signed(gear.bonus)}" if gear.bonus else ""
    to = "/".join(a.title() if len(gear.actions) == 1 else a[0].upper() for a in gear.actions)
    return f"{gear.name}{bonus} {to}".strip()


def score(table: Table, standing: Standing) -> list[str]:
    lines = []
    for side in SIDES:
        left, full, edge = standing.strikes[side], standing.full[side], standing.edge[side]
        pips = f"{'●' * left}{'○' * (full - left)} " if max(left, full) <= MOST_PIPS else ""
        pending = f" · next roll: {EDGES[edge]}" if edge else ""
        lines.append(f"{escape(table.side_name(side))} {pips}**{left}/{full}**{pending}")
    return lines
