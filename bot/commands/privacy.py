"""`/privacy`: see what is kept about you. Its buttons erase it."""

from bot.cards import privacy as cards
from bot.commands.slash import slash
from bot.responder import Ask


@slash("privacy", "See what Feint keeps about you, or erase it")
async def privacy(ask: Ask) -> None:
    user, services = ask.actor.user, ask.services
    await ask.say(cards.held(await services.privacy.held(user), user, services.privacy_url))
