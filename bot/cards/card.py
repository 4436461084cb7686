"""Messages and forms, as plain values."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, TypeAlias

from bot.custom_id import CustomId


class Colour(IntEnum):
    PLAIN = 0x8A8F98
    WAITING = 0x5865F2
    RESULT = 0xE0A030
    CLOSED = 0x3BA55D
    TROUBLE = 0xED4245


@dataclass(frozen=True)
class Button:
    label: str
    id: CustomId
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    emoji: str | None = None
    disabled: bool = False


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    id: CustomId
    options: tuple[Option, ...]


Row: TypeAlias = tuple[Button, ...] | Menu


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    alt: str = ""


@dataclass(frozen=True, repr=False)
class Card:
    """`lines` are Markdown, so users' text in them must be escaped. The rest is plain text."""

    title: str = ""
    """Never users' text: Discord reads some Markdown here, and some clients show escapes."""
    lines: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    colour: Colour | None = None
    footer: str = ""
    pings: tuple[int, ...] = ()
    role_pings: tuple[int, ...] = ()
    image: File | None = None
    files: tuple[File, ...] = ()

    def __add__(self, more: "Card") -> "Card":
        """The two as paragraphs of one card. A second title becomes a heading."""
        heading = (f"**{more.title}**",) if more.title and self.title else ()
        gap = ("",) if self.lines and (heading or more.lines) else ()
        return Card(
            self.title or more.title,
            (*self.lines, *gap, *heading, *more.lines),
            (*self.rows, *more.rows),
            more.colour or self.colour,
            more.footer or self.footer,
            (*self.pings, *more.pings),
            (*self.role_pings, *more.role_pings),
            more.image or self.image,
            (*self.files, *more.files),
        )


def says(*lines: str) -> Card:
    """A paragraph. Empty lines are left out."""
    return Card(lines=tuple(line for line in lines if line))


def buttons(*row: Button | None) -> Card:
    present = tuple(button for button in row if button)
    return Card(rows=(present,) if present else ())


@dataclass(frozen=True)
class FormField:
    """A line of text or, given options, a choice."""

    name: str
    label: str
    value: str = ""
    hint: str = ""
    limit: int = 100
    required: bool = False
    long: bool = False
    options: tuple[Option, ...] = ()

    def holding(self, value: str) -> "FormField":
        options = tuple(replace(each, chosen=each.value == value) for each in self.options)
        return replace(self, value=value, options=options)


@dataclass(frozen=True, repr=False)
class Form:
    title: str
    id: CustomId
    fields: tuple[FormField, ...]

    def filled(self, /, **values: str) -> "Form":
        """The form with these texts or choices in the fields of those names."""
        fields = (f.holding(values[f.name]) if f.name in values else f for f in self.fields)
        return replace(self, fields=tuple(fields))
