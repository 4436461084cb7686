"""Words for actions, gear and the score."""

from collections.abc import Iterable

from bot.kit.text import escape, signed
from bot.scripted.cards.dice_words import dice_words
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.board import ScriptedView
from engine.scripted.exchange import Standing
from engine.scripted.gear import Item, added_to_number
from engine.sides import SIDES, Pair, Side
from engine.table.concealing import Shape

MOST_PIPS = 10

EMOJI = dict(zip(ACTIONS, ("⚔️", "🛡️", "🎭", "🌀"), strict=True))
THE_GAME = (
    "Each side secretly picks three actions, which meet a pair at a time. "
    "Run the other side out of strikes to win."
)


def named(action: Action) -> str:
    return f"{EMOJI[action]} {action.title()}"


def telling_order(actions: Pair[Action]) -> list[Side]:
    """The sides in the order of their actions: Attack, Defend, Feint, Maneuver."""
    return sorted(SIDES, key=lambda side: ACTIONS.index(actions[side]))


def stat(name: str) -> str:
    """A stat's name with a capital, since sheets keep most names in lower case."""
    return name[:1].upper() + name[1:]


def item(held: Item) -> str:
    bonus = f" {signed(held.bonus)}" if held.bonus else ""
    to = "/".join(a.title() if len(held.actions) == 1 else a[0].upper() for a in held.actions)
    return f"{held.name}{bonus} {to}".strip()


def gear(items: Iterable[Item]) -> str:
    """A list of items, as Markdown."""
    return ", ".join(escape(item(each)) for each in items)


def bonuses(items: Iterable[Item], action: Action) -> list[tuple[str, int]]:
    """The name of each item, and what it adds to an action that it is used for."""
    return [(each.name, added_to_number(each.used_for(action))) for each in items]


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
        pending = f" · next roll: {dice_words(view.board.ruleset).edge(edge)}" if edge else ""
        strikes = f"· **{shape(standing)}**" if hidden(view, side) else f"{pips}**{left}/{full}**"
        lines.append(f"{escape(view.table.side_name(side))} {strikes}{pending}")
    return lines
