"""Turns cards and forms into discord.py's objects, within Discord's limits."""

import io
from typing import Any

import discord
from discord import ui

from bot.cards.card import Button, Card, Colour, File, Form, FormField, Menu, Option
from bot.cards.text import clean, clip

_DESCRIPTION = 4096
_ALL_EMBEDS = 6000
# Some clients close up an empty line, but none closes up a zero-width space.
_BLANK = "\u200b"


def message(card: Card) -> dict[str, Any]:
    """The arguments for sending a card."""
    mentions = [*(f"<@{user}>" for user in card.pings), *(f"<@&{r}>" for r in card.role_pings)]
    return {
        "content": " ".join(mentions) or None,
        "embeds": _embeds(card),
        "view": _Rows(card),
        "files": [_file(file) for file in (card.image, *card.files) if file],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(user) for user in card.pings],
            roles=[discord.Object(role) for role in card.role_pings],
        ),
    }


def edit(card: Card) -> dict[str, Any]:
    """The arguments for redrawing a message as a card."""
    arguments = message(card)
    arguments["attachments"] = arguments.pop("files")
    return arguments


def _embeds(card: Card) -> list[discord.Embed]:
    footer = clip(clean(card.footer), 200)
    # The limits on input keep real cards under this. It is here so that none is ever refused.
    lines = (line or _BLANK for line in card.lines)
    text = clip("\n".join(lines), _ALL_EMBEDS - len(card.title) - len(footer))
    parts = [text]
    if len(text) > _DESCRIPTION:
        cut = text.rfind("\n", len(text) - _DESCRIPTION, _DESCRIPTION)
        parts = [text[:cut], text[cut + 1 :]] if cut > 0 else [clip(text, _DESCRIPTION)]
    embeds = [
        discord.Embed(description=p or None, colour=card.colour or Colour.PLAIN) for p in parts
    ]
    embeds[0].title = card.title or None
    if footer:
        embeds[-1].set_footer(text=footer)
    if card.image:
        embeds[-1].set_image(url=f"attachment://{card.image.name}")
    return embeds


def _file(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.data), file.name, description=clip(file.alt, 1024) or None)


class _Rows(ui.View):
    """Only ever sent, since taps are routed by id. Plain data is far cheaper than items."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._rows = [
            [_menu(row).to_component_dict()] if isinstance(row, Menu) else [*map(_button, row)]
            for row in card.rows
        ]
        # A stopped view is not kept in memory, where a restart would lose it.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        kind = discord.ComponentType.action_row.value
        return [{"type": kind, "components": row} for row in self._rows if row]


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": discord.ComponentType.button.value,
        "label": clip(clean(button.label), 80),
        "custom_id": str(button.id),
        "style": discord.ButtonStyle[button.style].value,
        "disabled": button.disabled,
        **({"emoji": {"name": button.emoji}} if button.emoji else {}),
    }


def _menu(menu: Menu) -> ui.Item[ui.View]:
    placeholder = clip(clean(menu.placeholder), 150)
    return ui.Select(
        custom_id=str(menu.id), placeholder=placeholder, options=_options(menu.options)
    )


def _options(options: tuple[Option, ...]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(clean(option.label), 100) or "?",
            value=option.value,
            description=clip(clean(option.description), 100) or None,
            default=option.chosen,
        )
        for option in options
    ]


def modal(form: Form) -> ui.Modal:
    shown = ui.Modal(title=clip(form.title, 45), custom_id=str(form.id))
    for field in form.fields:
        shown.add_item(ui.Label(text=clip(clean(field.label), 45), component=_input(field)))
    shown.stop()
    return shown


def _input(field: FormField) -> ui.Item[Any]:
    if field.options:
        return ui.Select(
            custom_id=field.name,
            options=_options(field.options),
            required=field.required,
            min_values=int(field.required),
        )
    return ui.TextInput(
        custom_id=field.name,
        default=field.value[: field.limit] or None,
        placeholder=clip(field.hint, 100) or None,
        max_length=field.limit,
        required=field.required,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
    )
