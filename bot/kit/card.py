"""Messages and forms, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, TypeAlias, TypeVar

from bot.kit.custom_id import CustomId, loose_control

T = TypeVar("T")

REFUSED = "🚫 "
"""The mark that begins every refusal."""
OPTIONS_IN_A_MENU, TEXT_IN_A_FIELD = 25, 4000
"""The most that Discord allows."""
BLOCK_BREAK = "\f"
"""The line of a card at which one embed ends and the next begins. Escaped text never holds it."""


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


def loose_button(label: str, verb: str, *args: object) -> Button:
    """A plain button that belongs to no conflict."""
    return Button(label, loose_control(verb, *args))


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
    options: tuple[Option, ...] = ()
    """The choices. With none, the menu lists the server's people."""


Row: TypeAlias = tuple[Button, ...] | Menu


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    alt: str = ""


@dataclass(frozen=True, repr=False)
class Card:
    """A message.

    `lines` are Markdown, so users' text in them must be escaped. The rest is plain text.

    The title, or else the first line, is sent as the message's own text. That is all that a
    notification shows, so it must be useful alone, and must never hold a secret.
    """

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
    fine_print: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    """Lines for the transcript that the message has no room for."""
    chapter: str = ""
    """The card's heading in the transcript, if it has no title."""
    picker: tuple[str, int] | None = None
    """The conflict and prompt that the card is a picker for."""
    shows_sides: bool = False
    """Whether the two sides’ portraits are added when the card is sent."""
    scene_picture: str = ""
    """The id of a stored picture, which is added when the card is sent."""
    spent: bool = False
    """Whether the card has nothing left to say, so that its message is deleted."""

    def __add__(self, more: "Card") -> "Card":
        """Two cards as paragraphs of one. A title that does not come first becomes a heading."""
        heading = (f"**{more.title}**",) if more.title and (self.title or self.lines) else ()
        gap = ("",) if self.lines and (heading or more.lines) else ()
        return Card(
            self.title or ("" if heading else more.title),
            (*self.lines, *gap, *heading, *more.lines),
            (*self.rows, *more.rows),
            more.colour or self.colour,
            more.footer or self.footer,
            (*self.pings, *more.pings),
            (*self.role_pings, *more.role_pings),
            more.image or self.image,
            (*self.files, *more.files),
            (*self.fine_print, *more.fine_print),
            (*self.details, *more.details),
            self.chapter or more.chapter,
            self.picker or more.picker,
            self.shows_sides or more.shows_sides,
            scene_picture=self.scene_picture or more.scene_picture,
        )


def says(*lines: str) -> Card:
    """A card of one paragraph. Empty lines are left out."""
    return Card(lines=tuple(line for line in lines if line))


def new_block() -> Card:
    """Ends a result's embed, so that what comes next is drawn apart, in its own colour."""
    return Card(lines=(BLOCK_BREAK,))


def fine_print(*lines: str) -> Card:
    """Plain text that goes last and small, such as arithmetic. Empty lines are left out."""
    return Card(fine_print=tuple(line for line in lines if line))


def buttons(*row: Button | None) -> Card:
    """A card with one row of these buttons, leaving out each None. With no buttons, no row."""
    present = tuple(button for button in row if button)
    return Card(rows=(present,) if present else ())


def menus(*rows: Menu | None) -> Card:
    return Card(rows=tuple(menu for menu in rows if menu))


def paged(items: Sequence[T], size: int = OPTIONS_IN_A_MENU) -> list[tuple[T, ...]]:
    """The items, divided into pages. With no items there is one page, which is empty."""
    return [tuple(items[at : at + size]) for at in range(0, len(items) or 1, size)]


@dataclass(frozen=True)
class FormField:
    """One field of a form: a line of text or, given options, a choice."""

    name: str
    label: str
    value: str = ""
    hint: str = ""
    limit: int = 100
    required: bool = False
    long: bool = False
    options: tuple[Option, ...] = ()
    most: int = 1
    """How many options may be chosen. Their values come back joined by commas."""
    upload: bool = False
    """Whether the field takes a file, which comes back in `Tap.uploads`."""

    @property
    def shown(self) -> str:
        """The value that comes back if nobody touches the field."""
        chosen = ",".join(each.value for each in self.options if each.chosen)
        return chosen if self.options else self.value[: self.limit]

    def with_value(self, value: str) -> "FormField":
        """The field with this text filled in, or these options chosen."""
        values = value.split(",") if self.most > 1 else [value]
        options = tuple(replace(each, chosen=each.value in values) for each in self.options)
        return replace(self, value=value, options=options)


@dataclass(frozen=True, repr=False)
class Form:
    title: str
    id: CustomId
    fields: tuple[FormField, ...]

    def filled(self, /, **values: str) -> "Form":
        """The form with these texts or choices in the fields of those names."""
        fields = (f.with_value(values[f.name]) if f.name in values else f for f in self.fields)
        return replace(self, fields=tuple(fields))
