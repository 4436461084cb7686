"""About how long a conflict will last, quickly enough for a lobby's card.

The weaker side's strikes all but decide it: a better modifier shortens a conflict about as much
as the better side's extra strikes lengthen it. A test holds these figures to the solver's.
"""

from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import built_in
from engine.sides import Pair

ROUNDS_AT_4_AND_12_STRIKES = {
    "minimal-recovery": (3.1, 10.1),
    "balanced": (3.1, 10.2),
    "contested": (4.2, 14.7),
    "rps": (3.0, 9.7),
    "initial": (1.4, 2.1),
}
"""The solver's mean rounds between equals who script at random."""


def expected_rounds(ruleset: Ruleset, strikes: Pair[int]) -> int | None:
    """The rough number of rounds. None for a ruleset that has no measured figures."""
    measured = ROUNDS_AT_4_AND_12_STRIKES.get(ruleset.name)
    if measured is None or ruleset != built_in()[ruleset.name]:
        return None
    at_4, at_12 = measured
    return max(1, round(at_4 + (min(strikes) - 4) * (at_12 - at_4) / 8))
