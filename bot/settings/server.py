"""`/settings server`: a server's defaults, its roles, and its caps on duels."""

from dataclasses import replace

import discord

from bot.kit.card import Card, says
from bot.kit.responder import Request
from bot.kit.text import escape, span
from bot.scripted.cards import duel_terms
from bot.scripted.commands.options import slash
from bot.scripted.controls.terms import find_ruleset
from bot.settings.commands import group
from bot.table.controls.opening import here
from engine.parsing import parse_text
from engine.scripted.board import Length, Pace
from engine.scripted.defaults import default_length
from engine.scripted.ruleset_file import DEFAULT
from engine.table.preferences import expect_manager


@slash(
    "server",
    "See this server’s defaults or, with Manage Server, change them",
    group,
    ruleset="The default ruleset",
    pace="The default pace of a GM’s conflict",
    length="The default length of a scripted conflict or duel",
    deadline="The default time for each decision, like 2 days, or none",
    gm_role="The role that may be GM. Choose @everyone to let anyone",
    referee_role="The role that may correct, undo or award duels. Choose @everyone for nobody",
    duel_modifier="The highest modifier or dice that a duellist may bring, like +8, or none",
    duel_strikes="The most strikes or disposition that a duellist may have, or none",
    duel_gear="The most that a duellist’s gear may add to one action, like +2, or none",
)
async def server(
    request: Request,
    ruleset: str | None = None,
    pace: str | None = None,
    deadline: str | None = None,
    gm_role: discord.Role | None = None,
    referee_role: discord.Role | None = None,
    duel_modifier: str | None = None,
    duel_strikes: str | None = None,
    duel_gear: str | None = None,
    length: str | None = None,
) -> None:
    chosen = old = await request.services.settings.server(here(request).server)
    caps = duel_modifier, duel_strikes, duel_gear
    if any((ruleset, pace, length, deadline, gm_role, referee_role, *caps)):
        managed = expect_manager(request.actor)
        if ruleset:
            chosen = replace(chosen, ruleset=(await find_ruleset(request, ruleset)).name)
        if pace:
            chosen = replace(chosen, pace=Pace(pace))
        if length:
            chosen = replace(chosen, length=Length(length))
        if deadline:
            chosen = replace(chosen, deadline=parse_text.deadline(deadline))
        if gm_role:
            chosen = replace(chosen, gm_role=None if gm_role.id == managed else gm_role.id)
        if referee_role:
            role = None if referee_role.id == managed else referee_role.id
            chosen = replace(chosen, referee_role=role)
        chosen = replace(chosen, caps=chosen.caps.changed(*caps))
        await request.services.settings.set_server(managed, chosen, was=old)
    rules = await request.services.rulesets.chosen(request.actor.server, chosen, None, None)
    referees = f"<@&{chosen.referee_role}>" if chosen.referee_role else "**nobody**"
    await request.say(
        Card("This server’s settings")
        + says(
            f"Ruleset: **{escape(chosen.ruleset or DEFAULT)}**",
            f"Pace: **{chosen.pace or Pace.NARRATED}** (duels are quick unless chosen)",
            f"Length: **{default_length(chosen)}**",
            f"Deadline: **{span(chosen.deadline) if chosen.deadline else 'none'}**",
            f"Who may be GM: {f'<@&{chosen.gm_role}>' if chosen.gm_role else '**anyone**'}",
            f"Who referees duels: {referees}",
            f"The most in a duel: **{duel_terms.caps(chosen.caps, rules) or 'no caps'}**",
        )
    )
