"""`/ruleset`: a server's house rulesets, and how any ruleset plays."""

import discord
from discord import app_commands

from bot.kit.attachments import read_attachment
from bot.kit.responder import Request
from bot.scripted.cards import odds as odds_cards
from bot.scripted.cards import rulesets as cards
from bot.scripted.cards.rules import rules as rules_card
from bot.scripted.commands.options import house_rulesets, slash
from bot.scripted.controls.terms import find_ruleset, suggested_name
from engine.scripted.dice_systems import system_of
from engine.scripted.odds.answers import BALANCE_MODIFIER
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import FILE_LIMIT, read_ruleset_file, renamed, variant
from engine.table.preferences import expect_manager

group = app_commands.Group(name="ruleset", description="House rulesets, and how rulesets play")


async def _save(request: Request, server: int, ruleset: Ruleset) -> None:
    await request.say(cards.saved(ruleset, await request.services.rulesets.save(server, ruleset)))


@slash(
    "import",
    "Add or replace a house ruleset from its TOML file. Needs Manage Server",
    group,
    file="The ruleset’s file. /ruleset export gives one to start from",
    name="A name for it, instead of the one in the file",
)
async def import_(request: Request, file: discord.Attachment, name: str | None = None) -> None:
    server = expect_manager(request.actor)
    ruleset = await read_attachment(request, file, read_ruleset_file, FILE_LIMIT)
    await _save(request, server, renamed(ruleset, name) if name else ruleset)


@slash(
    "create",
    "Save a ruleset with some options switched on, with no file. Needs Manage Server",
    group,
    name="What to call it",
    ruleset="The ruleset to start from. Otherwise this server’s default",
)
async def create(request: Request, name: str, options: str, ruleset: str | None = None) -> None:
    server = expect_manager(request.actor)
    await _save(request, server, variant(await find_ruleset(request, ruleset, options), name))


@slash(
    "show",
    "List this server’s house rulesets, or show one",
    group,
    ruleset="Which ruleset",
)
async def show(request: Request, ruleset: str | None = None) -> None:
    if ruleset:
        await request.say(rules_card(await find_ruleset(request, ruleset)))
    else:
        await request.say(
            cards.listing(await request.services.rulesets.listed(request.actor.server))
        )


@slash(
    "export",
    "Get any ruleset as a TOML file, to keep or to change",
    group,
    ruleset="Which ruleset. Otherwise this server’s default",
)
async def export(request: Request, ruleset: str | None = None) -> None:
    await request.say(cards.exported(await find_ruleset(request, ruleset)))


@slash(
    "remove",
    "Remove a house ruleset. Conflicts that use it go on. Needs Manage Server",
    group,
    suggest={"ruleset": house_rulesets},
    ruleset="Which ruleset",
)
async def remove(request: Request, ruleset: str) -> None:
    server = expect_manager(request.actor)
    default = (await request.server_settings()).ruleset
    removed = await request.services.rulesets.remove(server, suggested_name(ruleset))
    await request.say(cards.removed(removed, was_default=removed.name == default))


@slash(
    "balance",
    "How a ruleset plays: the actions worth using, draws, length, and what a lead is worth",
    group,
    ruleset="Which ruleset. Otherwise this server’s default",
    modifier=f"Both sides’ bonus or dice, from 1 to 10. Otherwise {BALANCE_MODIFIER}",
)
async def balance(
    request: Request,
    ruleset: str | None = None,
    options: str | None = None,
    modifier: str | None = None,
) -> None:
    rules = await find_ruleset(request, ruleset, options)
    level = system_of(rules).read_number(modifier) if modifier else BALANCE_MODIFIER
    report = await request.services.solver.balance(rules, level, asker=request.actor.user)
    await request.say(odds_cards.balance(rules, report))
