"""`feint review`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import read_file
from bot.cli.scripted.odds import AsJson, ChartFile, expect_png, save_chart
from engine.errors import BadInput, Mismatch, NotNow
from engine.parsing import parse_text
from engine.sides import both

_KEYS = "before", "scripts", "guess", "expected", "dice", "rulings", "after"


def review(
    record: Annotated[Path, typer.Argument(help="The JSON record from /conflict export.")],
    as_json: AsJson = False,
    chart: ChartFile = None,
) -> None:
    """Split a scripted conflict's result into scripts, the guess, dice and rulings."""
    from engine.worker import use_one_thread

    use_one_thread()
    from engine.record import FILE_LIMIT, expect_no_hidden_foe, read_record
    from engine.scripted.board import NAME
    from engine.scripted.odds.review import judging, wording
    from engine.scripted.odds.review.chart import chart as draw
    from engine.scripted.odds.review.played import read_history
    from engine.verifying import verify_record

    expect_png(chart)
    played = read_record(read_file(record, FILE_LIMIT))
    if played.game != NAME:
        raise BadInput(
            "Only a scripted conflict can be reviewed, and that is another game’s record."
        )
    expect_no_hidden_foe(played)
    with suppress(NotNow):  # Unsealed, its results still have to follow from the dice shown.
        verify_record(played)
    members = both(lambda side: [each for each in played.members if each.side == side])
    teams = both(lambda side: [each.seat for each in members[side]])
    try:
        found = judging.review(read_history(played.board, teams, (e.event for e in played.history)))
        names = both(lambda side: _side_name([each.name for each in members[side]]))
    except (LookupError, ValueError):
        raise Mismatch("That record’s members and numbers do not fit its history.") from None
    if chart:
        save_chart(draw(found, names)[0], chart)
    if as_json:
        rounds = [{key: getattr(each, key) for key in _KEYS} for each in found.rounds]
        answer = {"rounds": rounds, "turning_point": found.turning_point, "caveats": found.caveats}
        print(json.dumps(answer, indent=2))
        return
    chances = (
        f"Chances for {names[0]}, round by round: {', '.join(map(wording.chance, found.scores))}"
    )
    told = wording.verdict, wording.split, wording.lessons
    paragraphs = [[chances], *(tell(found, names) for tell in told), [wording.KEY, *found.caveats]]
    print("\n\n".join("\n".join(lines) for lines in paragraphs))


def _side_name(members: list[str]) -> str:
    lead = parse_text.line(members[0][:100], "A name", 100)
    return f"{lead}’s side" if len(members) > 1 else lead
