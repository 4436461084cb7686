"""`/odds` and `/rules`: the commands whose options offer both games."""

from collections.abc import Callable
from functools import partial

from bot.kit.card import Card
from bot.kit.responder import Request
from bot.scripted.commands.options import slash
from bot.scripted.controls import odds as scripted
from bot.scripted.controls.terms import find_ruleset, pairings
from bot.survival.cards import rules as survival_rules
from bot.survival.controls import odds as survival
from bot.table.cards.game import GAME_CARDS
from bot.table.commands.find_conflict import find_conflict
from bot.table.controls.manage import odds_of
from engine.errors import BadInput, NotNow
from engine.scripted.ruleset_file import DEFAULT
from engine.services.referee import AnyView
from engine.table.state import Stage

_OPEN = Stage.LOBBY, Stage.PLAYING
_CONTEST_ODDS: dict[str, Callable[[str, str | None], Card]] = {
    "d20": partial(scripted.of_contest, DEFAULT),
    "pools": partial(scripted.of_contest, "pools"),
    "survival": survival.of_contest,
}
_CONTESTS = {
    "d20": "d20: one opposed roll",
    "pools": "pools: one versus test. Give dice as the modifiers",
    "survival": "survival: Gods & Monsters. Give targets as the modifiers",
}


@slash(
    "odds",
    "The chances and length of the conflict here, or of any numbers that you give",
    choices={"contest": _CONTESTS},
    modifier="One side’s bonus, like +5, or its dice. For a team, lead first: +5/+3",
    opponent_modifier="The other side’s bonus or dice. Otherwise the same",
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
        await request.say(await odds_of(request, await _conflict_meant(request, conflict)))
    elif conflict:
        raise BadInput("Give a conflict or numbers of your own, not both.")
    elif contest and scripted_terms:
        raise BadInput("A contest has no strikes, gear or ruleset: give only the two numbers.")
    elif contest:
        await request.say(_CONTEST_ODDS[contest](modifier, opponent_modifier))
    else:
        played, sides = await find_ruleset(request, ruleset, options), (modifier, opponent_modifier)
        await request.say(
            await scripted.of_numbers(request, played, sides, (gear, opponent_gear), strikes)
        )


async def _conflict_meant(request: Request, named: str | None) -> AnyView:
    """The conflict that `/odds` means when it is given no numbers."""
    if not named and not await request.referee.conflicts_for(request.actor, _OPEN):
        raise NotNow("No conflict is open here. Try /odds modifier:+4 opponent_modifier:+3.")
    return await find_conflict(request, named, _OPEN, elsewhere=False)


@slash(
    "rules",
    "A ruleset’s table, what one pairing does, or the rules of Gods & Monsters",
    choices={"survival": {topic: topic for topic in survival_rules.TOPICS}},
    ruleset="Which ruleset. Otherwise the one being played here",
    action="Only this action",
    against="Only against this action",
    survival="A part of the Gods & Monsters rules, instead",
)
async def rules(
    request: Request,
    ruleset: str | None = None,
    action: str | None = None,
    against: str | None = None,
    survival: str | None = None,
) -> None:
    views = [] if ruleset else await request.referee.conflicts_for(request.actor, _OPEN)
    here = [v for v in views if request.in_own_dm or v.table.place.channel == request.actor.channel]
    if survival:
        await request.say(survival_rules.rules(survival))
    elif here and not (action or against):
        await request.say(GAME_CARDS[here[0].game].rules(here[0]))
    else:
        await request.say(await pairings(request, here, ruleset, action, against))
