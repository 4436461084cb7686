"""One use of a control, and the table of handlers that a module fills."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import Any, TypeAlias

import discord

from bot.cards import conflict, frame
from bot.custom_id import CustomId
from bot.responder import Request
from engine.services.referee import AnyView
from engine.sides import Side
from engine.table.turn import Command


class Tap(Request):
    """A tap on a button, a choice in a menu, or a form that was submitted."""

    def __init__(self, interaction: discord.Interaction) -> None:
        super().__init__(interaction)
        data: dict[str, Any] = dict(interaction.data or {})
        self.id = CustomId.parse(data.get("custom_id", "")) or CustomId("")
        self.values: tuple[str, ...] = tuple(data.get("values", ()))
        """What was chosen in a menu."""
        self.fields = dict(_fields(data.get("components", [])))
        """What was entered in a form."""
        # Prompts count from 1. A control with 0 names its moment in its own way.
        self._prompt = self.id.prompt or None

    def side(self, index: int = 0) -> Side:
        return 1 if self.id.args[index] == "1" else 0

    def then(self, verb: str) -> CustomId:
        """The id for a form that this control opens."""
        return replace(self.id, verb=verb)

    async def view(self) -> AnyView:
        """The control's conflict, as the one who tapped may see it."""
        return await self.referee.view(self.id.conflict, self.actor)

    async def allow(self, kind: type[Command], *known: object) -> AnyView:
        """Refuses now what would be refused later, before anyone fills in a form for it."""
        return await self.referee.allow(self.id.conflict, self.actor, kind, self._prompt, *known)

    async def play(self, command: Command) -> AnyView:
        """Plays a command, and leaves the answer to the handler."""
        return await self.referee.play(self.id.conflict, self.actor, command, self._prompt)

    async def play_in_public(self, command: Command) -> AnyView:
        """Plays a command whose answer is the public card."""
        view = await self.play(command)
        if view.table.trouble:
            await self.say(f"Saved.\n{frame.trouble(view.table.trouble)}")
        else:
            await self.acknowledge()
        return view

    async def play_on_picker(self, command: Command) -> AnyView:
        """Plays a command from a picker, and redraws the picker."""
        view = await self.play(command)
        await self.redraw(conflict.after_choosing(view, self.id.prompt))
        return view


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for part in components:
        if "custom_id" in part:
            yield part["custom_id"], part.get("value") or "".join(part.get("values") or [])
        yield from _fields(
            [part["component"]] if "component" in part else part.get("components", [])
        )


Handler: TypeAlias = Callable[[Tap], Awaitable[None]]


class Controls(dict[str, Handler]):
    """Handlers by verb. A form's verb ends in `!`."""

    def on(self, verb: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self[verb] = handler
            return handler

        return add
