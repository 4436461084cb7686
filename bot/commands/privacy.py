"""`/privacy`: see what is kept about you. Its buttons erase it."""

from bot.cards import privacy as cards
from bot.commands.slash import slash
from bot.responder import Request


@slash("privacy", "See what Feint keeps about you, or erase it")
async def privacy(request: Request) -> None:
    user, services = request.actor.user, request.services
    await request.say(cards.held(await services.privacy.held(user), user, services.privacy_url))
