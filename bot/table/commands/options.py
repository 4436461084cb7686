"""What autocomplete offers for the options that many commands share."""

from bot.kit.responder import Request
from bot.table.commands.find_conflict import find_conflict
from engine.table.state import Stage

_STAGES = {
    Stage.LOBBY: "in the lobby",
    Stage.PLAYING: "in play",
    Stage.ENDED: "ended",
    Stage.SEALED: "sealed",
}


async def conflicts(request: Request, typed: str) -> list[tuple[str, str]]:
    views = await request.referee.near(request.actor, tuple(Stage))
    tables = sorted((view.table for view in views), key=lambda table: table.over)
    return [
        (f"{table.title[:75]} · {_STAGES[table.stage]} · {table.tag}", table.id)
        for table in tables
        if typed.casefold() in table.title.casefold()
    ]


async def members(request: Request, typed: str) -> list[tuple[str, str]]:
    table = (await find_conflict(request, request.interaction.namespace.conflict)).table
    names = ((table.name(seat.id), f"#{seat.id}") for seat in table.seats)
    return [(name, value) for name, value in names if typed.casefold() in name.casefold()]
