"""Someone at a simulated table: what they see, and their taps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import discord
import simcord

from bot.kit.card import REFUSED

_MARKDOWN = re.compile(r"\\(.)|\*+|~~|`|\u200b|^-# ", re.MULTILINE)


@dataclass(frozen=True)
class Shown:
    """A message on the simulated Discord, as it now stands."""

    message: discord.Message

    @property
    def private(self) -> bool:
        return self.message.flags.ephemeral

    @property
    def pings(self) -> list[int]:
        return [int(user) for user in re.findall(r"(?<!\\)<@(\d+)>", self.message.content)]

    @property
    def refusal(self) -> bool:
        return self.private and self.message.content.startswith(REFUSED)

    @property
    def markdown(self) -> str:
        parts = [(e.description, e.footer.text) for e in self.message.embeds]
        return "\n".join(filter(None, [self.message.content, *(t for p in parts for t in p)]))

    @property
    def text(self) -> str:
        """The message as it reads, without the Markdown."""
        return _MARKDOWN.sub(lambda match: match[1] or "", self.markdown).replace("\xa0", " ")

    @property
    def controls(self) -> list[Any]:
        return [each for row in self.message.components for each in getattr(row, "children", ())]

    @property
    def labels(self) -> list[str]:
        """The labels of the message's buttons, and the placeholders of its menus."""
        return [getattr(each, "label", None) or each.placeholder for each in self.controls]


def shown_in(
    channel: simcord.ChannelHandle, viewer: simcord.UserHandle | None = None
) -> list[Shown]:
    return [Shown(message) for message in channel.history(viewer=viewer)]


@dataclass(frozen=True)
class Reply:
    """What Feint did about a command, tap or form."""

    result: simcord.InteractionResult
    in_dm: bool

    @property
    def cards(self) -> list[Shown]:
        sent = (self.result.response, *self.result.followups)
        return [Shown(each.message) for each in sent if each]

    @property
    def card(self) -> Shown:
        return self.cards[-1]

    @property
    def text(self) -> str:
        return "\n".join(card.text for card in self.cards)

    @property
    def fields(self) -> dict[str, dict[str, Any]]:
        """The fields of the form that Feint opened, by name."""
        parts = (self.result.modal or {}).get("components", ())
        return {part["component"]["custom_id"]: part["component"] for part in parts}


class Player:
    """A simulated member of the server, who types commands and taps controls."""

    def __init__(self, member: simcord.MemberActor, channel: simcord.ChannelHandle) -> None:
        self.member, self.user, self.id = member, member.user, member.id
        self.channel = channel
        """The channel in which the player types, and looks for buttons."""

    @property
    def dms(self) -> list[Shown]:
        return shown_in(self.user.dm_channel, self.user)

    @property
    def sees(self) -> list[Shown]:
        """The messages in the player's channel and DMs, with private answers, oldest first."""
        cards = (*shown_in(self.channel, self.user), *self.dms)
        return sorted(cards, key=lambda card: card.message.id)

    async def slash(self, command: str, /, **options: object) -> Reply:
        """Types a command in the player's channel. An option may be a `Player`."""
        given = {k: v.member if isinstance(v, Player) else v for k, v in options.items()}
        return _answered(await self.member.slash(self.channel, command, **given), False)

    async def slash_in_dm(self, command: str, /, **options: object) -> Reply:
        return _answered(await self.user.slash(command, **options), True)

    async def use_post(self, post: discord.Message) -> Reply:
        """Chooses Use as my action on a message."""
        return _answered(
            await self.member.context_menu(self.channel, "Use as my action", post), False
        )

    async def suggestions(
        self, command: str, option: str, typed: str = "", /, **filled: object
    ) -> dict[str, str]:
        """What autocomplete offers: each label with its value."""
        found = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in found}

    async def tap(self, label: str, on: Shown | None = None) -> Reply:
        """Taps the first button with this label, on the newest card that has one."""
        card, control = self._find(label, on)
        actor, in_dm = self._actor_for(card)
        return _answered(await actor.click(card.message, custom_id=control.custom_id), in_dm)

    async def manage(self, label: str, on: Shown | None = None) -> Reply:
        """Taps Manage, and then the button with this label, on whichever page it is."""
        panel = (await self.tap("Manage", on)).card
        if label not in panel.labels and "More" in panel.labels:
            panel = (await self.tap("More", panel)).card
        return await self.tap(label, panel)

    async def choose(self, menu: str, option: "str | Player", on: Shown | None = None) -> Reply:
        """In the menu with this placeholder, picks a person or an option by its first words."""
        card, control = self._find(menu, on)
        value = (
            option.member
            if isinstance(option, Player)
            else next(each.value for each in control.options if each.label.startswith(option))
        )
        actor, in_dm = self._actor_for(card)
        result = await actor.select(card.message, [value], custom_id=control.custom_id)
        return _answered(result, in_dm)

    async def submit(self, form: Reply, /, **typed: str) -> Reply:
        """Submits a form. The fields that are not given keep what they hold."""
        if not form.fields:
            raise LookupError(f"No form was opened. Feint said: {form.text}")
        values = dict(as_filled(form)) | {
            name: [*filter(None, text.split(","))] if "options" in form.fields[name] else text
            for name, text in typed.items()
        }
        actor = self.user if form.in_dm else self.member
        return _answered(await actor.submit_modal(form.result, values), form.in_dm)

    async def fill(self, label: str, /, **typed: str) -> Reply:
        """Taps a button that opens a form, and submits it."""
        return await self.submit(await self.tap(label), **typed)

    def _find(self, label: str, on: Shown | None) -> tuple[Shown, Any]:
        for card in [on] if on else reversed(self.sees):
            found = [c for c, text in zip(card.controls, card.labels, strict=True) if text == label]
            if found:
                return card, found[0]
        raise LookupError(f"{self.user.name} sees no control called {label}")

    def _actor_for(self, card: Shown) -> tuple[simcord.UserHandle | simcord.MemberActor, bool]:
        in_dm = card.message.channel.id == self.user.dm_channel.id
        return (self.user if in_dm else self.member), in_dm


def as_filled(form: Reply) -> Iterator[tuple[str, object]]:
    """What each field of a form holds as it opens."""
    for name, field in form.fields.items():
        if "options" in field:
            yield name, [option["value"] for option in field["options"] if option.get("default")]
        else:
            yield name, field.get("value") or ""


def _answered(result: simcord.InteractionResult, in_dm: bool) -> Reply:
    if not result.acknowledged:
        raise TimeoutError("Feint did not answer the interaction")
    return Reply(result, in_dm)
