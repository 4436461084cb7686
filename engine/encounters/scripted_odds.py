"""A scripted encounter against a party that is known only by its modifiers."""

import re

from engine import limits
from engine.encounters.scripted import Foe, ScriptedPart
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted.board import Length
from engine.scripted.combatant import Modifiers
from engine.scripted.dice_systems import system_of
from engine.scripted.odds.matchup import Competitor, Matchup
from engine.scripted.party_relative import against_party
from engine.sides import Pair, Side, both


def parse_party(text: str) -> list[int]:
    """Reads `+5, +4, +3`."""
    typed = re.findall(r"(?:[+-] ?)?[^\s,;/]+", parse_text.plain(text))
    if not 1 <= len(typed) <= limits.SIDE_SIZE:
        raise BadInput(f"Give 1 to {limits.SIDE_SIZE} modifiers, like +5, +4, +3.")
    return [*map(parse_text.modifier, typed)]


def competitors(part: ScriptedPart, party: list[int]) -> Pair[list[Competitor]]:
    """An encounter's foes and a party with no gear, each side with its lead first."""
    if not part.foes:
        raise NotNow("There are no odds yet: this encounter needs a foe.")
    dice, members = system_of(part.ruleset), [*map(Modifiers, party)]

    def competitor(foe: Foe) -> Competitor:
        numbers = against_party(foe.modifiers, members, dice) if foe.relative else foe.modifiers
        return Competitor(numbers.usual, foe.gear, numbers.by_action)

    lead = party.index(max(party))
    in_turn = party[lead], *party[:lead], *party[lead + 1 :]
    return [*map(competitor, part.foes)], [*map(Competitor, in_turn)]


def against(part: ScriptedPart, party: list[int], length: Length = Length.BOOK) -> Matchup:
    """An encounter against a party with no gear. `length` serves if it names none."""
    teams, dice = competitors(part, party), system_of(part.ruleset)

    def strikes(side: Side) -> int:
        untyped = (part.length or length).strikes or dice.starting_strikes(teams[side][0].modifier)
        if (found := part.strikes[side] or untyped) is None:
            raise NotNow("These dice roll their strikes at Begin. Give a length or strikes first.")
        return found

    return Matchup.between(part.ruleset, teams, both(strikes))
