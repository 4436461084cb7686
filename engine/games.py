"""The games that a table can play, by the name stored with each conflict."""

from typing import Any

from engine.scripted.game import SCRIPTED
from engine.survival.game import SURVIVAL
from engine.table.game import Game

GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (SCRIPTED, SURVIVAL)}
