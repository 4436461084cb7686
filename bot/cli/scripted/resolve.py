"""`feint resolve`: the rules, applied to a file."""

import json
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.files import read_file
from engine.errors import BadInput

if TYPE_CHECKING:
    from engine.scripted.rolls import Roll
    from engine.scripted.scenario import Resolution


def resolve(
    file: Annotated[Path, typer.Argument(help="One scenario as JSON, or a list of them.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    seed: Annotated[str | None, typer.Option(help="Repeats the dice that are left out.")] = None,
) -> None:
    """Resolve scripted exchanges from a file, with its dice or with fresh ones."""
    from bot.cli.scripted.rulesets import load_ruleset
    from engine.dice import SeededDice, new_seed
    from engine.parsing.files import load_json
    from engine.scripted.scenario import FILE_LIMIT, resolve_scenario

    document = load_json(read_file(file, FILE_LIMIT))
    scenarios = document if isinstance(document, list) else [document]
    find, seed, resolved = cache(load_ruleset), seed or new_seed(), []
    for number, scenario in enumerate(scenarios, 1):
        which = f"Scenario {number}: " if scenarios is document else ""
        try:
            resolved.append(resolve_scenario(scenario, find, SeededDice(f"{seed}:{number}")))
        except BadInput as error:
            raise BadInput(f"{which}{error}") from None
        for warning in resolved[-1].warnings:
            print(f"feint: warning: {which}{warning}", file=sys.stderr)
    if as_json:
        answers = [each.as_json() for each in resolved]
        print(json.dumps(answers if scenarios is document else answers[0]))
    else:
        print("\n\n".join(map(_in_words, resolved)))


def _roll_in_words(roll: "Roll") -> str:
    if roll.successes is None:
        return f"{list(roll.faces)} {roll.modifier:+} = {roll.total}"
    return f"{list(roll.faces)}, successes: {roll.successes}"


def _in_words(resolved: "Resolution") -> str:
    from engine.scripted.dice_systems import system_of

    lines, strikes = [], system_of(resolved.ruleset).strikes_name
    for step in resolved.steps:
        lines.append(f"Round {step.round}, exchange {step.slot + 1}")
        for side, name in enumerate(resolved.names):
            roll, edge = step.exchange.rolls[side], step.after.edge[side]
            parts = [
                f"{name} {step.exchange.moves[side].action}s",
                _roll_in_words(roll) if roll else "no roll",
                f"{strikes} {step.after.strikes[side]}/{step.after.full[side]}",
                f"pending edge {edge:+}" if edge else "",
                "disarms" if step.exchange.gains[side].disarm else "",
            ]
            lines.append("  " + " | ".join(filter(None, parts)))
    first, second = resolved.names
    verdicts = {"first": f"{first} wins.", "second": f"{second} wins.", "draw": "A draw."}
    return "\n".join([*lines, verdicts.get(resolved.result, "Unfinished.")])
