"""`/odds`: for numbers that are typed, or for a conflict as everyone can see it."""

from bot.cards.card import Card
from bot.cards.scripted import odds as cards
from bot.commands.find_conflict import find_conflict
from bot.commands.opening import find_ruleset
from bot.commands.slash import slash
from bot.responder import Request
from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.scripted.board import NAME, ScriptedView
from engine.scripted.combatant import parse_modifiers
from engine.scripted.exchange import starting_strikes
from engine.scripted.gear import parse_gear
from engine.scripted.odds.chances import contest_odds
from engine.scripted.odds.matchup import Competitor, Matchup
from engine.scripted.odds.situation import Situation, contest_chance, is_contest, situation
from engine.services.referee import AnyView
from engine.sides import Pair, both
from engine.survival import odds as struggle
from engine.survival.board import SurvivalView
from engine.survival.contest import chances
from engine.table.state import Stage

_NAMES = "your side", "the other side"
_CONTESTS = {
    "d20": "d20: one opposed roll",
    "survival": "survival: Gods & Monsters. Give targets as the modifiers",
}


@slash(
    "odds",
    "The chances and length of the conflict here, or of any numbers that you give",
    choices={"contest": _CONTESTS},
    modifier="One side’s bonus, like +5. For a team, lead first: +5/+3",
    opponent_modifier="The other side’s bonus. Otherwise the same",
    opponent_gear="The other side’s gear or powers",
    contest="Work out a contest instead of a scripted conflict",
    conflict="Which conflict, when no modifier is given and it is not obvious",
)
async def odds(
    request: Request,
    modifier: str | None = None,
    opponent_modifier: str | None = None,
    strikes: str | None = None,
    gear: str | None = None,
    opponent_gear: str | None = None,
    ruleset: str | None = None,
    options: str | None = None,
    contest: str | None = None,
    conflict: str | None = None,
) -> None:
    scripted_terms = any((strikes, gear, opponent_gear, ruleset, options))
    if modifier is None:
        if opponent_modifier or contest or scripted_terms:
            raise BadInput("Give a modifier too, or nothing at all for the conflict here.")
        view = await _meant(request, conflict)
        await request.say(await _running(request, view) if view.game == NAME else _struggle(view))
    elif conflict:
        raise BadInput("Give a conflict or numbers of your own, not both.")
    elif contest and scripted_terms:
        raise BadInput("A contest has no strikes, gear or ruleset: give only the two numbers.")
    elif contest:
        await request.say(_contest(contest, modifier, opponent_modifier))
    else:
        teams = _team(modifier, gear), _team(opponent_modifier or modifier, opponent_gear)
        given = parse_text.strikes(strikes or "")
        full = both(lambda side: given[side] or starting_strikes(teams[side][0].modifier))
        matchup = Matchup.between(await find_ruleset(request, ruleset, options), teams, full)
        await request.say(await _scripted(request, Situation(matchup, matchup.opening), _NAMES))


def _contest(kind: str, mine: str, theirs: str | None) -> Card:
    if kind == "d20":
        modifiers = parse_text.modifier(mine), parse_text.modifier(theirs or mine)
        return cards.d20_contest(contest_odds(modifiers), _NAMES)
    targets = _target(mine), _target(theirs) if theirs else None
    return cards.survival_contest(chances(*targets), targets, _NAMES)


def _target(text: str) -> int:
    return parse_text.number(text, "A target", -limits.MODIFIER, limits.MODIFIER)


def _team(modifiers: str, gear: str | None) -> list[Competitor]:
    """The gear is the lead's."""
    members = modifiers.split("/")
    if len(members) > limits.SIDE_SIZE:
        raise BadInput(f"A side has {limits.SIDE_SIZE} members at most, like +5/+3/+2.")
    return [
        Competitor(numbers.usual, () if n else parse_gear(gear or ""), numbers.by_action)
        for n, numbers in enumerate(map(parse_modifiers, members))
    ]


async def _meant(request: Request, named: str | None) -> AnyView:
    stages = Stage.LOBBY, Stage.PLAYING
    if not named and not await request.referee.near(request.actor, stages):
        raise NotNow("No conflict is open here. Try /odds modifier:+4 opponent_modifier:+3.")
    view = await find_conflict(request, named, stages, elsewhere=False)
    if view.table.over:
        raise NotNow("That conflict is over.")
    return view


def _struggle(view: SurvivalView) -> Card:
    targets, names = struggle.contest_targets(view), both(view.table.side_name)
    card = cards.survival_contest(struggle.first_sides_chances(targets), targets, names)
    return card if struggle.is_contest(view) else card + cards.ONLY_AS_A_CONTEST


async def _running(request: Request, view: ScriptedView) -> Card:
    at, names = situation(view), both(view.table.side_name)
    if not is_contest(view):
        return await _scripted(request, at, names)
    card = cards.d20_contest(contest_chance(view), names)
    if view.board.contest.settles or view.board.contest.rolled:
        return card
    return card + cards.drawn_out(await request.services.solver.odds(*at), names)


async def _scripted(request: Request, at: Situation, names: Pair[str]) -> Card:
    found = await request.services.solver.odds(*at)
    return cards.scripted(at, found, await request.services.solver.chart(found, names), names)
