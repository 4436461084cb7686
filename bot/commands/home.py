"""`/feint` and `/help`."""

from bot.commands.slash import slash
from bot.controls.home import front_door
from bot.responder import Request


@slash("feint", "Start here: what is waiting for you, and every way to play")
async def feint(request: Request) -> None:
    await request.say(await front_door(request))


@slash("help", "How Feint works. The same as /feint")
async def help_(request: Request) -> None:
    await request.say(await front_door(request))
