import json

from typer.testing import CliRunner

from bot.cli import app
from engine.errors import BadInput


def run(tmp_path, text, *options):
    path = tmp_path / "party.csv"
    path.write_text(text, encoding="utf-8")
    return CliRunner().invoke(app, ["sheet", str(path), *options])


def test_json_lists_names_stats_and_what_was_skipped(tmp_path):
    result = run(tmp_path, "name,Stealth,HP\nZoë,+6,31\n", "--json")
    assert json.loads(result.stdout) == [
        {"name": "Zoë", "stats": {"stealth": 6}, "gear": [], "skipped": ["“HP” is not a modifier."]}
    ]


def test_text_shows_the_same_and_keeps_names_as_text(tmp_path):
    result = run(tmp_path, "name,stealth,hp,gear\n[red]Zoë\x1b[2J,6,31,rope\n")
    assert result.stdout.splitlines() == [
        "[red]Zoë[2J",
        "  stealth  +6",
        "  Gear: rope",
        "  Skipped: “hp” is not a modifier.",
    ]


def test_a_refusal_prints_no_character(tmp_path):
    result = run(tmp_path, "name,dex\nZoë,2\nKira,14\n")
    assert isinstance(result.exception, BadInput)
    assert result.stdout == ""


def test_a_console_that_lacks_a_letter_still_shows_the_sheet(tmp_path):
    (path := tmp_path / "party.csv").write_text("name,stealth\nZoë,6\n", encoding="utf-8")
    result = CliRunner(charset="ascii").invoke(app, ["sheet", str(path)])
    assert result.stdout.split() == ["Zo\\xeb", "stealth", "+6"]
