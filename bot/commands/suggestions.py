"""What autocomplete offers for the options that many commands share."""

from bot.commands.which import which
from bot.responder import Ask
from engine.scripted.ruleset_file import built_in
from engine.table.state import Stage

_STAGES = {
    Stage.LOBBY: "in the lobby",
    Stage.PLAYING: "in play",
    Stage.ENDED: "ended",
    Stage.SEALED: "sealed",
}


async def conflicts(ask: Ask, typed: str) -> list[tuple[str, str]]:
    views = await ask.referee.near(ask.actor, tuple(Stage))
    tables = sorted((view.table for view in views), key=lambda table: table.over)
    return [
        (f"{table.title[:75]} · {_STAGES[table.stage]} · {table.id[:4]}", table.id)
        for table in tables
        if typed.casefold() in table.title.casefold()
    ]


async def members(ask: Ask, typed: str) -> list[tuple[str, str]]:
    table = (await which(ask, ask.interaction.namespace.conflict)).table
    names = ((table.name(seat.id), f"#{seat.id}") for seat in table.seats)
    return [(name, value) for name, value in names if typed.casefold() in name.casefold()]


async def rulesets(_: Ask, typed: str) -> list[tuple[str, str]]:
    return [
        (f"{name}{' (deprecated)' if ruleset.deprecated else ''}: {ruleset.about}", name)
        for name, ruleset in built_in().items()
        if typed.casefold() in name
    ]
