"""Gear and powers, and how people type them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.actions import ACTIONS, SPELLINGS, Action, action_named

_ACTION = f"(?:{'|'.join(SPELLINGS)})"
_ONLY_ACTIONS = re.compile(rf"\s*(?:and )?{_ACTION}(?:(?:/| and ){_ACTION}){{0,3}}\)?\s*", re.I)
_ENDS_IN_ACTIONS = re.compile(rf"[+−-] ?[0-9]+\D*\b{_ACTION}\s*$", re.I)
_HAS_A_BONUS = re.compile(r"[\s:(][+−-] ?[0-9]")
# After the number, `s` means successes, and `d` means dice as no letter does.
_AMOUNT = r"([+-]\s?[0-9]+)((?i:s\b|\s?success(?:es)?\b|d\b(?!/)|\s?dice\b|\s?die\b))?"
_FOR_ACTIONS = r"\s*(?:(?:to|on|for)\s+)?([^\d+()-]*)\)?"
_NAME_AND_BONUS = re.compile(rf"(.+?)[\s:(]+{_AMOUNT}{_FOR_ACTIONS}")
_BONUS_ALONE = re.compile(_AMOUNT + _FOR_ACTIONS)
DICE_IN_A_SUCCESS = 2
"""How many dice of a pool give one success, on average."""


@dataclass(frozen=True)
class Bonus:
    """One thing that a piece of gear does to a roll."""

    amount: int
    actions: tuple[Action, ...] = ()
    """The actions that get the bonus. None listed means all."""
    in_successes: bool = False
    """The bonus changes a pool's successes, and not the member's number."""

    def is_for(self, action: Action) -> bool:
        return not self.actions or action in self.actions

    def __str__(self) -> str:
        unit = "s" if self.in_successes else ""
        return f"{self.amount:+}{unit} {'/'.join(self.actions)}".strip()


@dataclass(frozen=True)
class Item:
    """A piece of gear or a power, with its bonuses."""

    name: str
    bonus: int = 0
    actions: tuple[Action, ...] = ()
    """The actions that get the bonus; none listed means all."""
    more: tuple[Bonus, ...] = ()
    """Any bonuses after the first, and any in successes."""

    @property
    def all_bonuses(self) -> tuple[Bonus, ...]:
        return (Bonus(self.bonus, self.actions), *self.more) if self.bonus else self.more

    def listed_for(self, action: Action) -> tuple[Bonus, ...]:
        return tuple(bonus for bonus in self.all_bonuses if bonus.is_for(action))

    def used_for(self, action: Action) -> tuple[Bonus, ...]:
        """The bonuses that count when the item is used: the action's, or else its first."""
        return self.listed_for(action) or self.all_bonuses[:1]

    def bonus_to(self, action: Action) -> int:
        """What the item is listed as adding to the member's number for an action."""
        return added_to_number(self.listed_for(action))

    def successes_to(self, action: Action) -> int:
        """The successes that the item is listed as adding to an action."""
        return sum(bonus.amount for bonus in self.listed_for(action) if bonus.in_successes)

    @property
    def bonuses(self) -> tuple[int, ...]:
        """What the item adds to the number for each action, in the order of `ACTIONS`."""
        return tuple(map(self.bonus_to, ACTIONS))

    @property
    def successes(self) -> tuple[int, ...]:
        """The successes that the item adds to each action, in the order of `ACTIONS`."""
        return tuple(map(self.successes_to, ACTIONS))

    def worth_to(self, action: Action) -> int:
        """What the item adds to an action, with successes counted as dice."""
        return self.bonus_to(action) + DICE_IN_A_SUCCESS * self.successes_to(action)

    @property
    def worth(self) -> int:
        """A rough measure by which to choose what a disarm takes."""
        return sum(map(self.worth_to, ACTIONS))

    def __str__(self) -> str:
        """The item as text that `parse_gear` reads."""
        return f"{self.name} {', '.join(map(str, self.all_bonuses))}".strip()


def added_to_number(bonuses: Iterable[Bonus]) -> int:
    """What some bonuses add to a member's number, leaving out those in successes."""
    return sum(bonus.amount for bonus in bonuses if not bonus.in_successes)


def parse_gear(text: str) -> tuple[Item, ...]:
    """Reads `rope, shield +2 defend/maneuver, axe +1s attack, -1 defend`."""
    items_parts: list[list[str]] = []
    for entry in filter(str.strip, re.split(r"[,;\n]", text)):
        last = items_parts[-1][-1][-100:] if items_parts else ""
        # In `shield +2 defend, maneuver` the comma parts two actions, and not two items.
        if _ONLY_ACTIONS.fullmatch(entry) and _ENDS_IN_ACTIONS.search(last):
            items_parts[-1][-1] += f"/{entry}"
        elif _HAS_A_BONUS.search(f" {last}") and _is_only_a_bonus(entry):
            items_parts[-1].append(entry)
        else:
            items_parts.append([entry])
    if len(items_parts) > limits.ITEMS:
        raise BadInput(f"List {limits.ITEMS} pieces of gear at most; this has {len(items_parts)}.")
    items = tuple(_item(*parts) for parts in items_parts)
    return () if [item.name.lower() for item in items] == ["none"] else items


def _tidied(entry: str) -> str:
    return parse_text.line(entry, "A piece of gear", limits.ITEM_NAME + 50).replace("−", "-")


def _is_only_a_bonus(entry: str) -> bool:
    """Whether an entry is like `-1 defend`, which belongs to the item before it."""
    match = _BONUS_ALONE.fullmatch(_tidied(entry))
    return match is not None and (not match[3] or bool(_ONLY_ACTIONS.fullmatch(match[3])))


def _item(entry: str, *further: str) -> Item:
    # `+1 sword` is how d20 players write it.
    entry = re.sub(r"^([+-][0-9]+[sdSD]?) ([^+-].*)", r"\2 \1", _tidied(entry))
    match = _NAME_AND_BONUS.fullmatch(entry)
    name = parse_text.line(
        match[1] if match else entry, "The name of a piece of gear", limits.ITEM_NAME
    )
    if not name:
        raise BadInput("Each piece of gear needs a name.")
    if len(further) >= limits.ITEM_BONUSES:
        raise BadInput(f"A piece of gear can have {limits.ITEM_BONUSES} bonuses at most.")
    written = [match.groups()[1:]] if match else []
    written += (
        each.groups() for each in map(_BONUS_ALONE.fullmatch, map(_tidied, further)) if each
    )
    bonuses = [bonus for parts in written if (bonus := _bonus(entry, *parts)).amount]
    if bonuses and not bonuses[0].in_successes:
        return Item(name, bonuses[0].amount, bonuses[0].actions, tuple(bonuses[1:]))
    return Item(name, more=tuple(bonuses))


def _bonus(entry: str, amount: str, unit: str | None, actions: str) -> Bonus:
    words = [word for word in re.findall(r"\w+", actions.lower()) if word not in ("and", "all")]
    named = [action_named(word) for word in words]
    if None in named:
        raise BadInput(
            f"In {parse_text.quoted(entry)}, only actions can follow the bonus, "
            "like shield +2 defend/maneuver."
        )
    return Bonus(
        parse_text.modifier(amount),
        tuple(action for action in ACTIONS if action in named),
        in_successes=(unit or "").strip().lower().startswith("s"),
    )
