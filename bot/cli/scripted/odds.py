"""`feint odds` and `feint balance`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine import limits
from engine.dice import percent
from engine.errors import BadInput, located
from engine.parsing import parse_text
from engine.sides import Pair, Side, both

if TYPE_CHECKING:
    from engine.scripted.odds.answers import Balance, Mix, Odds, Outcome
    from engine.scripted.odds.lineup import Competitor
    from engine.scripted.odds.matchup import Matchup
    from engine.scripted.ruleset import Ruleset

_NAMES = ("the first side", "the second side")

Options = Annotated[str, typer.Option(help='Options to switch on, like "sudden death, no cap".')]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ChartFile = Annotated[Path | None, typer.Option(help="Save a chart to this PNG file.")]


def odds(
    modifiers: Annotated[
        tuple[str, str],
        typer.Option(metavar="A B", help='Each side\'s modifier or dice, like "4, defend 3".'),
    ],
    ruleset: Annotated[
        str | None, typer.Option(help="A ruleset's name or file; else the default ruleset.")
    ] = None,
    strikes: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="A B", help="Each side's strikes; else as the ruleset says."),
    ] = None,
    gear: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="A B", help='Each side\'s gear, like "sabre +2, rope", or none.'),
    ] = None,
    options: Options = "",
    as_json: AsJson = False,
    chart: ChartFile = None,
) -> None:
    """Work out the odds of a scripted conflict."""
    from engine.worker import use_one_thread

    use_one_thread()
    from engine.scripted.odds import advice, solver, wording
    from engine.scripted.odds.matchup import Matchup, read_competitor

    rules = _ruleset(ruleset, options)
    members = both(lambda side: read_competitor(rules, modifiers[side], gear[side] if gear else ""))
    full: Pair[int | None] = None, None
    if strikes:
        full = both(lambda side: parse_text.number(strikes[side], "Strikes", 1, limits.STRIKES))
    expect_png(chart)
    matchup = Matchup.between(rules, both(lambda side: [members[side]]), full)
    found = solver.odds(matchup)
    if chart:
        from engine.scripted.odds.chart import chart as draw

        save_chart(draw(found, _NAMES)[0], chart)
    if as_json:
        setup = {
            "ruleset": rules.name,
            "modifiers": both(lambda side: members[side].modifier),
            "strikes": matchup.full,
            "gear": both(lambda side: [str(item) for item in members[side].gear]),
        }
        print(json.dumps(setup | _odds_json(found), indent=2))
        return
    sides = both(lambda side: _side(matchup, side, members[side]))
    print(f"{_title(rules)}: {sides[0]} against {sides[1]}\n\nIf both script at random:")
    for way, chance in wording.endings(found.random, _NAMES):
        print(f"  {way:<24}{percent(chance):>7}")
    print(f"  Length: {wording.length(found.random)}")
    if found.best:
        print(f"\nUnder best play the first side scores {found.best.score:.3f} (win 1, draw 0.5):")
        for name, mix in zip(_NAMES, found.best.mixes, strict=True):
            print(f"  {name.capitalize()} opens with {wording.mix(mix.actions)}")
    warning = wording.warning(advice.advise(matchup), rules, _NAMES)
    for note in filter(None, (*found.caveats, warning)):
        print(f"\n{note}")


def balance(
    rulesets: Annotated[
        list[str] | None, typer.Argument(help="Names or files; else the built-in rulesets.")
    ] = None,
    modifier: Annotated[
        int | None, typer.Option(help="Both sides' modifier or dice, from 1 to 10; else 4.")
    ] = None,
    options: Options = "",
    as_json: AsJson = False,
) -> None:
    """Compare how rulesets play between equals."""
    from engine.worker import use_one_thread

    use_one_thread()
    from engine.scripted.dice_systems import system_of
    from engine.scripted.odds.answers import BALANCE_MODIFIER
    from engine.scripted.odds.balance import balance
    from engine.scripted.ruleset_file import built_in

    chosen = [_ruleset(name, options) for name in rulesets or built_in()]
    modifier = BALANCE_MODIFIER if modifier is None else modifier
    reports = []
    for rules in chosen:
        with located(rules.name):
            reports.append((rules, balance(rules, modifier)))
    if as_json:
        print(json.dumps([_balance_json(*each) for each in reports], indent=2))
        return
    number = system_of(chosen[0]).write_number(modifier)
    heading = f"{number} against {number}"
    columns = [{heading: rules.name} | _rows(report) for rules, report in reports]
    for label in columns[0]:
        cells = (column[label].rjust(max(map(len, column.values()))) for column in columns)
        print(f"{label:<28}{'  '.join(cells)}")
    for rules, report in reports:
        for caveat in report.caveats:
            print(f"\n{rules.name}: {caveat}")


def _ruleset(name_or_path: str | None, options: str) -> "Ruleset":
    from bot.cli.scripted.rulesets import load_ruleset
    from engine.scripted.ruleset_file import DEFAULT, with_options

    return with_options(load_ruleset(DEFAULT if name_or_path is None else name_or_path), options)


def _title(ruleset: "Ruleset") -> str:
    from engine.scripted.ruleset_file import options_on

    notes = options_on(ruleset)
    if ruleset.deprecated:
        notes = ("deprecated", *notes)
    return f"{ruleset.name} ({', '.join(notes)})" if notes else ruleset.name


def _side(matchup: "Matchup", side: Side, member: "Competitor") -> str:
    """Like `+5 with sabre +2 (strikes: 5)`."""
    from engine.scripted.combatant import Modifiers
    from engine.scripted.dice_systems import system_of

    dice = system_of(matchup.ruleset)
    text = Modifiers(member.modifier, member.by_action, member.base).written(dice.write_number)
    if member.gear:
        text += f" with {', '.join(map(str, member.gear))}"
    about = "about " if matchup.unrolled[side] else ""
    return f"{text} ({dice.strikes_name}: {about}{matchup.full[side]})"


def expect_png(chart: Path | None) -> None:
    if chart and chart.suffix.lower() != ".png":
        raise BadInput(f"The chart is a PNG, so its name must end in .png; {chart} does not.")


def save_chart(png: bytes, path: Path) -> None:
    try:
        path.write_bytes(png)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Check the path.") from None


def _rows(report: "Balance") -> dict[str, str]:
    rows = {f"Best play: {action}": f"{share:.0%}" for action, share in report.actions.items()}
    for play, outcome, lead in (
        ("Best play", report.best, report.lead_best),
        ("Random play", report.random, report.lead_random),
    ):
        rows[f"{play}: draws"] = f"{outcome.draw + outcome.endless:.0%}"
        rows[f"{play}: rounds"] = "endless" if outcome.rounds is None else f"{outcome.rounds:.1f}"
        rows[f"{play}: +1 lead scores"] = f"{lead:.2f}"
    return rows


def _odds_json(found: "Odds") -> dict[str, object]:
    best = found.best and {
        "score": found.best.score,
        "actions": [mix.actions for mix in found.best.mixes],
        "scripts": [_scripts_json(mix) for mix in found.best.mixes],
    }
    return {"random": _outcome_json(found.random), "best": best, "caveats": found.caveats}


def _scripts_json(mix: "Mix") -> dict[str, float]:
    return {"".join(action[0] for action in script): share for script, share in mix.scripts}


def _outcome_json(outcome: "Outcome") -> dict[str, object]:
    keys = ("win", "draw", "loss", "endless", "rounds", "lengths")
    return {key: getattr(outcome, key) for key in keys}


def _balance_json(ruleset: "Ruleset", report: "Balance") -> dict[str, object]:
    return {
        "ruleset": ruleset.name,
        "modifier": report.modifier,
        "best": {"actions": report.actions, "lead": report.lead_best} | _outcome_json(report.best),
        "random": {"lead": report.lead_random} | _outcome_json(report.random),
        "caveats": report.caveats,
    }
