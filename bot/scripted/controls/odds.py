"""Asks the solver for the odds of a conflict, or of numbers that were typed."""

from bot.kit.card import Card
from bot.kit.responder import Request
from bot.scripted.cards import odds as cards
from bot.table.cards.odds import TYPED_NAMES
from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.board import ScriptedView
from engine.scripted.defaults import default_length
from engine.scripted.dice_systems import system_of
from engine.scripted.odds.chances import contest_odds
from engine.scripted.odds.lineup import Competitor
from engine.scripted.odds.matchup import Matchup, read_competitor
from engine.scripted.odds.situation import Situation, contest_chance, is_contest, situation
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import ruleset_named
from engine.sides import Pair, both


def of_contest(ruleset_name: str, mine: str, theirs: str | None) -> Card:
    """One opposed roll between two typed numbers, with a built-in ruleset's dice."""
    ruleset = ruleset_named(ruleset_name)
    dice = system_of(ruleset)
    numbers = dice.read_number(mine), dice.read_number(theirs or mine)
    return cards.contest(ruleset, contest_odds(dice, numbers), TYPED_NAMES)


async def of_numbers(
    request: Request,
    ruleset: Ruleset,
    modifiers: tuple[str, str | None],
    gear: Pair[str | None],
    strikes: str | None,
) -> Card:
    teams = both(lambda side: _team(ruleset, modifiers[side] or modifiers[0], gear[side] or ""))
    typed = parse_text.strikes(strikes or "", system_of(ruleset).strikes_name)
    length = default_length(await request.server_settings())
    full = both(lambda side: typed[side] or length.strikes)
    matchup = Matchup.between(ruleset, teams, full)
    return await of_situation(request, Situation(matchup, matchup.opening), TYPED_NAMES)


def _team(ruleset: Ruleset, modifiers: str, leads_gear: str) -> list[Competitor]:
    lead, *teammates = modifiers.split("/")
    if len(teammates) >= limits.SIDE_SIZE:
        raise BadInput(f"A side has {limits.SIDE_SIZE} members at most, like +5/+3/+2.")
    others = [read_competitor(ruleset, numbers) for numbers in teammates]
    return [read_competitor(ruleset, lead, leads_gear), *others]


async def of_conflict(request: Request, view: ScriptedView) -> Card:
    at, names = situation(view), both(view.table.side_name)
    if not is_contest(view):
        return await of_situation(request, at, names)
    card = cards.contest(view.board.ruleset, contest_chance(view), names)
    if view.board.contest.settles or view.board.contest.rolled:
        return card
    found = await request.services.solver.odds(*at, asker=request.actor.user)
    return card + cards.drawn_out(found, names)


async def of_situation(request: Request, at: Situation, names: Pair[str]) -> Card:
    solver, asker = request.services.solver, request.actor.user
    found = await solver.odds(*at, asker=asker)
    return cards.scripted(at, found, await solver.chart(found, names, asker=asker), names)
