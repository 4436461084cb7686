"""States and events as JSON."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from engine.dice import Die
from engine.errors import Unreadable
from engine.games import GAMES
from engine.store.state_upgrades import upgraded
from engine.table.conflict import Conflict
from engine.table.history import Event, TableEvent

FORMAT = 2
"""Raise this, and add a step to `state_upgrades.py`, for any change but a new default."""

_UNREADABLE = "That conflict is stored in a form that Feint cannot read. Tell whoever hosts it."


@cache
def _states(game: str) -> TypeAdapter[Conflict[Any, Any]]:
    return TypeAdapter(GAMES[game].state)


@cache
def events(game: str) -> TypeAdapter[Event]:
    union: Any = GAMES[game].events
    return TypeAdapter(Annotated[union | TableEvent, Field(discriminator="kind")])


@cache
def _dice() -> TypeAdapter[tuple[Die, ...]]:
    return TypeAdapter(tuple[Die, ...])


def encode_state(conflict: Conflict[Any, Any]) -> str:
    return _states(conflict.game).dump_json(conflict, warnings=False).decode()


def decode_state(game: str, format: int, text: str) -> Conflict[Any, Any]:
    if not 1 <= format <= FORMAT or game not in GAMES:
        raise Unreadable(_UNREADABLE)
    try:
        return _states(game).validate_json(text if format == FORMAT else upgraded(text, format))
    except (ValueError, LookupError, TypeError):  # An upgrade meets damage before pydantic does.
        pass
    # Raised out here, so that it does not hold the error that quotes the state.
    raise Unreadable(_UNREADABLE)


def encode_event(game: str, event: Event, dice: tuple[Die, ...]) -> tuple[str, str]:
    return events(game).dump_json(event).decode(), _dice().dump_json(dice).decode()


def decode_event(game: str, event: str, dice: str) -> tuple[Event, tuple[Die, ...]]:
    try:
        return events(game).validate_json(event), _dice().validate_json(dice)
    except ValidationError:
        raise Unreadable(_UNREADABLE) from None
