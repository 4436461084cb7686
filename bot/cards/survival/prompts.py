"""What a struggle is waiting for, and the controls that answer it."""

from collections.abc import Sequence

from bot.cards import frame
from bot.cards.card import Button, Card, Menu, Option, buttons, says
from bot.cards.survival import contest, words
from bot.cards.text import escape, listed, signed, span
from bot.custom_id import control
from engine.survival import contesting, switching
from engine.survival.board import Phase, SurvivalView, choosers, members
from engine.survival.character import Ability
from engine.survival.contest import deadlock
from engine.survival.defeat import Fate
from engine.survival.rulebook import DIFFICULTY, Difficulty
from engine.table.history import Entry


def moment(view: SurvivalView) -> str:
    position = view.board.position
    if view.board.in_contest:
        return "the loser’s fate" if position.phase is Phase.FATE else "the contest"
    return f"round {position.rounds + 1}"


def prompt(view: SurvivalView, entries: Sequence[Entry]) -> Card:
    match view.board.position.phase:
        case Phase.CHOOSING:
            return _choosing(view)
        case Phase.HELD:
            return _held(view)
        case Phase.CONTEST:
            return _contest(view)
        case Phase.FATE:
            return _fate(view)


def score(view: SurvivalView) -> Card:
    elapsed = view.board.position.elapsed
    return says(*words.score(view), f"🕰️ Time passed: {span(elapsed)}" if elapsed else "")


def _choosing(view: SurvivalView) -> Card:
    table, board = view.table, view.board
    ready = listed(escape(table.name(s)) for s in choosers(table, board) if s in board.locked)
    return (
        Card(f"Round {board.position.rounds + 1}: choose your plans")
        + score(view)
        + says(f"✅ Ready: {ready}" if ready else "", frame.waiting(view))
        + buttons(Button("Fight on", control(view, "fight"), "success"), frame.choose_here(view))
    )


def _held(view: SurvivalView) -> Card:
    return (
        Card(f"Round {view.board.position.rounds + 1} waits")
        + score(view)
        + says(
            "**Roll** fights it with the same plans, after any `/survival set`.",
            frame.waiting(view, "roll"),
        )
        + buttons(Button("Roll", control(view, "refight"), "primary"))
    )


def difficulties(chosen: Difficulty) -> tuple[Option, ...]:
    return tuple(
        Option(f"{each.capitalize()} ({signed(bonus)})", each.value, chosen=each is chosen)
        for each, bonus in DIFFICULTY.items()
    )


def _contest(view: SurvivalView) -> Card:
    table, board = view.table, view.board
    needed = contesting.targets(table, board)
    stuck, opposed = deadlock(needed), None not in needed
    may_draw_out = not switching.why_not_drawn_out(board)
    how = "Both roll at or under, until only one succeeds." if opposed else "One roll, at or under."
    if board.terms.weapons:
        how += " The loser takes every attack."
    wanted = "roll or draw it out" if may_draw_out else "roll"
    majors = (Ability.AGILITY, Ability.ENDURANCE) if board.terms.player_picks_major else ()
    menu = Menu("Difficulty", control(view, "difficulty"), difficulties(board.terms.difficulty))
    return (
        Card("All or nothing")
        + says(*contest.targets(view, members(table, board)))
        + says(f"⚠️ {stuck}" if stuck else how, frame.waiting(view, "pick one" if stuck else wanted))
        + buttons(
            None if stuck else Button("Roll", control(view, "pair"), "primary"),
            Button("Roll to the end", control(view, "pair", "all"))
            if opposed and not stuck
            else None,
            Button("Draw it out", control(view, "toconflict")) if may_draw_out else None,
        )
        + buttons(*(Button(f"{a.title()} major", control(view, "major", a)) for a in majors))
        + Card(rows=(menu,))
    )


def _fate(view: SurvivalView) -> Card:
    table, board = view.table, view.board
    losers = listed(escape(table.name(seat)) for seat in board.position.losers)
    return (
        Card("The loser’s fate")
        + says(f"What becomes of {losers}?", frame.waiting(view, "pick"))
        + buttons(
            *(
                Button(fate.capitalize(), control(view, "kill"), "danger")
                if fate is Fate.LEFT_FOR_DEAD
                else Button(fate.capitalize(), control(view, "fate", fate), "primary")
                for fate in contesting.fates(table, board)
            )
        )
    )
