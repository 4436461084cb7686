"""What comes of a conflict: terms that the loser offers, or an outcome that the GM writes.

The aftermath changes no result, so it can be settled after the conflict is sealed.
"""

from dataclasses import dataclass, replace
from typing import Any

from engine import limits
from engine.errors import BadInput, NotAllowed, NotNow, Stale
from engine.parsing import parse_text
from engine.table.people import Who, Words
from engine.table.pinging import ping_if_away
from engine.table.state import Aftermath, Stage, Table
from engine.table.turn import Command, Role, Turn


def may_offer(table: Table, who: Who | None) -> bool:
    """Whether a person may offer terms: they are on the side that lost or, in a draw, on either."""
    side = table.side_of(who)
    return side is not None and table.ending is not None and side != table.ending.winner


def answerers(table: Table, offerer: Who | None) -> tuple[Who, ...]:
    """Who may accept someone's terms: the other side's lead, and the GM."""
    theirs = (s.holder for s in table.seats if s.side != table.side_of(offerer))
    lead = next((who for who in theirs if who is not None), None)
    return tuple(w for w in dict.fromkeys((lead, table.gm)) if w is not None and w != offerer)


def _expect_a_result(table: Table) -> None:
    if not (table.ending and table.ending.has_result):
        raise NotNow("This ended with no result, so nothing comes of it.")


def _set_aftermath(turn: Turn[Any, Any], to: Aftermath) -> None:
    aftermath = replace(to, revision=turn.table.aftermath.revision + 1)
    turn.table = replace(turn.table, aftermath=aftermath)


@dataclass(frozen=True)
class OfferTerms(Command):
    """Says what the loser should get out of a compromise, for the winner or the GM to accept."""

    by = Role.PLAYER
    stages = (Stage.ENDED, Stage.SEALED)
    text: str

    @classmethod
    def check(cls, turn: Turn[Any, Any]) -> None:
        table = turn.table
        _expect_a_result(table)
        if not may_offer(table, turn.who):
            raise NotAllowed("The side that lost proposes the terms, and the winner accepts them.")
        if not turn.game.compromises(table, turn.board):
            raise NotNow("No compromise is owed here.")
        if table.aftermath.outcome.text:
            raise NotNow("What comes of this has been settled.")
        if not answerers(table, turn.who):
            raise NotNow("There is nobody to accept terms.")

    def apply(self, turn: Turn[Any, Any]) -> None:
        self.check(turn)
        text = parse_text.line(self.text, "The terms", limits.OUTCOME)
        if not text:
            raise BadInput("Say what your side should get.")
        _set_aftermath(turn, Aftermath(offer=Words(text, turn.me)))
        asked = answerers(turn.table, turn.me)[:1]
        ping_if_away(turn, (who for who in asked if who not in turn.table.calling))


@dataclass(frozen=True)
class AnswerTerms(Command):
    """Accepts the terms or refuses them. The side that offered may refuse, to withdraw them."""

    by = Role.GM | Role.PLAYER
    stages = (Stage.ENDED, Stage.SEALED)
    revision: int
    accept: bool

    def apply(self, turn: Turn[Any, Any]) -> None:
        table, offer = turn.table, turn.table.aftermath.offer
        if not offer.text or table.aftermath.revision != self.revision:
            raise Stale("Those terms no longer stand.")
        allowed = answerers(table, offer.by)
        withdraws = not self.accept and table.side_of(turn.who) == table.side_of(offer.by)
        if turn.who not in allowed and not withdraws:
            names = " or ".join(table.people[who].name for who in allowed) or "the other side"
            raise NotAllowed(f"That is for {names} to answer.")
        _set_aftermath(
            turn, Aftermath(outcome=offer if self.accept else Words(), answered_by=turn.me)
        )


@dataclass(frozen=True)
class WriteOutcome(Command):
    """Gives the GM's last word in place of any terms. Empty text opens the question again."""

    by = Role.GM
    stages = (Stage.ENDED, Stage.SEALED)
    text: str

    @classmethod
    def check(cls, turn: Turn[Any, Any]) -> None:
        _expect_a_result(turn.table)

    def apply(self, turn: Turn[Any, Any]) -> None:
        self.check(turn)
        text = parse_text.line(self.text, "The outcome", limits.OUTCOME)
        _set_aftermath(turn, Aftermath(outcome=Words(text, turn.me) if text else Words()))
