"""Small pieces of wording, and the one escaper that keeps users' text as text."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from engine.table.history import Entry
from engine.table.people import Who
from engine.table.state import Table

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_ALWAYS_MARKUP = "*_~|`#>[]<@"
_LINK_OR_EMOJI = re.compile(r":(?=\S)")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_BULLET_OR_SUBTEXT = re.compile(r"[-+]\s|-#")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s)")


def clean(text: str) -> str:
    """The text on one line, without control characters or those that reorder text."""
    return _INVISIBLE.sub(" ", text).strip()


def escape(text: str) -> str:
    """The text with its Markdown escaped, so that it shows as typed anywhere in a message."""
    if text.isalnum():  # As most names are, and every card has many.
        return text
    text = clean(text).replace("\\", "\\\\")
    text = _ENTITY.sub(r"\\&", _LINK_OR_EMOJI.sub(r"\\:", text))
    if _BULLET_OR_SUBTEXT.match(text):
        text = f"\\{text}"
    for mark in _ALWAYS_MARKUP:
        text = text.replace(mark, f"\\{mark}")
    return _NUMBERED.sub(r"\1\\\2", text)


def bold(text: str) -> str:
    return f"**{escape(text) or '?'}**"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def unbroken(text: str) -> str:
    """The text with no-break spaces, so that a phone does not part a number from its label."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def numeral(number: int) -> str:
    """A number, with a true minus sign."""
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def plus(number: int) -> str:
    """A term of a sum, as in `12 + 3`."""
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words joined as in a sentence: `a, b and c`."""
    *first, final = [*words] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def count(number: int, noun: str) -> str:
    """A number with its noun: `1 strike`, `2 strikes`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def when(moment: datetime) -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{int(moment.timestamp())}:f> ({soon(moment)})"


def soon(moment: datetime) -> str:
    """A time that Discord shows as “in 2 hours”."""
    return f"<t:{int(moment.timestamp())}:R>"


def span(length: timedelta) -> str:
    """A length of time in words: `1 day 6 hours`."""
    minutes, seconds = divmod(round(length.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    parts = ((hours // 24, "day"), (hours % 24, "hour"), (minutes, "minute"), (seconds, "second"))
    return " ".join(count(number, unit) for number, unit in parts if number) or "under a second"


def person(table: Table, who: Who) -> str:
    """Someone by name or, if they have only been invited, by a mention that does not ping."""
    found = table.people[who]
    return bold(found.name) if found.name else f"<@{found.user}>"


def author(table: Table, entry: Entry) -> str:
    """Who did what an entry of the history tells."""
    return "Feint" if entry.by is None else person(table, entry.by)


def people(table: Table, whom: Iterable[Who]) -> str:
    return listed(person(table, who) for who in whom)


def venue(table: Table) -> str:
    """Where the conflict is played, by the name of its channel or thread, for a card's first line.

    Below that is an embed, where not every client can show the name. Use `link` there.
    """
    channel = table.place.channel
    return "your DMs" if channel is None or table.played_in_dms else f"<#{channel}>"


def link(table: Table) -> str:
    """A link to where the conflict is played, as a phrase that stands alone."""
    server, channel = table.place.server, table.place.channel
    if channel is None or table.played_in_dms or table.place.by_token:
        return f"In {venue(table)}"
    return channel_link(server, channel)


def channel_link(server: int | None, channel: int) -> str:
    return f"[Go to it](https://discord.com/channels/{server}/{channel})"
