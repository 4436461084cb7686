"""Reads a file that someone attached to a command or a form."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import discord

from bot.kit import undocumented
from bot.kit.responder import SEND_FAILURES, Request
from engine import limits
from engine.errors import BadInput, NotNow

T = TypeVar("T")


@dataclass(frozen=True)
class Upload:
    """A file in a form. discord.py gives an `Attachment` only for forms that it keeps in memory."""

    client: discord.Client
    filename: str
    size: int
    url: str
    """Discord's own address for the file."""

    async def read(self) -> bytes:
        return await undocumented.download(self.client, self.url)


async def read_attachment(
    request: Request,
    file: discord.Attachment | Upload,
    reader: Callable[..., T],
    limit: int,
    *arguments: object,
) -> T:
    """Gives `reader(data, filename, *arguments)`, run in another process."""
    if file.size > limit:
        most = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise BadInput(f"That file is larger than the limit of {most}.")

    async def download() -> bytes:
        try:
            async with asyncio.timeout(limits.FILE_READING.total_seconds()):
                return await file.read()
        except SEND_FAILURES:
            raise NotNow("Discord would not hand that file over. Attach it again.") from None

    await request.acknowledge()
    files = request.services.files
    return await files.read(request.actor.user, download, reader, file.filename, *arguments)
