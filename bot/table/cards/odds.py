"""The odds of an all-or-nothing contest, in any game."""

from fractions import Fraction

from bot.kit.card import Card, says
from bot.kit.text import escape
from engine.dice import percent
from engine.sides import Pair

TYPED_NAMES = "your side", "the other side"


def contest_odds(terms: str, chance: Fraction, names: Pair[str]) -> Card:
    return (
        Card("Odds of a contest")
        + says(terms)
        + says(
            *(
                f"Win for {escape(name)}: **{percent(float(each))}** (exactly {each})"
                for name, each in zip(names, (chance, 1 - chance), strict=True)
            )
        )
    )
