"""Gear and powers, and how people type them."""

import re
from dataclasses import dataclass

from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.actions import ACTIONS, SPELLINGS, Action, action_named

_ACTION = f"(?:{'|'.join(SPELLINGS)})"
_ONLY_ACTIONS = re.compile(rf"\s*(?:and )?{_ACTION}(?:(?:/| and ){_ACTION}){{0,3}}\)?\s*", re.I)
_ENDS_IN_ACTIONS = re.compile(rf"[+−-] ?[0-9]+\D*\b{_ACTION}\s*$", re.I)
_BONUS = re.compile(r"(.+?)[\s:(]+([+-]\s?[0-9]+)\s*(?:(?:to|on|for)\s+)?([^\d+()-]*)\)?")


@dataclass(frozen=True)
class Item:
    name: str
    bonus: int = 0
    actions: tuple[Action, ...] = ()
    """The actions that get the bonus; none listed means all."""

    def bonus_to(self, action: Action) -> int:
        return self.bonus if not self.actions or action in self.actions else 0

    @property
    def bonuses(self) -> tuple[int, ...]:
        """What it adds to each action, in the order of `ACTIONS`."""
        return tuple(map(self.bonus_to, ACTIONS))

    @property
    def worth(self) -> int:
        return sum(self.bonuses)

    def __str__(self) -> str:
        """As `parse_gear` reads it."""
        bonus = f" {self.bonus:+}" if self.bonus else ""
        return f"{self.name}{bonus} {'/'.join(self.actions)}".strip()


def parse_gear(text: str, most: int = limits.ITEMS) -> tuple[Item, ...]:
    """Reads `rope, sabre +1, shield +2 defend/maneuver`."""
    entries: list[str] = []
    for entry in filter(str.strip, re.split(r"[,;\n]", text)):
        # In `shield +2 defend, maneuver` the comma parts two actions, and not two items.
        if (
            entries
            and _ONLY_ACTIONS.fullmatch(entry)
            and _ENDS_IN_ACTIONS.search(entries[-1][-100:])
        ):
            entries[-1] += f"/{entry}"
        else:
            entries.append(entry)
    if len(entries) > most:
        raise BadInput(f"List {most} pieces of gear at most; this has {len(entries)}.")
    items = tuple(_item(entry) for entry in entries)
    return () if [item.name.lower() for item in items] == ["none"] else items


def _item(entry: str) -> Item:
    entry = parse_text.line(entry, "A piece of gear", limits.ITEM_NAME + 50)
    # `+1 sword` is how d20 players write it.
    entry = re.sub(r"^([+-][0-9]+) (.+)", r"\2 \1", entry.replace("−", "-"))
    match = _BONUS.fullmatch(entry)
    name = parse_text.line(
        match[1] if match else entry, "The name of a piece of gear", limits.ITEM_NAME
    )
    if not name:
        raise BadInput("Each piece of gear needs a name.")
    if not match:
        return Item(name)
    words = [word for word in re.findall(r"\w+", match[3].lower()) if word not in ("and", "all")]
    named = [action_named(word) for word in words]
    if None in named:
        raise BadInput(
            f"In {parse_text.quoted(entry)}, only actions can follow the bonus, "
            "like shield +2 defend/maneuver."
        )
    bonus = parse_text.modifier(match[2])
    return Item(name, bonus, tuple(action for action in ACTIONS if bonus and action in named))
