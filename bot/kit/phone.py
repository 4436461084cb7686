"""Fitting a card to a phone's screen: its rows of buttons, and its height."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import ceil, floor

from bot.kit.card import Button, Card, Menu, buttons
from engine.table.state import Table

ROWS = 5
"""The most rows of controls that Discord allows."""

_BUTTONS_ACROSS = 4
_LETTERS_ACROSS, _LETTERS_AROUND_A_LABEL = 41, 4
_LINES_DOWN = 24
"""The most lines of text that leave a card’s buttons on the screen."""
_FEW_SEATS = 4


def in_rows(row: Sequence[Button | None], most: int = _BUTTONS_ACROSS, room: int = ROWS) -> Card:
    """Buttons in the fewest even rows that a phone will not wrap, with `most` in each.

    It uses no more rows than there is `room` for, or than would put them all in pairs.
    """
    present = [button for button in row if button]
    rows: list[tuple[Button, ...]] = []
    counts = range(1, min(room, ceil(len(present) / 2)) + 1)
    # The longer rows come first or, if those would wrap, last.
    for many, rounded in product(counts, (ceil, floor)):
        cuts = (rounded(n * len(present) / many) for n in range(many + 1))
        rows = [tuple(present[start:end]) for start, end in pairwise(cuts)]
        if all(len(each) <= most and _width(each) <= _LETTERS_ACROSS for each in rows):
            break
    return Card(rows=tuple(rows))


def _width(row: Sequence[Button]) -> int:
    return sum(len(button.label) + _LETTERS_AROUND_A_LABEL for button in row)


def with_button_last(card: Card, button: Button) -> Card:
    """The card with a button added to the end of its last row of buttons."""
    if card.rows and not isinstance(last := card.rows[-1], Menu):
        return replace(card, rows=card.rows[:-1]) + in_rows([*last, button])
    return card + buttons(button)


def is_crowded(table: Table, lobby: Card) -> bool:
    """Whether so many have joined that this drawing of a lobby is taller than a phone's screen."""
    lines = sum(len(line.replace("*", "")) // _LETTERS_ACROSS + 1 for line in lobby.lines)
    return len(table.seats) > _FEW_SEATS and lines > _LINES_DOWN
