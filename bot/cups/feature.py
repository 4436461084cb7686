"""Registers `/tournament`, and the sender of a cup's cards and threads."""

from bot.cups import commands, controls, home, posts
from bot.registration import Feature

CUPS = Feature(
    server_commands=(commands.group,),
    controls=(controls.controls,),
    post_sender=posts.sending,
    home_section=home.section,
)
