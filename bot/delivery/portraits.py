"""Puts the two sides' faces on a card, just before it is sent."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.kit.card import Card, File
from bot.kit.responder import SEND_FAILURES
from bot.kit.undocumented import download_avatar
from engine.errors import Refusal
from engine.services.portrait_service import PortraitService
from engine.sides import both
from engine.table.people import Person
from engine.table.state import Table


class CardPictures:
    """A saved character shows its portrait, and any other player their avatar."""

    def __init__(self, client: discord.Client, portraits: PortraitService) -> None:
        self._client, self._portraits = client, portraits
        self._avatars: TTLCache[tuple[int | None, str], bytes | None] = TTLCache(200, ttl=600)

    async def add_to(self, card: Card, table: Table) -> Card:
        """Adds the scene's picture or the sides' faces, if the card asks and there are any."""
        if card.scene_picture:
            with suppress(Refusal):
                if picture := await self._portraits.of_scene(card.scene_picture):
                    return replace(card, image=File("scene.jpg", picture, "A picture of the scene"))
        if not card.shows_sides:
            return card
        pictures: dict[int, bytes | None] = {}
        with suppress(Refusal):  # A card must not wait for its decoration.
            pictures |= await self._portraits.at_table(table)
        for seat in table.seats:
            if seat.id not in pictures and seat.holder is not None and not seat.npc:
                pictures[seat.id] = await self._avatar(table.people[seat.holder])
        if not any(pictures.values()):
            return card
        return replace(card, image=await asyncio.to_thread(_draw, table, pictures, card.image))

    async def _avatar(self, person: Person) -> bytes | None:
        """A small copy of someone's avatar, if they have one and Discord hands it over."""
        key = person.user, person.avatar
        if person.avatar and key not in self._avatars:
            from engine.pictures.portraits import shrink

            picture = None
            with suppress(*SEND_FAILURES, Refusal):
                data = await download_avatar(self._client, person.user or 0, person.avatar)
                picture = await asyncio.to_thread(shrink, data)
            self._avatars[key] = picture
        return self._avatars.get(key)


def _draw(table: Table, pictures: dict[int, bytes | None], below: File | None) -> File:
    from engine.pictures.portraits import Face, face_off  # Pillow is loaded only once it is needed.

    teams = both(
        lambda side: [Face(table.name(s.id), pictures.get(s.id)) for s in table.team(side)]
    )
    data = face_off(both(table.side_name), teams, below.data if below else None)
    return File(
        "sides.png", data, f"Portraits: {table.title}. {below.alt if below else ''}".strip()
    )
