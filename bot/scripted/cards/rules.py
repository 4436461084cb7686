"""A ruleset's table, as lines that fit a phone."""

from bot.kit.card import Card, says
from bot.kit.text import escape
from bot.scripted.cards import words
from bot.scripted.cards.lobby import ruleset_name
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.exchange import SECOND_TIER, TOP_TIER
from engine.scripted.ruleset import Effect, Ruleset


def rules(ruleset: Ruleset, action: Action | None = None, against: Action | None = None) -> Card:
    """The whole table, one row or column of it, or one pairing."""
    card = Card("Rules") + says(f"**{ruleset_name(ruleset)}**", escape(ruleset.about))
    if action and against:
        card += says(
            f"{words.named(action)} against {words.named(against)}",
            *words.pairing(ruleset, (action, against)),
        )
    else:
        for mine in [action] if action else ACTIONS:
            card += says(
                f"**{words.named(mine)}** against…",
                *(
                    f"• {theirs.title()}: {words.cell_meaning(ruleset.cell(mine, theirs))}"
                    for theirs in ([against] if against else ACTIONS)
                ),
            )
    tiers = any(Effect.TIERS in cell.effects for row in ruleset.table for cell in row)
    ends = "after any exchange" if ruleset.options.sudden_death else "after the third exchange"
    return card + says(
        "Both roll d20 + modifier, and the higher total wins. "
        f"A tie {'is rolled again' if ruleset.options.reroll_ties else 'does nothing'}.",
        f"Tiers: a margin under {SECOND_TIER} hinders them, under {TOP_TIER} gives you double "
        "advantage, and more gives both, or a disarm."
        if tiers
        else "",
        f"A side at zero strikes {ends} loses. Both at zero is a draw.",
    )
