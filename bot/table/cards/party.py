"""Coming and going in play: latecomers, new NPCs, and members who sit out."""

from collections.abc import Sequence

from bot.kit.card import Button, Card, Menu, Option, buttons, menus, says
from bot.kit.custom_id import panel_control
from bot.kit.text import clip, escape, people, person
from bot.table.cards.frame import back_to_manage
from bot.table.cards.game import Offer, SeatForms
from engine.services.referee import AnyView
from engine.sides import SIDES
from engine.table.arriving import SitOut
from engine.table.consent import deciders
from engine.table.history import Entry, Noted
from engine.table.state import Mode, Stage


def offers(forms: SeatForms, view: AnyView) -> list[Offer]:
    """What Manage offers for joining, adding an NPC and sitting out, once play has begun."""
    table = view.table
    if table.stage is not Stage.PLAYING or table.mode is Mode.DUEL:
        return []
    if view.side is not None:
        joins = [Button("My character", panel_control(view, forms.join_verb, "own"))]
    elif table.mode is Mode.TEAMS:
        joins = [
            Button(f"Join side {side + 1}", panel_control(view, forms.join_verb, side))
            for side in SIDES
        ]
    else:
        joins = [Button("Join late", panel_control(view, forms.join_verb), "success")]
    return [
        *(Offer(join, forms.join) for join in joins),
        Offer(Button("Add NPC", panel_control(view, forms.npc_verb)), forms.add_npc),
        Offer(Button("Sit out", panel_control(view, "bench")), SitOut),
    ]


def own_character(forms: SeatForms, view: AnyView, entries: Sequence[Entry]) -> Card:
    """A button for whoever has just taken over a seat, to bring their own character to it."""
    notes = (entry.event for entry in entries if isinstance(entry.event, Noted))
    newcomers = [note.people[0] for note in notes if note.what == "replaced"]
    if not newcomers or not view.table.began:
        return Card()
    label = f"{clip(view.table.people[newcomers[-1]].name, 14)}: Use my own character"
    return buttons(Button(label, panel_control(view, forms.join_verb, "own")))


def arrival(view: AnyView) -> Card:
    """The first request for a seat, with its answers, and who else is waiting."""
    table = view.table
    if not table.arrivals or table.stage is not Stage.PLAYING:
        return Card()
    first, *rest = table.arrivals
    deciding = people(table, deciders(table, first.by))
    return says(
        f"🚪 {person(table, first.by)} asks to {escape(first.summary)}.",
        f"It needs {deciding} to agree." if deciding else "",
        f"Next in line: {people(table, (each.by for each in rest))}" if rest else "",
    ) + buttons(
        Button("GM: Let them in", panel_control(view, "answer", first.number, 1), "success"),
        Button("Refuse", panel_control(view, "answer", first.number, 0)),
    )


def seat_request_note(view: AnyView) -> str:
    """What to tell someone in private, if their request for a seat waits for the GM."""
    waiting = any(each.by == view.viewer for each in view.table.arrivals)
    return f"Asked. It needs {person(view.table, view.table.host)} to agree." if waiting else ""


def sit_out_menu(view: AnyView) -> Card:
    """The GM's menu of who sits out."""
    table = view.table
    options = tuple(
        Option(
            f"{table.name(seat.id)} {'comes back' if seat.out else 'sits out'}",
            f"{'in' if seat.out else 'out'} {seat.id}",
        )
        for seat in table.seats
        if seat.out or len(table.in_turn_order(seat.side)) > 1
    )
    return (
        says("Someone who sits out keeps their seat, and their turns pass to the next in order.")
        + menus(Menu("Who?", panel_control(view, "bench"), options))
        + buttons(back_to_manage(view))
    )
