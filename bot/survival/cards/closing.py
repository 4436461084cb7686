"""The closing card of a struggle, and what carries over from it."""

from collections.abc import Iterator, Sequence

from bot.kit.card import Card, fine_print, says
from bot.survival.cards import prompts, words
from bot.table.cards import frame
from engine.survival.board import Board, SurvivalView
from engine.survival.experience import Experience, experience
from engine.table.history import Entry
from engine.table.people import Seat

_EXPERIENCE = {
    Experience.DUE: "⭐ **Experience is due** for {}, beaten in a conflict.",
    Experience.BY_CONTEST: "No experience for {}, beaten by contest, though it may count as an "
    "engagement.",
    Experience.NONE: "No experience is due for {}.",
}


def closing(view: SurvivalView, history: Sequence[Entry]) -> Card:
    table = view.table
    won = table.ending is not None and table.ending.winner is not None
    goals = frame.goals(table)
    if goals.lines and not won:
        goals = says("Neither side wins its goal.")
    now = view.board.position.conditions
    kept = any(
        fighter.saved and now[seat].lasting != fighter.character.unhurt
        for seat, fighter in view.board.fighters.items()
    )
    lasting = "Saved characters keep these totals until they rest." if kept else ""
    shown = prompts.shows_the_score([entry for entry in history if entry.card == table.card])
    score = Card() if shown else prompts.score(view)
    return goals + score + says(*_experience(view)) + fine_print(lasting)


def called_off(view: SurvivalView) -> Card:
    """A creature that was beaten earns experience however the struggle then ends."""
    earned = Experience.DUE in experience(view.table, view.board).values()
    return says(*_experience(view)) if earned else Card()


def carries_over(next_scene: SurvivalView) -> Card:
    """Who takes wounds into the next scene, given its lobby with the same foes."""
    table, board = next_scene.table, next_scene.board
    now = board.position.conditions
    hurt = {
        seat: now[seat]
        for seat, fighter in board.fighters.items()
        if fighter.saved and now[seat] != fighter.character.unhurt
    }
    party = {seat: totals for seat, totals in hurt.items() if not table.seat(seat).npc}
    card = says("The party is unhurt.")
    if party:
        heading = "These wounds carry over. **Rest**, under Manage, heals some:"
        card = says(heading, *words.score(next_scene, party))
    saved = words.names(next_scene, (seat for seat in hurt if seat not in party))
    one_offs = words.names(next_scene, (s.id for s in table.seats if _is_a_one_off(board, s)))
    return card + says(
        saved and f"With **Same foes**, {saved} would still be wounded.",
        one_offs and f"With **Same foes**, {one_offs} would come back unhurt.",
    )


def _is_a_one_off(board: Board, seat: Seat) -> bool:
    return seat.npc and not board.fighters[seat.id].saved


def _experience(view: SurvivalView) -> Iterator[str]:
    earned = experience(view.table, view.board)
    for kind, line in _EXPERIENCE.items():
        if creatures := [seat for seat, each in earned.items() if each is kind]:
            yield line.format(words.names(view, creatures))
    if not earned:
        yield "No experience is due."
