"""`feint verify`: checks the record of any game."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import read_file


def verify(
    file: Annotated[Path, typer.Argument(help="The JSON record from /conflict export.")],
) -> None:
    """Replay an exported conflict. Exits with 0 only if every die and result holds."""
    from engine.dice import fingerprint
    from engine.record import FILE_LIMIT, read_record
    from engine.verifying import verify_record

    record = read_record(read_file(file, FILE_LIMIT))
    dice = verify_record(record)
    print(f"Everything holds: the seed, {dice} dice, and the results of all the rolls.")
    print("Compare this with the dice fingerprint on the conflict's opening card:")
    print(fingerprint(record.commitment))
