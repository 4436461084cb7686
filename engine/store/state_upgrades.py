"""Brings a state that an earlier release stored up to today's format, as it is read.

Each step changes the parsed JSON in place, from one format to the next.
"""

import json
from typing import Any

from engine.games import GAMES


def upgraded(text: str, format: int) -> str:
    """A state's JSON, taken through every step from the `format` that it was stored in."""
    state = json.loads(text)
    for step in _STEPS[format - 1 :]:
        step(state)
    return json.dumps(state)


def _from_format_1(state: dict[str, Any]) -> None:
    """Format 1 is that of releases 0.1.0 and 0.2.0."""
    _keep_shown_foes_shown(state["table"])
    _keep_leads(state["table"])
    GAMES[state["game"]].from_format_1(state)


def _keep_shown_foes_shown(table: dict[str, Any]) -> None:
    """Sealing used to show a hidden foe, so a scene whose foes went on was kept unsealed."""
    if "hidden" in table:
        table["foe_shown"] = table["hidden"] and table["began"] and table["stage"] == "sealed"
        table.pop("foes_go_on_in", None)


def _keep_leads(table: dict[str, Any]) -> None:
    """The first to join used to lead, whatever their modifier."""
    for side in (0, 1):
        team = [seat for seat in table["seats"] if seat["side"] == side]
        if team:
            team[0]["took_the_lead"] = True


_STEPS = (_from_format_1,)
