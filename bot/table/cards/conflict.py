"""Draws each kind of message about a conflict, whatever its game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.kit.card import Button, Card, Colour, buttons, fine_print, new_block, paged, says
from bot.kit.custom_id import CustomId, control, panel_control
from bot.kit.descriptions import Quotation, with_quotations_shortened
from bot.kit.phone import with_button_last
from bot.kit.text import bold, link, people, venue, when
from bot.table.cards import crowding, frame, leaving, notes, party, scenes
from bot.table.cards.game import GAME_CARDS
from engine.services.referee import AnyView
from engine.table.deadlines import deadline_at
from engine.table.history import Ended, Entry, Event, Noted, SceneSet
from engine.table.posts import choices_are_on_pickers
from engine.table.state import Stage, Table

SPENT = Card(lines=("Play has moved on.",), spent=True)
"""A card whose message is deleted. Its text is sent only to find a message lost in a crash."""


def told(view: AnyView, entries: Sequence[Entry]) -> Card:
    """A card that tells these entries in order. The final ending is left to the closing card."""
    if not any(entry.event == Noted("undone") for entry in entries):
        return _in_order(view, entries)
    standing = [entry for entry in entries if _outlives_undo(view, entry.event)]
    undone = _in_order(view, [entry for entry in entries if entry not in standing])
    lines = (_struck(line) for line in (undone.title, *undone.lines) if line)
    return (
        says("↩️ **Undone.** This no longer stands:", *lines)
        + fine_print(*undone.fine_print)
        + _in_order(view, standing)
    )


def _outlives_undo(view: AnyView, event: Event) -> bool:
    if isinstance(event, Noted):
        return event.what != "defaulted"
    return isinstance(event, GAME_CARDS[view.game].outlive_undo)


def _in_order(view: AnyView, entries: Sequence[Entry]) -> Card:
    table, card = view.table, Card()
    for n, entry in enumerate(entries):
        named = table.as_of(entry.number)
        then = view if named is table else replace(view, table=named)
        if isinstance(entry.event, Noted):
            note = notes.note(then.table, entry, entry.event)
            card += says(note) if _is_worth_showing(table, entry) else Card(details=(note,))
        elif isinstance(entry.event, SceneSet):
            card = scenes.told(entry, entry.event)  # In place of the note that it was opened.
        elif not isinstance(entry.event, Ended):
            card += GAME_CARDS[view.game].told(then, entry, entries[:n])
        elif not (table.over and entry.card == table.card):
            card += says(notes.verdict(table, entry.event.ending))
    return card


def _is_worth_showing(table: Table, entry: Entry) -> bool:
    """Whether a note goes on its card, or only in the transcript, so as to leave no stub."""
    match entry.event:
        case Noted("opened"):
            return False
        case Noted("reminded" | "lapsing" | "kept open"):
            return entry.card == table.card and not (table.over or _steps_on_soon(table))
    return True


def _struck(line: str) -> str:
    """Strikes a line out, unless it is a quotation: what people said still stands."""
    return line if isinstance(line, Quotation) else f"~~{line.replace('~~', '')}~~"


def public_card(
    view: AnyView,
    number: int,
    entries: Sequence[Entry],
    history: Sequence[Entry] = (),
    by_dm: bool = False,
) -> Card:
    """The public card of this number: its entries and, if it is the live card, what comes next."""
    table = view.table
    card = told(view, entries) + Card(footer=table.label)
    is_a_result = card.colour is Colour.RESULT
    # A result between two quick reveals is never redrawn, so it is drawn as it will stay.
    is_settled = number != table.card or _steps_on_soon(table)
    if is_a_result and is_settled:
        card += Card(footer=table.tag)  # Its own lines name both sides.
    if number != table.card:
        if any(isinstance(entry.event, SceneSet) for entry in entries) and not table.follows:
            card += Card(role_pings=table.invited_roles)  # It was never the live card.
        if table.played_in_dms and not by_dm:
            return says("Accepted. The duel is played in DMs.") + Card(footer=table.label)
        return with_quotations_shortened(card) if card.lines else SPENT
    if is_a_result:
        card += new_block()
    if by_dm and choices_are_on_pickers(view):
        # Nothing on it goes out of date, which saves each player two edits a round.
        card = card if card.lines else says("Play goes on, on your picker.") + card
        return card + buttons(_manage(view)) + frame.proposal(view)
    called = () if table.played_in_dms else table.calling
    card = crowding.joined(
        card + _own_character(view, entries), live(view, entries, history)
    ) + Card(
        pings=tuple(user for who in called if (user := table.people[who].user)),
        role_pings=table.invited_roles if number == 1 and not table.over else (),
    )
    return with_quotations_shortened(card)


def _steps_on_soon(table: Table) -> bool:
    return table.stage is Stage.PLAYING and bool(table.clock.step_at) and not table.clock.paused


def live(view: AnyView, entries: Sequence[Entry] = (), history: Sequence[Entry] = ()) -> Card:
    """What the live card asks for, with its controls: the lobby, a prompt, a pause or the close."""
    table, game = view.table, GAME_CARDS[view.game]
    if table.over:
        card = frame.closing(view, last_word(view, history))
    elif table.clock.paused:
        who = "a duellist" if table.gm is None else people(table, [table.gm])
        card = says(f"⏳ Paused at {game.moment(view)}, until {who} resumes it.")
        card += buttons(Button("Resume", control(view, "resume"), "primary"))
    elif table.stage is Stage.LOBBY:
        card = game.lobby(view) + Card(colour=Colour.WAITING)
    else:
        card = Card(colour=Colour.WAITING) + game.prompt(view, entries)
    if _steps_on_soon(table):
        return card + frame.proposal(view)  # The next card is seconds away.
    card = leaving.with_ways_out(view, card)
    if table.began or not table.over:
        card = with_button_last(card, _manage(view))
    return card + frame.proposal(view) + party.arrival(view)


def crowded_out(view: AnyView, entries: Sequence[Entry]) -> list[Button]:
    """The buttons that the live card, which holds these entries, has no room for."""
    story = told(view, entries) + _own_character(view, entries)
    return crowding.crowded_out(story, live(view, entries))


def _own_character(view: AnyView, entries: Sequence[Entry]) -> Card:
    forms = GAME_CARDS[view.game].seat_forms
    return party.own_character(forms, view, entries) if forms and not view.table.over else Card()


def last_word(view: AnyView, history: Sequence[Entry] = ()) -> Card:
    """What the game says of how a conflict ended, if it began and has ended."""
    table, game = view.table, GAME_CARDS[view.game]
    if not (table.began and table.ending):
        return Card()
    return game.closing(view, history) if table.ending.has_result else game.called_off(view)


def _manage(view: AnyView) -> Button:
    return Button("Manage", panel_control(view, "manage"))


def catch_up(view: AnyView) -> Card:
    """The Catch up button, for places where Feint can send cards only in answer to a tap."""
    button = Button("Catch up", panel_control(view, "catchup"))
    offer = fine_print("If the next card does not come, tap Catch up.") + buttons(button)
    return offer if view.table.place.by_token else Card()


def picker(view: AnyView, draw: Callable[[AnyView], Card | None] | None = None) -> Card | None:
    """The viewer's secret choice, if they have one. `draw` stands in for the game's usual card."""
    table = view.table
    if table.stage is not Stage.PLAYING or table.clock.paused:
        return None
    if (card := (draw or GAME_CARDS[view.game].picker)(view)) is None:
        return None
    framing = Card(colour=Colour.WAITING, footer=table.label, picker=(table.id, table.prompt))
    return leaving.with_decline(view, card) + framing


def private(view: AnyView) -> Card:
    """What one person is sent when play waits for them: their picker, or word of their turn."""
    if card := picker(view):
        return card
    word = _turn_came(view) if waits_for_viewer(view) else says(standing(view))
    return leaving.with_decline(view, word + says(link(view.table)) + Card(footer=view.table.label))


def _turn_came(view: AnyView) -> Card:
    """Nothing here goes out of date, since editing or deleting the DM would cost a request."""
    deadline = deadline_at(view.table)
    return says(
        f"👉 Your turn came at {GAME_CARDS[view.game].moment(view)}.",
        "" if deadline is None else f"⏰ Its deadline: {when(deadline)}",
    )


def lapsed_picker(view: AnyView) -> Card:
    """A picker whose moment has passed. With nothing to say in its place, it is deleted."""
    table = view.table
    card = says(standing(view)) if table.over else GAME_CARDS[view.game].recap(view)
    if not card.lines:
        return SPENT
    way_back = "" if table.played_in_dms or table.place.by_token else link(table)
    return card + says(way_back) + Card(footer=table.label) + catch_up(view)


def superseded_dm_picker(view: AnyView) -> Card:
    """A superseded picker in a DM. It is deleted unless it is the reader's only way back."""
    is_needed = view.table.played_in_dms and view.viewer in view.waiting_for
    return superseded_picker(view) if is_needed else SPENT


