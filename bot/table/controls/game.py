"""What a game must provide for the shared controls to work."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.kit.card import Card
from bot.kit.responder import Request
from engine.services.referee import AnyView


@dataclass(frozen=True)
class GameControls:
    """What the shared controls ask of a game."""

    odds: Callable[[Request, AnyView], Awaitable[Card]]
    """The chances of one of its conflicts, as it stands."""
    options: Callable[[Request, AnyView], Awaitable[Card]] | None = None
    """Its lobby's Options panel, if it has one. That panel has the button that hides the foe."""
    warning: Callable[[Request, AnyView], Awaitable[Card | None]] | None = None
    """What the GM should know before beginning, if anything."""


GAME_CONTROLS: dict[str, GameControls] = {}
"""Each game's answers, by the name stored with each conflict. `register_games` fills it."""
