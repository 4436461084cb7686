"""Registers Gods & Monsters."""

from bot.registration import Feature, GameFeature
from bot.survival.cards.game import SURVIVAL_CARDS
from bot.survival.commands import struggles, survivors
from bot.survival.controls import encounters, home, lobby, manage, odds, play
from bot.table.controls.game import GameControls

SURVIVAL = Feature(
    server_commands=(struggles.group, struggles.start_contest, survivors.character),
    controls=(
        encounters.controls,
        home.controls,
        lobby.controls,
        manage.controls,
        play.controls,
    ),
    game=GameFeature(
        "survival",
        SURVIVAL_CARDS,
        GameControls(odds.of_conflict, manage.options_panel, lobby.before_beginning),
    ),
)
