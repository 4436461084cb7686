"""The four actions, and how people type them."""

import re
from enum import StrEnum

from engine.errors import BadInput

EXCHANGES = 3


class Action(StrEnum):
    """The four actions, in the order that the rules list them."""

    ATTACK = "attack"
    DEFEND = "defend"
    FEINT = "feint"
    MANEUVER = "maneuver"


ACTIONS = tuple(Action)

SPELLINGS = {action.value: action for action in Action} | {
    "defence": Action.DEFEND,
    "defense": Action.DEFEND,
    "faint": Action.FEINT,
    "manoeuvre": Action.MANEUVER,
    "manoeuver": Action.MANEUVER,
    "manœuvre": Action.MANEUVER,
    "manuever": Action.MANEUVER,
    "atk": Action.ATTACK,
}


def action_named(word: str) -> Action | None:
    """The action that a word or its beginning names."""
    word = word.strip().lower()
    return next((a for name, a in SPELLINGS.items() if word and name.startswith(word)), None)


def parse_script(text: str) -> tuple[Action, ...]:
    """Reads `adf`, `A D F` or `attack, defend, feint`. An error never repeats the secret."""
    actions: list[Action] = []
    for word in re.findall(r"[^\W\d_]+", text.lower()):
        if word in ("then", "and"):
            continue
        # `ma` is two initials, though it also begins a word.
        for part in word if set(word) <= set("adfm") else [word]:
            action = action_named(part)
            if action is None:
                raise BadInput(
                    "The actions are attack, defend, feint and maneuver. Initials work too: adf."
                )
            actions.append(action)
    return tuple(actions)
