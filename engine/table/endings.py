"""Ending a conflict early, stepping back from an ending, and what follows one."""

from dataclasses import dataclass, replace
from typing import Any

from engine import limits
from engine.errors import NotAllowed, NotNow
from engine.sides import other
from engine.table import seating
from engine.table.competition import Match
from engine.table.conflict import B, S
from engine.table.history import Noted
from engine.table.preferences import takes_invitations
from engine.table.sheets import CopySheets
from engine.table.state import Aftermath, Ending, Mode, Stage
from engine.table.transient import without_transients
from engine.table.turn import Command, Role, Turn


@dataclass(frozen=True)
class Concede(Command):
    """Gives up the conflict for the actor's whole side."""

    by = Role.PLAYER

    def apply(self, turn: Turn[Any, Any]) -> None:
        table = turn.table
        side = table.side_of(turn.who)
        assert side is not None, "a player has a side"
        lead = table.lead(side)
        if turn.who != lead.holder and lead.holder is not None:
            raise NotAllowed(f"A team concedes through its lead, {table.name(lead.id)}.")
        turn.end(Ending("conceded", other(side)))


@dataclass(frozen=True)
class Cancel(Command):
    """Ends a conflict with no winner."""

    by = Role.GM | Role.DUELLIST | Role.MANAGER
    stored_as = "Cancel"
    changes_terms = True
    stages = (Stage.LOBBY, Stage.PLAYING)

    def proposal(self, turn: Turn[Any, Any]) -> str | None:
        # Manage Server does not let a losing duellist out of their own duel.
        duelling = turn.table.mode is Mode.DUEL and turn.who in turn.table.players
        return "cancel the duel" if duelling and turn.table.people[turn.me].committed else None

    def apply(self, turn: Turn[Any, Any]) -> None:
        turn.end(Ending("cancelled"))


@dataclass(frozen=True)
class Claim(Command):
    """Wins a duel that the other side has left."""

    by = Role.DUELLIST

    def apply(self, turn: Turn[Any, Any]) -> None:
        table, waiting = turn.table, turn.waiting_for
        if table.trouble:
            raise NotNow("A duel cannot be claimed while Feint is unable to show it.")
        if table.clock.paused or not waiting or turn.who in waiting:
            raise NotNow("A duel can be claimed only while it waits for your opponent alone.")
        patience = max(limits.UNTIL_CLAIMABLE, table.clock.deadline or limits.UNTIL_CLAIMABLE)
        if turn.now < table.clock.since + patience:
            raise NotNow("A duel can be claimed once it has waited a week, and past any deadline.")
        accepted = all(table.people[who].committed for who in waiting)
        turn.end(Ending("claimed", table.side_of(turn.who)) if accepted else Ending("cancelled"))


@dataclass(frozen=True)
class Undo(Command):
    """Steps back one roll, or takes back an ending that no roll made."""

    refused_if_stale = True
    stored_as = "Undo"
    by = Role.GM | Role.DUELLIST | Role.REFEREE
    stages = (Stage.PLAYING, Stage.ENDED)

    def proposal(self, turn: Turn[Any, Any]) -> str:
        return "undo the last step"

    def apply(self, turn: Turn[Any, Any]) -> None:
        ending, step_at = turn.table.ending, turn.table.clock.step_at
        turn.table = replace(turn.table, stage=Stage.PLAYING, ending=None, aftermath=Aftermath())
        turn.new_card()
        if ending is None or ending.how == "played":
            turn.game.undo(turn, ending is not None)
        else:
            turn.next_prompt(None if step_at is None else turn.context.reveal_pause)
            turn.tell(Noted("reopened"))


@dataclass(frozen=True)
class Finalise(Command):
    """Seals an ended conflict, so that it can no longer be undone."""

    by = Role.GM | Role.DUELLIST
    stages = (Stage.ENDED, Stage.SEALED)

    def apply(self, turn: Turn[Any, Any]) -> None:
        seal(turn)


def seal(turn: Turn[Any, Any]) -> None:
    """Ends a conflict for good, closing undo. Picks that were never revealed are dropped unseen."""
    turn.table = replace(turn.table, stage=Stage.SEALED, proposal=None, arrivals=())
    turn.secrets = ()


def end_and_seal(turn: Turn[Any, Any], ending: Ending = Ending("cancelled")) -> None:
    """Ends a conflict, unless it is over, and seals it so that no undo can reopen it."""
    if not turn.table.over:
        turn.end(ending)
    seal(turn)


@dataclass(frozen=True)
class Rematch(Command):
    """Seals a conflict, and opens another with the same people on the same terms."""

    by = Role.GM | Role.DUELLIST
    stages = (Stage.ENDED, Stage.SEALED)
    takes_a_seat = True
    changes_terms = True

    def apply(self, turn: Turn[Any, Any]) -> None:
        old = turn.table
        if not old.began:
            raise NotNow("This one never began, so start a new conflict instead.")
        if old.match_goes_on:
            raise NotNow("This match is not over. Tap Next duel.")
        if old.rematched:
            raise NotNow("The rematch has already been opened.")
        if any(seat.holder is None and not seat.npc for seat in old.seats):
            raise NotNow("Someone has left this table, so start a new conflict instead.")
        if old.mode is Mode.DUEL:
            _expect_opponent_takes_invitations(turn)
        sequel = open_rematch(turn)
        if old.mode is Mode.DUEL:
            sequel.table = replace(sequel.table, match=old.match and Match(old.match.best_of))
            # Either may still walk away, until they lock in.
            seating.begin(sequel)
        else:
            sequel.announce(Noted("opened"))


def _expect_opponent_takes_invitations(turn: Turn[Any, Any]) -> None:
    for opponent in (turn.table.people[who] for who in turn.table.players if who != turn.who):
        if opponent.user is not None and not takes_invitations(turn, opponent.user):
            raise NotAllowed(
                f"{opponent.name} does not take duel invitations. They can tap Rematch themselves."
            )


def open_rematch(turn: Turn[B, S]) -> Turn[B, S]:
    """Seals a conflict, and starts another from the board as it was in the lobby."""
    seal(turn)
    turn.table = replace(turn.table, rematched=True)
    return open_sequel(turn, turn.game.rematch(turn.table, turn.board))


def open_sequel(turn: Turn[B, S], board: B) -> Turn[B, S]:
    """Starts a new conflict at a copy of this table, as a part of this turn."""
    old, (conflict_id, seed) = turn.table, turn.context.new_id_and_seed()
    clock, people = (
        replace(without_transients(old.clock), since=turn.now),
        tuple(map(without_transients, old.people)),
    )
    table = replace(
        without_transients(old), id=conflict_id, clock=clock, people=people, follows=old.id, card=0
    )
    table = replace(table, seats=tuple(map(without_transients, old.seats)))
    turn.table = replace(old, followed_by=conflict_id)
    turn.sequel = Turn(turn.game, turn.game.blank(table, board, seed), turn.actor, turn.context)
    if any(seat.sheet is not None for seat in old.seats):
        turn.sequel.effects.append(CopySheets(old.id, conflict_id))
    return turn.sequel
