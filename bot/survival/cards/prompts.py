"""What a struggle is waiting for, and the controls that answer it."""

from collections.abc import Sequence

from bot.kit.card import Button, Card, Menu, Option, buttons, fine_print, menus, new_block, says
from bot.kit.custom_id import control
from bot.kit.phone import in_rows
from bot.kit.text import listed, signed, span
from bot.survival.cards import contest, questions, words
from bot.table.cards import frame
from engine.sides import SIDES
from engine.survival import contesting, fates, switching
from engine.survival.board import Phase, SurvivalView, choosers, members
from engine.survival.defeat import Fate
from engine.survival.events import Began, Contested, Fought
from engine.survival.rulebook import DIFFICULTY, Difficulty
from engine.table.history import Ended, Entry
from engine.table.state import Mode

_SUMS_SHOWN = 4
"""The most lines that explain a contest's targets. More are left to The dice, once it is rolled."""


def moment(view: SurvivalView) -> str:
    position = view.board.position
    if view.board.in_contest:
        return "the loser’s fate" if position.phase is Phase.FATE else "the contest"
    return f"round {position.rounds + 1}"


def prompt(view: SurvivalView, entries: Sequence[Entry]) -> Card:
    """What play waits for. Under a result it is a block of its own, so the two cannot be mixed."""
    after_a_result = any(isinstance(entry.event, Fought | Contested) for entry in entries)
    asked = _next_step(view, entries)
    return new_block() + asked if after_a_result else asked


def _next_step(view: SurvivalView, entries: Sequence[Entry]) -> Card:
    match view.board.position.phase:
        case Phase.CHOOSING:
            return _choosing(view, entries)
        case Phase.HELD:
            return _held(view)
        case Phase.CONTEST:
            return _contest(view)
        case Phase.FATE:
            return _fate(view)


def score(view: SurvivalView) -> Card:
    position = view.board.position
    passed = f"🕰️ Time passed: {span(position.elapsed)}" if position.elapsed else ""
    out = words.names(view, (seat.id for seat in view.table.seats if seat.out))
    return says(*words.score(view, position.conditions), out and f"🪑 Sitting out: {out}", passed)


def shows_the_score(entries: Sequence[Entry]) -> bool:
    """Whether the card has just given everyone's totals."""
    last = next((e.event for e in reversed(entries) if not isinstance(e.event, Ended)), None)
    began = any(isinstance(entry.event, Began) for entry in entries)
    return began or (isinstance(last, Fought) and not last.repeated)


def _choosing(view: SurvivalView, entries: Sequence[Entry]) -> Card:
    table, board = view.table, view.board
    locked = [seat for seat in choosers(table, board) if seat in board.locked]
    # The Guide locks in a whole band at once.
    ready = [words.name(view, seat) for seat in locked if not table.seat(seat).npc]
    npcs = [words.name(view, seat) for seat in locked if table.seat(seat).npc]
    ready = (npcs if len(npcs) < 3 else ["the opposition"]) + ready
    return (
        (Card() if shows_the_score(entries) else score(view))
        + Card(f"Round {board.position.rounds + 1}: choose your plans")
        + says(f"✅ Ready: {listed(ready)}" if ready else "", frame.waiting(view))
        + questions.asked(view)
        + buttons(
            Button("Fight on", control(view, "fight"), "success"),
            frame.choose_here(view),
            *questions.give_scores(view),
        )
    )


def _held(view: SurvivalView) -> Card:
    return (
        Card(f"Round {view.board.position.rounds + 1} waits")
        + score(view)
        + says(
            "**Roll** fights it with the same plans, after any change of numbers in **Manage**.",
            frame.waiting(view, "roll"),
        )
        + buttons(Button("Roll", control(view, "refight"), "primary"))
    )


def difficulties(chosen: Difficulty) -> tuple[Option, ...]:
    return tuple(
        Option(f"{each.capitalize()} ({signed(bonus)})", each.value, chosen=each is chosen)
        for each, bonus in DIFFICULTY.items()
    )


def difficulty_menu(view: SurvivalView) -> Menu:
    return Menu(
        "Difficulty", control(view, "difficulty"), difficulties(view.board.terms.difficulty)
    )


def _contest(view: SurvivalView) -> Card:
    table, board = view.table, view.board
    draw_out = Button("Draw it out", control(view, "toconflict"))
    players = contesting.player_characters(table, board)
    anyone_is_trained = any(switching.is_trained(board, seat.id) for seat in players)
    may_draw_out = anyone_is_trained and not switching.why_not_drawn_out(board)
    card = Card("All or nothing")
    if contesting.without_a_score(table, board):
        waiting = says(frame.waiting(view, "give a score"))
        answers = buttons(*questions.give_scores(view), draw_out if may_draw_out else None)
        return card + questions.asked(view) + waiting + answers
    needed = contesting.targets(table, board)
    stuck, opposed = view.wait.gm, None not in needed
    odds = f"⚠️ {contesting.UNDECIDABLE}" if stuck and view.concealed else contest.chances(view, 1)
    wanted = "pick one" if stuck else "roll or draw it out" if may_draw_out else "roll"
    sums = [*contest.working(view, members(table, board))]
    at_risk = SIDES if table.mode is Mode.TEAMS else SIDES[1:]
    hints = (
        "Both roll until only one succeeds." if opposed else "",
        "Draw it out fights it round by round instead." if may_draw_out else "",
    )
    row = (
        None if stuck else Button("Roll", control(view, "pair"), "primary"),
        Button("Roll to the end", control(view, "pair", "all")) if opposed and not stuck else None,
        draw_out if may_draw_out else None,
        Button("Describe", control(view, "narrate")),
    )
    return (
        card
        + says(odds, *(contest.stakes(view, side) for side in at_risk))
        + says(frame.waiting(view, wanted, any_one=table.mode is Mode.GM))
        + questions.asked(view)
        + fine_print(" ".join(filter(None, hints)))
        + fine_print(*(f"{line}." for line in sums if len(sums) <= _SUMS_SHOWN))
        + menus(difficulty_menu(view) if stuck else None)
        + in_rows(row, 3)
    )


def _fate(view: SurvivalView) -> Card:
    table, board = view.table, view.board
    offered = [
        Button(fate.capitalize(), control(view, "kill"), "danger")
        if fate is Fate.LEFT_FOR_DEAD
        else Button(fate.capitalize(), control(view, "fate", fate), "primary")
        for fate in fates.fates(table, board)
    ]
    losers = words.names(view, fates.losing_seats(table, board))
    return (
        Card("The loser’s fate")
        + says(f"What becomes of {losers}?", frame.waiting(view, "pick"))
        + in_rows(offered, 2)
    )
