"""`/feint` and `/help`."""

from bot.home.controls import front_door
from bot.kit.responder import Request
from bot.table.commands.options import slash


@slash("feint", "Start here: what is waiting for you, and every way to play")
async def feint(request: Request) -> None:
    await request.say(await front_door(request))


@slash("help", "How Feint works. The same as /feint")
async def help_(request: Request) -> None:
    await request.say(await front_door(request))
