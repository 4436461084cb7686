"""Commands that one player cannot give alone: the GM, or the other duellist, must agree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from engine.errors import NotAllowed, Stale
from engine.table import access
from engine.table.effects import Load
from engine.table.endings import Cancel, Undo
from engine.table.game import Game
from engine.table.history import Noted
from engine.table.people import Who
from engine.table.state import Place, Proposal, Stage, Table
from engine.table.steering import Amend, Pause, Resume
from engine.table.turn import Actor, Command, Role, Turn

_PROPOSABLE: tuple[type[Command], ...] = (Amend, Cancel, Pause, Resume, Undo)


def deciders(table: Table, proposer: Who) -> tuple[Who, ...]:
    """Who must agree to a person's proposal. Nobody, for the GM or against the computer."""
    people = table.players if table.gm is None else (table.gm,)
    return tuple(who for who in people if who != proposer)


def apply_or_propose(turn: Turn[Any, Any], command: Command) -> None:
    """Applies a command or, if someone else must agree to it, stores it as a proposal."""
    if access.as_official(turn, command):
        turn.enrol_actor()
        command.apply(turn)
        return
    summary = None if turn.actor is None else command.proposal(turn)
    if summary is None or not deciders(turn.table, turn.enrol_actor()):
        command.apply(turn)
        return
    # A dry run, so that nobody is asked to agree to what would be refused.
    command.apply(Turn(turn.game, turn.conflict, turn.actor, turn.context))
    asked = summary, command.stored_as, TypeAdapter(type(command)).dump_json(command).decode()
    standing = turn.table.proposal
    if command.takes_a_seat:
        _ask_for_a_seat(turn, *asked)
    elif standing is None or (standing.summary, standing.command, standing.arguments) != asked:
        turn.new_card()
        proposal = Proposal(turn.table.card, turn.me, *asked)
        turn.table = replace(turn.table, proposal=proposal, calling=deciders(turn.table, turn.me))
    elif turn.who in deciders(turn.table, standing.by):
        Answer(standing.number, agree=True).apply(turn)


def _ask_for_a_seat(turn: Turn[Any, Any], summary: str, command: str, arguments: str) -> None:
    """Queues a request for a seat. Each person has one, and the earliest is answered first."""
    standing = {asked.by: asked for asked in turn.table.arrivals}
    if turn.me not in standing or standing[turn.me].arguments != arguments:
        turn.ping(deciders(turn.table, turn.me))
        standing[turn.me] = Proposal(turn.table.card, turn.me, summary, command, arguments)
        turn.table = replace(turn.table, arrivals=tuple(standing.values()))


def _proposed_command(game: Game[Any, Any], proposal: Proposal) -> Command:
    """The command that a stored proposal holds."""
    kinds = {kind.stored_as: kind for kind in (*_PROPOSABLE, *game.proposable)}
    return TypeAdapter(kinds[proposal.command]).validate_json(proposal.arguments)


def place_proposed(proposal: Proposal) -> Place | None:
    """Where a proposal would move the duel to. None for any other kind of proposal."""
    if proposal.command != Resume.stored_as:
        return None
    return TypeAdapter(Resume).validate_json(proposal.arguments).to


def loads(game: Game[Any, Any], table: Table) -> Iterator[Load[Any]]:
    """What agreeing to any request for a seat would need from the store."""
    for asked in table.arrivals:
        person = table.people[asked.by]
        assert person.user is not None, "erasing someone drops their request"
        yield from _proposed_command(game, asked).loads(
            Actor(person.user, person.name, table.place.server)
        )


@dataclass(frozen=True)
class Answer(Command):
    """Agrees to a proposal or refuses it. The proposer may refuse it too, to withdraw it."""

    by = Role.ANYONE
    stages = (Stage.LOBBY, Stage.PLAYING, Stage.ENDED)
    number: int
    agree: bool

    def apply(self, turn: Turn[Any, Any]) -> None:
        table = turn.table
        standing = (table.proposal, *table.arrivals)
        proposal = next((each for each in standing if each and each.number == self.number), None)
        if proposal is None:
            raise Stale("That proposal no longer stands.")
        allowed = deciders(turn.table, proposal.by)
        if turn.who not in allowed and (self.agree or turn.who != proposal.by):
            decider = table.people[allowed[0] if allowed else proposal.by]
            raise NotAllowed(f"That is for {decider.name} to answer.")
        turn.table = replace(
            table,
            proposal=None if proposal is table.proposal else table.proposal,
            arrivals=tuple(each for each in table.arrivals if each is not proposal),
        )
        turn.tell(Noted("agreed" if self.agree else "refused", (proposal.by,)))
        if self.agree:
            # What was proposed is the proposer's doing, and any text in it is theirs.
            author = turn.table.people[proposal.by]
            assert turn.actor is not None and author.user is not None
            command = _proposed_command(turn.game, proposal)
            proposer = replace(turn.actor, user=author.user, name=author.name)
            turn.apply_as(proposer, lambda theirs: access.check(theirs, command))
            turn.apply_as(proposer, command.apply)
