"""Routes every tap and form by its id, so that controls outlive a restart."""

from contextlib import suppress

import discord

from bot.kit.card import Card, says
from bot.kit.responder import answering, refusal_card
from bot.kit.text import escape
from bot.table.cards import conflict
from bot.table.tap import Controls, Tap
from engine.errors import LockedIn, NotNow, Refusal, Stale


async def route(interaction: discord.Interaction, controls: Controls) -> None:
    async with answering(tap := Tap(interaction)):
        if tap.id.verb not in controls:
            await tap.say(await _in_place_of_an_old_control(tap))
            return
        tap.services.refused_forms.pop((tap.actor.user, str(tap.id)), None)
        last_taps, message = tap.services.last_taps, tap.message_id
        choice = str(tap.id), tap.values
        tap.is_repeat = last_taps.note(tap.actor.user, message, choice, tap.referee.now())
        try:
            await controls[tap.id.verb](tap)
        except Refusal as refusal:
            last_taps.forget(tap.actor.user, message)
            await tap.say(
                refusal_card(tap, refusal) + await _where(tap, refusal) + _keep_typing(tap, refusal)
            )


async def _in_place_of_an_old_control(tap: Tap) -> Card:
    """The present card, so that play goes on from a message that an earlier release posted."""
    if not tap.id.conflict:
        raise Stale("That button is out of date. /feint shows where things stand.")
    refusal = refusal_card(tap, Stale("That button is out of date. This is where things stand."))
    return refusal + conflict.status(await tap.view())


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
