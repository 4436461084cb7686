"""The permissions that Feint needs, by the names that Discord shows."""

import discord

INVITE = discord.Permissions(309237763072)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITE)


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
