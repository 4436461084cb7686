"""Commands that one player cannot give alone: the GM, or the other duellist, must agree."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from engine.errors import NotAllowed, Stale
from engine.table import access
from engine.table.endings import Cancel, Undo
from engine.table.history import Noted
from engine.table.state import Proposal, Stage, Table, Who
from engine.table.steering import Amend, Pause
from engine.table.turn import Command, Role, Turn

_NEGOTIABLE: tuple[type[Command], ...] = (Amend, Cancel, Pause, Undo)


def deciders(table: Table, proposer: Who) -> tuple[Who, ...]:
    """Who must agree. Nobody need, for the GM or against the computer."""
    people = table.players if table.gm is None else (table.gm,)
    return tuple(who for who in people if who != proposer)


def apply_or_propose(turn: Turn[Any, Any], command: Command) -> None:
    summary = None if turn.actor is None else command.proposal(turn)
    if summary is None or not deciders(turn.table, turn.me):
        command.apply(turn)
        return
    # A dry run, so that nobody is asked to agree to what would be refused.
    command.apply(Turn(turn.game, turn.conflict, turn.actor, turn.context))
    asked = summary, command.stored_as, TypeAdapter(type(command)).dump_json(command).decode()
    standing = turn.table.proposal
    if standing is None or (standing.summary, standing.command, standing.arguments) != asked:
        turn.new_card()
        proposal = Proposal(turn.table.card, turn.me, *asked)
        turn.table = replace(turn.table, proposal=proposal, calling=deciders(turn.table, turn.me))
    elif turn.who in deciders(turn.table, standing.by):
        Answer(standing.number, agree=True).apply(turn)


@dataclass(frozen=True)
class Answer(Command):
    """Agrees to a proposal or refuses it. The proposer may refuse it too, to withdraw it."""

    by = Role.GM | Role.PLAYER
    stages = (Stage.LOBBY, Stage.PLAYING, Stage.ENDED)
    number: int
    agree: bool

    def apply(self, turn: Turn[Any, Any]) -> None:
        proposal = turn.table.proposal
        if proposal is None or proposal.number != self.number:
            raise Stale("That proposal no longer stands.")
        allowed = deciders(turn.table, proposal.by)
        if turn.who not in allowed and (self.agree or turn.who != proposal.by):
            raise NotAllowed(f"That is for {turn.table.people[allowed[0]].name} to answer.")
        turn.table = replace(turn.table, proposal=None)
        turn.tell(Noted("agreed" if self.agree else "refused", (proposal.by,)))
        if self.agree:
            kinds = {kind.stored_as: kind for kind in (*_NEGOTIABLE, *turn.game.negotiable)}
            # What was proposed is the proposer's doing, and any text in it is theirs.
            author = turn.table.people[proposal.by]
            assert turn.actor is not None and author.user is not None
            command = TypeAdapter(kinds[proposal.command]).validate_json(proposal.arguments)
            proposer = replace(turn.actor, user=author.user, name=author.name)
            turn.apply_as(proposer, lambda theirs: access.check(theirs, command))
            turn.apply_as(proposer, command.apply)
