"""Makes a slash command of a handler, with the options that many commands share."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.cards.text import clean, clip
from bot.commands import suggestions
from bot.responder import Request, answering
from engine.errors import Refusal
from engine.scripted.actions import Action
from engine.scripted.board import ConflictKind, Pace
from engine.scripted.styles import Style
from engine.table.state import Timeout

Handler: TypeAlias = Callable[..., Awaitable[None]]
Suggest: TypeAlias = Callable[[Request, str], Awaitable[Iterable[tuple[str, str]]]]
"""Gives a label and a value for each suggestion, from what has been typed so far."""
SlashCommand: TypeAlias = app_commands.Command[Any, ..., None]

_DESCRIPTIONS = {
    "conflict": "Which conflict, if it is not obvious",
    "modifier": "An attack, save or skill bonus, like +5. It is also the starting strikes",
    "gear": "Gear or powers, like: rope, sabre +1, shield +2 defend",
    "strikes": "Both sides’ strikes, like 7/5, instead of their modifiers",
    "kind": "What it is about. This changes the hints, and no rule",
    "ruleset": "The table of what beats what. /rules shows each",
    "options": "Rule options to switch on, like: sudden death, no cap",
    "computer": "Let the computer script the opposition, in this style",
    "pace": "When each exchange is rolled",
    "deadline": "The time allowed for each decision, like 10m or 2 days, or none",
    "on_timeout": "What happens when a deadline passes",
    "players": "Issue it to these people or roles (@mentions). Otherwise anyone may join",
    "thread": "Open it in a thread of its own",
    "member": "Whose seat",
}
_ACTIONS = {action.value: action.value for action in Action}
_STYLES: dict[str, str] = {
    Style.CUNNING: "cunning: best play",
    Style.RECKLESS: "reckless: attacks, and hardly ever defends",
    Style.GUARDED: "guarded: defends, and more so when hurt",
    Style.TRICKY: "tricky: feints and maneuvers",
    Style.RANDOM: "random: anything at all",
}
_CHOICES: dict[str, Mapping[str, str]] = {
    "kind": {kind.value: kind.value for kind in ConflictKind},
    "pace": {
        Pace.NARRATED: "narrated: wait for Roll",
        Pace.QUICK: "quick: roll at once",
        Pace.POST: "post: roll once both have described or passed",
    },
    "on_timeout": {
        Timeout.WAIT: "wait: keep waiting",
        Timeout.TEAMMATE: "teammate: let a teammate fill in",
        Timeout.DEFAULT: "default: make the default move",
        Timeout.FORFEIT: "forfeit: the late side loses",
    },
    "style": _STYLES,
    "computer": _STYLES | {"off": "off: script it yourself"},
    "action": _ACTIONS,
    "against": _ACTIONS,
}
_SUGGESTIONS: dict[str, Suggest] = {
    "conflict": suggestions.conflicts,
    "member": suggestions.members,
    "ruleset": suggestions.rulesets,
    "options": suggestions.options,
}


def slash(
    name: str,
    description: str,
    group: app_commands.Group | None = None,
    /,
    *,
    choices: Mapping[str, Mapping[str, str]] | None = None,
    suggest: Mapping[str, Suggest] | None = None,
    **described: str,
) -> Callable[[Handler], SlashCommand]:
    """The handler takes an `Request`, then its options. Keywords describe the options."""

    def make(handler: Handler) -> SlashCommand:
        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            async with answering(interaction) as request:
                await handler(request, **options)

        options = list(inspect.signature(handler).parameters)[1:]
        texts, offered = _DESCRIPTIONS | described, _CHOICES | dict(choices or {})
        app_commands.describe(**{option: texts[option] for option in options})(callback)
        lists = {
            option: [app_commands.Choice(name=text, value=f"{v}") for v, text in listed.items()]
            for option, listed in offered.items()
            if option in options
        }
        app_commands.choices(**lists)(callback)
        command: SlashCommand = app_commands.Command(
            name=name, description=description, callback=callback
        )
        for option, source in (_SUGGESTIONS | dict(suggest or {})).items():
            if option in options:
                command.autocomplete(option)(_autocomplete(source))
        if group is not None:
            group.add_command(command)
        return command

    return make


def _autocomplete(source: Suggest) -> Any:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            found = list(await source(Request(interaction), typed))[:25]
        except Refusal:
            return []
        return [
            app_commands.Choice(name=clip(clean(label), 100) or "?", value=value)
            for label, value in found
        ]

    return complete
