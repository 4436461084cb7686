"""The message command Use as my action. Discord hands it the post, with no privileged intent."""

import discord
from discord import app_commands

from bot.kit.responder import Request, answering
from bot.table.commands.find_conflict import find_conflict
from engine.errors import NotNow
from engine.services.referee import AnyView
from engine.table.descriptions import UsePost
from engine.table.state import Stage


@app_commands.context_menu(name="Use as my action")
async def use_as_my_action(interaction: discord.Interaction, post: discord.Message) -> None:
    async with answering(request := Request(interaction)):
        # Mentions become the names that readers of the post saw.
        command = UsePost(post.clean_content, post.jump_url, post.channel.id, _author(post))
        view = await _conflict_for(request, command)
        request.options_are_public = True
        await request.referee.play_as_seen(view, request.actor, command)
        await request.say("That post is your description.")


def _author(post: discord.Message) -> int | None:
    """Who wrote a post, or None for a proxy. An app's answer comes by webhook, but is no proxy."""
    proxied = post.webhook_id is not None and post.webhook_id != post.application_id
    return None if proxied and post.interaction_metadata is None else post.author.id


async def _conflict_for(request: Request, command: UsePost) -> AnyView:
    """The conflict in this channel that would take the post, as no option can name one."""
    referee, actor = request.referee, request.actor
    views = await referee.conflicts_for(actor, [Stage.PLAYING])
    mine = [v for v in views if v.table.place.channel == command.channel and v.side is not None]
    open_to_it = [v for v in mine if all(await referee.possible(v.table.id, actor, [command]))]
    if len(open_to_it) > 1:
        raise NotNow("You act in several conflicts here. Tap Describe on the one that you mean.")
    return next(iter(open_to_it or mine), None) or await find_conflict(request, None)
