"""A scripted encounter against a party that is known only by its modifiers."""

import re
from collections.abc import Callable

from engine import limits
from engine.encounters.scripted import Foe, ScriptedPart
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted.board import Length
from engine.scripted.combatant import Modifiers
from engine.scripted.dice_systems import system_of
from engine.scripted.odds.lineup import Competitor
from engine.scripted.odds.matchup import Matchup
from engine.scripted.party_relative import against_party
from engine.sides import Pair, both


def parse_party(text: str, read_number: Callable[[str], int] = parse_text.modifier) -> list[int]:
    """Reads `+5, +4, +3`, or whatever numbers `read_number` takes."""
    typed = re.findall(r"(?:[+-] ?)?[^\s,;/]+", parse_text.plain(text))
    if not 1 <= len(typed) <= limits.SIDE_SIZE:
        raise BadInput(f"Give 1 to {limits.SIDE_SIZE} numbers, like 5, 4, 3.")
    return [*map(read_number, typed)]


def competitors(part: ScriptedPart, party: list[int]) -> Pair[list[Competitor]]:
    """An encounter's foes and a party with no gear, each side with its lead first."""
    if not part.foes:
        raise NotNow("There are no odds yet: this encounter needs a foe.")
    dice, members = system_of(part.ruleset), [*map(Modifiers, party)]

    def competitor(foe: Foe) -> Competitor:
        numbers = against_party(foe.modifiers, members, dice) if foe.relative else foe.modifiers
        return Competitor.of(numbers, foe.gear)

    lead = party.index(max(party))
    in_turn = party[lead], *party[:lead], *party[lead + 1 :]
    return [*map(competitor, part.foes)], [*map(Competitor, in_turn)]


def matchup_against(part: ScriptedPart, party: list[int], length: Length = Length.BOOK) -> Matchup:
    """The matchup of an encounter and a party with no gear. `length` is the default length."""
    strikes = both(lambda side: part.strikes[side] or (part.length or length).strikes)
    return Matchup.between(part.ruleset, competitors(part, party), strikes)
