"""Makes a slash command of a handler."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.kit.card import OPTIONS_IN_A_MENU
from bot.kit.last_taps import COMMAND_SENT_AGAIN, NO_MESSAGE
from bot.kit.responder import Request, answering
from bot.kit.text import clean, clip
from engine.errors import Refusal

SlashHandler: TypeAlias = Callable[..., Awaitable[None]]
Suggest: TypeAlias = Callable[[Request, str], Awaitable[Iterable[tuple[str, str]]]]
"""Gives a label and a value for each suggestion, from what has been typed so far."""
SlashCommand: TypeAlias = app_commands.Command[Any, ..., None]


@dataclass(frozen=True)
class Slash:
    """A decorator that makes slash commands, with shared descriptions, choices and suggestions."""

    described: Mapping[str, str]
    choices: Mapping[str, Mapping[str, str]]
    suggest: Mapping[str, Suggest]

    def with_options(
        self,
        choices: Mapping[str, Mapping[str, str]] | None = None,
        suggest: Mapping[str, Suggest] | None = None,
        **described: str,
    ) -> "Slash":
        """A `Slash` with more options' descriptions, choices and suggestions, or different ones."""
        return Slash(
            {**self.described, **described},
            {**self.choices, **(choices or {})},
            {**self.suggest, **(suggest or {})},
        )

    def __call__(
        self, name: str, description: str, group: app_commands.Group | None = None, /, **more: Any
    ) -> Callable[[SlashHandler], SlashCommand]:
        """Decorates a handler that takes a `Request`, then its options.

        The keywords are those of `with_options`.
        """
        return functools.partial(self.with_options(**more)._make, name, description, group)

    def _make(
        self, name: str, description: str, group: app_commands.Group | None, handler: SlashHandler
    ) -> SlashCommand:
        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            async with answering(request := Request(interaction)):
                typed = handler, request.actor.channel, tuple(options.items())
                with request.services.last_taps.noting(
                    request.actor.user, NO_MESSAGE, typed, request.referee.now(), COMMAND_SENT_AGAIN
                ) as request.is_repeat:
                    await handler(request, **options)

        options = list(inspect.signature(handler).parameters)[1:]
        app_commands.describe(**{option: self.described[option] for option in options})(callback)
        lists = {
            option: [app_commands.Choice(name=text, value=f"{v}") for v, text in listed.items()]
            for option, listed in self.choices.items()
            if option in options
        }
        app_commands.choices(**lists)(callback)
        command: SlashCommand = app_commands.Command(
            name=name, description=description, callback=callback
        )
        for option, source in self.suggest.items():
            if option in options:
                command.autocomplete(option)(_autocomplete(source))
        if group is not None:
            group.add_command(command)
        return command


def _autocomplete(source: Suggest) -> Any:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            found = list(await source(Request(interaction), typed))[:OPTIONS_IN_A_MENU]
        except Refusal:
            return []
        return [
            app_commands.Choice(name=clip(clean(label), 100) or "?", value=value)
            for label, value in found
        ]

    return complete
