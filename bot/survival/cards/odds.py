"""The odds of a Gods & Monsters contest."""

from bot.kit.card import Card, says
from bot.kit.text import escape, listed
from bot.table.cards.odds import contest_odds
from engine.sides import Pair
from engine.survival.contest import Chances

ONLY_AS_A_CONTEST = says(
    "*These hold if a player makes it a contest now. "
    "Feint does not work out the odds of fighting on.*"
)


def contest(chances: Chances, targets: Pair[int | None], names: Pair[str]) -> Card:
    """A contest's odds, from the first side's `chances`. A side with no target does not roll."""
    needs = listed(
        f"{target} for {escape(name)}"
        for name, target in zip(names, targets, strict=True)
        if target is not None
    )
    if None in targets:
        return contest_odds(f"One unopposed d20, at or under {needs}.", chances.win, names)
    return contest_odds(f"Each rolls a d20, at or under {needs}.", chances.win, names) + says(
        f"It takes {float(chances.pairs):.1f} pairs of rolls on average."
    )
