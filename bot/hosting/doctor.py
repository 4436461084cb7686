"""What `feint doctor` checks. It never connects to the gateway, so a running bot is undisturbed."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import TypeAlias

import aiohttp
import discord

from bot.delivery.network import connector
from bot.hosting import health, install_settings
from bot.hosting.config import WHERE_TOKENS_ARE, Config, overlooked_settings
from bot.kit import permissions, undocumented
from engine.errors import Refusal
from engine.store.admin import checkup
from engine.store.backends.postgres_address import NO_CHANNEL_BINDING, asks_for_channel_binding
from engine.store.database import Database

_LOW_ON_SPACE = 100 * 1024**2
_DISCORD_SECONDS = 20
_RUN_FIX = "To mend it, run: feint doctor --fix"


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAIL = "FAIL"


Finding: TypeAlias = tuple[Verdict, str]


async def examine(config: Config, *, fix: bool = False) -> list[Finding]:
    """Checks a host's setup. With `fix`, it also mends the application's install settings."""
    findings = [(Verdict.NOTE, text) for text in overlooked_settings(config)]
    findings += [each async for each in _check_discord(config, fix)]
    try:
        async for each in _check_database(Database(config.database_url.get_secret_value())):
            findings.append(each)
    except Refusal as refusal:
        findings.append((Verdict.FAIL, str(refusal)))
    if config.health_file is not None:
        trouble = health.trouble_in(config.health_file)
        findings.append((Verdict.FAIL, trouble) if trouble else (Verdict.OK, "The bot is well."))
    return findings


async def _check_discord(config: Config, fix: bool) -> AsyncIterator[Finding]:
    if config.token is None:
        yield Verdict.FAIL, f"DISCORD_TOKEN is not set. {WHERE_TOKENS_ARE}"
        return
    undocumented.silence_voice_warnings()
    try:
        async with (
            discord.Client(intents=discord.Intents.none(), connector=connector()) as client,
            asyncio.timeout(_DISCORD_SECONDS),
        ):
            await client.login(config.token.get_secret_value())
            advice = await undocumented.gateway_advice(client)
            application = await client.application_info()
            about_application = [each async for each in _check_application(application, fix)]
    except (discord.LoginFailure, ValueError):  # The latter for a line break in it.
        yield Verdict.FAIL, f"Discord rejected DISCORD_TOKEN. {WHERE_TOKENS_ARE}"
        return
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        yield Verdict.FAIL, f"Cannot reach Discord ({type(error).__name__}). Check the network."
        return
    link = permissions.invite_link(application.id)
    yield Verdict.OK, f"Discord knows the token as {client.user}. Add it to a server: {link}"
    for finding in about_application:
        yield finding
    if (config.shard_count or advice.shards) < advice.shards:
        yield Verdict.NOTE, f"Discord advises {advice.shards} shards. Raise FEINT_SHARD_COUNT."
    if advice.connections_left < advice.connections_a_day / 2:
        left = f"{advice.connections_left} of today’s {advice.connections_a_day} connections"
        yield Verdict.FAIL, f"Only {left} to Discord are left. Is the bot restarting in a loop?"


async def _check_application(application: discord.AppInfo, fix: bool) -> AsyncIterator[Finding]:
    """Checks the application's settings in Discord's developer portal."""
    if application.interactions_endpoint_url:
        yield Verdict.FAIL, "Clear the application’s Interactions Endpoint URL, or no tap arrives."
    if fix and install_settings.faults(application):
        try:
            application = await install_settings.mend(application)
        except discord.HTTPException as error:
            yield Verdict.FAIL, f"Discord would not change the install settings: {error}"
        else:
            yield Verdict.OK, "The install types, scopes and permissions have been set."
    remedy = "Mend it in the developer portal, under Installation." if fix else _RUN_FIX
    for fault in install_settings.faults(application):
        yield Verdict.FAIL, f"{fault} {remedy}"
    if application.user_integration_config is not None:
        link = permissions.personal_link(application.id)
        yield Verdict.OK, f"Add it to your own account, for DMs between people: {link}"


def _check_disk(file: Path) -> Iterator[Finding]:
    there = [path for path in (file, *file.parents) if os.access(path, os.F_OK)]
    needed = there[:2] if file in there else there[:1]
    if not all(os.access(path, os.W_OK) for path in needed):
        yield Verdict.FAIL, f"This user cannot write {file}, or its folder."
    if (free := shutil.disk_usage(there[0]).free) < _LOW_ON_SPACE:
        yield Verdict.FAIL, f"Only {free // 1024**2} MB is free for {file}."


async def _check_database(database: Database) -> AsyncIterator[Finding]:
    for finding in _check_disk(database.file) if database.file else ():
        yield finding
    if asks_for_channel_binding(database.url):
        yield Verdict.NOTE, NO_CHANNEL_BINDING
    due = await checkup.upgrades_due(database)
    if due is None:
        yield Verdict.NOTE, f"{database} is empty. feint run sets it up."
        return
    if due:
        yield Verdict.NOTE, f"{database} is from an older Feint. feint run copies and upgrades it."
        return
    found = await checkup.look_over(database, datetime.now(UTC))
    yield Verdict.OK, f"{database} is up to date, with {found.unsealed:,} live conflict(s)."
    for finding in _check_queue(found):
        yield finding


def _check_queue(found: checkup.Checkup) -> Iterator[Finding]:
    if found.unreadable:
        ids = ", ".join(found.unreadable[:5])
        yield Verdict.FAIL, f"{len(found.unreadable):,} conflict(s) cannot be read, such as {ids}."
    if found.late_posts or found.late_steps:
        late = f"{found.late_posts:,} message(s) and {found.late_steps:,} timed step(s)"
        yield Verdict.FAIL, f"{late} are over five minutes late. Is the bot running?"
    else:
        yield Verdict.OK, "No message or timed step is late."
    if found.held:
        yield Verdict.NOTE, f"Discord refuses the cards of {found.held:,} conflict(s), which wait."
    if found.has_sender is not None:
        running = Verdict.OK, "One process is elected to send the cards."
        yield running if found.has_sender else (Verdict.NOTE, "No process is sending cards.")
