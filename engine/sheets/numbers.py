"""Numbers as people and spreadsheets write them."""

import re

# As spreadsheets write them: `'+5`, `="5"`, `5.0`, `5,0`, `5E+00`, `1-`.
VALUE = re.compile(
    r"""['=]?"?(?P<sign>[+-]?) ?(?P<size>[0-9]{1,9}(?:[.,][0-9]{1,16})?(?:[eE][+-]?0?[0-9])?)"""
    r"""(?P<minus>-?)"?"""
)


def written_number(text: str) -> tuple[str, int] | None:
    """The sign, if one is written, and the size of a whole number. None for anything else."""
    match = VALUE.fullmatch(text)
    # 1.000 is a thousand in some countries.
    if not match or re.search(r"[.,][0-9]{3}$", text):
        return None
    size = float(match["size"].replace(",", "."))
    return None if size % 1 else (match["sign"] or match["minus"], int(size))
