"""Public views with people's words left out, for a card that a server's word filter refused."""

from collections.abc import Iterable
from dataclasses import replace

from engine.table.conflict import B, S, View
from engine.table.game import Game
from engine.table.history import Entry
from engine.table.people import Words

_LEFT_OUT = "(left out)"


def without_writing(game: Game[B, S], view: View[B, S]) -> View[B, S]:
    """The view without goals, descriptions, means, terms or the names of gear. Names are kept."""
    table, board = view.table, view.board
    for who in range(len(table.people)):
        board = game.forget(table, board, who)
    offer, outcome = (
        replace(words, text=_LEFT_OUT) if words.text else words
        for words in (table.aftermath.offer, table.aftermath.outcome)
    )
    table = replace(
        table,
        seats=tuple(replace(seat, means="", formerly=()) for seat in table.seats),
        goals=(Words(), Words()),
        aftermath=replace(table.aftermath, offer=offer, outcome=outcome),
        proposal=table.proposal and replace(table.proposal, summary=_LEFT_OUT),
        arrivals=tuple(replace(asked, summary=_LEFT_OUT) for asked in table.arrivals),
    )
    return replace(view, table=table, board=board)


def without_names(view: View[B, S]) -> View[B, S]:
    """The view with people numbered, and with no character's name."""
    table = view.table
    people = (replace(person, name=f"Player {n}") for n, person in enumerate(table.people, 1))
    seats = (replace(seat, name="") for seat in table.seats)
    return replace(view, table=replace(table, people=tuple(people), seats=tuple(seats)))


def entries_without_writing(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(replace(entry, words="") for entry in entries)
