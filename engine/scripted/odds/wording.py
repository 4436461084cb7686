"""Odds in words, the same on a chart, a card and a terminal."""

from collections.abc import Mapping

from engine.dice import percent
from engine.scripted.actions import Action
from engine.scripted.dice_systems import system_of
from engine.scripted.odds.answers import Advice, Outcome
from engine.scripted.ruleset import Ruleset
from engine.sides import Pair


def endings(outcome: Outcome, names: Pair[str]) -> list[tuple[str, float]]:
    """Each way to end, with its chance."""
    ways = [(f"Win for {names[0]}", outcome.win), ("Draw", outcome.draw)]
    ways.append((f"Win for {names[1]}", outcome.loss))
    return [*ways, ("Never ends", outcome.endless)] if outcome.sometimes_endless else ways


def length(outcome: Outcome) -> str:
    return "never ends" if outcome.rounds is None else f"{outcome.rounds:.1f} rounds on average"


def mix(shares: Mapping[Action, float]) -> str:
    return ", ".join(f"{action} {share:.0%}" for action, share in shares.items())


def warning(
    advice: Advice, ruleset: Ruleset, names: Pair[str], wounded: bool = False
) -> str | None:
    """What to tell the GM, if anything. `wounded` says that lost strikes have carried over."""
    dice, outcome, said = system_of(ruleset), advice.outcome, []
    numbers, strikes = f"the {dice.numbers_name}", dice.strikes_name
    if advice.lopsided:
        name, wins = (names[0], outcome.win) if outcome.score > 0.5 else (names[1], outcome.loss)
        said.append(f"This is lopsided: {percent(wins)} of random plays go to {name}.")
    if advice.long:
        drags = "it may never end" if outcome.sometimes_endless else length(outcome)
        said.append(f"This is long: {drags}.")
    if advice.suggestion:
        better, then = advice.suggestion.length, advice.suggestion.outcome
        said.append(
            f"At {better} length, with {better.strikes} {strikes} a side, it would be "
            f"{then.win:.0%} to {then.loss:.0%}, in {length(then)}."
        )
    elif advice.lopsided:
        cause = f"{numbers} and the {strikes} already lost" if wounded else numbers
        said.append(f"No length would mend it: {cause} are the cause.")
    elif advice.long:
        said.append(f"No length would mend it: {numbers} or the rules are the cause.")
    return " ".join(said) or None
