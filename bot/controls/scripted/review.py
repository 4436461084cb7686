"""Review, on the closing card."""

from bot.cards.card import Card
from bot.cards.scripted import review as cards
from bot.controls.tap import Controls, Tap
from bot.responder import Request
from engine.errors import NotNow
from engine.scripted.odds.review.course import course_of
from engine.sides import both

controls = Controls()


@controls.on("review")
async def review(tap: Tap) -> None:
    await tap.say(await review_card(tap, tap.id.conflict))


async def review_card(request: Request, conflict: str) -> Card:
    """Made from what the asker may see, in the solver's process, so play never waits for it."""
    view, history = await request.referee.history(conflict, request.actor, private=True)
    if not view.table.over:
        raise NotNow("That conflict is in play again. It can be reviewed once it ends.")
    solver, asker = request.services.solver, request.actor.user
    found = await solver.review(course_of(view, history), asker=asker)
    chart = await solver.review_chart(found, both(view.table.side_name), asker=asker)
    return cards.review(view, found, chart)
