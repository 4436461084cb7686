"""How a ruleset plays, for a GM choosing one or a designer tuning one."""

from engine.parsing import parse_text
from engine.scripted.dice_systems import system_of
from engine.scripted.odds import forecast
from engine.scripted.odds.answers import Balance
from engine.scripted.odds.caveats import caveats, endless_play
from engine.scripted.odds.matchup import Matchup
from engine.scripted.odds.solver import analyse
from engine.scripted.ruleset import Ruleset

MOST_MODIFIER = 10


def balance(ruleset: Ruleset, modifier: int) -> Balance:
    """How a ruleset plays between equals, and what one more modifier and strike are worth."""
    parse_text.within(modifier, "The modifier for a balance report", 1, MOST_MODIFIER)
    by_the_book = Matchup.duel(ruleset, (modifier, modifier))
    strikes = by_the_book.full[0]
    equals = by_the_book.starting_at((strikes, strikes))
    leading = Matchup.duel(ruleset, (modifier + 1, modifier), (strikes + 1, strikes))
    even, ahead = analyse(equals), analyse(leading)
    best, use = forecast.with_mixes(even.chain, even.opening(equals), even.play_or_refuse().mixes)
    random = even.at_random(equals)
    longer = max(best, random, key=lambda outcome: outcome.endless)
    notes = caveats(equals, even.grid) + endless_play(longer)
    if any(by_the_book.unrolled):
        name = system_of(ruleset).strikes_name.capitalize()
        notes += (
            f"{name} is counted as a middling roll: {strikes}, or {strikes + 1} in the lead.",
        )
    return Balance(
        modifier=modifier,
        use=use,
        best=best,
        random=random,
        lead_best=float(ahead.play_or_refuse().scores[ahead.opening(leading)]),
        lead_random=ahead.at_random(leading).score,
        caveats=notes,
    )
