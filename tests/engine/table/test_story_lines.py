from engine.table.story_lines import choose_line, fill_line

LINES = tuple("abcdef")


def test_steps_in_a_row_never_repeat_a_line():
    for first in range(10):
        chosen = [choose_line(LINES, "k7mqx2ab", first + step) for step in range(len(LINES))]
        assert sorted(chosen) == list(LINES)


def test_conflicts_open_with_different_lines():
    assert {choose_line(LINES, f"conflict{n}", 0) for n in range(60)} == set(LINES)


def test_a_name_keeps_its_capital_only_at_the_start_and_its_braces_anywhere():
    line = "{winner} outran {loser}."
    assert fill_line(line, winner="The crew", loser="The storm") == "The crew outran the storm."
    assert fill_line(line, winner="{loser}", loser="Theo {0}") == "{loser} outran Theo {0}."
