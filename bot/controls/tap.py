"""One use of a control, and the table of handlers that a module fills."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from bot.cards import conflict, frame
from bot.custom_id import CustomId
from bot.responder import Request
from engine.services.referee import AnyView
from engine.sides import Side
from engine.table.turn import Command


@dataclass(frozen=True)
class Tap:
    request: Request
    id: CustomId
    values: tuple[str, ...] = field(default=(), repr=False)
    """What was chosen in a menu."""
    fields: dict[str, str] = field(default_factory=dict, repr=False)
    """What was entered in a form."""

    def side(self, index: int = 0) -> Side:
        return 1 if self.id.args[index] == "1" else 0

    def then(self, verb: str) -> CustomId:
        """The id for a form that this control opens."""
        return replace(self.id, verb=verb)

    async def rehearse(self, command: Command) -> AnyView:
        """Refuses now what would be refused later, before anyone fills in a form for it."""
        request = self.request
        return await request.referee.check(self.id.conflict, request.actor, command, self._prompt)

    async def play(self, command: Command) -> AnyView:
        request = self.request
        return await request.referee.play(self.id.conflict, request.actor, command, self._prompt)

    async def play_in_public(self, command: Command) -> AnyView:
        """Plays a command whose answer is the public card."""
        view = await self.play(command)
        if view.table.trouble:
            await self.request.say(f"Saved.\n{frame.trouble(view.table.trouble)}")
        else:
            await self.request.acknowledge()
        return view

    async def play_on_picker(self, command: Command) -> AnyView:
        """Plays a command from a picker, and redraws the picker."""
        view = await self.play(command)
        await self.request.redraw(conflict.after_choosing(view, self.id.prompt))
        return view

    @property
    def _prompt(self) -> int | None:
        # Prompts count from 1. A control with 0 names its moment in its own way.
        return self.id.prompt or None


Handler: TypeAlias = Callable[[Tap], Awaitable[None]]


class Controls(dict[str, Handler]):
    """Handlers by verb. A form's verb ends in `!`."""

    def on(self, verb: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self[verb] = handler
            return handler

        return add
