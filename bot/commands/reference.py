"""`/help` and `/rules`."""

from bot.cards.help import HELP
from bot.cards.scripted.rules import rules as rules_card
from bot.cards.survival import rules as survival_rules
from bot.commands.opening import find_ruleset
from bot.commands.slash import slash
from bot.responder import Request
from engine.scripted.actions import Action
from engine.scripted.board import Board
from engine.survival.board import Board as Struggle
from engine.table.state import Stage


@slash("help", "How Feint works, on one screen")
async def help_(request: Request) -> None:
    await request.say(HELP)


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
    here = [
        v
        for v in near
        if request.actor.server is None or v.table.place.channel == request.actor.channel
    ]
    newest = here[0].board if here and not (action or against) else None
    if not survival and isinstance(newest, Struggle):
        opens_so = newest.opens_as_contest and not here[0].table.began
        survival = "contest" if newest.in_contest or opens_so else "conflict"
    if survival:
        await request.say(survival_rules.rules(survival))
        return
    played = next((view.board.ruleset for view in here if isinstance(view.board, Board)), None)
    shown = played or await find_ruleset(request, ruleset)
    mine, theirs = (Action(each) if each else None for each in (action, against))
    await request.say(rules_card(shown, mine, theirs))
