import random
import re
from dataclasses import replace

import pytest

from engine.encounters.file import amended, read_encounter, shipped, write_encounter
from engine.encounters.scripted_odds import matchup_against, parse_party
from engine.errors import BadInput
from engine.scripted.actions import Action
from engine.scripted.odds.advice import advise
from engine.scripted.ruleset_file import read_ruleset
from engine.scripted.styles import Style

BRIDGE = '''
title = "The toll bridge"
scene = """
A troll, and a *very* long list of fees.

It has change."""
goal = "Be paid"
hidden = true
rules = "rps"
options = "sudden death"
style = "guarded"
strikes = 6

[stats]
attack = "persuasion, intimidation"

[[opposition]]
name = "Grukk"
modifier = "+4, defend +6"
gear = "ledger +1 defend, club"
sheet = { insight = 2, "dex save" = -1 }
'''


def read(text):
    return read_encounter(text.encode())


def test_a_file_gives_its_values():
    bridge = read(BRIDGE)
    part, (grukk,) = bridge.part, bridge.part.foes
    assert bridge.scene == "A troll, and a *very* long list of fees.\n\nIt has change."
    assert (bridge.title, bridge.goals, bridge.hidden) == ("The toll bridge", ("Be paid", ""), True)
    assert (part.ruleset.name, part.ruleset.options.sudden_death) == ("rps", True)
    assert (part.style, part.strikes, part.pace) == (Style.GUARDED, (6, None), None)
    assert part.calls_for == ((Action.ATTACK, ("persuasion", "intimidation")),)
    assert (str(grukk.modifiers), grukk.typed_gear) == ("+4, defend +6", "ledger +1 defend, club")
    assert [str(stat) for stat in grukk.stats] == ["insight +2", "dex save -1"]


@pytest.mark.parametrize(
    ("usual", "written"),
    [
        ("title", "Title"),
        ("hidden = true", 'hidden = "Yes"'),
        ("strikes = 6", 'strikes = "6"'),
        ('"guarded"', '"Guarded"'),
        ("[[opposition]]", "[Opposition]"),
        ('"ledger +1 defend, club"', '["ledger +1 defend", "club"]'),
        ('"persuasion, intimidation"', '"Persuasion or Intimidation"'),
        ("\n", "\r\n"),
    ],
)
def test_other_ways_of_writing_it_mean_the_same(usual, written):
    assert read(BRIDGE.replace(usual, written)) == read(BRIDGE)


@pytest.mark.parametrize(
    ("usual", "written", "why"),
    [
        ('title = "The toll bridge"', "", "needs a title"),
        ('"Be paid"', "“Be paid”", "Line 7, “goal = “Be paid””, is not valid TOML. Use straight"),
        ("goal =", "gaol =", "no key “gaol”"),
        ('name = "Grukk"', 'name = "Grukk"\npace = "post"', "Foe 1: Move “pace” to the top"),
        ('modifier = "+4, defend +6"', "", "Foe 1: It needs a name, and a modifier"),
        ('"guarded"', '"sly"', "“style” must be one of cunning"),
        ("strikes = 6", "strikes = 0", "“strikes” must be from 1 to 99"),
        ("strikes = 6", "strikes = 6.5", "or a whole number"),
        ("strikes = 6", "strikes = " + "9" * 3000, "too large a number"),
        ("hidden = true", 'game = "chess"', "“game” must be one of"),
        ("It has change.", "x" * 1500, "can be 1,500 characters at most"),
        ('It has change."""', "", "Close its quotes"),
        ("[[opposition]]", "[[opposition]]\n" * 9, "8 members at most"),
        ("[stats]", "#\n" * 40_000, "64 KB at most"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named(usual, written, why):
    with pytest.raises(BadInput, match=re.escape(why)):
        read(BRIDGE.replace(usual, written))


def test_whatever_is_accepted_is_read_back_the_same():
    luck, bits = (
        random.Random(1),
        ['"""', "'", "\\", "\n", "\n```\n", "é😀", "\xa0", "#", " a ", "="],
    )

    def text():
        return "x" + "".join(luck.choices(bits, k=luck.randint(0, 8)))

    for _ in range(100):
        foe = {"name": text(), "modifier": luck.randint(-9, 9), "means": text(), "gear": "axe -1"}
        changes = {"title": text(), "scene": text(), "players_goal": text(), "opposition": [foe]}
        encounter = amended(read(BRIDGE), changes)
        assert read_encounter(write_encounter(encounter)) == encounter


def test_a_house_ruleset_travels_inside_the_file():
    ours = read_ruleset(
        b'name = "ours"\nbased_on = "rps"\n[options]\nno_cap = true\n[feint]\nfeint = "none"'
    )
    bridge = read(BRIDGE)
    bridge = replace(bridge, part=replace(bridge.part, ruleset=ours))
    assert read_encounter(write_encounter(bridge)).part.ruleset == ours


def test_seven_ship_with_feint():
    names = {"_boarding", "_duel", "_chase", "_trial", "_negotiation", "_storm", "_gander"}
    assert shipped().keys() >= names


@pytest.mark.parametrize("party", ["+2, +3, +1", "12 12 13"])
@pytest.mark.parametrize("name", sorted(shipped().keys() - {"_gander"}))
def test_a_shipped_d20_encounter_is_a_fair_fight_of_about_three_rounds(name, party):
    outcome = advise(matchup_against(shipped()[name].encounter.part, parse_party(party))).outcome
    assert 0.4 < outcome.score < 0.6
    assert 2.5 < outcome.rounds < 3.5


@pytest.mark.parametrize(
    ("rules", "foe", "said"),
    [
        ("pools", 'modifier = "31"', "dice must be from 0 to 30"),
        ("pools", 'modifier = "30"\ngear = "horns +1"', "30 dice at most"),
        ("rps", 'modifier = "4, base 5"', "only for dice pools"),
    ],
)
def test_a_foe_must_fit_the_dice_of_its_encounter(rules, foe, said):
    with pytest.raises(BadInput, match=said):
        read_encounter(f'title="x"\nrules="{rules}"\n[[opposition]]\nname="Ox"\n{foe}'.encode())
