"""Makes a thread for a conflict."""

import discord


async def public_thread(channel: discord.TextChannel, name: str) -> discord.Thread:
    """Makes a thread that stays out of the archive for as long as Discord allows."""
    kinds = discord.ChannelType
    kind = kinds.news_thread if channel.is_news() else kinds.public_thread
    return await channel.create_thread(name=name, type=kind, auto_archive_duration=10080)
