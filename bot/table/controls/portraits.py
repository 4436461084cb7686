"""Giving a saved character a picture, for any game."""

import discord

from bot.kit.attachments import Upload, read_attachment
from bot.kit.card import Card, File
from bot.kit.responder import Request
from engine import limits
from engine.services.portrait_service import Subject

PICTURE = "A portrait for the opening and closing cards: a PNG, JPEG, WebP or GIF"


async def read_picture(
    request: Request, file: discord.Attachment | Upload | None, of_a_scene: bool = False
) -> bytes | None:
    """An uploaded picture, shrunk to be stored. None if no file was given."""
    if file is None:
        return None
    from engine.pictures.portraits import shrink, shrink_scene

    reader = shrink_scene if of_a_scene else shrink
    return await read_attachment(request, file, reader, limits.PICTURE_BYTES)


async def save_portrait(
    request: Request, subject: Subject, saved: str, picture: bytes | None
) -> None:
    await request.services.portraits.set(subject, saved, picture)


async def portrait(request: Request, saved: str, name: str) -> Card:
    """A character's picture, to go under their sheet."""
    picture = await request.services.portraits.of_character(saved)
    return Card(image=File("portrait.jpg", picture, f"A portrait of {name}") if picture else None)
