"""`/feint`: the private front door, and the pages behind it."""

from collections.abc import Sequence

from bot.encounters import cards as encounters
from bot.kit.card import OPTIONS_IN_A_MENU, Button, Card, Menu, Option, buttons, menus, says
from bot.kit.custom_id import CustomId, loose_control
from bot.kit.phone import with_last
from bot.kit.text import bold, link
from bot.table.cards import conflict, frame
from bot.table.cards.game import GAME_CARDS
from engine.encounters.encounter import Listed
from engine.services.referee import AnyView

_LISTED = 4
_PAGES = {"run": "Run a conflict", "characters": "My characters", "rules": "Rules"}


def home(views: Sequence[AnyView], has_played: bool) -> Card:
    """Someone's open conflicts, those that wait for them first, and the ways to start one."""
    views = conflict.yours_first(views)
    waiting = [view for view in views if conflict.waits_for_viewer(view)]
    card = Card("Feint: showdowns for tabletop games")
    if waiting:
        more = len(waiting) - _LISTED
        card += says(
            "**Waiting for you**",
            *(
                f"👉 {bold(v.table.title)} · {v.table.tag} · {link(v.table)}"
                for v in waiting[:_LISTED]
            ),
            f"…and {more} more." if more > 0 else "",
        )
    else:
        card += says("Nothing is waiting for you.")
    if views:
        options = tuple(
            Option(v.table.label, v.table.id, "Your move" if v in waiting else "")
            for v in views[:OPTIONS_IN_A_MENU]
        )
        card += menus(Menu("Open one of your conflicts", CustomId("open"), options))
    run, characters, rules = (Button(text, loose_control("home", n)) for n, text in _PAGES.items())
    card += _from_the_games("home" if has_played else "welcome")
    return with_last(card, rules) + buttons(run, characters)


def page(name: str) -> Card:
    card = Card(_PAGES[name]) + _from_the_games(name)
    return with_last(card, frame.BACK_HOME)


def run_page(prepared: Sequence[Listed]) -> Card:
    card = Card(_PAGES["run"]) + encounters.on_the_run_page(prepared) + _from_the_games("run")
    return card + buttons(Button("My encounters", CustomId("enc-list")), frame.BACK_HOME)


def _from_the_games(name: str) -> Card:
    return sum((game.home.get(name, Card()) for game in GAME_CARDS.values()), Card())
