"""Routes every tap and form by its id, so that controls outlive a restart."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import discord

from bot.cards import conflict
from bot.cards.card import Card, says
from bot.cards.text import escape
from bot.controls import privacy, table
from bot.controls.scripted import advice, characters, lobby, play, stats
from bot.controls.survival import lobby as survival_lobby
from bot.controls.survival import play as survival
from bot.controls.tap import Tap
from bot.custom_id import CustomId
from bot.responder import answering, refusal_card
from engine.errors import LockedIn, NotNow, Refusal, Stale

CONTROLS = (
    table.controls
    | lobby.controls
    | play.controls
    | advice.controls
    | characters.controls
    | stats.controls
    | privacy.controls
    | survival.controls
    | survival_lobby.controls
)


async def route(interaction: discord.Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    async with answering(interaction) as request:
        control = CustomId.parse(data.get("custom_id", ""))
        if control is None or control.verb not in CONTROLS:
            raise Stale("Feint does not know that control. /conflict status brings a new card.")
        fields = dict(_fields(data.get("components", [])))
        tap = Tap(request, control, tuple(data.get("values", ())), fields)
        request.services.refused_forms.pop((request.actor.user, str(control)), None)
        try:
            await CONTROLS[control.verb](tap)
        except Refusal as refusal:
            await request.say(
                refusal_card(refusal) + await _where(tap, refusal) + _keep_typing(tap, refusal)
            )


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for part in components:
        if "custom_id" in part:
            yield part["custom_id"], part.get("value") or "".join(part.get("values") or [])
        yield from _fields(
            [part["component"]] if "component" in part else part.get("components", [])
        )


async def _where(tap: Tap, refusal: Refusal) -> Card:
    """What an out-of-date control does not show."""
    if isinstance(refusal, Stale | LockedIn) and tap.id.conflict:
        with suppress(Refusal):
            view = await tap.request.referee.view(tap.id.conflict, tap.request.actor)
            # They locked in on another copy of the picker, so this one has no Unlock.
            picker = conflict.picker(view) if isinstance(refusal, LockedIn) else None
            return picker or says(conflict.standing(view))
    return Card()


def _keep_typing(tap: Tap, refusal: Refusal) -> Card:
    """Nothing typed into a refused form is lost."""
    typed = [escape(text) for text in tap.fields.values() if text.strip()]
    if not typed:
        return Card()
    if isinstance(refusal, NotNow):
        return says(f"You typed: {' · '.join(typed)}")
    tap.request.services.refused_forms[tap.request.actor.user, str(tap.id)] = tap.fields
    return says("Open the form again: what you typed is still in it.")
