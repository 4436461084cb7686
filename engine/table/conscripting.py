"""Someone who is given a seat or the table has agreed to nothing until they first act."""

from dataclasses import replace
from typing import Any

from engine.table.effects import Load
from engine.table.people import GivenPlace, Who
from engine.table.turn import Turn


class HasUsedFeint(Load[bool]):
    """Whether a user has ever played, or saved a character or a setting."""

    key: int


def conscript(turn: Turn[Any, Any], who: Who, instead_of: Who | None) -> None:
    """Marks and pings someone who is being given a seat or the table without asking for it."""
    table, person = turn.table, turn.table.people[who]
    if who == turn.who or who in table.taking_part or person.user is None:
        return
    stranger = not turn.load(HasUsedFeint(person.user))
    turn.set_person(who, replace(person, draft=GivenPlace(turn.now, instead_of, stranger)))
    turn.ping([who])


def accept_place(turn: Turn[Any, Any]) -> None:
    """Notes that the actor, by acting, has accepted the seat or table that they were given."""
    if turn.who is not None and (person := turn.table.people[turn.who]).draft:
        turn.set_person(turn.who, replace(person, draft=None))
