"""`/privacy`: see what is kept about you. Its buttons erase it."""

from bot.kit.responder import Request
from bot.privacy import cards
from bot.privacy.files import data_files
from bot.table.commands.options import slash


@slash("privacy", "See what Feint keeps about you, or erase it")
async def privacy(request: Request) -> None:
    user, services = request.actor.user, request.services
    summary = await services.privacy.summary(user)
    await request.say(cards.overview(summary, services.privacy_url))
    if summary.anything:
        data = await services.privacy.held(user)
        files = await services.heavy_jobs.run(user, data_files, data, user)
        for number, file in enumerate(files, start=1):
            await request.say(cards.copy_of_data(file, number, len(files)))
