"""Someone who is given a seat or the table has agreed to nothing until they first act."""

from dataclasses import replace
from typing import Any

from engine.table.effects import Load
from engine.table.state import GivenPlace, Who
from engine.table.turn import Turn


class HasUsedFeint(Load[bool]):
    key: int


def draft(turn: Turn[Any, Any], who: Who, instead_of: Who | None) -> None:
    """Marks and pings someone who is about to be given a place that they did not ask for."""
    table, person = turn.table, turn.table.people[who]
    if who == turn.who or who in table.taking_part or person.user is None:
        return
    stranger = not turn.load(HasUsedFeint(person.user))
    turn.set_person(who, replace(person, draft=GivenPlace(turn.now, instead_of, stranger)))
    turn.call([who])


def accept(turn: Turn[Any, Any]) -> None:
    """Makes a place that the actor was given their own, since they are acting."""
    if turn.who is not None and (person := turn.table.people[turn.who]).draft:
        turn.set_person(turn.who, replace(person, draft=None))
