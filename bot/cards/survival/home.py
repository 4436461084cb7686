"""What Gods & Monsters adds to `/feint`."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Form, FormField, Menu, Option, buttons, says
from bot.cards.frame import BACK_HOME
from bot.cards.survival import sheet
from bot.cards.text import bold
from bot.custom_id import CustomId
from engine import limits
from engine.survival import reader, writer
from engine.survival.character import Survivor


def _button(label: str, verb: str, *args: str) -> Button:
    return Button(label, CustomId(verb, args=args))


PAGES = {
    "run": says(
        "**Gods & Monsters**",
        "**Survival** wears a foe down, round by round. A **Contest** is all or nothing.",
    )
    + buttons(
        _button("Survival", "struggle", "conflict"), _button("Contest", "struggle", "contest")
    ),
    "characters": buttons(_button("Gods & Monsters", "survivor")),
    "rules": buttons(_button("Gods & Monsters", "topic", "conflict")),
}


def characters(survivors: Sequence[Survivor]) -> Card:
    options = tuple(Option(each.name, each.id) for each in survivors)
    menu = Card(rows=(Menu("Open a character", CustomId("survivor"), options),) if options else ())
    return sheet.roster(survivors) + menu + buttons(_button("New", "survivor-edit"), BACK_HOME)


def character(survivor: Survivor) -> Card:
    return sheet.sheet(survivor) + buttons(
        _button("Edit", "survivor-edit", survivor.id),
        _button("Delete", "survivor-delete", survivor.id),
        _button("Back", "survivor"),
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
    return Form(survivor.name, CustomId("survivor-edit!", args=(survivor.id,)), fields[1:])


def deleting(survivor: Survivor) -> Card:
    sure = Button("Yes, delete", CustomId("survivor-deleted", args=(survivor.id,)), "danger")
    asked = says(f"Delete {bold(survivor.name)} for good?")
    return asked + buttons(_button("Back", "survivor", survivor.id), sure)
