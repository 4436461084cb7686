import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import limits
from engine.dice import SeededDice
from engine.errors import BadInput
from engine.expression import RolledPool, parse_expression, parse_roll, roll
from engine.sheets.character import Character

KIRA = Character.from_typed(
    "Kira",
    "stealth +6, dexterity +2, dexterity save +4, strength -1, perception +2, persuasion +1, "
    "dagger +4, dagger (offhand) +3, longsword +1: +7",
)


class Loaded:
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, address, sides):
        return self.faces.pop(0)


def drawn(result):
    """As a card would draw it."""

    def pool(part):
        faces = (f"{die.value}" if die.kept else f"~~{die.value}~~" for die in part.dice)
        return f"{part.notation} ({', '.join(faces)})"

    return "".join(pool(p) if isinstance(p, RolledPool) else p for p in result.parts)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d20+5", [12], 17),
        ("D20 − 1", [12], 11),
        ("d20+-1", [12], 11),
        ("", [12], 12),
        ("+5", [12], 17),
        ("d%", [73], 73),
        ("2d20kh1", [4, 15], 15),
        ("2d20kl", [4, 15], 4),
        ("4d6 kh3", [3, 1, 6, 3], 12),
        ("4d6pl1", [3, 1, 6, 3], 12),
        ("4d6ph1", [3, 1, 6, 3], 7),
        ("4d6k>3", [3, 4, 6, 3], 10),
        ("4d6p3", [3, 4, 6, 3], 10),
        ("4d6kh1kl1", [3, 1, 6, 3], 7),
        ("2d6+5d8", [1, 2, 3, 4, 5, 7, 8], 30),
        ("1d6rr<3", [1, 2, 5], 5),
        ("1d6rr1rr2", [2, 1, 5], 5),
        ("2d6ro<3", [1, 4, 2], 6),
        ("2d6ra6", [6, 6, 6], 18),
        ("1d6e6", [6, 6, 2], 14),
        ("1d6!", [6, 2], 8),
        ("3d6mi2", [1, 2, 5], 9),
        ("3d6ma4", [1, 6, 5], 9),
        ("2+1d6*3", [4], 14),
        ("(1d8+4)*2", [3], 14),
        ("2d6/2", [3, 4], 3),
        ("-1d4+10", [3], 7),
        ("1d6[fire] + 1d4 [cold]", [3, 4], 7),
        ("adv", [4, 15], 15),
        ("1d20+5 adv", [4, 15], 20),
        ("(1d20+5) with disadvantage", [4, 15], 9),
        ("1d20 adv dis", [4], 4),
        ("1d20ro1 adv", [1, 7, 9], 9),
        ("stealth", [10], 16),
        ("dex save dis", [10, 3], 7),
        ("ste+1d4", [10, 2], 18),
        ("1d8+str", [5], 4),
        ("dagger (offhand)", [10], 13),
        ("Longsword +1", [10], 17),
        ("dagger +1", [10], 15),
        ("1d8+3 slashing + 2d6 fire", [1, 1, 1], 6),
        ("1d8+3 slashing + 2d6 fire", [8, 6, 6], 23),
        ("1d20+5 to hit+1d4 bless", [10, 2], 17),
        ("(1d8 slashing + 3)*2", [4], 14),
        ("1d20+5 w/adv", [4, 15], 20),
        ("1d20+5 advantage: sneaking", [4, 15], 20),
        ("1d20+5 (adv)", [4, 15], 20),
        ("1d20+5 [dis] sneaking", [4, 15], 9),
        ("1d20+5 to hit with advantage", [4, 15], 20),
        ("1d20+5 at a disadvantage, prone", [4, 15], 9),
        ("1d20+5 sneak advantage", [4, 15], 20),
        ("1d20-stealth", [10], 4),
        ("1d20 - d4", [10, 3], 7),
        ("4d6k3", [3, 1, 6, 3], 12),
        ("2d20 k1", [4, 15], 15),
        ("4d6p<3p>3", [3, 1, 6, 3], 6),
        ("5d6>=4", [4, 3, 6, 1, 5], 3),
        ("5d6 ≥ 4 to climb", [4, 3, 6, 1, 5], 3),
        ("3d6>4", [4, 5, 6], 2),
        ("3d6<=2+1", [2, 3, 1], 3),
        ("2d6e6>=4", [6, 2, 6, 4], 3),
        ("3d6kh2>=4+1d8>=4", [4, 5, 6, 8], 3),
        ("1d20>=15 adv", [4, 15], 1),
        ("-d20+1", [12], -11),
    ],
)
def test_totals(text, faces, total):
    dice = Loaded(*faces)
    assert roll(parse_roll(text, KIRA), dice, "r").total == total
    assert not dice.faces


