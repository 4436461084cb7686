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
    """Draws the chances of one of the game's conflicts, as it stands."""
    options: Callable[[Request, AnyView], Awaitable[Card]] | None = None
    """Draws the lobby's Options panel, if any, which has the button that hides the foe."""
    warning: Callable[[Request, AnyView], Awaitable[Card | None]] | None = None
    """What the GM should know before beginning, if anything."""


GAME_CONTROLS: dict[str, GameControls] = {}
"""Each game's controls, by the name stored with each conflict. `register_games` fills it."""
