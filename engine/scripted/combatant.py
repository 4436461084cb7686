"""The numbers and gear that a seat brings to a scripted conflict."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted.actions import ACTIONS, Action, action_named
from engine.scripted.gear import Item
from engine.table.state import Who, Words

MOST_ITEMS_EVER = 60

_FOR_ACTION = re.compile(r"([^\W\d_]+)\s*[:=]?\s*(.+)")
_WORDS_FOR_BASE = ("base", "will", "health", "nature")


@dataclass(frozen=True)
class Modifiers:
    """A usual modifier, which sets the starting strikes, and any that differ for one action."""

    usual: int
    by_action: tuple[tuple[Action, int], ...] = ()
    base: int | None = None
    """What a roll for starting strikes is added to, if it was given."""

    def of(self, action: Action) -> int:
        return dict(self.by_action).get(action, self.usual)

    def written(self, write_number: Callable[[int], str]) -> str:
        """As `parse_modifiers` reads it."""
        parts = [write_number(self.usual)]
        parts += (f"{action} {write_number(number)}" for action, number in self.by_action)
        if self.base is not None:
            parts.append(f"base {self.base}")
        return ", ".join(parts)

    def __str__(self) -> str:
        return self.written("{:+}".format)


def parse_modifiers(
    text: str,
    old: Modifiers | None = None,
    read_number: Callable[[str], int] = parse_text.modifier,
) -> Modifiers:
    """Reads `+5`, or `4, defend 3, base 5`. With no usual number, the old ones are amended."""
    usual: int | None = None
    base: int | None = None
    by_action: dict[Action, int] = {}
    for part in re.split(r"[,;]", parse_text.line(text, "A modifier", 100)):
        match = _FOR_ACTION.fullmatch(part.strip())
        if match and (action := action_named(match[1])) and re.search(r"\d", match[2]):
            by_action[action] = read_number(match[2])
        elif match and match[1].lower() in _WORDS_FOR_BASE:
            if base is not None:
                raise BadInput("Give one base, like 4, base 5.")
            base = parse_text.number(match[2], "A base", 0, limits.POOL_DICE)
        elif usual is None:
            usual = read_number(part.strip())
        else:
            raise BadInput("Give one number, then any that differ, like 5, defend 3.")
    if usual is None and old is not None:
        usual, by_action = old.usual, dict(old.by_action) | by_action
        base = old.base if base is None else base
    if usual is None and len(by_action) < len(ACTIONS):
        raise BadInput("Begin with the usual number, like 5, defend 3.")
    usual = next(iter(by_action.values())) if usual is None else usual
    differing = ((a, by_action[a]) for a in ACTIONS if by_action.get(a, usual) != usual)
    return Modifiers(usual, tuple(differing), base)


NamedStats: TypeAlias = tuple[tuple[Action, int, str], ...]
"""For some actions, the modifier and the name of the stat that a sheet has for it."""


@dataclass(frozen=True)
class CalledStat:
    action: Action
    modifier: int
    name: Words


@dataclass(frozen=True)
class Combatant:
    modifiers: Modifiers | None = None
    items: tuple[Item, ...] = ()
    """All that it has ever carried, so that the history can name an item by its place here."""
    carried: tuple[int, ...] = ()
    stat: Words = Words()
    """The name of the stat that gives the usual modifier, if it came from a sheet."""
    called: tuple[CalledStat, ...] = ()
    """The stats that a scene called for, and that the sheet had."""

    @property
    def gear(self) -> tuple[Item, ...]:
        return tuple(self.items[item] for item in self.carried)

    def modifier(self, action: Action | None = None) -> int:
        if self.modifiers is None:
            raise NotNow("That member has no modifier yet.")
        return self.modifiers.usual if action is None else self.modifiers.of(action)

    def stat_for(self, action: Action | None, modifier: int) -> Words:
        """The name of what is rolled, if that is the usual stat or one that was called for."""
        for each in self.called:
            if (each.action, each.modifier) == (action, modifier):
                return each.name
        numbers = self.modifiers
        usual = numbers and modifier == numbers.usual and action not in dict(numbers.by_action)
        return self.stat if usual else Words()

    def unless_by(self, who: Who) -> "Combatant":
        """Without the names of stats that came from this person."""
        called = tuple(each for each in self.called if each.name.by != who)
        return replace(self, stat=self.stat.unless_by(who), called=called)

    def rolls_with(self, item: int) -> bool:
        """Whether the usual stat is named for an item, as `rapier attack` is for a rapier."""
        stat, name = (_words(text) for text in (self.stat.text, self.items[item].name))
        return bool(stat and name) and (name <= stat or stat <= name)

    def carrying(self, gear: tuple[Item, ...]) -> "Combatant":
        items, carried = list(self.items), list[int]()
        for item in gear:
            free = (n for n, old in enumerate(items) if old == item and n not in carried)
            carried.append(next(free, len(items)))
            if carried[-1] == len(items):
                items.append(item)
        if len(items) > MOST_ITEMS_EVER:
            raise BadInput(f"One member can go through {MOST_ITEMS_EVER} pieces of gear at most.")
        return replace(self, items=tuple(items), carried=tuple(carried))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))
