"""The games that a table can play, by the name stored with each conflict."""

from collections.abc import Iterable
from typing import Any

from engine.scripted.game import SCRIPTED
from engine.survival.game import SURVIVAL
from engine.table.conflict import Conflict
from engine.table.turn import Command, Game

GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (SCRIPTED, SURVIVAL)}


def saved_in(states: Iterable[Conflict[Any, Any]], commands: Iterable[Command] = ()) -> set[str]:
    """The saved characters that a turn could touch: those seated, and those that it brings."""
    seated = {each for state in states for each in GAMES[state.game].saved(state.board)}
    return seated.union(*(command.brings() for command in commands))
