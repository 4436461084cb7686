import json
import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.features import FEATURES
from bot.registration import commands_of
from engine.dice import SeededDice
from engine.encounters.file import read_encounter
from engine.scripted.ruleset_file import read_ruleset, ruleset_named
from engine.scripted.scenario import resolve_scenario
from scripts.write_reference import refreshed

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def read(name):
    return PAGES[name].read_text(encoding="utf-8")


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", sorted(PAGES))
def test_what_comes_from_the_code_is_current_and_links_lead_somewhere(name):
    page = read(name)
    assert refreshed(page) == page, "run: python -m scripts.write_reference"
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page):
        path = PAGES[name].parent / (target or name)
        assert path.exists(), target
        assert not anchor or anchor in anchors(path.read_text(encoding="utf-8")), (target, anchor)


def test_every_command_that_is_named_exists():
    groups = {top.name: top for top in commands_of(FEATURES)}
    text = "\n".join(map(read, PAGES))
    for name, sub in set(re.findall(r"`/([a-z]+)(?: ([a-z0-9]+))?[` ]", text)) - {("data", "")}:
        assert name in groups, name
        if sub and isinstance(groups[name], app_commands.Group):
            assert groups[name].get_command(sub), (name, sub)


def test_the_example_ruleset_is_read():
    example = re.search(r"```toml\n(.*?)```", read("odds.md"), re.DOTALL)[1]
    assert read_ruleset(example.encode()).options.sudden_death


def test_the_example_encounter_is_read():
    example = re.search(r"```toml\n(.*?)```", read("encounters.md"), re.DOTALL)[1]
    assert read_encounter(example.encode()).part.foes[0].name == "Grukk"


def test_the_example_scenario_resolves():
    example = json.loads(re.search(r"```json\n(.*?)```", read("scripted.md"), re.DOTALL)[1])
    (step,) = resolve_scenario(example, ruleset_named, SeededDice("")).steps
    assert step.after.strikes == (3, 5)
