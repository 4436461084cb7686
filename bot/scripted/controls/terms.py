"""Reads the ruleset and other terms that someone chose, with their server's defaults."""

import re
from typing import Literal

from bot.kit.card import Card
from bot.kit.responder import Request
from bot.scripted.cards.rules import rules
from engine.scripted.actions import Action
from engine.scripted.board import Board
from engine.scripted.defaults import new_board
from engine.scripted.ruleset import Ruleset
from engine.scripted.styles import Style
from engine.services.referee import AnyView


def suggested_name(text: str) -> str:
    """A ruleset's name. Discord sends a suggestion's whole label once the text has been touched."""
    return re.split(r" \(|:", text)[0]


async def find_ruleset(request: Request, name: str | None, options: str | None = None) -> Ruleset:
    """The named ruleset, or else the server's default, with any options switched on."""
    defaults, name = await request.server_settings(), name and suggested_name(name)
    return await request.services.rulesets.chosen(request.actor.server, defaults, name, options)


async def scripted_board(
    request: Request,
    ruleset: str | None,
    options: str | None,
    pace: str | None,
    kind: str | None = None,
    length: str | None = None,
) -> Board:
    rules = await find_ruleset(request, ruleset, options)
    return new_board(rules, await request.server_settings(), pace, kind, length)


def computer_style(chosen: str | None) -> Style | Literal["off"] | None:
    if chosen == "off":
        return "off"
    return Style(chosen) if chosen else None


async def pairings(
    request: Request, views: list[AnyView], name: str | None, mine: str | None, theirs: str | None
) -> Card:
    """A ruleset's table, or a part of it. With no `name`, the ruleset that `views` play by."""
    played = next((view.board.ruleset for view in views if isinstance(view.board, Board)), None)
    actions = (Action(each) if each else None for each in (mine, theirs))
    return rules(played or await find_ruleset(request, name), *actions)