def superseded_picker(view: AnyView) -> Card:
    """A picker that closed when another copy was opened. Its text stays true as play moves on."""
    return (
        says(f"You opened this choice elsewhere. Play is in {venue(view.table)}.")
        + Card(footer=view.table.label)
        + buttons(Button("Choose here", panel_control(view, "choose")))
    )


def after_choosing(view: AnyView, prompt: int) -> Card:
    """The picker again, unless that choice was the last one needed."""
    card = picker(view) if view.table.prompt == prompt else None
    done = says(f"🔒 Locked in. Play goes on in {venue(view.table)}.")
    if view.table.prompt != prompt:
        done += GAME_CARDS[view.game].recap(view)
    return card or Card(footer=view.table.label) + done + catch_up(view)


def status(view: AnyView) -> Card:
    """The picker, or a private copy of the live card."""
    card = picker(view) or live(view) + Card(footer=view.table.label)
    trouble = frame.trouble(view.table.trouble) if view.table.trouble else ""
    return with_quotations_shortened(card + says(invitation(view), trouble))


def invitation(view: AnyView) -> str:
    """The code of a duel, for its challenger alone."""
    how = f"Send your opponent this. It works once.\n`/duel join code:{view.code}`"
    return how if view.code else ""


def notice(view: AnyView) -> Card:
    """Word that the cards are not getting through."""
    table = view.table
    card = Card(footer=table.label, colour=Colour.TROUBLE)
    closed = [who for who in table.players if not table.people[who].reachable]
    if table.trouble:
        return card + says(
            f"{bold(table.title)} cannot be shown in {venue(table)}.", frame.trouble(table.trouble)
        )
    if view.viewer is None and closed and table.place.in_dms:
        return (
            replace(card, pings=tuple(user for w in closed if (user := table.people[w].user)))
            + says(f"📪 Feint cannot DM {people(table, closed)}.")
            + says("The duel can go on here instead, once both players tap **Play here**.")
            + buttons(Button("Play here", CustomId("playhere", table.id), "primary"))
        )
    return card + says(f"{bold(table.title)} could not be shown for a while. It goes on now.")


