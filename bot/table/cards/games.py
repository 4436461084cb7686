"""Each game's cards, by the name stored with each conflict."""

from bot.cups import cards as cup
from bot.scripted.cards.game import SCRIPTED_CARDS
from bot.survival.cards.game import SURVIVAL_CARDS
from bot.table.cards.game import GameCards

GAME_CARDS: dict[str, GameCards] = {"scripted": SCRIPTED_CARDS, "survival": SURVIVAL_CARDS}


cup_card = cup.numbered
"""Draws one of a cup's cards. A cup is made of scripted duels."""
