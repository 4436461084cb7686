"""Words for actions, cells and the score."""

from collections import Counter
from collections.abc import Iterable

from bot.kit.text import escape, listed, signed
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.board import ConflictKind, ScriptedView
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
from engine.table.concealing import Shape

MOST_PIPS = 10

EMOJI = dict(zip(ACTIONS, ("⚔️", "🛡️", "🎭", "🌀"), strict=True))
EDGES = {
    -2: "double disadvantage",
    -1: "disadvantage",
    0: "no edge",
    1: "advantage",
    2: "double advantage",
}

EDGE_DICE = {
    -2: "The worst of three dice",
    -1: "The worse of two dice",
    0: "One die",
    1: "The better of two dice",
    2: "The best of three dice",
}
THE_GAME = (
    "Each side secretly picks three actions, which meet a pair at a time. "
    "Run the other side out of strikes to win."
)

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
_HITS = {Effect.HIT, Effect.HIT_BY_MARGIN}
_USES = {
    Effect.HEAL: "wins strikes back",
    Effect.HEAL_BY_MARGIN: "wins strikes back",
    Effect.BOOST: "wins advantage",
    Effect.HINDER: "wins advantage",
    Effect.TIERS: "wins advantage",
    Effect.DISARM: "disarms",
    Effect.SPECIAL: "disarms",
}


def named(action: Action) -> str:
    return f"{EMOJI[action]} {action.title()}"


def telling_order(actions: Pair[Action]) -> list[Side]:
    return sorted(SIDES, key=lambda side: ACTIONS.index(actions[side]))


def hint(kind: ConflictKind, action: Action) -> str:
    """What an action might look like in this kind of conflict."""
    return _HINTS[kind][ACTIONS.index(action)]


def _titles(actions: Iterable[Action]) -> str:
    return listed(action.title() for action in actions)


def _hits_freely(cell: Cell, answer: Cell) -> bool:
    """Whether it hits with no contest, and with no hit in return."""
    return (
        bool(_HITS & {*cell.effects})
        and cell.test is not Test.CONTEST
        and not _HITS & {*answer.effects}
    )


def use_and_risk(ruleset: Ruleset, action: Action) -> str:
    """What an action is good for and what it is open to, worked out from the ruleset."""
    pairs = {theirs: cells(ruleset, (action, theirs)) for theirs in ACTIONS}
    beats = [
        t
        for t, (mine, answer) in pairs.items()
        if mine.edge > answer.edge or _hits_freely(mine, answer)
    ]
    open_to = [t for t, (mine, answer) in pairs.items() if _hits_freely(answer, mine)]
    weak = [t for t, (mine, answer) in pairs.items() if mine.edge < answer.edge]
    trades = [
        t
        for t, both in pairs.items()
        if all(c.test is Test.AUTO and _HITS & {*c.effects} for c in both)
    ]
    effects = [effect for mine, _ in pairs.values() for effect in mine.effects]
    hits = not _HITS.isdisjoint(effects)
    uses = dict.fromkeys(_USES[effect] for effect in effects if effect in _USES)
    use = (
        f"beats {_titles(beats)}"
        if beats
        else listed(uses, "or") or ("hits" if hits else "does nothing")
    )
    risks = (
        "" if hits else "takes no strike",
        f"at a disadvantage against {_titles(weak)}" if weak else "",
        f"{_titles(open_to)} {'hit' if len(open_to) > 1 else 'hits'} you for free"
        if open_to
        else "",
        f"trades strikes with {_titles(trades)}" if trades else "",
    )
    risk = ", and ".join(filter(None, risks)) or "it can lose the roll"
    return f"{use}. {risk[0].upper()}{risk[1:]}."


def cell_meaning(cell: Cell) -> str:
    """What an action needs and gets, told to whoever chose it: `win → regain a strike`."""
    if cell.test is Test.NONE or not cell.effects:
        return "no effect" if cell.test is not Test.CONTEST else "contest, with nothing to win"
    edge = f" with {EDGES[cell.edge]}" if cell.edge else ""
    if cell.effects == (Effect.SPECIAL,) and cell.test is Test.ROLL:
        return f"roll {SPECIAL_TOTAL} or more{edge} → disarm"
    needs = {Test.AUTO: "no roll", Test.CONTEST: "win"}
    special = f"by {SPECIAL_MARGIN}" if cell.test is Test.CONTEST else f"on {SPECIAL_TOTAL}"
    effects = "; ".join(
        _repeated(each, times) if each in _EFFECTS else f"{special} or more, disarm"
        for each, times in Counter(cell.effects).items()
    )
    return f"{needs.get(cell.test, f'roll over {LONE_TARGET}')}{edge} → {effects}"


def _repeated(effect: Effect, times: int) -> str:
    if times == 1:
        return _EFFECTS[effect]
    if effect in (Effect.BOOST, Effect.HINDER):
        return _EFFECTS[effect].replace(" has ", " has double ")
    return f"{_EFFECTS[effect]}, {'twice' if times == 2 else f'{times} times'}"


def pairing(ruleset: Ruleset, actions: Pair[Action]) -> list[str]:
    """What each side's action does against the other's."""
    tests = cells(ruleset, actions)
    if actions[0] is actions[1]:
        return [f"Each: {cell_meaning(tests[0])}"]
    return [f"{actions[s].title()}: {cell_meaning(tests[s])}" for s in telling_order(actions)]


def stat(name: str) -> str:
    """Sheets keep most names in lower case."""
    return name[:1].upper() + name[1:]


def item(held: Item) -> str:
    bonus = f" {signed(held.bonus)}" if held.bonus else ""
    to = "/".join(a.title() if len(held.actions) == 1 else a[0].upper() for a in held.actions)
    return f"{held.name}{bonus} {to}".strip()


def gear(items: Iterable[Item]) -> str:
    """A list of items, as Markdown."""
    return ", ".join(escape(item(each)) for each in items)


def hidden(view: ScriptedView, side: Side) -> bool:
    """Whether a side's numbers in this view are only stand-ins."""
    return view.concealed and side == 0


def shape(standing: Standing) -> Shape:
    """How a hidden foe looks."""
    return Shape.of(standing.strikes[0], standing.full[0])


def score(view: ScriptedView, standing: Standing) -> list[str]:
    """Each side's strikes, and any edge that waits for its next roll."""
    lines = []
    for side in SIDES:
        left, full, edge = standing.strikes[side], standing.full[side], standing.edge[side]
        pips = f"{'●' * left}{'○' * (full - left)} " if max(left, full) <= MOST_PIPS else ""
        pending = f" · next roll: {EDGES[edge]}" if edge else ""
        strikes = f"is **{shape(standing)}**" if hidden(view, side) else f"{pips}**{left}/{full}**"
        lines.append(f"{escape(view.table.side_name(side))} {strikes}{pending}")
    return lines
