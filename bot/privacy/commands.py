"""`/privacy`: see what is kept about you. Its buttons erase it."""

import asyncio

from bot.kit.responder import Request
from bot.privacy import cards
from bot.table.commands.options import slash


@slash("privacy", "See what Feint keeps about you, or erase it")
async def privacy(request: Request) -> None:
    user, services = request.actor.user, request.services
    held = await services.privacy.held(user)
    # The file of a long past takes a while to write.
    await request.say(await asyncio.to_thread(cards.held, held, user, services.privacy_url))
