"""A scripted encounter against a party that is known only by its modifiers."""

import re

from engine import limits
from engine.encounters.scripted import ScriptedPart
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted.exchange import starting_strikes
from engine.scripted.odds.matchup import Competitor, Matchup
from engine.sides import both


def parse_party(text: str) -> list[int]:
    """Reads `+5, +4, +3`, with the lead first."""
    typed = re.findall(r"(?:[+-] ?)?[^\s,;/]+", parse_text.plain(text))
    if not 1 <= len(typed) <= limits.SIDE_SIZE:
        raise BadInput(f"Give 1 to {limits.SIDE_SIZE} modifiers, like +5, +4, +3.")
    return [*map(parse_text.modifier, typed)]


def against(part: ScriptedPart, party: list[int]) -> Matchup:
    if not part.foes:
        raise NotNow("There are no odds yet: this encounter needs a foe.")
    teams = (
        [Competitor(foe.modifiers.usual, foe.gear, foe.modifiers.by_action) for foe in part.foes],
        [*map(Competitor, party)],
    )
    full = both(lambda side: part.strikes[side] or starting_strikes(teams[side][0].modifier))
    return Matchup.between(part.ruleset, teams, full)
