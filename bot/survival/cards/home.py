"""What Gods & Monsters adds to `/feint`."""

from collections.abc import Sequence

from bot.kit.card import (
    Button,
    Card,
    Form,
    FormField,
    Menu,
    Option,
    buttons,
    loose_button,
    menus,
    says,
)
from bot.kit.custom_id import CustomId, loose_control
from bot.kit.text import bold
from bot.survival.cards import sheet
from bot.table.cards.frame import BACK_HOME
from engine import limits
from engine.survival import reader, writer
from engine.survival.character import Survivor

PAGES = {
    "run": says(
        "**Gods & Monsters**",
        "**Survival** wears a foe down, round by round. A **Contest** is all or nothing.",
    )
    + buttons(
        loose_button("Survival", "struggle", "conflict"),
        loose_button("Contest", "struggle", "contest"),
    ),
    "characters": buttons(loose_button("Gods & Monsters", "survivor")),
    "rules": buttons(loose_button("Gods & Monsters", "topic", "conflict")),
}


def characters(survivors: Sequence[Survivor]) -> Card:
    options = tuple(Option(each.name, each.id) for each in survivors)
    menu = menus(Menu("Open a character", CustomId("survivor"), options) if options else None)
    return sheet.roster(survivors) + menu + buttons(loose_button("New", "survivor-edit"), BACK_HOME)


def character(survivor: Survivor) -> Card:
    return sheet.sheet(survivor) + buttons(
        loose_button("Edit", "survivor-edit", survivor.id),
        loose_button("Delete", "survivor-delete", survivor.id),
        loose_button("Back", "survivor"),
    )


def editing(survivor: Survivor | None) -> Form:
    numbers = writer.write(survivor.character) if survivor else ""
    fields = (
        FormField("name", "Name", "", "It is saved for this server", limits.NAME),
        FormField(
            "numbers", "Their numbers", numbers, reader.EXAMPLE, limits.SURVIVOR_TEXT, True, True
        ),
    )
    if survivor is None:
        return Form("A new character", CustomId("survivor-edit!"), fields)
    return Form(survivor.name, loose_control("survivor-edit!", survivor.id), fields[1:])


def deleting(survivor: Survivor) -> Card:
    sure = Button("Yes, delete", loose_control("survivor-deleted", survivor.id), "danger")
    asked = says(f"Delete {bold(survivor.name)} for good?")
    return asked + buttons(loose_button("Back", "survivor", survivor.id), sure)
