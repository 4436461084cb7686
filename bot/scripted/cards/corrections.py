"""What an undo took back, and what was set by hand."""

from collections.abc import Iterator

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import panel_control
from bot.kit.text import bold, count, escape
from bot.scripted.cards import lobby, words
from engine.scripted.board import ScriptedView
from engine.scripted.events import Changed, Undone
from engine.scripted.lobby import opening_strikes
from engine.sides import SIDES, Side


def undone(view: ScriptedView, by: str, event: Undone) -> Card:
    what = "the contest"
    if event.exchange:
        what = f"round {event.exchange[0]}, exchange {event.exchange[1] + 1}"

    def gear(lost: tuple[tuple[int, int], ...], how: str) -> Iterator[str]:
        for seat, item in lost:
            name = view.board.combatant(seat).items[item].name
            yield f"{escape(view.table.name(seat))} {how}: {escape(name)}"

    before, after = event.before or event.after, event.after
    strikes = (
        f"{escape(view.table.side_name(side))} is {words.shape(after)} again."
        if words.hidden(view, side)
        else f"{escape(view.table.side_name(side))} is back to "
        f"{count(after.strikes[side], 'strike')}."
        for side in SIDES
        if before.strikes[side] != after.strikes[side]
    )
    return says(
        f"↩️ {by} undid {what}. The dice will fall the same.",
        *strikes,
        "Edge is back as it was." if before.edge != after.edge else "",
        *gear(event.regained, "gets back"),
        *gear(event.lost_again, "is again without"),
        "It also took back the strikes or edge that were set by hand since."
        if event.corrections
        else "",
    )


def changed(view: ScriptedView, by: str, event: Changed) -> Card:
    table, lines = view.table, []
    if event.seat is not None and any(seat.id == event.seat for seat in table.seats):
        name, items = bold(table.name(event.seat)), view.board.combatant(event.seat).items
        if words.hidden(view, table.seat(event.seat).side):
            lines.append(f"📝 {by} changed the hidden numbers of {name}.")
        if event.modifiers:
            lines.append(
                f"📝 {by} set the modifier of {name} to {lobby.modifiers(event.modifiers)}."
            )
        if event.gear is not None:
            gear = words.gear(items[n] for n in event.gear) or "none"
            lines.append(f"📝 {by} set the gear of {name}: {gear}")
    if event.strikes:
        lines.append(f"📝 {by} set the starting strikes.")
    if event.after:
        what = (
            "corrected the starting strikes, keeping the damage"
            if event.starting
            else "set the score"
        )
        lines += [f"📝 {by} {what}.", *words.score(view, event.after)]
    if event.pace:
        lines.append(f"📝 {by} set the pace to {event.pace}.")
    if event.computer:
        how = "scripts their side again" if event.computer == "off" else "lets the computer script"
        lines.append(f"📝 {by} {how}.")
    return says(*lines) + _offer(view, event)


def _offer(view: ScriptedView, event: Changed) -> Card:
    """Offers the starting strikes that a corrected modifier would have given."""
    table, due = view.table, event.offer
    if due is None or event.seat is None or table.over:
        return Card()
    side = table.seat(event.seat).side
    started = view.board.position.standing.full[side]
    if started == due or opening_strikes(table, view.board, side) != due:
        return Card()
    return says(
        f"{escape(table.side_name(side))} started with {count(started, 'strike')}, "
        f"and this modifier gives {due}."
    ) + buttons(start_from(view, side, due))


def start_from(view: ScriptedView, side: Side, strikes: int) -> Button:
    """The button that corrects one side's starting strikes."""
    given = f"/{strikes}" if side else f"{strikes}/"
    return Button(f"Start from {count(strikes, 'strike')}", panel_control(view, "restrike", given))
