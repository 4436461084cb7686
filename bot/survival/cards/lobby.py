"""The lobby card, and the line-up that opens play."""

from collections.abc import Iterator
from dataclasses import replace

from bot.kit.card import Card, fine_print, says
from bot.kit.phone import is_crowded
from bot.kit.text import escape, listed, signed, span
from bot.survival.cards import questions, words
from bot.table.cards import frame
from engine.survival.board import Board, SurvivalView, is_unopposed
from engine.survival.character import Condition
from engine.survival.lobby import unready
from engine.survival.terms import StruggleKind
from engine.table.people import Seat

ROOM = 3000
"""The most characters for a line-up that lists what everyone brings."""

KINDS = {
    StruggleKind.COMBAT: "Combat",
    StruggleKind.MIND: "A struggle of minds",
    StruggleKind.BODY: "A physical struggle",
}


def title(board: Board) -> str:
    return "A contest" if board.opens_as_contest else "A survival conflict"


def describe_terms(board: Board) -> str:
    terms = board.terms
    given = terms.contest_contributors if board.opens_as_contest else (terms.major, terms.minor)
    contributors = [
        f"{ability} {role}"
        for role, ability in zip(("major", "minor"), given, strict=True)
        if ability
    ]
    if board.opens_as_contest:
        rest = [terms.difficulty.value]
        if terms.weapons:
            rest.append("the loser takes damage")
    else:
        rest = [f"{terms.defense} defends"]
        if terms.takes:
            rest.append(f"{span(terms.round_lasts)} a round")
        if terms.easy_to_leave:
            rest.append("easy to leave" + ("" if terms.npcs_concede else ", but NPCs fight on"))
    return " · ".join((f"{KINDS[terms.kind]}, by {terms.ability}", *contributors, *rest))


def _brings(board: Board, seat: int) -> Iterator[str]:
    fighter = board.fighters[seat]
    loadout, field = fighter.loadout, fighter.field_in_use
    if fighter.obstacle:
        yield words.size(fighter.obstacle)
    if field:
        yield escape(words.field(field))
    if loadout.every_form:
        yield escape(listed(map(words.form, fighter.character.attacks)))
    elif loadout.weapon is not None:
        yield escape(words.form(fighter.form_in_use))
    if board.stat_block(seat).verve:
        yield "archetypal" if loadout.archetypal else "not archetypal"
    if fighter.situation:
        yield f"situation {signed(fighter.situation)}"
    if fighter.cover:
        yield f"cover {signed(fighter.cover)}"


def brought(view: SurvivalView, seat: int, condition: Condition, briefly: bool = False) -> str:
    """What follows a member's name in a line-up."""
    fighter = view.board.fighters[seat]
    unmeasured = fighter.obstacle and not (condition.survival or words.size(fighter.obstacle))
    if unmeasured and view.board.opens_as_contest:
        return "(does not roll)"
    shown = (
        *(() if briefly else _brings(view.board, seat)),
        words.totals_of(view, seat, condition),
    )
    return "".join(f"· {each} " for each in shown if each).strip()


def line_up(view: SurvivalView, conditions: dict[int, Condition]) -> Card:
    table, board = view.table, view.board
    if table.began:
        # Latecomers have cards of their own.
        table = replace(table, seats=tuple(seat for seat in table.seats if seat.id in conditions))

    def member(seat: Seat, briefly: bool = False) -> str:
        now = conditions.get(seat.id)
        return brought(view, seat.id, now, briefly) if now else "(no numbers)"

    sides = frame.sides(table, lambda _: "", member)
    if len("".join(sides.lines)) > ROOM:
        sides = frame.sides(table, lambda _: "", lambda seat: member(seat, briefly=True))
    return sides + fine_print(f"{describe_terms(board)}.")


def lobby(view: SurvivalView) -> Card:
    table, board = view.table, view.board
    unopposed = "With no opponent’s numbers, it is one unopposed roll."
    waiting = frame.lobby_wait(table, unready(table, board))
    heading = says(f"**{title(board)}:** {escape(table.title)}")
    about = words.A_CONFLICT
    if board.opens_as_contest:
        foes = [board.fighters[seat.id] for seat in table.team(0) if seat.id in board.fighters]
        only_obstacles = foes and all(foe.obstacle for foe in foes)
        about = words.ONE_ROLL if only_obstacles else words.A_CONTEST
    rest = (
        line_up(view, board.position.conditions)
        + questions.asked(view)
        + frame.lobby_terms(table, unopposed if is_unopposed(table, board) else "", waiting)
        + frame.lobby_controls(view, "enter", "oppose", *questions.give_scores(view))
    )
    whole = heading + says(about) + rest
    return heading + fine_print(about) + rest if is_crowded(table, whole) else whole
