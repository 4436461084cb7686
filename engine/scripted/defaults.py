"""The board of a new lobby: what its host chose, and their server's defaults for the rest."""

from engine.scripted.board import Board, Length, Pace
from engine.scripted.conflict_kinds import GENERAL
from engine.scripted.ruleset import Ruleset
from engine.table.preferences import ServerSettings


def default_length(server: ServerSettings) -> Length:
    return Length(server.length or Length.BOOK)


def new_board(
    ruleset: Ruleset,
    server: ServerSettings,
    pace: str | None = None,
    kind: str | None = None,
    length: str | None = None,
) -> Board:
    return Board(
        ruleset,
        Pace(pace or server.pace or Pace.NARRATED),
        kind or GENERAL,
        length=Length(length) if length else default_length(server),
    )
