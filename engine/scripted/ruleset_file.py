"""Rulesets as TOML files. Adding a built-in one is adding a file to `rulesets/`."""

import tomllib
from functools import cache
from importlib import resources

from engine.errors import BadInput
from engine.scripted.actions import ACTIONS
from engine.scripted.ruleset import Cell, Effect, Options, Ruleset, Test
from engine.typed import quoted

DEFAULT = "minimal-recovery"
FILE_LIMIT = 32 * 1024

_EDGES = {"": 0, "advantage": 1, "disadvantage": -1}


def read_ruleset(data: bytes) -> Ruleset:
    document = tomllib.loads(data.decode())
    return Ruleset(
        name=document["name"],
        about=document["about"],
        table=tuple(tuple(_cell(document[mine][theirs]) for theirs in ACTIONS) for mine in ACTIONS),
        options=Options(**document.get("options", {})),
        deprecated=document.get("deprecated", False),
    )


def _cell(text: str) -> Cell:
    how, _, effects = text.partition(":")
    test, _, edge = how.partition(",")
    return Cell(
        Test(test),
        tuple(Effect(effect.strip()) for effect in effects.split(",") if effect),
        _EDGES[edge.strip()],
    )


@cache
def built_in() -> dict[str, Ruleset]:
    """The rulesets that ship with Feint, by name: the default first, deprecated ones last."""
    files = (resources.files(__package__) / "rulesets").iterdir()
    rulesets = [read_ruleset(file.read_bytes()) for file in files if file.name.endswith(".toml")]
    rulesets.sort(key=lambda ruleset: (ruleset.name != DEFAULT, ruleset.deprecated, ruleset.name))
    return {ruleset.name: ruleset for ruleset in rulesets}


def ruleset_named(name: str) -> Ruleset:
    ruleset = built_in().get(name.strip().lower())
    if ruleset is None:
        raise BadInput(f"There is no ruleset {quoted(name)}. Choose from {', '.join(built_in())}.")
    return ruleset
