"""Spares a busy conflict from being decoded at every click.

The database stays the only memory: a state is reused only if the text just read is the very
text that it was written as or read from. States are frozen, so sharing them is safe.
"""

from collections import OrderedDict
from typing import Any

from engine.store import codec
from engine.table.conflict import Conflict

KEPT = 500

_states: OrderedDict[str, tuple[tuple[str, int, str], Conflict[Any, Any]]] = OrderedDict()


def encode(conflict: Conflict[Any, Any]) -> str:
    text = codec.encode_state(conflict)
    _keep(conflict.table.id, (conflict.game, codec.FORMAT, text), conflict)
    return text


def decode(conflict_id: str, game: str, format: int, text: str) -> Conflict[Any, Any]:
    stored, kept = (game, format, text), _states.get(conflict_id)
    if kept is not None and kept[0] == stored:
        return kept[1]
    conflict = codec.decode_state(*stored)
    _keep(conflict_id, stored, conflict)
    return conflict


def _keep(conflict_id: str, stored: tuple[str, int, str], conflict: Conflict[Any, Any]) -> None:
    _states[conflict_id] = stored, conflict
    _states.move_to_end(conflict_id)
    while len(_states) > KEPT:
        _states.popitem(last=False)
