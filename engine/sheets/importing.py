"""Imports a sheet file of any format: finds the format, and gives characters or a refusal."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from engine import limits
from engine.errors import BadInput
from engine.parsing.files import decode_text, load_json
from engine.sheets import formats
from engine.sheets.builder import Imported, check_character_count, with_copy_number
from engine.sheets.formats import foundry, unread
from engine.sheets.node import Node

FORMATS = "Feint reads {}, and this JSON: {}.".format(
    ", ".join([each.TITLE for each in formats.BINARY] + [each.TITLE for each in formats.TEXT]),
    ", ".join(each.TITLE for each in formats.JSON),
)

_OTHER_KINDS = {
    rb"%PDF-": "a PDF",
    rb"PK\x03\x04|PK\x05\x06": "a zip or a document, not an xlsx workbook",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|heif|mif1|avif)": "a picture",
    rb"\xd0\xcf\x11\xe0": "an old Office file, or one with a password",
    rb"\{\\rtf": "rich text",
    rb"(\xef\xbb\xbf)?\s*<(?!style>)[!?a-zA-Z]": "a web page or XML",
}
# Homebrewery's `{{monster` and a wiki's `[[Goblin]]` are not JSON.
_START_OF_JSON = re.compile(
    r"\s*(?://.*\n\s*|/\*.*\*/\s*)?(?:\{(?!\{)|\[\s*(?:[\]{\"0-9]|\[(?![^\W\d])))"
)


def import_sheets(data: bytes, filename: str = "") -> tuple[Imported, ...]:
    """The characters in a file, each with a name of its own.

    The contents decide the format; `filename` only names a character who has no name.
    """
    if len(data) > limits.SHEET_BYTES:
        raise BadInput(f"A sheet file can be {limits.SHEET_BYTES // 2**20} MB at most.")
    words = re.findall(r"[^\W_]+", PurePath(filename).stem[: limits.NAME])
    name = " ".join(words) or "Character"
    sheets = tuple(_with_distinct_names(_read(data, name)))
    if not sheets:
        raise BadInput(f"This file holds no character. {FORMATS}")
    return sheets


def _read(data: bytes, name: str) -> Iterable[Imported]:
    for binary in formats.BINARY:
        if binary.fits(data):
            return binary.read(data, name)
    for start, kind in _OTHER_KINDS.items():
        if re.match(start, data[:100], re.DOTALL):
            raise BadInput(f"This file is {kind}. {FORMATS}")
    try:
        text = decode_text(data)
    except BadInput as refusal:
        raise BadInput(f"{refusal} {FORMATS}") from None
    if not text.strip():
        raise BadInput(f"This file is empty. {FORMATS}")
    if _START_OF_JSON.match(text[:1000]):
        return _read_json(Node(load_json(data)))
    if text.rstrip().count("\n") > limits.SHEET_ROWS:
        raise BadInput(f"A sheet file can have {limits.SHEET_ROWS:,} rows at most.")
    unread.refuse_link(text)
    for reader in formats.TEXT:
        if sheets := reader.read(text, name):
            return sheets
    raise BadInput(f"This file has neither a name column nor a list of stats. {FORMATS}")


def _read_json(document: Node) -> Iterator[Imported]:
    documents = document.entries() if isinstance(document.value, list) else [document]
    check_character_count(len(documents))
    for each in map(foundry.unwrapped, documents):
        unread.refuse_json(each)
        reader = next((reader for reader in formats.JSON if reader.fits(each)), None)
        if reader is None:
            what = f"Entry {each.path} of this JSON" if each.path else "This JSON"
            raise BadInput(f"{what} is not a character in a known format. {FORMATS}")
        yield from reader.read(each)


def _with_distinct_names(sheets: Iterable[Imported]) -> Iterator[Imported]:
    """Makes a second Goblin `Goblin (2)`, since people pick a character by name."""
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    for sheet in sheets:
        name = written = sheet.character.name
        while name.casefold() in taken:
            copies[written.casefold()] += 1
            name = with_copy_number(written, copies[written.casefold()] + 1, limits.NAME)
        taken.add(name.casefold())
        check_character_count(len(taken))
        if name != written:
            note = f"Another character is called {written}, so this one is {name}."
            sheet = Imported(sheet.character.renamed(name), sheet.skipped).with_notes([note])
        yield sheet