@pytest.mark.parametrize(
    ("text", "notation", "label"),
    [
        ("1d20+5 Leap — and pray…", "1d20+5", "Leap — and pray…"),
        ("1d20 keep watch", "1d20", "keep watch"),
        ("1d20 2nd attack adv", "2d20kh1", "2nd attack"),
        ("1d20 take advantage of it", "1d20", "take advantage of it"),
        ("1d6 # 3 goblins", "1d6", "3 goblins"),
        ("dex save against the trap", "1d20+4", "against the trap"),
        ("1d20+3 to take advantage", "1d20+3", "to take advantage"),
        ("1d20+3 to wrest advantage", "1d20+3", "to wrest advantage"),
        ("1d20 - s for secret", "1d20", "s for secret"),
        ("1d20 no adv", "1d20", "no adv"),
        ("1d20+6 dex save", "1d20+6", "dex save"),
        ("1d20 please hold", "1d20", "please hold"),
        ("2d10+3 !mind the gap", "2d10+3", "!mind the gap"),
        ("1d20+5 - leap the gap", "1d20+5", "leap the gap"),
        ("1d20 R2D2 hails TK-421, try 1/3", "1d20", "R2D2 hails TK-421, try 1/3"),
        ("1d100 vs 50% cover", "1d100", "vs 50% cover"),
        ("1d20+5 # +1 sword, then 1d8", "1d20+5", "+1 sword, then 1d8"),
        ("1d8+3 Slashing + 2d6 fire", "1d8+3[Slashing]+2d6[fire]", ""),
    ],
)
def test_a_label_is_kept_as_typed(text, notation, label):
    expression = parse_roll(text, KIRA)
    assert (str(expression), expression.label) == (notation, label)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("4d6k3", ""),
        ("4d6p1", "p1 drops the dice that show 1. For the lowest 1, write pl1."),
        ("5d6>4", ">4 leaves out 4. To take it in, write >=4."),
        ("5d6>=4", ""),
        ("+d20+1", "The first + is a plain plus. For two d20s, write 1d20 adv."),
        ("-d20+1", "The first - is a plain minus. For two d20s, write 1d20 dis."),
        ("2d6ro<3", "<3 leaves out 3. To take it in, write <4."),
        (
            "d20 to take advantage",
            "“advantage” is only the label here. For an edge, add adv or dis.",
        ),
        ("4d6kh3", ""),
        ("-1d4+10", ""),
    ],
)
def test_what_bots_disagree_on_says_how_it_was_read(text, remark):
    assert " ".join(roll(parse_roll(text), SeededDice("seed"), "r").remarks) == remark


@given(
    st.lists(st.sampled_from(["fire", "to hit", "the", "and", "-", ",", "(magic)"]), max_size=3),
    st.sampled_from(["+", " + ", " - ", " ", " * ", " and "]),
)
def test_dice_after_words_are_rolled_or_refused(words, joint):
    with contextlib.suppress(BadInput):
        assert parse_roll(" ".join(["1d8", *words]) + f"{joint}2d6 cold").dice_count == 3


def test_a_result_shows_each_die_and_where_to_check_it():
    result = roll(parse_roll("stealth adv", KIRA), Loaded(4, 15), "roll:7")
    assert drawn(result) == "2d20kh1 (~~4~~, 15) + 6 [stealth]"
    assert [each.die.address for each in result.dice] == ["roll:7:1", "roll:7:2"]


