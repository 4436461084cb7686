"""Each game's cards, by the name stored with each conflict."""

from bot.cards.game import GameCards
from bot.cards.scripted.cups import cup
from bot.cards.scripted.game import SCRIPTED_CARDS
from bot.cards.survival.game import SURVIVAL_CARDS

GAME_CARDS: dict[str, GameCards] = {"scripted": SCRIPTED_CARDS, "survival": SURVIVAL_CARDS}


cup_card = cup.numbered
"""Draws one of a cup's cards. A cup is made of scripted duels."""
