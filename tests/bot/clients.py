"""Interactions as a client sends them, for controls that no card in the simulator now holds."""

import discord
from simcord import InteractionResult
from simcord.backend.serializers import message_payload
from simcord.interactions import base_payload

from bot.demo.player import Reply, as_filled

_BUTTON, _MENU, _TEXT, _PEOPLE, _LABEL = 2, 3, 4, 5, 18


async def use(sim, user, message, custom_id, values=None, fields=None, member=None):
    """Taps a button, chooses `values` or a `member` in a menu, or submits a form's `fields`.

    `message` is the simulator's own record of the message that the control was on.
    """
    backend, kind = sim.env.backend, discord.InteractionType.component
    if fields is not None:
        kind = discord.InteractionType.modal_submit
        data = {"components": [{"type": _LABEL, "component": _field(*f)} for f in fields.items()]}
    elif member is not None:
        data = {
            "component_type": _PEOPLE,
            "values": [str(member.id)],
            "resolved": _resolved(sim, member),
        }
    elif values is not None:
        data = {"component_type": _MENU, "values": values}
    else:
        data = {"component_type": _BUTTON}
    server = backend.get_channel(message.channel_id).guild_id
    record, payload = base_payload(
        backend,
        type=kind.value,
        channel_id=message.channel_id,
        guild_id=server,
        user_id=user.id,
        data=data | {"custom_id": custom_id},
    )
    record.source_message_id = message.id
    backend.emit("INTERACTION_CREATE", payload | {"message": message_payload(backend, message)})
    await sim.env.settle()
    return Reply(InteractionResult(sim.env, record), in_dm=server is None)


def _resolved(sim, member):
    """What Discord tells of the person who was chosen in a menu."""
    roles = sim.env.backend.get_guild(sim.server.id).members[member.id].role_ids
    return {
        "users": {str(member.id): {"id": str(member.id), "username": member.user.name}},
        "members": {str(member.id): {"roles": [*map(str, roles)]}},
    }


def _field(name, entered):
    if isinstance(entered, list):
        return {"type": _MENU, "custom_id": name, "values": entered}
    return {"type": _TEXT, "custom_id": name, "value": entered}


async def tap_as_it_was(sim, player, card, label):
    """Taps a control on a copy of a card that has since been redrawn, as a slow client would."""
    custom_id = next(each.custom_id for each in card.controls if each.label == label)
    message = sim.env.backend.get_message(card.message.channel.id, card.message.id)
    return await use(sim, player.user, message, custom_id)


def submitter(sim, player, card, form):
    """A function that submits a form opened from `card`, as often as it is called."""
    message = sim.env.backend.get_message(card.message.channel.id, card.message.id)

    def submit(**typed):
        fields = dict(as_filled(form)) | typed
        return use(sim, player.user, message, form.result.modal["custom_id"], fields=fields)

    return submit
