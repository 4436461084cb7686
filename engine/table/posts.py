"""Which cards a decision makes or changes. Only views are read, so no secret can steer a send."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from engine import limits
from engine.table.conflict import View
from engine.table.history import Entry, Noted
from engine.table.people import Who
from engine.table.state import Stage, Table


class PostKind(StrEnum):
    CARD = "card"
    """A numbered public card."""
    PRIVATE = "private"
    """One person's picker, or word that it is their move."""
    NOTICE = "notice"
    """Word that the cards are not getting through."""
    THREAD = "thread"
    """No message, but the thread that the cards will go to."""


@dataclass(frozen=True)
class Destination:
    id: int
    """A channel's id, or for a DM the user's."""
    dm: bool = False


@dataclass(frozen=True)
class Post:
    """A message to send, or to redraw if it has been sent."""

    to: Destination
    kind: PostKind
    number: int


def newly_awaited(before: View[Any, Any], after: View[Any, Any]) -> tuple[Who, ...]:
    """The people who owe a move in `after`, and did not owe that move in `before`."""
    known = before.waiting_for if before.table.prompt == after.table.prompt else ()
    return tuple(who for who in after.waiting_for if who not in known)


def is_away(table: Table, who: Who, now: datetime) -> bool:
    """Whether a person has not acted for so long that they need a ping or a DM."""
    seen = table.people[who].seen
    return seen is None or now - seen > limits.AT_THE_TABLE


def posts(
    old: View[Any, Any],
    new: View[Any, Any],
    saw_secrets_change: Collection[Who],
    entries: Sequence[Entry],
    actor: Who | None,
    now: datetime,
) -> tuple[Post, ...]:
    """The messages to send or redraw, found by comparing the public views before and after.

    `saw_secrets_change` lists the people in whose own view a secret changed.
    """
    if new.table.place.awaits_thread:
        channel, just_opened = new.table.place.channel, old.table.card == 0
        if channel and just_opened:
            return (Post(Destination(channel), PostKind.THREAD, 0),)
        return ()
    wanted = [
        *_cards(old, new, entries),
        *_lapsed_pickers(old, new),
        *_private_posts(old, new, saw_secrets_change, actor, now),
        *_notices(old.table, new.table, entries),
    ]
    return tuple(dict.fromkeys(wanted))


def takes_dms(table: Table, who: Who) -> bool:
    return table.people[who].takes_dms and not table.place.by_token


def _private_destinations(table: Table, people: Iterable[Who]) -> list[Destination]:
    """Each person's private destination: their DMs, and any private answer that shows a picker."""
    users = (table.people[who].user for who in people)
    return [Destination(user, dm=True) for user in users if user is not None]


def _dms(table: Table, people: Iterable[Who]) -> list[Destination]:
    return _private_destinations(table, (who for who in people if takes_dms(table, who)))


def _audience(table: Table) -> list[Destination]:
    """Where a conflict's public cards go: its channel, or each player's DMs."""
    place = table.place
    if place.channel is None or table.played_in_dms:
        return _dms(table, table.players)
    return [Destination(place.channel)]


def _cards(old: View[Any, Any], new: View[Any, Any], entries: Sequence[Entry]) -> Iterator[Post]:
    """The public cards to redraw, and then the new ones to send."""
    was, now = old.table, new.table
    changed = {entry.card for entry in entries if entry.card <= was.card}
    if was.card and old != new and not _needs_no_redraw(old, new):
        changed.add(was.card)
    gone = was.place.awaits_thread or (was.trouble is not None and was.place != now.place)
    for number in sorted(changed):
        yield from (Post(to, PostKind.CARD, number) for to in ([] if gone else _audience(was)))
    for number in range(was.card + 1, now.card + 1):
        yield from (Post(to, PostKind.CARD, number) for to in _audience(now))


def choices_are_on_pickers(view: View[Any, Any]) -> bool:
    """Whether the live card can leave out its prompt, as the picker comes right under it by DM."""
    table = view.table
    return table.played_in_dms and view.wait.secret and not table.clock.paused


def _needs_no_redraw(old: View[Any, Any], new: View[Any, Any]) -> bool:
    """Whether the card that was live has no prompt to change, or to take away."""
    was, now = old.table, new.table
    if was.proposal or was.place.by_token:
        return False
    superseded = now.card > was.card
    if choices_are_on_pickers(old):
        return superseded or (
            choices_are_on_pickers(new) and not now.proposal and was.title == now.title
        )
    between_reveals = was.stage is Stage.PLAYING and was.clock.step_at and not was.clock.paused
    return bool(between_reveals) and superseded


def _lapsed_pickers(old: View[Any, Any], new: View[Any, Any]) -> Iterator[Post]:
    """Closes every picker of a moment that play has left behind."""
    if old.wait.secret and old.table.prompt != new.table.prompt:
        for to in _private_destinations(
            new.table, dict.fromkeys((*old.waiting_for, *old.table.players))
        ):
            yield Post(to, PostKind.PRIVATE, old.table.prompt)


def _private_posts(
    old: View[Any, Any],
    new: View[Any, Any],
    saw_secrets_change: Collection[Who],
    actor: Who | None,
    now: datetime,
) -> Iterator[Post]:
    """The pickers, and the DMs that say whose move it is."""
    table = new.table
    if table.stage is not Stage.PLAYING:
        return
    people = newly_awaited(old, new)
    if not new.wait.secret:
        # An edit pings nobody, so someone who is away hears of their move by DM.
        edited = table.card == old.table.card
        people = tuple(who for who in people if edited and is_away(table, who, now))
    elif table.prompt == old.table.prompt:
        # The actor's own picker is redrawn by the answer to their tap.
        mates = (who for who in saw_secrets_change if who != actor and _has_a_part(new, who))
        if new.wait.separate_pickers and not table.clock.late:
            # Only those who may move for a second seat can share one with the actor.
            mates = (who for who in mates if len(table.seats_for(who)) > 1)
        people = (
            *(who for who in people if who != actor or who not in old.table.players),
            *mates,
            # Their pickers say when the move is due.
            *(new.waiting_for if table.clock.made_up != old.table.clock.made_up else ()),
        )
    yield from (
        Post(to, PostKind.PRIVATE, table.prompt) for to in _private_destinations(table, people)
    )


def _has_a_part(view: View[Any, Any], who: Who) -> bool:
    return any(seat not in view.wait.idle for seat in view.table.seats_for(who))


def _notices(was: Table, now: Table, entries: Sequence[Entry]) -> Iterator[Post]:
    """The warnings that cards are not reaching the channel, or that someone's DMs are closed."""
    if now.trouble and now.trouble != was.trouble and now.stage is not Stage.SEALED:
        told = now.players if now.gm is None else (now.gm,)
        yield from (Post(to, PostKind.NOTICE, now.prompt) for to in _dms(now, told))
    closed = any(isinstance(e.event, Noted) and e.event.what == "unreachable" for e in entries)
    if closed and now.place.in_dms and now.place.channel is not None:
        yield Post(Destination(now.place.channel), PostKind.NOTICE, 0)
