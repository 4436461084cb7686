"""Registers the commands and controls that every conflict has."""

from bot.registration import Feature
from bot.table.commands import conflict, steering, use_post
from bot.table.controls import aftermath, manage, table

TABLE = Feature(
    commands=(conflict.group, steering.resume, use_post.use_as_my_action),
    server_commands=(conflict.contests,),
    controls=(table.controls, manage.controls, aftermath.controls),
)
