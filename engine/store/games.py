"""The stores of the games that keep something outside their conflicts."""

from engine.store import survivors

GAME_STORES = (survivors,)
"""Each has `READERS` for its game's loads, and `WRITERS` for its effects."""
