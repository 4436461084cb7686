"""`/feint`: the private front door, and the pages behind it."""

from collections.abc import Sequence

from bot.encounters import cards as encounters
from bot.kit.card import OPTIONS_IN_A_MENU, Button, Card, Menu, Option, buttons, menus, says
from bot.kit.custom_id import CustomId, loose_control
from bot.kit.phone import with_button_last
from bot.kit.text import bold, link
from bot.table.cards import conflict, frame
from bot.table.cards.game import GAME_CARDS
from engine.encounters.encounter import ListedEncounter
from engine.services.referee import AnyView
from engine.table.matches import awaits_next_duel

_LISTED = 4
_PAGES = {"run": "Run a conflict", "characters": "My characters", "rules": "Rules"}


def home(views: Sequence[AnyView], sections: Card, has_played: bool) -> Card:
    """Someone's conflicts and matches, the features' `sections`, and the ways to start playing."""
    waiting = [view for view in views if _what_is_owed(view)]
    card = Card("Feint: showdowns for tabletop games")
    if waiting:
        card += says("**Waiting for you**", *map(_waiting_line, waiting[:_LISTED]))
        if len(waiting) > _LISTED:
            card += says(f"…and {len(waiting) - _LISTED} more.")
    elif not sections.lines:
        card += says("Nothing is waiting for you.")
    card += sections
    if views:
        waiting_first = sorted(views, key=lambda view: not _what_is_owed(view))
        options = tuple(
            Option(view.table.label, view.table.id, _what_is_owed(view))
            for view in waiting_first[:OPTIONS_IN_A_MENU]
        )
        card += menus(Menu("Open one of your conflicts", CustomId("open"), options))
    run, characters, rules = (Button(text, loose_control("home", n)) for n, text in _PAGES.items())
    card += _from_the_games("home" if has_played else "welcome")
    return with_button_last(card, rules) + buttons(run, characters)


def _what_is_owed(view: AnyView) -> str:
    """What a conflict waits for its viewer to do, or an empty string."""
    if awaits_next_duel(view.table):
        return "Next duel"
    return "Your move" if conflict.waits_for_viewer(view) else ""


def _waiting_line(view: AnyView) -> str:
    table = view.table
    detail = "next duel of the match" if table.over else table.tag
    return f"👉 {bold(table.title)} · {detail} · {link(table)}"


def page(name: str) -> Card:
    card = Card(_PAGES[name]) + _from_the_games(name)
    return with_button_last(card, frame.BACK_HOME)


def run_page(prepared: Sequence[ListedEncounter]) -> Card:
    card = Card(_PAGES["run"]) + encounters.on_the_run_page(prepared) + _from_the_games("run")
    return card + buttons(Button("My encounters", CustomId("enc-list")), frame.BACK_HOME)


def _from_the_games(name: str) -> Card:
    return sum((game.home.get(name, Card()) for game in GAME_CARDS.values()), Card())
