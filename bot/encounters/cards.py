"""A GM's encounters: the list, one of them with its forms, and its scene at the table."""

import re
from collections.abc import Sequence
from typing import Any

from bot.kit.card import (
    TEXT_IN_A_FIELD,
    Button,
    Card,
    File,
    Form,
    FormField,
    Menu,
    Option,
    buttons,
    loose_button,
    menus,
    paged,
    says,
)
from bot.kit.custom_id import CustomId, loose_control
from bot.kit.prose import phrase
from bot.kit.text import bold, count
from bot.table.cards.game import GAME_CARDS
from bot.table.cards.scenes import scene
from engine import limits
from engine.encounters.encounter import Encounter, ListedEncounter, Prepared
from engine.encounters.file import write_encounter
from engine.encounters.stagings import STAGINGS

_TO_THE_LIST = CustomId("enc-list")


def option(listed: ListedEncounter) -> Option:
    return Option(listed.title, listed.id, "Comes with Feint" if listed.shipped else "")


def on_the_run_page(listed: Sequence[ListedEncounter]) -> Card:
    menu = Menu("Run an encounter", CustomId("enc-run"), paged([*map(option, listed)])[0])
    about = "A scene that is ready to begin: one of your own, or one that comes with Feint."
    return says("**Prepared encounter**", about) + menus(menu)


def library(listed: Sequence[ListedEncounter], page: int = 0) -> Card:
    pages = paged([*map(option, listed)])
    page, own = page % len(pages), sum(not each.shipped for each in listed)
    more = Button("More", loose_control("enc-list", page + 1))
    return (
        Card("Encounters", rows=(Menu("Open an encounter", CustomId("enc-show"), pages[page]),))
        + says(
            f"You have prepared {count(own, 'encounter')}, and {len(listed) - own} come with "
            "Feint. Only you see yours, and they follow you to any server.",
            "`/encounter import` reads one from a file.",
        )
        + Card(footer=f"Page {page + 1} of {len(pages)}" if len(pages) > 1 else "")
        + buttons(
            Button("New", CustomId("enc-new"), "primary"),
            more if len(pages) > 1 else None,
            Button("Back", loose_control("home", "run")),
        )
    )


def sheet(prepared: Prepared[Any], picture: bytes | None = None) -> Card:
    """The card that shows a whole encounter to its GM, with the buttons that edit it."""
    encounter = prepared.encounter

    def button(label: str, verb: str) -> Button:
        return loose_button(label, verb, prepared.id)

    goals = zip(("The opposition", "The party"), encounter.goals, strict=True)
    run = Button("Run it", loose_control("enc-run", prepared.id), "primary")
    hidden = "🙈 The opposition’s numbers are hidden from the players."
    back = Button("Back", _TO_THE_LIST)
    if prepared.shipped:
        ending = buttons(run, button("Copy to edit", "enc-copy"))
        ending += buttons(button("Export", "enc-export"), back)
    else:
        ending = buttons(
            button("Story", "enc-story"),
            button("Picture", "enc-picture"),
            button("As text", "enc-text"),
        ) + buttons(run, button("Export", "enc-export"), button("Delete", "enc-delete"), back)
    return (
        scene(encounter.title, encounter.scene)
        + says(*(f"🎯 {who}: {phrase(goal)}" for who, goal in goals if goal))
        + GAME_CARDS[encounter.game].encounter(prepared)
        + says(hidden if encounter.hidden else "")
        + Card(image=File("scene.jpg", picture, encounter.title) if picture else None)
        + ending
    )


def story_form(prepared: Prepared[Any] | None) -> Form:
    """The form for a title, scene and goals.

    For a new encounter it also asks which game, and for a saved one whether the foe is hidden.
    """
    wants = "What winning would get"
    fields = (
        FormField("title", "Title", "", "The toll bridge", limits.ENCOUNTER_TITLE, required=True),
        FormField("scene", "The scene", "", "Shown to the table first", limits.SCENE, long=True),
        FormField("goal", "The opposition’s goal", "", wants, limits.GOAL, long=True),
        FormField("players_goal", "The players’ goal", "", wants, limits.GOAL, long=True),
    )
    if prepared is None:
        games = tuple(Option(name.capitalize(), name) for name in STAGINGS)
        game = FormField("game", "Kind of conflict", options=games, required=True)
        return Form(
            "A new encounter", CustomId("enc-new!"), (*fields, game.with_value(games[0].value))
        )
    old, shown = prepared.encounter, (Option("Shown", "no"), Option("Hidden", "yes"))
    hidden = FormField("hidden", "The opposition’s numbers", options=shown, required=True)
    return Form("The story", loose_control("enc-story!", prepared.id), (*fields, hidden)).filled(
        title=old.title,
        scene=old.scene,
        goal=old.goals[0],
        players_goal=old.goals[1],
        hidden="yes" if old.hidden else "no",
    )


def picture_form(prepared: Prepared[Any]) -> Form:
    had = prepared.has_picture
    label = "A new picture, or none to remove it" if had else "A PNG, JPEG, WebP or GIF"
    field = FormField("picture", label, required=not had, upload=True)
    return Form("The scene’s picture", loose_control("enc-picture!", prepared.id), (field,))


def text_form(prepared: Prepared[Any], text: str) -> Form:
    field = FormField("toml", "Its file", text, "", TEXT_IN_A_FIELD, required=True, long=True)
    return Form("Edit as text", loose_control("enc-text!", prepared.id), (field,))


def file_of(encounter: Encounter[Any]) -> Card:
    name = "-".join(re.findall(r"[a-z0-9]+", encounter.title.lower())) or "encounter"
    return Card(files=(File(f"{name}.toml", write_encounter(encounter)),))


def exported(encounter: Encounter[Any], picture: bytes | None) -> Card:
    return (
        says(f"{bold(encounter.title)} as a file. `/encounter import` reads it back.")
        + file_of(encounter)
        + Card(files=(File("scene.jpg", picture, encounter.title),) if picture else ())
    )


def replaced(old: Encounter[Any]) -> Card:
    return says(f"This replaced your earlier {bold(old.title)}, which is attached.") + file_of(old)


def are_you_sure(prepared: Prepared[Any]) -> Card:
    return says(f"Delete {bold(prepared.encounter.title)}?") + buttons(
        Button("Keep it", loose_control("enc-show", prepared.id)),
        Button("Yes, delete it", loose_control("enc-deleted", prepared.id), "danger"),
    )


def deleted(old: Encounter[Any]) -> Card:
    done = says(f"{bold(old.title)} is deleted. Its file is attached, should you want it back.")
    return done + file_of(old) + buttons(Button("Encounters", _TO_THE_LIST))
