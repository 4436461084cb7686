"""The words for each kind of dice. The cards know nothing of the dice: they ask `dice_words`."""

from bot.scripted.cards.dice_words.d20 import D20Words
from bot.scripted.cards.dice_words.interface import DiceWords
from bot.scripted.cards.dice_words.pools import PoolWords
from engine.scripted.ruleset import DiceKind, Ruleset

_WORDS: dict[DiceKind, DiceWords] = {DiceKind.D20: D20Words(), DiceKind.POOLS: PoolWords()}


def dice_words(ruleset: Ruleset) -> DiceWords:
    """The words for the dice that a ruleset is played with."""
    return _WORDS[ruleset.dice]
