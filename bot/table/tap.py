"""One use of a control, and the table of handlers that a module fills."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

import discord

from bot.kit.attachments import Upload
from bot.kit.card import Form, says
from bot.kit.custom_id import CustomId, changed_fields
from bot.kit.last_taps import NO_MESSAGE
from bot.kit.render import same_controls
from bot.kit.responder import SEND_FAILURES, Request
from bot.kit.text import clean
from bot.table.cards import conflict, frame
from engine.errors import BadInput
from engine.services.referee import AnyView
from engine.sides import Side
from engine.table.turn import Actor, Command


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
        self.changed = changed_fields(data.get("custom_id", ""), self.fields)
        """The form's fields that the user changed. The rest may be out of date by now."""
        self.message_id = interaction.message.id if interaction.message else NO_MESSAGE
        self._resolved: dict[str, Any] = data.get("resolved", {})
        # Prompts count from 1. A control with 0 names its moment in its own way.
        self.prompt = self.id.prompt or None

    @property
    def uploads(self) -> list[Upload]:
        """The files that were given in a form."""
        files = self._resolved.get("attachments", {}).values()
        return [Upload(self.interaction.client, f["filename"], f["size"], f["url"]) for f in files]

    def side(self) -> Side:
        """The side that the control's first argument names."""
        return 1 if self.id.args[0] == "1" else 0

    def form_id(self, verb: str) -> CustomId:
        """The id for a form that this control opens: the same id, with the form's verb."""
        return replace(self.id, verb=verb)

    def person(self) -> Actor:
        """Whoever was chosen in a menu of people, as they stand in this server."""
        user = self._resolved["users"][self.values[0]]
        member = self._resolved.get("members", {}).get(self.values[0])
        if user.get("bot"):
            raise BadInput("That is a bot. Choose a person.")
        if member is None and self.actor.server is not None:
            raise BadInput("Choose someone who is in this server.")
        member = member or {}
        return replace(
            self.actor,
            user=int(user["id"]),
            name=clean(member.get("nick") or user.get("global_name") or user["username"]),
            roles=frozenset(map(int, member.get("roles", ()))),
            manager=discord.Permissions(int(member.get("permissions", 0))).manage_guild,
        )

    async def form(self, form: Form) -> None:
        """Opens a form.

        A menu that opened it is reset, or the same choice again would send nothing.
        """
        await super().form(form)
        if self.values and (source := self.interaction.message):
            with suppress(*SEND_FAILURES):
                await self.interaction.followup.edit_message(source.id, view=same_controls(source))

    async def view(self) -> AnyView:
        """The control's conflict, as the one who tapped may see it."""
        return await self.referee.view(self.id.conflict, self.actor)

    async def allow(self, kind: type[Command], *known: object) -> AnyView:
        """Refuses now what would be refused later, before anyone fills in a form for it."""
        return await self.referee.allow(self.id.conflict, self.actor, kind, self.prompt, *known)

    async def play(self, command: Command) -> AnyView:
        """Plays a command, and leaves the answer to the handler."""
        return await self.referee.play(self.id.conflict, self.actor, command, self.prompt)

    async def play_in_public(self, command: Command) -> AnyView:
        """Plays a command whose answer is the public card."""
        view = await self.play(command)
        if view.table.trouble:
            await self.say(f"Saved.\n{frame.trouble(view.table.trouble)}")
        elif self.interaction.message is None:
            # The card was deleted while its form was open, so there is none to answer with.
            await self.say("Saved.")
        else:
            await self.acknowledge()
        return view

    async def play_on_panel(self, command: Command, done: str) -> AnyView:
        """Plays a command from a private panel, and confirms it there."""
        view = await self.play(command)
        await self.redraw(says(frame.confirmation(view, command, done)))
        return view

    async def play_on_picker(self, command: Command) -> AnyView:
        """Plays a command from a picker, and redraws the picker."""
        view = await self.play(command)
        await self.redraw(conflict.after_choosing(view, self.id.prompt))
        return view


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for part in components:
        if "custom_id" in part and part.get("type") != discord.ComponentType.file_upload.value:
            yield part["custom_id"], part.get("value") or ",".join(part.get("values") or [])
        yield from _fields(
            [part["component"]] if "component" in part else part.get("components", [])
        )


Handler: TypeAlias = Callable[[Tap], Awaitable[None]]


class Controls(dict[str, Handler]):
    """Handlers by verb. A form's verb ends in `!`, and one that is sent twice acts once."""

    def on(self, verb: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self[verb] = handler
            return handler

        return add

    def once(self, verb: str) -> Callable[[Handler], Handler]:
        """Adds a handler that ignores a double tap, for a control that would act twice."""

        def add(handler: Handler) -> Handler:
            @self.on(verb)
            async def unless_repeated(tap: Tap) -> None:
                await (tap.acknowledge() if tap.is_repeat else handler(tap))

            return handler

        return add

    def plays(self, verb: str, command: Command) -> None:
        """Adds a button that plays one command, whose answer is the public card."""

        @self.on(verb)
        async def play(tap: Tap) -> None:
            await tap.play_in_public(command)

    def opens(self, verb: str, kind: type[Command], form: Callable[[AnyView], Form]) -> None:
        """Adds a button that opens a form, for someone who could give the command behind it."""

        @self.on(verb)
        async def open_form(tap: Tap) -> None:
            await tap.form(form(await tap.allow(kind)))
