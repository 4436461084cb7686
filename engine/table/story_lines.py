"""Chooses which of several story lines tells an outcome, for any game."""

from collections.abc import Sequence
from zlib import crc32


def choose_line(lines: Sequence[str], conflict_id: str, step: int) -> str:
    """The line for one step of play, such as the fourth exchange of a conflict.

    The lines are taken in turn, so no `len(lines)` steps in a row repeat one, and each conflict
    starts at its own place in the list. Only public facts decide it: a redraw, an undo and the
    transcript all get the same line, and the choice says nothing of the dice's seed.
    """
    start = crc32(conflict_id.encode())
    return lines[(start + step) % len(lines)]


def mid_sentence(name: str) -> str:
    """A name as it is written after a sentence's first word: `The crew` becomes `the crew`."""
    if name.startswith("The "):
        return "t" + name[1:]
    return name


def fill_line(line: str, **names: str) -> str:
    """Puts names in a line's `{placeholders}`. The names' own braces are left as they are."""
    within = {role: mid_sentence(name) for role, name in names.items()}
    for role, name in names.items():
        if line.startswith(f"{{{role}}}"):
            return name + line.removeprefix(f"{{{role}}}").format_map(within)
    return line.format_map(within)
