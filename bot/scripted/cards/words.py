"""Words for actions, gear and the score."""

from collections.abc import Iterable, Sequence

from bot.kit.text import escape, listed, signed
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.cards.dice_words.interface import Edges, NamedBonus
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.board import ScriptedView
from engine.scripted.combatant import Modifiers
from engine.scripted.dice_systems import system_of
from engine.scripted.exchange import Standing
from engine.scripted.gear import Bonus, Item
from engine.scripted.rolls import StrikesRoll
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import DEFAULT, ruleset_named
from engine.sides import SIDES, Pair, Side
from engine.table.concealing import ApparentHealth
from engine.table.story_lines import mid_sentence

MOST_PIPS = 10

EMOJI = dict(zip(ACTIONS, ("⚔️", "🛡️", "🎭", "🌀"), strict=True))


def the_game(ruleset: Ruleset) -> str:
    return (
        "Each side secretly picks three actions, which meet a pair at a time. "
        f"Run the other side out of {dice_words(ruleset).strikes} to win."
    )


THE_GAME = the_game(ruleset_named(DEFAULT))


def named(action: Action) -> str:
    return f"{EMOJI[action]} {action.title()}"


def telling_order(actions: Pair[Action]) -> list[Side]:
    """The sides in the order of their actions: Attack, Defend, Feint, Maneuver."""
    return sorted(SIDES, key=lambda side: ACTIONS.index(actions[side]))


def stat(name: str) -> str:
    """A stat's name with a capital, since sheets keep most names in lower case."""
    return name[:1].upper() + name[1:]


def modifiers(ruleset: Ruleset, numbers: Modifiers) -> str:
    """A member's usual number, then any that differ, as Markdown."""
    write_number = system_of(ruleset).write_number
    others = [f"{action.title()} {write_number(n)}" for action, n in numbers.by_action]
    if numbers.base is not None:
        others.append(f"base {numbers.base}")
    usual = f"**{dice_words(ruleset).modifier(numbers.usual)}**"
    return f"{usual} ({', '.join(others).replace('-', '−')})" if others else usual


def item(held: Item) -> str:
    """An item with its bonuses. Several actions are given by their initials."""
    return f"{held.name} {' '.join(map(_bonus, held.all_bonuses))}".strip()


def _bonus(bonus: Bonus) -> str:
    unit, actions = "s" if bonus.in_successes else "", bonus.actions
    to = "/".join(a.title() if len(actions) == 1 else a[0].upper() for a in actions)
    return f"{signed(bonus.amount)}{unit} {to}".strip()


def gear(items: Iterable[Item]) -> str:
    """A list of items, as Markdown."""
    return ", ".join(escape(item(each)) for each in items)


def bonuses(items: Iterable[Item], action: Action) -> list[NamedBonus]:
    """What each item adds to an action that it is used for."""
    return [
        NamedBonus(each.name, bonus.amount, bonus.in_successes)
        for each in items
        for bonus in each.used_for(action)
    ]


def lent(view: ScriptedView, lenders: Sequence[int]) -> NamedBonus:
    """What some teammates' assumed help adds to a roll, with their names."""
    names = listed(mid_sentence(view.table.name(seat)) for seat in lenders)
    return NamedBonus(f"from {names}", len(lenders) * system_of(view.board.ruleset).help_bonus)


def hidden(view: ScriptedView, side: Side) -> bool:
    """Whether a side's numbers in this view are only stand-ins."""
    return view.concealed and side == 0


def apparent_health(standing: Standing) -> ApparentHealth:
    """How hurt a hidden foe looks."""
    return ApparentHealth.of(standing.strikes[0], standing.full[0])


def score(view: ScriptedView, standing: Standing) -> list[str]:
    """Each side's strikes, and any edge that waits for its next roll."""
    dice, lines = dice_words(view.board.ruleset), []
    for side in SIDES:
        left, full, edge = standing.strikes[side], standing.full[side], standing.edge[side]
        pips = f"{'●' * left}{'○' * (full - left)} " if max(left, full) <= MOST_PIPS else ""
        pending = f" · {dice.next_roll}: {dice.edge(edge)}" if edge else ""
        strikes = (
            f"· **{apparent_health(standing)}**"
            if hidden(view, side)
            else f"{pips}**{left}/{full}**"
        )
        lines.append(f"{escape(view.table.side_name(side))} {strikes}{pending}")
    return lines


def strikes_rolls(view: ScriptedView, rolls: Pair[StrikesRoll | None]) -> list[str]:
    """A line for each roll for starting strikes. An even duel has one roll for both."""
    dice, lines = dice_words(view.board.ruleset), []
    for rolled, wounds in zip(rolls, view.board.wounds, strict=True):
        if rolled is None:
            continue
        name = "Both" if view.board.even else escape(view.table.name(rolled.seat))
        roll = dice.roll(rolled.roll, "", [lent(view, rolled.lenders)], Edges())
        less = f", less {wounds} lost earlier" if wounds else ""
        lines.append(f"{name} rolled for {dice.strikes}: base {rolled.base} + {roll}{less}")
    return list(dict.fromkeys(lines))
