"""What Feint may do where, and the permissions that it needs, by the names that Discord shows."""

import discord

from engine.errors import NotNow

MADE_PRIVATE = (
    "Discord would show that only to you, so nobody else has seen it. It does so in slow mode, "
    "if AutoMod objects, or if you may not send messages, embed links, attach files or use "
    "external apps here."
)
"""Where Feint is a guest, Discord can make a public answer private, and raises no error."""

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
)


def invite_link(application: int) -> str:
    """The link that adds the bot and its commands to a server."""
    return discord.utils.oauth_url(application, permissions=INVITE)


def personal_link(application: int) -> str:
    """The link that adds the commands to a person's account, for DMs and any server."""
    link = discord.utils.oauth_url(application, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def missing(held: discord.Permissions, in_thread: bool, channel: object) -> tuple[str, ...]:
    """The permissions that Feint lacks to post its cards in a channel, or in a thread of it."""
    in_voice_chat = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    needed = {
        "View Channel": held.view_channel,
        "Connect": held.connect or not in_voice_chat,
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


def is_guest(asked: discord.Interaction) -> bool:
    """Whether Feint's commands are here without its bot, so that it can only answer."""
    if asked.guild_id is None:
        return asked.context.private_channel
    return asked.client.get_guild(asked.guild_id) is None


def expect_an_audience(asked: discord.Interaction) -> None:
    """Refuses where Discord would make a public answer private."""
    if _only_in_private(asked):
        raise NotNow(
            "This server does not give you Use External Apps, so nobody else would see Feint’s "
            "cards. Ask a moderator to allow that or to add Feint, or play in a DM."
        )


def may_carry_cards(asked: discord.Interaction, options_are_public: bool) -> bool:
    """Whether public cards may need this interaction's token, and can safely go out on it."""
    source = asked.message
    # The bot may have joined the server since a duel began there without it.
    on_a_carried_card = source and source.webhook_id and not source.flags.ephemeral
    if not (is_guest(asked) or on_a_carried_card) or _only_in_private(asked):
        return False
    command = asked.type is discord.InteractionType.application_command
    return options_are_public or not (command and [*asked.namespace])


def _only_in_private(asked: discord.Interaction) -> bool:
    external = asked.guild_id and is_guest(asked) and not asked.is_guild_integration()
    return bool(external and not asked.permissions.use_external_apps)
