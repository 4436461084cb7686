"""The numbers and gear that a seat brings to a scripted conflict."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted import weapons
from engine.scripted.actions import ACTIONS, Action, action_named
from engine.scripted.gear import Item
from engine.table.people import Who, Words

_FOR_ACTION = re.compile(r"([^\W\d_]+)\s*[:=]?\s*(.+)")
WORDS_FOR_BASE = ("base", "will", "health", "nature")


@dataclass(frozen=True)
class Modifiers:
    """A usual modifier, which sets the starting strikes, and any that differ for one action."""

    usual: int
    by_action: tuple[tuple[Action, int], ...] = ()
    base: int | None = None
    """The number that a roll for starting strikes is added to, if one was given."""

    def of(self, action: Action) -> int:
        return dict(self.by_action).get(action, self.usual)

    def written(self, write_number: Callable[[int], str]) -> str:
        """The modifiers as text that `parse_modifiers` reads."""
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
        elif match and match[1].lower() in WORDS_FOR_BASE:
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
    """The stat that a sheet rolls for one action, in a scene that calls for stats."""

    action: Action
    modifier: int
    name: Words


@dataclass(frozen=True)
class StandIn:
    """The stat that a member rolls for as long as they are without an item."""

    item: int
    modifier: int
    name: Words = Words()
    for_any_stat: bool = False
    """No stat was named for the lost item, so this one replaces the usual stat."""


@dataclass(frozen=True)
class OwnNumbers:
    """What a member rolls in a scene that calls for no stats."""

    modifiers: Modifiers
    stat: Words = Words()


@dataclass(frozen=True)
class Combatant:
    """One seat's numbers and gear. An item is referred to by its index in `items`."""

    modifiers: Modifiers | None = None
    items: tuple[Item, ...] = ()
    """Every item that the seat has ever had, so that the history can name one by index."""
    carried: tuple[int, ...] = ()
    """The items that belong to the member, whether or not a disarm has taken them."""
    stat: Words = Words()
    """The name of the stat that gives the usual modifier, if it came from a sheet."""
    called: tuple[CalledStat, ...] = ()
    """The stats that the member's sheet rolls in a scene that calls for some."""
    lacking: tuple[Action, ...] = ()
    """The actions whose called-for stats the sheet lacks, until another stat is chosen."""
    own: OwnNumbers | None = None
    """The member's own numbers, while a scene's called-for stats have taken their place."""
    weapons_idle: bool = False
    """The scene calls for no attack, so a weapon's bonus counts only when it is ticked."""
    missing: tuple[int, ...] = ()
    """The items that were lost in earlier scenes, and have not been restored."""
    player: Who | None = None
    """Who brought the member, so that leaving and joining again changes no loss or point."""
    authors: tuple[Who, ...] = ()
    """Who wrote the gear, for erasure, while the member has left and no seat says so."""
    stand_ins: tuple[StandIn, ...] = ()
    relative: Modifiers | None = None
    """A foe's modifiers as differences from the party's. `modifiers` is kept in step with them."""

    @property
    def brought(self) -> tuple[int, ...]:
        """The items that the member has at the start of this scene."""
        return tuple(item for item in self.carried if item not in self.missing)

    @property
    def gear(self) -> tuple[Item, ...]:
        return tuple(self.items[item] for item in self.brought)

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

    def stat_rolled_with(self, item: int) -> str:
        """The name of a stat that the member rolls with this item, or empty if none."""
        if self.modifiers is None:
            return ""
        stats = (self.stat_for(action, self.modifier(action)).text for action in (None, *ACTIONS))
        return next((stat for stat in stats if weapons.is_named_for(stat, self.items[item])), "")

    def in_this_scene(self, item: int) -> Item:
        """An item with the bonuses that count unasked. An idle weapon has none."""
        listed = self.items[item]
        if not self.weapons_idle or self.stat_rolled_with(item):
            return listed
        own_stat = (self.own or self).stat.text
        if weapons.is_only_for_attacks(listed) or weapons.is_named_for(own_stat, listed):
            return Item(listed.name)
        return listed

    def standing_in(self, stand_in: StandIn) -> "Combatant":
        """The combatant with another stat in place of one that is rolled with a lost item."""
        assert self.modifiers is not None, "a stand-in is chosen for a member with numbers"
        item, differing = self.items[stand_in.item], dict(self.modifiers.by_action)
        names = {action: self.stat_for(action, self.modifier(action)) for action in ACTIONS}
        replaced = [action for action in ACTIONS if weapons.is_named_for(names[action].text, item)]
        usual, stat = self.modifiers.usual, self.stat
        if not replaced and stat.text and not stand_in.for_any_stat:
            return self
        if not replaced or weapons.is_named_for(stat.text, item):
            usual, stat = stand_in.modifier, stand_in.name
        if not replaced:
            replaced = [a for a in ACTIONS if a not in differing and names[a] == self.stat]
        rolled = tuple(
            CalledStat(action, stand_in.modifier, stand_in.name)
            if action in replaced
            else CalledStat(action, self.modifier(action), names[action])
            for action in ACTIONS
        )
        by_action = tuple((each.action, each.modifier) for each in rolled if each.modifier != usual)
        modifiers = replace(self.modifiers, usual=usual, by_action=by_action)
        return replace(self, modifiers=modifiers, stat=stat, called=rolled)

    def back_to_own_numbers(self) -> "Combatant":
        """The combatant without the stats that the last scene called for."""
        own = self.own or self
        return replace(
            self,
            modifiers=own.modifiers,
            stat=own.stat,
            called=self.called if self.own is None else (),
            lacking=(),
            own=None,
            stand_ins=tuple(s for s in self.stand_ins if not (self.own and s.for_any_stat)),
            weapons_idle=False,
        )

    def without_words_of(self, who: Who) -> "Combatant":
        """The combatant without the names of stats that came from this person."""
        return replace(
            self,
            stat=self.stat.without_words_of(who),
            called=tuple(each for each in self.called if each.name.by != who),
            own=self.own and replace(self.own, stat=self.own.stat.without_words_of(who)),
            stand_ins=tuple(replace(s, name=s.name.without_words_of(who)) for s in self.stand_ins),
        )
