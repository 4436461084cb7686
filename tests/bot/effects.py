"""What an interaction did, in terms that do not depend on how cards are worded or laid out."""

import json
import re
import sqlite3
from contextlib import closing

_OWNED = {
    "characters": "SELECT list, name, picked, sheet FROM characters WHERE user_id = ?",
    "previews": "SELECT list FROM previews WHERE user_id = ?",
    "survivors": "SELECT name, verve, survival, injuries FROM survivors WHERE user_id = ?",
}
# Which cards go to whom, ids drawn at random, and how much history is kept for undo.
_INCIDENTAL = re.compile(r"/(prompt|card|calling|entries|seen|reachable|saved|undo\w*)(/|$)")


def stored(file, conflict, user):
    """A conflict's state and a person's saved sheets, as a value for each path."""
    with closing(sqlite3.connect(file)) as database:
        row = database.execute("SELECT state FROM conflicts WHERE id = ?", [conflict]).fetchone()
        found = json.loads(row[0]) if row else {}
        for table, query in _OWNED.items():
            rows = sorted(database.execute(query, [user]))
            found[table] = [[_unpacked(cell) for cell in row] for row in rows]
    return {path: value for path, value in _leaves(found) if not _INCIDENTAL.search(path)}


def _unpacked(cell):
    return json.loads(cell) if str(cell).startswith("{") else cell


def _leaves(value, path=""):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(each, f"{path}/{key}")
    else:
        yield path, value


def all_shown(reply):
    """A reply's text, with the labels of its controls and of their options."""
    controls = [control.to_dict() for card in reply.cards for control in card.controls]
    return reply.text + json.dumps([controls, reply.result.modal], ensure_ascii=False)


def is_refusal(reply):
    return any(card.refusal for card in reply.cards)
