"""`/settings`, and `/settings me`: a person's own settings."""

from discord import app_commands

from bot.kit.card import Card, says
from bot.kit.responder import Request
from bot.table.commands.options import slash
from engine.table.preferences import PersonSettings

group = app_commands.Group(name="settings", description="Defaults for this server, or for you")


@slash(
    "me",
    "See or change your own settings",
    group,
    dms="Whether Feint may DM you. Without, you pick with Choose here",
    invitations="Whether others may challenge you to a duel",
)
async def me(request: Request, dms: bool | None = None, invitations: bool | None = None) -> None:
    old = await request.services.settings.person(request.actor.user)
    chosen = PersonSettings(
        old.dms if dms is None else dms, old.invitations if invitations is None else invitations
    )
    await request.services.settings.set_person(request.actor.user, chosen, was=old)
    await request.say(
        Card("Your settings")
        + says(
            f"DMs from Feint: **{'on' if chosen.dms else 'off'}**",
            f"Duel invitations: **{'on' if chosen.invitations else 'off'}**",
        )
    )
