"""What a feature's folder hands to the bot, and how the bot takes it in."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from discord import app_commands

from bot.delivery.courier import PostSender
from bot.kit.card import Card
from bot.kit.responder import Request
from bot.kit.slash import SlashCommand
from bot.table.cards.game import GAME_CARDS, GameCards
from bot.table.controls.game import GAME_CONTROLS, GameControls
from bot.table.tap import Controls

AppCommand: TypeAlias = SlashCommand | app_commands.Group | app_commands.ContextMenu


HomeSection: TypeAlias = Callable[[Request], Awaitable[Card]]
"""Lists for `/feint` what someone has under way in a feature. With nothing, its card is empty."""
HOME_SECTIONS: list[HomeSection] = []
"""Every feature's section. `register_home_sections` fills it."""


@dataclass(frozen=True)
class GameFeature:
    """What makes a feature a game. `name` is that of its rules in `engine.games`."""

    name: str
    cards: GameCards
    controls: GameControls


@dataclass(frozen=True)
class Feature:
    """Everything that one folder adds to the bot."""

    commands: Sequence[AppCommand] = ()
    """The feature's commands. Listing a subcommand brings the whole of its group."""
    server_commands: Sequence[AppCommand] = ()
    """The commands that need a server. Adding Feint to one's own account omits them."""
    controls: Sequence[Controls] = ()
    game: GameFeature | None = None
    post_sender: PostSender | None = None
    """Sends the posts that are not a conflict's cards."""
    home_section: HomeSection | None = None


def top_level(commands: Iterable[AppCommand]) -> list[AppCommand]:
    """These commands as Discord lists them: each group once, in place of its subcommands."""
    tops = (getattr(command, "root_parent", None) or command for command in commands)
    return list(dict.fromkeys(tops))


def commands_of(features: Iterable[Feature]) -> list[AppCommand]:
    return top_level(
        command for feature in features for command in (*feature.commands, *feature.server_commands)
    )


def controls_of(features: Iterable[Feature]) -> Controls:
    """Every handler, by its verb. No two features may share a verb."""
    handlers = Controls()
    for feature in features:
        for controls in feature.controls:
            if shared := handlers.keys() & controls.keys():
                raise ValueError(f"Two handlers have the same verb: {', '.join(sorted(shared))}")
            handlers.update(controls)
    return handlers


def register_games(features: Iterable[Feature]) -> None:
    """Tells the table's shared cards and controls which games there are."""
    GAME_CARDS.clear()
    GAME_CONTROLS.clear()
    for feature in features:
        if game := feature.game:
            GAME_CARDS[game.name] = game.cards
            GAME_CONTROLS[game.name] = game.controls


def register_home_sections(features: Iterable[Feature]) -> None:
    HOME_SECTIONS[:] = [feature.home_section for feature in features if feature.home_section]
