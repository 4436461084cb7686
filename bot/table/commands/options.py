"""The options that many commands share, and what autocomplete offers for them."""

from bot.kit.responder import Request
from bot.kit.slash import Slash
from bot.table.commands.find_conflict import find_conflict
from engine.table.state import Mode, Stage, Timeout

_STAGES = {
    Stage.LOBBY: "in the lobby",
    Stage.PLAYING: "in play",
    Stage.ENDED: "ended",
    Stage.SEALED: "sealed",
}


async def conflicts(request: Request, typed: str) -> list[tuple[str, str]]:
    views = await request.referee.conflicts_for(request.actor, tuple(Stage))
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


slash = Slash(
    {
        "conflict": "Which conflict, if it is not obvious",
        "deadline": "The time allowed for each decision, like 10m or 2 days, or none",
        "on_timeout": "What happens when a deadline passes",
        "players": "Issue it to these people or roles (@mentions). Otherwise anyone may join",
        "thread": "Open it in a thread of its own",
        "member": "Whose seat",
        "mode": "Who fills the sides",
        "goal": "What the opposition wants",
        "players_goal": "What the players want",
    },
    {
        "mode": {Mode.GM: "gm: you against a team", Mode.TEAMS: "teams: players on both sides"},
        "on_timeout": {
            Timeout.WAIT: "wait: keep waiting",
            Timeout.TEAMMATE: "teammate: let a teammate fill in",
            Timeout.DEFAULT: "default: make the default move",
            Timeout.FORFEIT: "forfeit: the late side loses",
        },
    },
    {"conflict": conflicts, "member": members},
)
