"""The part of a picker on which teammates trade turns."""

from itertools import combinations

from bot.kit.card import Button, Card, Menu, Option, buttons, menus, says
from bot.kit.custom_id import control
from bot.kit.text import bold, clip
from engine.scripted.board import ScriptedView, Scripting
from engine.scripted.secret_script import pick_of, swaps_of
from engine.scripted.swaps import AS_DEALT, Order, swapped, swaps_key, traded_turns
from engine.sides import Side


def write_order(order: Order) -> str:
    """A turn order as a control's id holds it: `102`."""
    return "".join(map(str, order))


def read_order(text: str) -> Order:
    """The turn order that a control's id holds."""
    return tuple(map(int, text))


def swapping(view: ScriptedView, scripting: Scripting, side: Side, may_ask: bool) -> Card:
    """A swap that waits for an answer or, if the viewer `may_ask`, the swaps open to them."""
    key, swaps = swaps_key(scripting.round), swaps_of(view.secrets, side, scripting.round)
    if key in view.unseen:
        return says("🔁 Your side may have swapped these turns before you sat down.")
    if swaps.asked and (asking := _asking(view, scripting, side, swaps.order, swaps.asked)):
        return asking
    return _menu(view, scripting.actors[side], swaps.order) if may_ask else Card()


def _menu(view: ScriptedView, seats: tuple[int, ...], order: Order) -> Card:
    options = []
    for first, second in combinations(AS_DEALT, 2):
        pair = seats[order[first]], seats[order[second]]
        if pair[0] != pair[1] and not set(pair).isdisjoint(view.my_seats):
            early, late = (clip(view.table.name(seat), 24) for seat in pair)
            label = f"{late} to take action {first + 1}, and {early} action {second + 1}"
            about = "The actions stay where they are. Their descriptions are cleared"
            options.append(Option(label, write_order(swapped(order, first, second)), about))
    return menus(Menu("Swap turns", control(view, "swap"), tuple(options)) if options else None)


def _asking(
    view: ScriptedView, scripting: Scripting, side: Side, order: Order, asked: Order
) -> Card | None:
    """The swap that has been asked for. None if the viewer has no part in it, or it has lapsed."""
    table, slots = view.table, traded_turns(order, asked)
    seats = [scripting.actors[side][slot] for slot in slots]
    request = view.secret(swaps_key(scripting.round))
    yet_to_agree = set(seats) - set(table.seats_for(request.by if request else None))
    # Since it was asked for, a seat may have changed hands, or been given both of the turns.
    if len(set(seats)) != 2 or len(yet_to_agree) != 1 or set(seats).isdisjoint(view.my_seats):
        return None
    change = " and ".join(
        f"{bold(table.name(seat))} would take action {asked.index(slot) + 1}"
        for slot, seat in zip(slots, seats, strict=True)
    )
    picks = (pick_of(view.secrets, side, scripting.round, slot) for slot in slots)
    described = any(pick and pick.words for pick in picks)
    warning = "Descriptions of the actions that change hands are cleared." if described else ""
    drop = control(view, "unswap", write_order(asked))
    if yet_to_agree.isdisjoint(view.my_seats):
        lapses = "It lapses if everyone locks in before they agree."
        return says(f"🔁 You asked to swap: {change}. {lapses}", warning) + buttons(
            Button("Take it back", drop)
        )
    return says(f"🔁 Will you swap? {change}.", warning) + buttons(
        Button("Agree to swap", control(view, "swap", write_order(asked)), "success"),
        Button("Keep my turn", drop),
    )
