import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import BadInput
from engine.parsing.parse_text import line
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.dice_systems.d20 import D20
from engine.scripted.ruleset import Cell, Effect, Options, Ruleset, Test
from engine.scripted.ruleset_file import (
    built_in,
    options_on,
    read_ruleset,
    ruleset_named,
    with_options,
    write_ruleset,
)

HOUSE = 'name = "house"\nbased_on = "contested"\n'


def table(cell):
    return 'name = "x"\n' + "".join(f'{a}.{b} = "{cell}"\n' for a in ACTIONS for b in ACTIONS)


def test_a_house_file_lists_only_what_differs():
    text = HOUSE + '[options]\nno_cap = true\n[feint]\nattack = "roll, disadvantage: hit, hit"'
    house, base = read_ruleset(text.encode()), ruleset_named("contested")
    assert house.cell(Action.FEINT, Action.ATTACK) == Cell(Test.ROLL, (Effect.HIT,) * 2, -1)
    assert (house.table[:2], house.table[2][1:]) == (base.table[:2], base.table[2][1:])
    assert (house.about, house.options) == ("Based on contested.", Options(no_cap=True))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_files_as_people_type_and_save_them(encoding):
    text = (
        'Name = "Duel"\r\nabout\xa0= "Épées"\r\nbased-on = "RPS"\r\n'
        "[Options]\r\nSudden-Death = true\r\n"
        '[Manoeuvre]\r\nManoeuvre = " Roll : Boost and hit_by_margin "\r\n'
    )
    ruleset = read_ruleset(text.encode(encoding))
    assert (ruleset.name, ruleset.about, options_on(ruleset)) == (
        "duel",
        "Épées",
        ("sudden death",),
    )
    assert ruleset.table[3][3] == Cell(Test.ROLL, (Effect.BOOST, Effect.HIT_BY_MARGIN))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            HOUSE + 'feint.attack = "contest: hit"',
            "[feint] attack is a contest, but [attack] feint",
        ),
        (
            HOUSE + 'attack.defend = "auto: hit"',
            "[defend] attack is a contest, but [attack] defend",
        ),
        (HOUSE + 'attack.feint = "auto: smash"', "[attack] feint: “smash” is not an effect"),
        (HOUSE + 'attack.feint = "dice: hit"', "[attack] feint: “dice” is not a test"),
        (HOUSE + 'attack.feint = "roll, lucky: hit"', "[attack] feint: “lucky” is not an edge"),
        (HOUSE + 'attack.feint = "auto: hit by margin"', "[attack] feint: “auto” rolls no dice"),
        (HOUSE + 'attack.feint = "auto: special"', "special needs them"),
        (HOUSE + 'attack.feint = "auto, advantage: hit"', "edge needs them"),
        (HOUSE + 'attack.feint = "none: hit"', "[attack] feint: “none” has no effect"),
        (HOUSE + 'attack.feint = "auto"', "[attack] feint: “auto” needs an effect"),
        (HOUSE + 'attack.feint = "auto: hit, hit, hit, hit, hit"', "4 effects at most"),
        (HOUSE + "attack.feint = true", "[attack]: “feint” must be text"),
        (HOUSE + 'attack.parry = "none"', "[attack]: There is no key “parry”"),
        (
            HOUSE + 'attack.feint = "none"\nattack.Feint = "none"',
            "[attack]: “feint” is given twice",
        ),
        (HOUSE + 'attack = "none"', "“attack” must be a section"),
        (HOUSE + "colour = 1", "no key “colour”"),
        (HOUSE + "options.no_caps = true", "[options]: There is no key “no_caps”"),
        (HOUSE + 'options.no_cap = "maybe"', "[options]: “no_cap” must be true or false"),
        (HOUSE + '[attack]\nabout = "x"', "Move “about” to the top"),
        (HOUSE + f'about = "{"x" * 201}"', "200 characters at most"),
        (HOUSE + "about = “x”", "Use straight double quotes"),
        (HOUSE + "[attack]\nfeint = auto: hit", "Line 4, “feint = auto: hit”"),
        (HOUSE + 'name = "again"', "repeats an earlier key"),
        ('name = "my/rules"\nbased_on = "rps"', "letters, digits and hyphens"),
        ('name = "x"\nbased_on = "chess"', "no ruleset “chess”"),
        ("", "needs a name"),
        (table("auto: hit").replace('feint.defend = "auto: hit"', ""), "lacks [feint] defend."),
        (table("contest: boost"), "Nobody can ever lose"),
        (table("auto: hit, heal"), "Nobody can ever lose"),
        pytest.param("# x\n" * 9000, "32 KB at most", id="large"),
        pytest.param("a." * 9000 + "a = 1", "Line 1 is longer", id="long line"),
        pytest.param("a = " + "[\n" * 9000, "nested too deeply", id="deep"),
    ],
)
def test_an_error_names_what_is_at_fault(text, said):
    with pytest.raises(BadInput) as refusal:
        read_ruleset(text.encode())
    assert said in str(refusal.value)


