"""What autocomplete offers for the options that many commands share."""

from bot.commands.find_conflict import ID_SHOWN, find_conflict
from bot.controls.scripted.saved_sheets import store_of
from bot.responder import Request
from engine import limits
from engine.scripted.ruleset_file import OPTIONS, as_name, built_in
from engine.sheets.saved import ListKind, folded, matching_names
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
        (f"{table.title[:75]} · {_STAGES[table.stage]} · {table.id[:ID_SHOWN]}", table.id)
        for table in tables
        if typed.casefold() in table.title.casefold()
    ]


async def opposition(request: Request, typed: str) -> list[tuple[str, str]]:
    """Saved NPCs, and then what was typed, which need not be one."""
    names = matching_names(await store_of(request, ListKind.NPC).names(), typed)
    own = typed.strip()
    if own and len(own) <= limits.NAME and folded(own) not in map(folded, names[:1]):
        names = [*names[:24], own]
    return [(name, name) for name in names]


async def members(request: Request, typed: str) -> list[tuple[str, str]]:
    table = (await find_conflict(request, request.interaction.namespace.conflict)).table
    names = ((table.name(seat.id), f"#{seat.id}") for seat in table.seats)
    return [(name, value) for name, value in names if typed.casefold() in name.casefold()]


async def rulesets(request: Request, typed: str) -> list[tuple[str, str]]:
    return [
        (f"{name}{' (deprecated)' if ruleset.deprecated else ''}: {ruleset.about}", name)
        for name, ruleset in built_in().items()
        if as_name(typed) in name
    ] + await house_rulesets(request, typed)


async def house_rulesets(request: Request, typed: str) -> list[tuple[str, str]]:
    listed = await request.services.rulesets.listed(request.actor.server)
    return [
        (f"{name} (house): {about}".removesuffix(": "), name)
        for name, about in listed.items()
        if as_name(typed) in name
    ]


async def options(_: Request, typed: str) -> list[tuple[str, str]]:
    """Completes the last of a list or, after a whole one, offers each that could follow."""
    words = [word.strip() for word in typed.lower().split(",")]
    chosen = [word for word in dict.fromkeys(words) if word in OPTIONS]
    whole = words[-1] in OPTIONS
    more = (each for each in OPTIONS if each not in chosen and (whole or words[-1] in each))
    lists = [chosen] * whole + [[*chosen, each] for each in more]
    return [(", ".join(each), ", ".join(each)) for each in lists]
