"""Fifth-edition stat blocks in the 2014 and 2024 layouts, and character sheets laid out alike."""

import re
from collections.abc import Iterator

from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.sheets.builder import Imported, SheetBuilder
from engine.sheets.fifth_edition import add_attack, derived_checks, signed, stated_totals
from engine.sheets.formats.stat_blocks.abilities import ability_tables, read_abilities
from engine.sheets.formats.stat_blocks.attacks import FIELD_NAMES, read_attacks
from engine.sheets.formats.stat_blocks.ledger import READ, SIGNED_NUMBER, Ledger
from engine.sheets.formats.stat_blocks.lists import TOTAL, read_list, save_named, skill_named
from engine.sheets.formats.stat_blocks.splitting import Block, split_blocks, whole_text_as_block
from engine.sheets.markdown import Line
from engine.sheets.stats import ABILITIES, SKILLS, Stat, stat_key

_SAVES = [f"{name} save" for name in ABILITIES.values()]
_AN_ABILITY = "|".join(f"{key}(?:{name[3:]})?" for key, name in ABILITIES.items())
_A_STAT = "|".join([*(name.replace(" ", r"\s?") for name in SKILLS), f"(?:{_AN_ABILITY})(?![a-z])"])

_CHALLENGE = re.compile(r"^(?:challenge|cr) ?\S{1,5} ?\(", re.IGNORECASE | re.MULTILINE)
_REACH = re.compile(r",\s?(?:reach|range)", re.IGNORECASE)
_OLDER_SAVES = re.compile(rf"Fort\s?{TOTAL}[^\n]{{0,60}}Ref\s?{TOTAL}")
_INITIATIVE = re.compile(rf"(?:Initiative|INITIATIVE|^initiative)\s?:?\s?({TOTAL})", re.MULTILINE)

_LIST_TITLE = re.compile(
    r"(?:(?P<saves>saving\s?throws?|saves?)|skills?)(?:\s?proficiencies)?\s?:?\s?", re.IGNORECASE
)
_FIRST_ENTRY = re.compile(rf"(?:{_A_STAT})[.:]?\s?{TOTAL}|{TOTAL}\s?(?:{_A_STAT})", re.IGNORECASE)
_FIRST_NAME = re.compile(_A_STAT, re.IGNORECASE)
_PROSE = re.compile(r"\.|[a-z]+\s[a-z]+\s[a-z]+\s[a-z]")
_LIST_END = re.compile(
    rf"{READ}|^(?i:{FIELD_NAMES})|(?<![A-Z(])(?=[A-Z])(?i:{FIELD_NAMES})"
    r"|^[^\n]{0,80}:$(?!\n[+-])"  # A heading.
    rf"|^(?!(?i:{_AN_ABILITY})\.)[^\n+]{{0,80}}?[a-z)][.!](?:\s|$)",  # The title of a trait.
    re.MULTILINE,
)
_PART_OF_A_LIST = re.compile(rf"[+-]\s?[0-9]|\b(?:{_A_STAT})|^[^(]*\)", re.IGNORECASE)
_LONGEST_LIST = 600
_SHEET_LINE = re.compile(
    rf"(?P<name>[^\W\d][^\d,.:+]{{0,50}}?) ?:? ?(?P<total>{TOTAL})"
    r"(?:(?P<damage> [0-9]*d[0-9])|(?P<remark> [A-Z][^0-9]*)?$)"
)


def read(lines: list[Line], default_name: str) -> list[Imported]:
    """The creatures in a text, or none if it is not fifth edition."""
    above, blocks = split_blocks(lines)
    text = "\n".join(line.text for line in above)
    if blocks:
        first, *others = (_read_block(block, default_name, is_monster=True) for block in blocks)
        if SIGNED_NUMBER.search(text):
            first = first.with_notes([f"The numbers above {first.character.name} were not read."])
        return [first, *others]
    tables = ability_tables(text)
    is_monster = _has_a_monsters_wording(text)
    is_sheet = any(table.names_across and table.plainly_scores for table in tables)
    if tables and (is_monster or is_sheet):
        return [_read_block(whole_text_as_block(above), default_name, is_monster=is_monster)]
    return []


def _has_a_monsters_wording(text: str) -> bool:
    """Whether it has a challenge rating or an attack with a reach, as no typed list does."""
    return bool(_CHALLENGE.search(text)) or any(
        total.opens_an_attack and _REACH.match(text, total.end) for total in stated_totals(text)
    )


def _read_block(block: Block, default_name: str, *, is_monster: bool) -> Imported:
    """Only a monster's block promises to list every save and skill that it is trained in."""
    builder = SheetBuilder(block.name or default_name)
    if not block.name:
        builder.skip(f"The block’s name was not found, so it is called {builder.name}.")
    # The colon keeps a heading apart from the title of an attack below it.
    lines = [f"{line.text.rstrip(':.')}:" if line.is_heading else line.text for line in block.lines]
    ledger = Ledger(builder, lines)
    with located(parse_text.quoted(builder.name)):
        if is_monster and _OLDER_SAVES.search(ledger.text):
            raise BadInput(
                "This stat block has Fort and Ref saves, but no Creature line, so it is neither "
                "5e nor Pathfinder 2e. Type the totals that you roll into /npc create."
            )
        modifiers, table_span = read_abilities(ledger)
    read_attacks(ledger)
    if initiative := _INITIATIVE.search(ledger.remaining()):
        ledger.state("initiative", signed(initiative[1]))
        ledger.mark_read(*initiative.span())
    if not is_monster:
        _read_sheet_lines(ledger, block.lines)
    _read_lists(ledger)
    ledger.report_unread_numbers()
    _doubt_what_is_unread(ledger, table_span)

    derived = derived_checks(modifiers)
    usual = [*ABILITIES.values(), *_SAVES, *SKILLS] if is_monster else [*ABILITIES.values()]
    totals = {stat: derived[stat] for stat in usual if stat in derived.keys() - ledger.doubted}
    totals |= ledger.totals
    for stat, total in totals.items():
        builder.add(stat, total)
    if left_out := [stat for stat in usual if stat not in totals]:
        builder.skip_first(f"No value for {_summary(left_out)}. Add what you need after saving.")
    return builder.finish()


