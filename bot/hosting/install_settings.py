"""The application's settings under Installation, in Discord's developer portal."""

import discord

from bot.kit import permissions

_COMMANDS = "applications.commands"


def faults(application: discord.AppInfo) -> list[str]:
    """What would go wrong for someone who adds Feint. `mend` puts all of these right."""
    found = []
    servers, people = application.guild_integration_config, application.user_integration_config
    defaults = _defaults(servers)
    if servers is None:
        found.append("No server can add Feint, because Guild Install is off.")
    elif defaults and "bot" not in defaults.scopes:
        found.append("Discord’s Add App button installs the commands without the bot.")
    elif defaults and not defaults.permissions.administrator:
        lacking = permissions.INVITE & ~defaults.permissions
        if names := ", ".join(permissions.names(lacking)):
            found.append(f"Discord’s Add App button does not ask for {names}.")
    if people is None:
        found.append("Nobody can take Feint into their DMs, because User Install is off.")
    return found


async def mend(application: discord.AppInfo) -> discord.AppInfo:
    """Adds the install types, scopes and permissions that Feint needs, and takes none away."""
    for_servers = _defaults(application.guild_integration_config)
    for_people = _defaults(application.user_integration_config)
    granted = for_servers.permissions if for_servers else discord.Permissions.none()
    return await application.edit(
        guild_install_scopes=sorted({_COMMANDS, "bot", *_scopes(for_servers)}),
        guild_install_permissions=permissions.INVITE | granted,
        user_install_scopes=sorted({_COMMANDS, *_scopes(for_people)}),
    )


def _defaults(kind: discord.IntegrationTypeConfig | None) -> discord.AppInstallParams | None:
    """What Discord's Add App button asks for, for one kind of install."""
    return kind.oauth2_install_params if kind else None


def _scopes(defaults: discord.AppInstallParams | None) -> list[str]:
    return defaults.scopes if defaults else []
