"""`/help` and `/rules`."""

from bot.cards.help import HELP
from bot.cards.scripted.rules import rules as rules_card
from bot.commands.opening import find_ruleset
from bot.commands.slash import slash
from bot.responder import Ask
from engine.scripted.actions import Action
from engine.scripted.board import Board
from engine.table.state import Stage


@slash("help", "How Feint works, on one screen")
async def help_(ask: Ask) -> None:
    await ask.say(HELP)


@slash(
    "rules",
    "A ruleset’s table, or what one pairing does",
    ruleset="Which ruleset. Otherwise the one being played here",
    action="Only this action",
    against="Only against this action",
)
async def rules(
    ask: Ask, ruleset: str | None = None, action: str | None = None, against: str | None = None
) -> None:
    near = [] if ruleset else await ask.referee.near(ask.actor, (Stage.LOBBY, Stage.PLAYING))
    here = (
        v for v in near if ask.actor.server is None or v.table.place.channel == ask.actor.channel
    )
    played = next((view.board.ruleset for view in here if isinstance(view.board, Board)), None)
    shown = played or await find_ruleset(ask, ruleset)
    mine, theirs = (Action(each) if each else None for each in (action, against))
    await ask.say(rules_card(shown, mine, theirs))
