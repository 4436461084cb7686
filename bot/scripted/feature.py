"""Registers the scripted conflict."""

from bot.registration import Feature, GameFeature
from bot.scripted.cards.game import SCRIPTED_CARDS
from bot.scripted.commands import conflict, contest, rulesets, steering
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
    points,
    review,
    script_aids,
    stats,
)
from bot.table.controls.game import GameControls

SCRIPTED = Feature(
    commands=(conflict.start, conflict.script, steering.set_terms, steering.replace_member),
    server_commands=(contest.d20, rulesets.group),
    controls=(
        advice.controls,
        encounters.controls,
        home.controls,
        lobby.controls,
        narration.controls,
        numbers.controls,
        options.controls,
        play.controls,
        points.controls,
        review.controls,
        script_aids.controls,
        stats.controls,
    ),
    game=GameFeature(
        "scripted",
        SCRIPTED_CARDS,
        GameControls(odds.of_conflict, options.panel, advice.before_beginning),
    ),
)
