import re
from collections import Counter
from pathlib import Path

from engine.dice import SeededDice, commitment, new_seed


def test_a_die_depends_on_its_seed_and_address_alone():
    dice = SeededDice("a")
    faces = [dice.roll(f"1.1.1.{n}", 20) for n in range(20)]
    assert faces == [SeededDice("a").roll(f"1.1.1.{n}", 20) for n in range(20)]
    assert faces != [SeededDice("b").roll(f"1.1.1.{n}", 20) for n in range(20)]


def test_faces_are_even():
    counts = Counter(SeededDice("even").roll(str(n), 20) for n in range(20_000))
    assert sorted(counts) == [*range(1, 21)]
    # Chi-squared with 19 degrees of freedom passes 43.8 once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8


def test_the_manuals_own_code_gives_the_same_dice():
    manual = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
    theirs, seed = {}, new_seed()
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], theirs)
    assert theirs["commitment"](seed) == commitment(seed)
    for sides in (3, 6, 20):
        assert theirs["die"](seed, "2.1.1.1", sides) == SeededDice(seed).roll("2.1.1.1", sides)
