"""What has happened, event by event."""

from collections.abc import Sequence
from dataclasses import replace

from bot.kit.card import Card, says
from bot.kit.text import author, bold, listed
from bot.survival.cards import contest, lobby, rounds, words
from bot.table.cards import frame
from engine.survival.board import SurvivalView
from engine.survival.events import (
    Began,
    Changed,
    Contested,
    Entered,
    FateChosen,
    Fought,
    OddsAsked,
    PointsRolled,
    PurposeNamed,
    Switched,
    Undone,
)
from engine.table.history import Entry

_UNDONE = {
    "round": "the last round. The dice will fall the same",
    "rolls": "the last rolls. The dice will fall the same",
    "fate": "the loser’s fate",
    "switch": "the switch to a contest",
    "totals": "the last change of totals",
}


def told(view: SurvivalView, entry: Entry, earlier: Sequence[Entry]) -> Card:
    then = {seat: fighter.as_of(entry.number) for seat, fighter in view.board.fighters.items()}
    view = replace(view, board=replace(view.board, fighters=then))
    table, event = view.table, entry.event
    by = author(table, entry)
    match event:
        case Began():
            return (
                Card(f"{lobby.title(view.board)} begins")
                + lobby.line_up(view, event.conditions)
                + frame.commitment(view)
            )
        case Entered():
            brought = lobby.brought(view, event.seat, event.condition)
            return says(f"{words.bold_name(view, event.seat)} {brought}")
        case PointsRolled() if not view.concealed:
            return says(f"🎲 {words.bold_name(view, event.seat)} · {_points_rolled(event)}")
        case Fought():
            return rounds.fought(view, event, earlier)
        case Contested():
            return contest.contested(view, event, earlier)
        case FateChosen():
            return contest.fate_chosen(view, event)
        case Switched(to="contest"):
            name = bold(table.name(event.seat))
            return says(f"🔀 {name} made it a contest. The damage so far stays.")
        case Switched():
            return says(f"🔀 {bold(table.name(event.seat))} drew it out into a conflict.")
        case OddsAsked():
            return says(f"{bold(table.name(event.seat))} asked for the odds of a contest.")
        case Undone():
            return says(f"↩️ {by} undid {_UNDONE[event.what]}.")
        case Changed():
            return _changed(view, by, event)
    return Card()


def working(view: SurvivalView, entry: Entry) -> list[str]:
    """The arithmetic of an event, whether or not its card had room for it."""
    match event := entry.event:
        case Fought():
            return [f"Round {event.round}", *rounds.working(view, event)]
        case PurposeNamed():
            return [f"{words.plain_name(view, event.seat)} spent points on “{entry.words}”."]
        case Contested():
            return [*contest.contest_in_full(view, event)]
        case FateChosen():
            return [*contest.killings_in_full(view, event)]
    return []


def _points_rolled(event: PointsRolled) -> str:
    rolled = words.thrown(event.throw) if event.throw.faces else event.throw.dice
    if event.obstacle:
        return f"**{event.after.survival}** survival: {rolled} × {words.size(event.obstacle)}"
    if not event.level:
        return "no temporary verve now"
    lost = f", less {event.lost} already lost" if event.lost else ""
    return f"**{event.after.temporary}** temporary verve to lose first: {rolled}{lost}"


def _changed(view: SurvivalView, by: str, event: Changed) -> Card:
    seat = event.seat
    if seat is not None and seat not in view.board.fighters:
        return says(f"📝 {by} set the numbers of someone who has since left.")
    if seat is not None and words.hidden(view, seat):
        return says(f"📝 {by} changed the hidden numbers of {bold(view.table.name(seat))}.")
    settings = [f"{name} to {value}" for name, value in event.settings]
    if seat is not None and event.condition:
        settings.append(f"the totals to {words.totals_of(view, seat, event.condition)}")
    whose = "" if seat is None else f"For {bold(view.table.name(seat))}, "
    return says(f"📝 {whose}{by} set {listed(settings)}.")
