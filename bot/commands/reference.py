"""`/feint`, `/help` and `/rules`."""

from bot.cards.games import GAME_CARDS
from bot.cards.survival import rules as survival_rules
from bot.commands.scripted.options import slash
from bot.controls.home import front_door
from bot.controls.scripted.terms import pairings
from bot.responder import Request
from engine.table.state import Stage


@slash("feint", "Start here: what is waiting for you, and every way to play")
async def feint(request: Request) -> None:
    await request.say(await front_door(request))


@slash("help", "How Feint works. The same as /feint")
async def help_(request: Request) -> None:
    await request.say(await front_door(request))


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
    near = (
        [] if ruleset else await request.referee.near(request.actor, (Stage.LOBBY, Stage.PLAYING))
    )
    here = [v for v in near if request.in_own_dm or v.table.place.channel == request.actor.channel]
    if survival:
        await request.say(survival_rules.rules(survival))
    elif here and not (action or against):
        await request.say(GAME_CARDS[here[0].game].rules(here[0]))
    else:
        await request.say(await pairings(request, here, ruleset, action, against))
