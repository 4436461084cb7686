"""The permissions that Feint needs, by the names that Discord shows."""

import discord

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
)


def invite_link(application: int) -> str:
    """Adds the bot and its commands to a server."""
    return discord.utils.oauth_url(application, permissions=INVITE)


def personal_link(application: int) -> str:
    """Adds the commands to a person's account, for their DMs and servers without the bot."""
    link = discord.utils.oauth_url(application, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def missing(held: discord.Permissions, in_thread: bool) -> tuple[str, ...]:
    """What Feint lacks to post its cards somewhere."""
    needed = {
        "View Channel": held.view_channel,
        "Send Messages in Threads" if in_thread else "Send Messages": (
            held.send_messages_in_threads if in_thread else held.send_messages
        ),
        "Embed Links": held.embed_links,
        "Attach Files": held.attach_files,
    }
    return tuple(name for name, granted in needed.items() if not granted)


def names(permissions: discord.Permissions) -> list[str]:
    flags = (flag.replace("read_messages", "view_channel") for flag, on in permissions if on)
    return [flag.replace("_", " ").title().replace(" In ", " in ") for flag in flags]
