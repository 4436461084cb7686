"""Each game's controls, by the name stored with each conflict."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.characters import controls as characters
from bot.cups import controls as cups
from bot.kit.card import Card
from bot.kit.responder import Request
from bot.scripted.controls import (
    advice,
    encounters,
    home,
    lobby,
    narration,
    numbers,
    odds,
    options,
    play,
    review,
    stats,
)
from bot.survival.controls import encounters as survival_encounters
from bot.survival.controls import home as survival_home
from bot.survival.controls import lobby as survival_lobby
from bot.survival.controls import manage as survival_manage
from bot.survival.controls import odds as survival_odds
from bot.survival.controls import play as survival_play
from bot.table.tap import Handler
from engine.services.referee import AnyView


@dataclass(frozen=True)
class GameControls:
    controls: dict[str, Handler]
    odds: Callable[[Request, AnyView], Awaitable[Card]]
    """The chances of one of its conflicts, as it stands."""
    options: Callable[[Request, AnyView], Awaitable[Card]]
    """Its lobby's Options panel, which has the button that hides the foe."""
    warning: Callable[[Request, AnyView], Awaitable[Card | None]] | None = None
    """What the GM should know before beginning, if anything."""


GAME_CONTROLS = {
    "scripted": GameControls(
        lobby.controls
        | play.controls
        | narration.controls
        | advice.controls
        | review.controls
        | home.controls
        | cups.controls
        | options.controls
        | numbers.controls
        | characters.controls
        | encounters.controls
        | stats.controls,
        odds.of_conflict,
        options.panel,
        advice.before_beginning,
    ),
    "survival": GameControls(
        survival_lobby.controls
        | survival_play.controls
        | survival_home.controls
        | survival_manage.controls
        | survival_encounters.controls,
        survival_odds.of_conflict,
        survival_manage.options_panel,
        survival_lobby.before_beginning,
    ),
}
