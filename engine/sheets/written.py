"""A character that a person wrote, in a list or a table, where a label can mean several things."""

import re
from collections.abc import Iterable

from engine import limits
from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.sheets.builder import MOST_NOTES, Imported, SheetBuilder
from engine.sheets.entries import Ambiguous, is_value, read_stat, split_entries
from engine.sheets.scores import Labelled, are_scores, with_scores_labelled
from engine.sheets.stats import ABILITIES, Stat, stat_key

_NOT_A_MODIFIER = re.compile(
    r"(.* )?(hp|hit ?(points?|dice|die)|ac|armou?r class|xp|cr|dc|passive|level|lvl)( .*)?"
    r"|(max |current |temp )?health|(.* )?speed|speed (ft|walk|fly|swim|climb|burrow)|armou?r"
    r"|challenge( rating)?|experience( points)?|age|height|weight|gold|gp|id|index|no|row"
    r"|page( no)?|qty|count|total"
)
_A_LIST = re.compile(r"skills?|save|attacks?|stats|abilities|modifiers|proficiencies")
_REMARK = re.compile(
    r"about|approx(imately)?|around|roughly|circa|ca?|maybe|probably|usually|up to|at (least|most)"
    r"|over|under|max|min|plus|minus|ish|or (so|more|less)|(to )?hit|bonus|total|mod(ifier)?"
)
_PART = re.compile(r"(.+) (?:mod|modifier|bonus|prof|proficiency|ranks?|misc)")


def as_save(label: str) -> str:
    """A label under the heading Saves, where `dex +4` is a save and not a check."""
    return f"{label} save" if stat_key(label) in ABILITIES.values() else label


def _names_a_stat(list_label: str, entry: Labelled) -> bool:
    """Tells an entry in a list, like `rapier +5`, from a number with a remark, like `about 5`."""
    name, value = entry
    if _REMARK.fullmatch(stat_key(name)) or name.startswith("("):
        return False
    is_familiar = Stat(name, 0).kind != "other"
    return is_familiar or value.startswith(("+", "-")) or list_label.lower().endswith("s")


class WrittenBuilder(SheetBuilder):
    """Holds entries until all are in, since only its neighbours tell a score from a modifier."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._written: list[tuple[str, Labelled]] = []

    @property
    def has_scores(self) -> bool:
        return are_scores([entry for _, entry in self._written])

    def write(self, place: str, label: str, value: str) -> None:
        """Takes one labelled value, or a whole list under a label such as `skills`."""
        entries, key = [(label, value)], stat_key(label)
        if _A_LIST.fullmatch(key) and not is_value(value):
            try:
                entries = split_entries(re.sub(r"""[{}"]|(?<!\w)'|'(?!\w)""", "", value))
            except BadInput as refusal:
                return self.skip(f"Under {parse_text.quoted(label)}: {refusal}")
            if not all(_names_a_stat(label, entry) for entry in entries):
                return self.skip(
                    f"{parse_text.quoted(value)} under {parse_text.quoted(label)} is not a whole "
                    "number, like +5, or a list, like rapier +5."
                )
            if key == "save":
                entries = [(as_save(name), total) for name, total in entries]
        self._written += [(place, entry) for entry in entries]
        if len(self._written) > 10 * limits.STATS:
            raise BadInput(f"{self.name} has more than the limit of {limits.STATS} stats.")
        return None

    def read_entries(self, *, among_scores: bool) -> None:
        """Turns the entries into stats. An entry that could mean two things stops the import."""
        places = [place for place, _ in self._written]
        entries = with_scores_labelled(
            [entry for _, entry in self._written], among_scores=among_scores
        )
        keys = [stat_key(label) for label, _ in entries]
        totals = {key.removesuffix(" total") for key in keys if key.endswith(" total")}
        for place, key, (label, value) in zip(places, keys, entries, strict=True):
            # Where `stealth total` is given, `stealth mod` is only a part of it.
            if totals and (part := _PART.fullmatch(key)) and part[1] in totals:
                continue
            if _NOT_A_MODIFIER.fullmatch(key) and not value.startswith(("+", "-", "−")):
                self.skip(f"{parse_text.quoted(label)} is not a modifier.")
                continue
            whole = key.endswith(" total") and key.removesuffix(" total") not in keys
            with located(place):
                self._read(re.sub(r"(?i)[\W_]+total\W*$", "", label) if whole else label, value)

    def _read(self, label: str, value: str) -> None:
        try:
            stat = read_stat(label, value)
        except Ambiguous:
            raise
        except BadInput as refusal:
            return self.skip(str(refusal))
        return self._keep(stat)


def finish_written(
    builders: Iterable[WrittenBuilder], *, in_columns: bool = False
) -> list[Imported]:
    """The finished sheets. A name with no stats or gear is taken for a title, and is noted.

    In a table a column means one thing, so one character's plain scores settle everyone's.
    """
    builders = list(builders)
    among_scores = in_columns and any(builder.has_scores for builder in builders)
    sheets: list[Imported] = []
    empty: list[Imported] = []
    for builder in builders:
        builder.read_entries(among_scores=among_scores)
        sheet = builder.finish()
        (sheets if sheet.character.stats or sheet.character.gear else empty).append(sheet)
    notes = [
        " ".join(
            [f"{parse_text.quoted(sheet.character.name)} has no modifier.", *sheet.skipped[:1]]
        )
        for sheet in empty[: MOST_NOTES + 1]
    ]
    if notes and not sheets:
        raise BadInput(notes[0])
    return [sheets[0].with_notes(notes), *sheets[1:]] if sheets else []
