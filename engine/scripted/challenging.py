"""The lobby commands that a challenge stands for, with the terms that its challenger left out."""

from dataclasses import replace

from engine import limits
from engine.scripted.duel_terms import SetDuelTerms
from engine.scripted.lobby import Join, SetUp
from engine.table.matches import SetBestOf
from engine.table.preferences import Caps
from engine.table.turn import Command


def even_modifier(caps: Caps) -> int:
    """What both sides of an even duel roll with, if nobody has given a modifier."""
    if caps.modifier is None:
        return limits.EVEN_MODIFIER
    return min(caps.modifier, limits.EVEN_MODIFIER)


def challenge_commands(
    challenger: Join, strikes: str | None, even: bool | None, best_of: int, caps: Caps
) -> tuple[Command, ...]:
    """The commands that set a challenge up. With no numbers it is even, to accept at once."""
    if even is None:
        even = not (challenger.modifier or strikes)
    if even and not challenger.modifier:
        challenger = replace(challenger, modifier=str(even_modifier(caps)))
    return SetUp(strikes=strikes), challenger, SetDuelTerms(even), SetBestOf(best_of)
