"""How a ruleset plays, for a GM choosing one or a designer tuning one."""

from engine.parsing import parse_text
from engine.scripted.odds import forecast
from engine.scripted.odds.answers import Balance
from engine.scripted.odds.caveats import caveats, endless_play
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver import study
from engine.scripted.ruleset import Ruleset

MOST_MODIFIER = 10


def balance(ruleset: Ruleset, modifier: int) -> Balance:
    parse_text.within(modifier, "The modifier for a balance report", 1, MOST_MODIFIER)
    equals = Matchup.duel(ruleset, (modifier, modifier))
    leading = Matchup.duel(ruleset, (modifier + 1, modifier))
    even, ahead = study(equals), study(leading)
    best, use = forecast.with_mixes(even.chain, even.position(equals), even.needed_play().mixes)
    random = even.at_random(equals)
    longer = max(best, random, key=lambda outcome: outcome.endless)
    return Balance(
        modifier=modifier,
        use=use,
        best=best,
        random=random,
        lead_best=float(ahead.needed_play().scores[ahead.position(leading)]),
        lead_random=ahead.at_random(leading).score,
        caveats=caveats(equals, even.grid) + endless_play(longer),
    )
