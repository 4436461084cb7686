"""A person's data as JSON, in as many files as Discord's limit on uploads calls for."""

import base64
import dataclasses
import gzip
import json
from collections.abc import Sequence
from typing import Any, TypeAlias

from bot.kit.card import File
from engine import limits
from engine.services.privacy import PersonalData

_Record: TypeAlias = tuple[str, dict[str, Any]]
"""The heading that a record goes under, such as `characters`, and the record."""


def data_files(data: PersonalData, user: int) -> list[File]:
    """A person's data as one JSON file or, if that is too large, as several compressed files."""
    records = [("conflicts", dataclasses.asdict(each)) for each in data.attendances]
    records += [(table, row) for table, rows in data.rows.items() for row in rows]
    whole = _as_json(records, user)
    if len(whole) <= limits.FILE_SENT:
        return [File("feint-data.json", whole)]
    pieces = _compressed(records, user)
    return [
        File(f"feint-data-{number}-of-{len(pieces)}.json.gz", piece)
        for number, piece in enumerate(pieces, start=1)
    ]


def _compressed(records: Sequence[_Record], user: int) -> list[bytes]:
    """Halves the records until each piece fits. No one record comes near the limit."""
    piece = gzip.compress(_as_json(records, user), compresslevel=1)
    if len(piece) <= limits.FILE_SENT or len(records) == 1:
        return [piece]
    # Every other record, so that the heavy ones, which lie together, are shared out evenly.
    return _compressed(records[::2], user) + _compressed(records[1::2], user)


def _as_json(records: Sequence[_Record], user: int) -> bytes:
    document: dict[str, Any] = {"user": user, "conflicts": []}
    for heading, record in records:
        document.setdefault(heading, []).append(record)
    return json.dumps(document, indent=1, ensure_ascii=False, default=_as_text).encode()


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)
