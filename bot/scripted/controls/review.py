"""Review, on the closing card."""

from bot.scripted.cards import review as cards
from bot.table.tap import Controls, Tap
from engine.errors import NotNow
from engine.scripted.odds.review.played import played_conflict
from engine.sides import both

controls = Controls()


@controls.on("review")
async def review(tap: Tap) -> None:
    """Reviews what the asker may see, in the solver's process, so play never waits for it."""
    view, history = await tap.referee.history(tap.id.conflict, tap.actor, private=True)
    if not view.table.over:
        raise NotNow("That conflict is in play again. It can be reviewed once it ends.")
    solver, asker = tap.services.solver, tap.actor.user
    found = await solver.review(played_conflict(view, history), asker=asker)
    chart = await solver.review_chart(found, both(view.table.side_name), asker=asker)
    await tap.say(cards.review(view, found, chart))
