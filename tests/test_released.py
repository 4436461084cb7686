"""What was released keeps working: commands, stored proposals and the engine’s public names."""

import json
import pkgutil
from dataclasses import replace
from pathlib import Path

import discord
import pytest

from bot.features import FEATURES
from bot.tree import Tree
from engine.table.consent import Answer
from engine.table.state import Proposal
from tests.playing import JAX, KIRA, duel

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = sorted(FIXTURES.glob("commands-*.json"))
_SUBCOMMAND = 1


def command_tree():
    """Each command's options, with the type, need and choices of each."""
    tree, found = Tree(discord.Client(intents=discord.Intents.none()), FEATURES), {}
    for top in (command.to_dict(tree) for command in tree.get_commands()):
        subs = [each for each in top.get("options", ()) if each["type"] == _SUBCOMMAND]
        for name, command in [(f"{top['name']} {s['name']}", s) for s in subs] or [
            (top["name"], top)
        ]:
            found[name] = {
                option["name"]: {
                    "type": option["type"],
                    "required": option["required"],
                    "choices": [choice["value"] for choice in option.get("choices", ())],
                }
                for option in command.get("options", ())
            }
    return found


@pytest.mark.parametrize("file", RELEASED, ids=lambda path: path.stem)
def test_every_command_option_and_choice_is_still_there(file):
    today = command_tree()
    for name, options in json.loads(file.read_text()).items():
        needed = {option for option, terms in today[name].items() if terms["required"]}
        assert needed <= {option for option, terms in options.items() if terms["required"]}, name
        for option, was in options.items():
            now = today[name][option]
            assert now["type"] == was["type"], (name, option)
            assert set(was["choices"]) <= set(now["choices"]), (name, option)
            assert was["choices"] or not now["choices"], (name, option)


TERMS = {"goal": None, "players_goal": None, "deadline": None, "on_timeout": None}
NUMBERS = dict.fromkeys(("strikes", "edge", "member", "modifier", "gear", "pace", "computer"))


@pytest.mark.parametrize(
    ("name", "arguments", "done"),
    [
        ("Amend", TERMS | {"goal": "Glory"}, lambda s: s.table.goals[0].text == "Glory"),
        ("Cancel", {}, lambda s: s.table.ending.how == "cancelled"),
        ("Pause", {}, lambda s: s.table.clock.paused),
        ("Undo", {}, lambda s: s.standing.strikes == (5, 4)),
        ("Change", TERMS | NUMBERS | {"strikes": "9/8"}, lambda s: s.standing.strikes == (9, 8)),
        ("Settle", {}, lambda s: s.board.contest.settles),
    ],
)
def test_a_proposal_as_it_was_stored_can_be_agreed_to(name, arguments, done):
    session = duel()
    session.script(KIRA, "aaa")
    session.script(JAX, "fff")
    proposal = Proposal(1, 0, "", name, json.dumps(arguments))
    session.conflict = replace(session.conflict, table=replace(session.table, proposal=proposal))
    session.play(JAX, Answer(1, agree=True))
    assert done(session)


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("dice", "SeededDice commitment"),
        (
            "errors",
            "Refusal BadInput NotAllowed NotNow Stale LockedIn NotSaved Mismatch Unreadable",
        ),
        ("scripted.ruleset_file", "ruleset_named read_ruleset"),
        ("scripted.scenario", "resolve_scenario"),
        ("sheets.importing", "import_sheets"),
        ("record", "read_record"),
        ("verifying", "verify_record"),
    ],
)
def test_the_public_names_keep_their_paths(module, names):
    assert all(callable(pkgutil.resolve_name(f"engine.{module}:{name}")) for name in names.split())
