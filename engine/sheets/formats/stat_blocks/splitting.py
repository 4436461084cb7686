"""Finds where each fifth-edition block in a text begins, and what its creature is called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.sheets.formats.stat_blocks.attacks import FIELD_NAMES
from engine.sheets.markdown import Line

_SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
_TYPE = (
    "(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid"
    "|monstrosity|ooze|plant|swarm|undead)"
)
_SIZE_LINE = re.compile(rf"{_SIZE}(?:,? |$|or|{_TYPE})[^\d.]*", re.IGNORECASE)
_START_OF_SIZE_LINE = re.compile(rf"{_SIZE}(?: ?or| ?swarm(?: ?of)?)?", re.IGNORECASE)
_ARMOUR_LINE = re.compile(r"(?:armou?r ?class|armou?r$|ac) ?:? ?(?:[0-9]|$)", re.IGNORECASE)
_LINES_FROM_SIZE_TO_ARMOUR = 5

# Each of these ends where copying from a PDF has lost a line break.
_LOST_BREAK = re.compile(
    r"(?:[a-z)][.!]|[0-9]\.[0-9])(?=[A-Z])"
    r"|(?i:evil|good|neutral|unaligned|alignment)\)? ?(?=AC ?[0-9]|Armou?r ?Class)"
    rf"|(?<!Medium o)(?<!Mediumo)(?<!Large o)(?<!Largeo)(?<!warm o)(?<!warmo)[a-z] ?(?=[A-Z])"
    rf"(?=(?i:{_SIZE}(?: ?or ?{_SIZE})? ?{_TYPE} ?[,(]))"
)
_NAME_LABEL = re.compile(r"^(?:name|title) ?: ?", re.IGNORECASE)


@dataclass(frozen=True)
class Block:
    name: str | None
    lines: list[Line]


def split_blocks(lines: list[Line]) -> tuple[list[Line], list[Block]]:
    """The lines above the first block, and the blocks. A block has a size, and then an armour."""
    lines = [
        line._replace(text=part.strip())
        for line in lines
        for part in _LOST_BREAK.sub("\\g<0>\n", line.text).split("\n")
    ]
    starts = list(_starts(lines))
    ends = [*(top for top, _, _ in starts[1:]), len(lines)]
    blocks = [
        Block(name, lines[body:end]) for (_, body, name), end in zip(starts, ends, strict=False)
    ]
    return lines[: starts[0][0]] if starts else lines, blocks


def whole_text_as_block(lines: list[Line]) -> Block:
    """A block that lacks its size or its armour. Its first line is its name, if it can be one."""
    first = lines[0].text
    is_field = re.match(rf"(?i)(?:{FIELD_NAMES}|str\b).*(?:[0-9]|dex)", first[:100])
    if is_field or (_SIZE_LINE.fullmatch(first) and "," in first):
        return Block(None, lines)
    return Block(_NAME_LABEL.sub("", first), lines[1:])


def _starts(lines: list[Line]) -> Iterator[tuple[int, int, str | None]]:
    """For each block: where it starts, where the text after its name starts, and its name."""
    floor = 0
    for at, line in enumerate(lines):
        if not _ARMOUR_LINE.match(line.text):
            continue
        above = range(max(floor, at - _LINES_FROM_SIZE_TO_ARMOUR), at)
        sizes = [index for index in above if _SIZE_LINE.fullmatch(lines[index].text)]
        if not sizes:
            continue
        size = sizes[-1]
        while size > above.start and _START_OF_SIZE_LINE.fullmatch(lines[size - 1].text):
            size -= 1
        name = _name_index(lines, floor, size)
        if name is None:
            yield size, size, None
        else:
            # Lines between the name and the size stay with the block, so that they are read.
            yield name, name + 1, _NAME_LABEL.sub("", lines[name].text)
        floor = at + 1


def _name_index(lines: list[Line], floor: int, size: int) -> int | None:
    """The name is just above the size, unless a source or a description stands between them."""
    if size == floor:
        return None
    nearest = _NAME_LABEL.sub("", lines[size - 1].text)
    is_a_name = len(nearest.split()) <= 8 and not re.search(r":|[.!”\"]$", nearest)
    if is_a_name or size == 1:
        return size - 1
    above = range(max(floor, size - 6), size)
    return max((index for index in above if lines[index].is_heading), default=None)