def test_damage_counts_its_dice_and_takes_no_label():
    assert parse_expression("2d6 + 5d8 + 1").dice_count == 7
    with pytest.raises(BadInput, match="fire"):
        parse_expression("2d6 fire")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("99999d20", "1 to 100"),
        ("60d6+60d6", "100 dice"),
        ("1d0", "sides"),
        ("1d1001", "sides"),
        ("1d6rr<7", "never stop"),
        ("1d2rr1rr2", "never stop"),
        ("2d6rrl1", "never stop"),
        ("1d1e1", "never stop"),
        ("100d1000rr<1000", "rerolls"),
        ("1d6/0", "zero"),
        ("99999*99999*1d6", "total"),
        ("1" + "+1" * 20, "20 terms"),
        ("dex+dex+dex+dex", "3 stats"),
        ("(" * 20 + "1" + ")" * 20, "Brackets"),
        ("1d6 " + "a" * 200, "200 characters"),
        ("1d20+", "stops too soon"),
        ("(1d20", "stops too soon"),
        ("2d6 1d8", "1d8"),
        ("1d20 5", "“5”"),
        ("4d6dl1", "dl1.*4d6pl1"),
        ("4d6 dl1", "dl1.*4d6pl1"),
        ("4d6 drop lowest", "drop lowest.*4d6pl1"),
        ("2d20+5 kh1", "kh1.*4d6kh3"),
        ("2d6 r1", "r1.*ro<3"),
        ("2d6 x2", r"x2.*2d6\*2"),
        ("6d10 t8", "t8.*5d6>=4"),
        ("1d20+5>=15", ">=15.*straight after the dice"),
        ("3d6>=10", "each die.*from 1 to 6"),
        ("2d6+1d8>=7", "either adds its dice or counts"),
        ("3d6e>=5", "e>=5"),
        ("1d100 % 10", "% 10.*1d10-1"),
        ("2d6 fire*2", r"“\*2”"),
        ("2d6 fire-1", "“-1”"),
        ("2d6 crit x2", "“x2”"),
        ("3 d6", "“d6”.*like 1d20"),
        ("6#4d6kh3", "one at a time"),
        ("1d20+5 - stealth check", "- stealth check.*write #.*-stealth"),
        ("1d20+5 to hit, 1d8 damage", "“1d8”.*square brackets.*#"),
        ("1d20+5 with my +1 sword", r"“\+1”.*#"),
        ("1d20 sneaking + stealth", r"“\+ stealth”"),
        ("1d20+5 attack - 1d4", "“- 1d4”"),
        ("4d6k", "“k”"),
        ("2d6 adv", "single d20"),
        ("per", "perception or persuasion"),
        ("stelth", "Did you mean stealth"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        roll(parse_roll(text, KIRA), SeededDice("seed"), "r")


def test_a_stat_needs_a_character():
    with pytest.raises(BadInput, match="no character"):
        parse_roll("stealth")


def test_the_longest_roll_fits_a_message():
    character = Character.from_typed("Kira", "x" * limits.STAT_NAME + " -99")
    extra = limits.ROLL_DICE_WITH_REROLLS - limits.ROLL_DICE
    text = f"x+x+x+{extra}d1000ro>0p>0+{limits.ROLL_DICE - extra - 1}d1000p>0" + "+1" * 14 + " a"
    faces = [1000] * limits.ROLL_DICE_WITH_REROLLS
    expression = parse_roll(text.ljust(limits.ROLL_TEXT, "*"), character)
    result = roll(expression, Loaded(*faces), "r")
    assert len(result.dice) == limits.ROLL_DICE_WITH_REROLLS
    assert len(drawn(result)) + 2 * len(result.label) < 1900


PIECES = "d 1 2 6 20 0 d6 2d20 kh kl p rr ro ra e mi ma k >= < > + - * / ( ) [ ] . % adv ste İ ²"


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=8).map("".join) | st.text())
def test_any_text_is_refused_or_rolls_the_same_when_written_out(text):
    with contextlib.suppress(BadInput):
        expression = parse_roll(text, KIRA)
        result = roll(expression, SeededDice("seed"), "r")
        try:
            again = roll(parse_expression(str(expression)), SeededDice("seed"), "r")
        except BadInput as refusal:
            pytest.fail(str(refusal))
        assert (again.total, again.dice) == (result.total, result.dice)


@given(st.integers(1, 20), st.integers(1, 20), st.integers(0, 25), st.text(max_size=5))
def test_keeping_the_highest_agrees_with_sorting(count, sides, keep, seed):
    result = roll(parse_expression(f"{count}d{sides}kh{keep}"), SeededDice(seed), "r")
    faces = [SeededDice(seed).roll(f"r:{n + 1}", sides) for n in range(count)]
    assert result.total == sum(sorted(faces, reverse=True)[:keep])
