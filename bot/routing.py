"""Routes every tap and form by its id, so that controls outlive a restart."""

from contextlib import suppress

import discord

from bot.duels import controls as duels
from bot.encounters import controls as encounters
from bot.home import controls as home
from bot.kit.card import Card, says
from bot.kit.responder import answering, refusal_card
from bot.kit.text import escape
from bot.privacy import controls as privacy
from bot.table.cards import conflict
from bot.table.controls import aftermath, manage, table
from bot.table.controls.game import GAME_CONTROLS
from bot.table.tap import Tap
from engine.errors import LockedIn, NotNow, Refusal, Stale

CONTROLS = table.controls | duels.controls | home.controls | manage.controls | privacy.controls
CONTROLS |= aftermath.controls | encounters.controls
for _game in GAME_CONTROLS.values():
    CONTROLS |= _game.controls


async def route(interaction: discord.Interaction) -> None:
    async with answering(tap := Tap(interaction)):
        if tap.id.verb not in CONTROLS:
            raise Stale("Feint does not know that control. /feint shows where things stand.")
        tap.services.refused_forms.pop((tap.actor.user, str(tap.id)), None)
        try:
            await CONTROLS[tap.id.verb](tap)
        except Refusal as refusal:
            await tap.say(
                refusal_card(tap, refusal) + await _where(tap, refusal) + _keep_typing(tap, refusal)
            )


async def _where(tap: Tap, refusal: Refusal) -> Card:
    """What an out-of-date control does not show."""
    if isinstance(refusal, Stale | LockedIn) and tap.id.conflict:
        with suppress(Refusal):
            view = await tap.view()
            # They locked in on another copy of the picker, so this one has no Unlock.
            picker = conflict.picker(view) if isinstance(refusal, LockedIn) else None
            return picker or says(conflict.standing(view))
    return Card()


def _keep_typing(tap: Tap, refusal: Refusal) -> Card:
    """Gives back what was typed into a refused form, or keeps it for when the form reopens."""
    typed = [escape(text) for text in tap.fields.values() if text.strip()]
    if not typed:
        return Card()
    if isinstance(refusal, NotNow):
        return says(f"You typed: {' · '.join(typed)}")
    tap.services.refused_forms[tap.actor.user, str(tap.id)] = tap.fields
    return says("Open the form again: what you typed is still in it.")