def _summary(stats: list[str]) -> str:
    """The stats by name, except that a long run of skills is cut short."""
    skills = [stat for stat in stats if stat in SKILLS]
    if len(skills) > 5:
        stats = [*(stat for stat in stats if stat not in SKILLS), "the skills not shown"]
    *others, last = stats
    return f"{', '.join(others)} or {last}" if others else last


def _read_lists(ledger: Ledger) -> None:
    """Reads the saves and skills. A part that is not understood could be any one of them."""
    text, read_to = ledger.remaining(), 0
    for title in _LIST_TITLE.finditer(text):
        if title.start() < read_to or not _opens_a_list(title):
            continue
        read_to = _end_of_list(text, title.end())
        stat_named, stats = (save_named, _SAVES) if title["saves"] else (skill_named, [*SKILLS])
        if not read_list(ledger, title.end(), read_to, stat_named):
            ledger.doubted.update(stats)
        ledger.mark_read(*title.span())


def _opens_a_list(title: re.Match[str]) -> bool:
    """Tells a list's title from the same words in a sentence."""
    text = title.string
    before = text[max(0, title.start() - 15) : title.start()]
    if re.search(rf"(?i)\b(?:{_AN_ABILITY}) ?\Z", before):
        return False
    if _FIRST_ENTRY.match(text, title.end()):
        return True
    is_plural = re.match(r"Saving\s?[Tt]hrows|Saves|Skills|SAVING\s?THROWS|SAVES|SKILLS", title[0])
    starts_a_line = before[-1:] in ("", "\n", READ, ")") or before[-1:].isdigit()
    looks_like_one = starts_a_line and not _PROSE.match(text, title.end())
    return bool(is_plural and (looks_like_one or _FIRST_NAME.match(text, title.end())))


def _end_of_list(text: str, start: int) -> int:
    """A list runs to the next field or trait, without any foot of a page that comes before that."""
    limit = min(len(text), start + _LONGEST_LIST)
    following = _LIST_END.search(text, start, limit)
    lines = text[start : following.start() if following else limit].split("\n")
    while len(lines) > 1 and not _PART_OF_A_LIST.search(lines[-1]) and lines[-2][-1:] != ",":
        if lines[-1].startswith(("plus", "+")):
            break
        lines.pop()
    return start + len("\n".join(lines))


def _read_sheet_lines(ledger: Ledger, lines: list[Line]) -> None:
    """Reads a sheet's lines like `Stealth +7`. Outside a table, `Chain mail +1` is no stat."""
    next_start = 0
    for line, text in zip(lines, ledger.remaining().split("\n"), strict=True):
        start, next_start = next_start, next_start + len(text) + 1
        match = _SHEET_LINE.match(text)
        if not match or READ in match["name"] or _LIST_TITLE.match(text):
            continue
        stat = Stat(stat_key(match["name"]), signed(match["total"]))
        if stat.kind == "ability" or stat.name.startswith("proficiency"):
            continue
        if line.is_table_row and match["damage"]:
            add_attack(ledger.builder, match["name"], stat.modifier)
        elif stat.kind != "other" or (line.is_table_row and not match["remark"]):
            ledger.state(stat.name, stat.modifier)
        else:
            continue
        ledger.mark_read(start, start + match.end("total"))


def _doubt_what_is_unread(ledger: Ledger, table_span: tuple[int, int]) -> None:
    """Withholds the derived value of each stat that some unread text may be about."""
    table_start, table_end = table_span
    # The line under the ability table may be one more of its rows.
    next_line_end = ledger.text.find("\n", table_end + 1)
    table_end = next_line_end if next_line_end >= 0 else len(ledger.text)
    for position, words in ledger.unread:
        if table_start <= position < table_end:
            ledger.doubted.update(_SAVES)
        ledger.doubted.update(_stats_mentioned(words))


def _stats_mentioned(words: str) -> Iterator[str]:
    letters = "".join(words.lower().split())
    for skill in SKILLS:
        # A page can break inside a skill's name, and leave only its last word by the number.
        if re.search(rf"{skill.replace(' ', '')}|{skill.split()[-1]}[+-]", letters):
            yield skill
    if "skill" in letters:
        yield from SKILLS
    # A run of bare numbers is likely to be the ability table's row of saves.
    if re.search("sav(?:e|ing)|throw|(?:[+-][0-9]+){4}", letters):
        yield from _SAVES
    for ability in re.findall(rf"(?:\b|(?=[A-Z]))(?i:{_AN_ABILITY})(?![a-z])", words):
        yield f"{ABILITIES[ability[:3].lower()]} save"
