"""Reads a side's picks and swaps from among a conflict's secrets, or from those of a view."""

from collections.abc import Iterable
from typing import TypeAlias, cast

from engine.scripted.actions import Action
from engine.scripted.board import pick_key
from engine.scripted.swaps import ScriptSecret, Swaps, swaps_key
from engine.sides import Side
from engine.table.conflict import Secret

Secrets: TypeAlias = Iterable[Secret[ScriptSecret]]


def pick_of(secrets: Secrets, side: Side, round_number: int, slot: int) -> Secret[Action] | None:
    """The action that was chosen for one dealt turn."""
    wanted = side, pick_key(round_number, slot)
    pick = next((secret for secret in secrets if (secret.side, secret.key) == wanted), None)
    return cast(Secret[Action] | None, pick)


def swaps_of(secrets: Secrets, side: Side, round_number: int) -> Swaps:
    wanted = side, swaps_key(round_number)
    kept = (secret.value for secret in secrets if (secret.side, secret.key) == wanted)
    return next((value for value in kept if isinstance(value, Swaps)), Swaps())
