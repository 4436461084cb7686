"""Marks the fields of a table or a board that last for one conflict, and resets them."""

from dataclasses import field, fields
from typing import Any, TypeVar, cast

T = TypeVar("T")


def transient(default: T) -> T:
    """Declares a field that a rematch or next scene resets to its default.

    Other fields are kept.
    """
    if isinstance(default, dict):
        return cast(T, field(default_factory=default.copy, metadata={"transient": True}))
    return field(default=default, metadata={"transient": True})


def without_transients(value: T) -> T:
    """A copy of a table, a board or a part of either, with each `transient` field reset."""
    kept = (each.name for each in fields(cast(Any, value)) if "transient" not in each.metadata)
    return type(value)(**{name: getattr(value, name) for name in kept})
