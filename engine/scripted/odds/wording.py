"""Odds in words, the same on a chart, a card and a terminal."""

from collections.abc import Mapping

from engine.dice import percent
from engine.scripted.actions import Action
from engine.scripted.odds.answers import Advice, Outcome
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


def warning(advice: Advice, names: Pair[str]) -> str | None:
    """What to tell the GM, if anything."""
    outcome, said = advice.outcome, []
    if advice.lopsided:
        name, wins = (names[0], outcome.win) if outcome.score > 0.5 else (names[1], outcome.loss)
        said.append(f"This is lopsided: {percent(wins)} of random plays go to {name}.")
    if advice.long:
        drags = "it may never end" if outcome.sometimes_endless else length(outcome)
        said.append(f"This is long: {drags}.")
    if advice.suggestion:
        (first, second), then = advice.suggestion.strikes, advice.suggestion.outcome
        said.append(
            f"Strikes of {first}/{second} would make it {then.win:.0%} to {then.loss:.0%}, "
            f"in {length(then)}."
        )
    elif said:
        said.append("A change of strikes alone would not mend it.")
    return " ".join(said) or None
