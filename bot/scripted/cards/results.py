"""What has happened: the line-up, results and choices."""

from collections.abc import Sequence
from dataclasses import replace

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import panel_control
from bot.kit.prose import phrase
from bot.kit.text import author, bold, clip, escape, person
from bot.scripted.cards import corrections, lobby, points, roll_results, story, words
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards import frame
from engine.scripted.board import ScriptedView
from engine.scripted.combatant import Combatant
from engine.scripted.events import (
    Began,
    Changed,
    Contested,
    Disarmed,
    Entered,
    PointsGiven,
    Resolved,
    Revealed,
    Starter,
    Switched,
    TierChosen,
    Undone,
)
from engine.sides import both
from engine.table.history import Entry
from engine.table.people import Words
from engine.table.state import Stage

_UNDESCRIBED = Words(), Words()


def told(view: ScriptedView, entry: Entry, earlier: Sequence[Entry]) -> Card:
    """A card that tells one event. `earlier` are the entries before it on the same card."""
    table, event = view.table, entry.event
    by = author(table, entry)
    # A result between two quick reveals is never redrawn, so it is drawn as it will stay.
    is_live = entry.card == table.card and not (table.over or table.clock.step_at)
    match event:
        case Began():
            rolls = words.strikes_rolls(view, event.rolls)
            return (
                says(f"**{lobby.title(view)} begins:** {escape(table.title)}")
                + lobby.line_up(_as_it_began(view, event), event.standing.full)
                # A contest needs them only if it is drawn out.
                + (Card(details=tuple(rolls)) if view.board.contest.opens else says(*rolls))
                + frame.commitment(view)
            )
        case Entered(member) if not words.hidden(view, table.seat(member.seat).side):
            brought = lobby.numbers_and_gear(view.board.ruleset, _as_brought(view, member))
            return says(f"{bold(table.name(member.seat, member.holder))} {brought}")
        case Revealed() if entry.card != table.card:
            names = both(lambda side: escape(table.name(event.seats[side])))
            pairing = story.Pairing(view, event.round, 0, event.actions, names)
            # Only the transcript keeps it. In the channel, the result takes the reveal's place.
            opens = says(f"**Round {event.round}** opens.", *story.revealed(pairing, _UNDESCRIBED))
            return Card(details=opens.lines)
        case Resolved():
            result = roll_results.exchange(view, event, earlier, is_live)
            return result + _name_the_loss(view, entry.card)
        case Contested():
            return roll_results.one_roll(view, event, earlier)
        case TierChosen():
            both_edges = dice_words(view.board.ruleset).tier_taken
            chose = "chose to disarm" if event.choice == "disarm" else both_edges
            # Beside a disarm, what is left of a margin may have bought edge too.
            score = words.score(view, event.after) if is_live and any(event.after.edge) else []
            return says(f"{bold(table.name(event.seat))} {chose}.", *score)
        case Disarmed():
            items = view.board.combatant(event.loser).items
            lost = entry.words if event.item is None else words.item(items[event.item])
            if not lost:
                return says(f"{bold(table.name(event.winner))} let the disarm go.")
            loses = says(f"💥 {bold(table.name(event.loser))} lost: {phrase(lost)}")
            return loses + another_stat(view, event)
        case Undone():
            return corrections.undone(view, by, event)
        case Changed():
            return corrections.changed(view, by, event)
        case PointsGiven():
            return points.points_given(view, by, event)
        case Switched(to="conflict"):
            rolls = words.strikes_rolls(view, view.board.strikes_rolls) if is_live else []
            return says(f"🔀 {by} drew it out into a scripted conflict.", *rolls)
        case Switched():
            return says(f"🔀 {by} put it all on one contest.")
    return Card()


def _as_brought(view: ScriptedView, member: Starter) -> Combatant:
    combatant = view.board.combatant(member.seat)
    return replace(
        combatant, modifiers=member.modifiers, carried=member.gear, missing=(), stand_ins=()
    )


def _as_it_began(view: ScriptedView, event: Began) -> ScriptedView:
    seats = tuple(replace(view.table.seat(s.seat), holder=s.holder) for s in event.starters)
    combatants = {s.seat: _as_brought(view, s) for s in event.starters}
    table, board = replace(view.table, seats=seats), replace(view.board, combatants=combatants)
    return replace(view, table=table, board=board)


def another_stat(view: ScriptedView, event: Disarmed) -> Card:
    """Offers the GM Another stat, while someone still rolls the stat of a lost weapon."""
    table, member = view.table, view.board.after_disarms(event.loser)
    if not event.was_rolled or event.item is None or table.over:
        return Card()
    still_lost = (event.loser, event.item) in view.board.position.lost
    if not (still_lost and (rolled := member.stat_rolled_with(event.item))):
        return Card()
    name, stat = escape(table.name(event.loser)), escape(words.stat(rolled))
    gm = "" if table.gm is None else f" {person(table, table.gm)} can choose another stat."
    return says(f"⚠️ {name} will still roll {stat}.{gm}") + buttons(
        Button("Another stat", panel_control(view, "restat", event.loser))
    )


def _name_the_loss(view: ScriptedView, card: int) -> Card:
    """Buttons for those who disarmed someone with no listed gear."""
    table = view.table
    if table.stage is Stage.SEALED:
        return Card()
    owed = [each for each in view.board.unnamed if each.card == card]
    return buttons(
        *(
            Button(
                f"{clip(table.name(each.winner), 12)}: Name the loss"
                if len(owed) > 1
                else "Name the loss",
                panel_control(view, "loss", card, each.winner),
            )
            for each in owed
        )
    )
