"""Spares a busy conflict from being decoded at every click.

The database stays the only memory: a state is reused only if the text just read is the very
text that it was written as or read from. States are frozen, so sharing them is safe.
"""

from typing import Any

from cachetools import LRUCache

from engine.store import codec
from engine.table.conflict import Conflict

_states: LRUCache[str, tuple[tuple[str, int, str], Conflict[Any, Any]]] = LRUCache(500)


def encode(conflict: Conflict[Any, Any]) -> str:
    text = codec.encode_state(conflict)
    _states[conflict.table.id] = (conflict.game, codec.FORMAT, text), conflict
    return text


def decode(conflict_id: str, game: str, format: int, text: str) -> Conflict[Any, Any]:
    stored, kept = (game, format, text), _states.get(conflict_id)
    if kept is not None and kept[0] == stored:
        return kept[1]
    conflict = codec.decode_state(*stored)
    _states[conflict_id] = stored, conflict
    return conflict
