"""Routes every tap and form by its id, so that controls outlive a restart."""

from contextlib import suppress

import discord

from bot.kit.card import Card, says
from bot.kit.last_taps import DOUBLE_TAP, FORM_SENT_AGAIN
from bot.kit.responder import answering, refusal_card
from bot.kit.text import escape
from bot.table.cards import conflict
from bot.table.tap import Controls, Handler, Tap
from engine.errors import LockedIn, NotNow, Refusal, Stale


async def route(interaction: discord.Interaction, controls: Controls) -> None:
    async with answering(tap := Tap(interaction)):
        if tap.id.verb not in controls:
            await tap.say(await _in_place_of_an_old_control(tap))
            return
        tap.services.refused_forms.pop((tap.actor.user, str(tap.id)), None)
        try:
            await _handle(tap, controls[tap.id.verb])
        except Refusal as refusal:
            await tap.say(
                refusal_card(tap, refusal)
                + await _where_things_stand(tap, refusal)
                + _keep_what_was_typed(tap, refusal)
            )


async def _handle(tap: Tap, handler: Handler) -> None:
    """Runs the handler, unless this is a form that has been submitted already."""
    is_form = tap.interaction.type is discord.InteractionType.modal_submit
    files = tuple((upload.filename, upload.size) for upload in tap.uploads)
    with tap.services.last_taps.noting(
        tap.actor.user,
        tap.message_id,
        (str(tap.id), tap.values, tuple(tap.fields.items()), files),
        tap.referee.now(),
        within=FORM_SENT_AGAIN if is_form else DOUBLE_TAP,
    ) as tap.is_repeat:
        if is_form and tap.is_repeat:
            await tap.say("That form arrived twice, and counts once.")
        else:
            await handler(tap)


async def _in_place_of_an_old_control(tap: Tap) -> Card:
    """The present card, so that play goes on from a message that an earlier release posted."""
    if not tap.id.conflict:
        raise Stale("That button is out of date. /feint shows where things stand.")
    refusal = refusal_card(tap, Stale("That button is out of date. This is where things stand."))
    return refusal + conflict.status(await tap.view())


async def _where_things_stand(tap: Tap, refusal: Refusal) -> Card:
    """Where the conflict stands, to go under the refusal of an out-of-date control."""
    if isinstance(refusal, Stale | LockedIn) and tap.id.conflict:
        with suppress(Refusal):
            view = await tap.view()
            # They locked in on another copy of the picker, so this one has no Unlock.
            picker = conflict.picker(view) if isinstance(refusal, LockedIn) else None
            return picker or says(conflict.standing(view))
    return Card()


def _keep_what_was_typed(tap: Tap, refusal: Refusal) -> Card:
    """Gives back what was typed into a refused form, or keeps it for when the form reopens."""
    typed = [escape(text) for text in tap.fields.values() if text.strip()]
    if not typed:
        return Card()
    if isinstance(refusal, NotNow):
        return says(f"You typed: {' · '.join(typed)}")
    tap.services.refused_forms[tap.actor.user, str(tap.id)] = tap.fields
    return says("Open the form again: what you typed is still in it.")
