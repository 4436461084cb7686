"""What an undo took back, and what was set by hand."""

from collections.abc import Iterator

from bot.kit.card import Card, says
from bot.kit.text import bold, escape
from bot.scripted.cards import words
from bot.scripted.cards.dice_words import dice_words
from engine.scripted.board import ScriptedView
from engine.scripted.events import Changed, Undone
from engine.sides import SIDES


def undone(view: ScriptedView, by: str, event: Undone) -> Card:
    what = "the contest"
    if event.exchange:
        what = f"round {event.exchange[0]}, exchange {event.exchange[1] + 1}"

    def gear(lost: tuple[tuple[int, int], ...], how: str) -> Iterator[str]:
        for seat, item in lost:
            name = view.board.combatant(seat).items[item].name
            yield f"{escape(view.table.name(seat))} {how}: {escape(name)}"

    dice = dice_words(view.board.ruleset)
    before, after = event.before or event.after, event.after
    strikes = (
        f"{escape(view.table.side_name(side))} went back to being {words.apparent_health(after)}."
        if words.hidden(view, side)
        else f"{escape(view.table.side_name(side))} went back to {dice.score(after.strikes[side])}."
        for side in SIDES
        if before.strikes[side] != after.strikes[side]
    )
    return says(
        f"↩️ {by} undid {what}. The dice will fall the same.",
        *strikes,
        "Edge is back as it was." if before.edge != after.edge else "",
        *gear(event.regained, "got back"),
        *gear(event.lost_again, "lost again"),
        f"It also took back the {dice.strikes} or edge that were set by hand since."
        if event.corrections
        else "",
    )


def changed(view: ScriptedView, by: str, event: Changed) -> Card:
    """What someone set by hand, or what followed from that."""
    lines = [*_member_lines(view, by, event), *words.strikes_rolls(view, event.rolls)]
    if event.strikes:
        lines.append(f"📝 {by} set the starting {dice_words(view.board.ruleset).strikes}.")
    if event.after:
        lines += *_score_lines(view, by, event), *words.score(view, event.after)
    if event.pace:
        lines.append(f"📝 {by} set the pace to {event.pace}.")
    if event.computer:
        how = "scripts their side again" if event.computer == "off" else "lets the computer script"
        lines.append(f"📝 {by} {how}.")
    return says(*lines)


def _member_lines(view: ScriptedView, by: str, event: Changed) -> list[str]:
    table = view.table
    if event.seat is None or all(seat.id != event.seat for seat in table.seats):
        return []
    name, items = bold(table.name(event.seat)), view.board.combatant(event.seat).items
    if words.hidden(view, table.seat(event.seat).side):
        return [f"📝 {by} changed the hidden numbers of {name}."]
    lines = []
    if event.modifiers:
        numbers = words.modifiers(view.board.ruleset, event.modifiers)
        if event.derived:
            lines.append(f"{name} will now roll {numbers}.")
        elif event.without is not None:
            item = escape(items[event.without].name)
            lines.append(f"📝 {by} set {name} to roll {numbers} while without: {item}")
        else:
            number = dice_words(view.board.ruleset).number
            lines.append(f"📝 {by} set the {number} of {name} to {numbers}.")
    if event.gear is not None:
        gear = words.gear(items[n] for n in event.gear) or "none"
        lines.append(f"📝 {by} set the gear of {name}: {gear}")
    return lines


def _score_lines(view: ScriptedView, by: str, event: Changed) -> list[str]:
    dice = dice_words(view.board.ruleset)
    if event.starting is None:
        return [f"📝 {by} set the score."]
    if not event.derived:
        return [f"📝 {by} corrected the starting {dice.strikes}, keeping the damage."]
    return [
        f"So {escape(view.table.side_name(side))} started with {dice.score(strikes)}, "
        "less any lost since."
        for side, strikes in zip(SIDES, event.starting, strict=True)
        if strikes
    ]
