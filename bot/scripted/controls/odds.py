"""Asks the solver for the odds of a conflict, or of numbers that were typed."""

from bot.kit.card import Card
from bot.kit.responder import Request
from bot.scripted.cards import odds as cards
from bot.table.cards.odds import TYPED_NAMES
from engine import limits
from engine.errors import BadInput
from engine.parsing import parse_text
from engine.scripted.board import ScriptedView
from engine.scripted.combatant import parse_modifiers
from engine.scripted.exchange import starting_strikes
from engine.scripted.gear import parse_gear
from engine.scripted.odds.chances import contest_odds
from engine.scripted.odds.matchup import Competitor, Matchup
from engine.scripted.odds.situation import Situation, contest_chance, is_contest, situation
from engine.scripted.ruleset import Ruleset
from engine.sides import Pair, both


def of_contest(mine: str, theirs: str | None) -> Card:
    modifiers = parse_text.modifier(mine), parse_text.modifier(theirs or mine)
    return cards.d20_contest(contest_odds(modifiers), TYPED_NAMES)


async def of_numbers(
    request: Request,
    ruleset: Ruleset,
    modifiers: tuple[str, str | None],
    gear: Pair[str | None],
    strikes: str | None,
) -> Card:
    teams = _team(modifiers[0], gear[0]), _team(modifiers[1] or modifiers[0], gear[1])
    given = parse_text.strikes(strikes or "")
    full = both(lambda side: given[side] or starting_strikes(teams[side][0].modifier))
    matchup = Matchup.between(ruleset, teams, full)
    return await of_situation(request, Situation(matchup, matchup.opening), TYPED_NAMES)


def _team(modifiers: str, gear: str | None) -> list[Competitor]:
    """The gear is the lead's."""
    members = modifiers.split("/")
    if len(members) > limits.SIDE_SIZE:
        raise BadInput(f"A side has {limits.SIDE_SIZE} members at most, like +5/+3/+2.")
    return [
        Competitor(numbers.usual, () if n else parse_gear(gear or ""), numbers.by_action)
        for n, numbers in enumerate(map(parse_modifiers, members))
    ]


async def of_conflict(request: Request, view: ScriptedView) -> Card:
    at, names = situation(view), both(view.table.side_name)
    if not is_contest(view):
        return await of_situation(request, at, names)
    card = cards.d20_contest(contest_chance(view), names)
    if view.board.contest.settles or view.board.contest.rolled:
        return card
    found = await request.services.solver.odds(*at, asker=request.actor.user)
    return card + cards.drawn_out(found, names)


async def of_situation(request: Request, at: Situation, names: Pair[str]) -> Card:
    solver, asker = request.services.solver, request.actor.user
    found = await solver.odds(*at, asker=asker)
    return cards.scripted(at, found, await solver.chart(found, names, asker=asker), names)
