"""The exact chance of each outcome of one exchange, for any dice."""

from collections import Counter
from fractions import Fraction

from engine.scripted.exchange import Gains, Standing, is_thrown_again, possible_exchanges
from engine.scripted.rolls import Move
from engine.scripted.ruleset import Ruleset
from engine.sides import Pair


def outcome_chances(
    ruleset: Ruleset, before: Standing, moves: Pair[Move]
) -> dict[Pair[Gains], Fraction]:
    """What both sides may win, with its chance. A choice of reward is left open."""
    lasting, thrown_again = Counter[Pair[Gains]](), Counter[Pair[Gains]]()
    for rolled, ways in possible_exchanges(ruleset, before, moves):
        counts = thrown_again if is_thrown_again(ruleset, rolled) else lasting
        counts[rolled.gains] += ways
    # A tie that no throw could break stands.
    counts = lasting or thrown_again
    return {won: Fraction(ways, counts.total()) for won, ways in counts.items()}
