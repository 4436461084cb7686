"""A ruleset's table, as lines that fit a phone."""

from bot.kit.card import Card, says
from bot.kit.text import escape
from bot.scripted.cards import words
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.cards.lobby import ruleset_name
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.exchange import cells
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import VARIANT_NAMES
from engine.sides import Pair


def rules(ruleset: Ruleset, action: Action | None = None, against: Action | None = None) -> Card:
    """The whole table, one row or column of it, or one pairing."""
    dice = dice_words(ruleset)
    heading = f"**{ruleset_name(ruleset)}**"
    if variant := VARIANT_NAMES.get(ruleset.name):
        heading += f", also called “{variant}”"
    card = Card("Rules") + says(heading, escape(ruleset.about))
    if action and against:
        card += says(
            f"{words.named(action)} against {words.named(against)}",
            *_pairing(ruleset, (action, against)),
        )
    else:
        for mine in [action] if action else ACTIONS:
            card += says(
                f"**{words.named(mine)}** against…",
                *(
                    f"• {theirs.title()}: {dice.cell_meaning(ruleset.cell(mine, theirs))}"
                    for theirs in ([against] if against else ACTIONS)
                ),
            )
    ends = "after any exchange" if ruleset.options.sudden_death else "after the third exchange"
    return card + says(
        *dice.rules_notes(ruleset),
        f"A side at zero {dice.strikes} {ends} loses. Both at zero is a draw.",
    )


def _pairing(ruleset: Ruleset, actions: Pair[Action]) -> list[str]:
    """What each side's action does against the other's."""
    meanings = [dice_words(ruleset).cell_meaning(cell) for cell in cells(ruleset, actions)]
    if actions[0] is actions[1]:
        return [f"Each: {meanings[0]}"]
    return [f"{actions[side].title()}: {meanings[side]}" for side in words.telling_order(actions)]