def test_options_can_be_switched_on_without_a_file():
    rps = ruleset_named("rps")
    changed = with_options(rps, "Sudden death, no-cap and re-roll ties")
    assert changed == replace(
        rps, options=Options(no_cap=True, sudden_death=True, reroll_ties=True)
    )
    assert with_options(changed, " ") == changed
    assert with_options(changed, "none") == rps
    with pytest.raises(BadInput, match=r"no option “cap”.*no cap, sudden death"):
        with_options(rps, "cap")


@pytest.mark.parametrize("name", built_in())
def test_a_built_in_ruleset_is_written_as_it_is_read(name):
    assert read_ruleset(write_ruleset(ruleset_named(name))) == ruleset_named(name)


def rolled(test):
    effects = st.lists(st.sampled_from(sorted(D20.effects)), min_size=1, max_size=4).map(tuple)
    return st.builds(Cell, st.just(test), effects, st.integers(-2, 2))


CONTESTS = rolled(Test.CONTEST)
ALONE = rolled(Test.ROLL) | st.sampled_from([Cell(Test.NONE), Cell(Test.AUTO, (Effect.HEAL,))])


@st.composite
def rulesets(draw):
    cells = {}
    for a in range(4):
        for b in range(a + 1):
            kind = draw(st.sampled_from([CONTESTS, ALONE]))
            cells[a, b], cells[b, a] = draw(kind), draw(kind)
    cells[3, 3] = Cell(Test.CONTEST, (Effect.HIT,))
    return Ruleset(
        "-".join(draw(st.lists(st.text("az09", min_size=1, max_size=9), min_size=1, max_size=3))),
        line(draw(st.text(max_size=200)), "about", 200),
        tuple(tuple(cells[a, b] for b in range(4)) for a in range(4)),
        Options(*draw(st.tuples(*[st.booleans()] * 5))),
        draw(st.booleans()),
    )


@settings(max_examples=20)
@given(rulesets())
def test_any_ruleset_is_written_as_it_is_read(ruleset):
    assert read_ruleset(write_ruleset(ruleset)) == ruleset


@given(st.integers(0, 900), st.integers(0, 20), st.binary(max_size=8) | st.text().map(str.encode))
def test_a_damaged_file_is_refused_in_one_clean_line_or_read_whole(start, length, noise):
    data = write_ruleset(ruleset_named("rps"))
    try:
        ruleset = read_ruleset(data[:start] + noise + data[start + length :])
    except BadInput as refusal:
        assert not re.search(r"[\x00-\x1f\x7f-\x9f]", str(refusal))
    else:
        assert read_ruleset(write_ruleset(ruleset)) == ruleset


@pytest.mark.parametrize(
    ("written", "name"), [("My Rules", "my-rules"), ("Épée_2", "épée-2"), ("決闘", "決闘")]
)
def test_a_name_is_taken_as_people_write_it(written, name):
    ruleset = read_ruleset(f'```toml\nname = "{written}"\nbased_on = "RPS"\n```'.encode())
    assert ruleset.name == name
    assert read_ruleset(write_ruleset(ruleset)) == ruleset
