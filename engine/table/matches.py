"""A match: its score, its next duel, and walking away from it."""

from dataclasses import dataclass, replace
from typing import Any

from engine.errors import NotNow
from engine.sides import Side, other
from engine.table import seating
from engine.table.competition import Match
from engine.table.endings import open_rematch
from engine.table.state import Ending, Mode, Stage, Table
from engine.table.steering import LobbyOption
from engine.table.turn import Command, Role, Turn


def match_winner(table: Table) -> Side | None:
    """Who has won the match that this duel ends. Whoever leaves or stops playing forfeits it."""
    if table.ending is None:
        return None
    # A cup's organiser awards the whole match, and no next duel follows.
    is_awarded = table.ending.how == "awarded" and _is_called_off(table)
    return table.ending.winner if is_awarded or not table.match_goes_on else None


def _is_called_off(table: Table) -> bool:
    """Whether this is a cup's duel that was sealed with no next duel."""
    return table.fixture is not None and table.stage is Stage.SEALED and not table.rematched


def awaits_next_duel(table: Table) -> bool:
    """Whether a duel is over, and its match waits for either player to tap Next duel."""
    is_settled = table.rematched or _is_called_off(table)
    return table.match_goes_on and len(table.players) == 2 and not is_settled


def may_walk_away(table: Table, who: int | None) -> bool:
    """Whether a duellist may walk away: freely until they lock in, or in a match by forfeit."""
    between_people = table.mode is Mode.DUEL and len(table.players) == 2
    if who is None or not between_people or who not in table.players:
        return False
    return table.walking_away_forfeits or not table.people[who].committed


@dataclass(frozen=True)
class SetBestOf(LobbyOption):
    """Sets how many duels a challenge is the best of. With 1, it is a single duel."""

    best_of: int

    def apply(self, turn: Turn[Any, Any]) -> None:
        self.check(turn)
        if turn.table.mode is not Mode.DUEL:
            raise NotNow("Only a duel can be played as a match.")
        match = Match.of(self.best_of)
        turn.table = replace(turn.table, match=match if match.best_of > 1 else None)


@dataclass(frozen=True)
class NextDuel(Command):
    """Seals a duel, and begins the next of its match, whatever the limit on open conflicts."""

    by = Role.DUELLIST | Role.FEINT
    stages = (Stage.ENDED, Stage.SEALED)

    def apply(self, turn: Turn[Any, Any]) -> None:
        old = turn.table
        if old.rematched:
            raise NotNow("The next duel has already begun.")
        # A fixture that was sealed with no next duel has been called off.
        called_off = old.fixture and old.stage is Stage.SEALED and turn.actor
        if called_off or not old.match_goes_on or len(old.players) < 2:
            raise NotNow("This match is over.")
        sequel = open_rematch(turn)
        sequel.table = replace(sequel.table, match=old.match_score, fixture=old.fixture)
        sequel.accept_terms(old.players)
        seating.begin(sequel)


@dataclass(frozen=True)
class BackOut(Command):
    """Walks away from a duel."""

    by = Role.DUELLIST

    def apply(self, turn: Turn[Any, Any]) -> None:
        table, side = turn.table, turn.table.side_of(turn.who)
        if side is None or not may_walk_away(table, turn.who):
            raise NotNow("It is too late to walk away. Manage lets you concede, or ask to cancel.")
        turn.end(
            Ending("walked", other(side)) if table.walking_away_forfeits else Ending("cancelled")
        )