def standing(view: AnyView) -> str:
    """Where a conflict stands, in a line or two."""
    table = view.table
    if table.ending:
        return notes.verdict(table, table.ending)
    if table.stage is Stage.LOBBY:
        # Its host answers for a lobby, but may be waiting for players. The lobby's card says which.
        invited = view.waiting_for != (table.host,)
        return f"In the lobby. {frame.waiting(view)}" if invited else "In the lobby."
    moment = GAME_CARDS[view.game].moment(view)
    if table.clock.paused:
        return f"Paused at {moment}."
    return f"Now at {moment}.\n{frame.waiting(view)}".strip()


def waits_for_viewer(view: AnyView) -> bool:
    return view.viewer in view.waiting_for and not view.table.clock.paused


def yours_first(views: Sequence[AnyView]) -> list[AnyView]:
    return sorted(views, key=lambda view: not waits_for_viewer(view))


def listing(views: Sequence[AnyView], page: int, size: int = 8) -> Card:
    """Someone's open conflicts, those that wait for them first."""
    pages = paged(yours_first(views), size)
    page = min(page, len(pages))
    card = Card("Your conflicts")
    for view in pages[page - 1]:
        mine = waits_for_viewer(view)
        card += says(
            f"{'👉 Your move: ' if mine else ''}{bold(view.table.title)} · {view.table.tag}",
            standing(view),
            link(view.table),
        )
    if len(pages) > 1:
        card += Card(footer=f"Page {page} of {len(pages)}. The page option shows the rest.")
    return card if views else card + says("None are open. `/feint` starts one.")
