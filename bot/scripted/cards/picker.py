"""The private card on which someone chooses their actions."""

from collections.abc import Iterator
from dataclasses import replace

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import control
from bot.kit.descriptions import excerpt
from bot.kit.phone import in_rows
from bot.kit.text import escape, unbroken
from bot.scripted.cards import coaching, duel_terms, lesson, lobby, points, swaps, words
from bot.scripted.cards.options import STYLES
from bot.table.cards import duels, frame
from engine.scripted.actions import ACTIONS, EXCHANGES
from engine.scripted.board import Board, Pace, Phase, ScriptedView, Scripting, pick_key
from engine.scripted.scripting import slots_of
from engine.scripted.secret_script import pick_of, swaps_of
from engine.scripted.styles import Style
from engine.sides import SIDES, Side, other
from engine.table.matches import may_walk_away
from engine.table.story_lines import mid_sentence

_START_OF_WORDS = 80
_KEYCAPS = ("1️⃣", "2️⃣", "3️⃣")


def picker(
    view: ScriptedView, at: int | None = None, filled_in: Style | None = None
) -> Card | None:
    """The viewer's picker. Its four actions fill one slot: `at`, or else the first empty one.

    `filled_in` is the style in which Script for me has just made its picks.
    """
    table, board, scripting, side = view.table, view.board, view.board.scripting, view.side
    if scripting is None or side is None:
        return None
    order = swaps_of(view.secrets, side, scripting.round).order
    slots = sorted(slots_of(board, side, view.my_seats), key=order.index)
    if not slots:
        return _for_a_teammate(view, scripting, side)
    may_leave = scripting.round == 1 and not board.tutorial and may_walk_away(table, view.viewer)
    weighs_it_up = may_leave and not (board.even or table.walking_away_forfeits)
    card = Card(f"Round {scripting.round}: your secret script") + says(
        *_both_sides(view, scripting),
        points.held(view, (seat for seat in scripting.actors[side] if seat in view.my_seats)),
        duel_terms.chances(view) if weighs_it_up else "",
        _their_last_round(view, other(side)),
    )
    # By post, one form both describes the picks and locks them in.
    by_post = board.pace is Pace.POST
    describe = Button("Describe", control(view, "lock-post" if by_post else "intend"))
    if all(scripting.actors[side][slot] in scripting.locked for slot in slots):
        return (
            card
            + _script(view, scripting, side)
            + says("🔒 Locked in.", frame.waiting(view))
            + buttons(Button("Unlock", control(view, "unlock")), describe)
            + swaps.swapping(view, scripting, side, may_ask=False)
        )

    empty = [slot for slot in slots if not view.secret(pick_key(scripting.round, slot))]
    if at is None or at not in slots:
        at = empty[0] if empty else slots[-1]
    # Never disabled: picks made on another copy of this card count too.
    locking = control(view, "lock-post" if by_post else "lock")
    lock_in = Button("Lock in", locking, "secondary" if empty else "primary")
    changeable = (slot for slot in slots if slot != at and slot not in empty)
    changes = (
        Button(f"Change {order.index(slot) + 1}", control(view, "repick", slot))
        for slot in changeable
    )
    how_it_was_filled, fill = _script_for_me(view, filled_in)
    tutorials_end = coaching.gms_table(view) if scripting.round == 1 else None
    way_out = duels.walk_away(view) if may_leave else tutorials_end
    return (
        card
        + (
            coaching.lesson(view, at, not empty)
            if board.tutorial
            else _lesson(view, scripting, side)
        )
        + says(*_script(view, scripting, side, at).lines, how_it_was_filled, frame.due_line(table))
        + in_rows(_actions(view, at, pick_key(scripting.round, at)), 2)
        + in_rows([lock_in, None if empty or by_post else describe, *changes, fill, way_out], 3, 2)
        + swaps.swapping(view, scripting, side, may_ask=True)
    )


def _script_for_me(view: ScriptedView, filled_in: Style | None) -> tuple[str, Button | None]:
    """The GM's button, which goes through the styles, and a line about the one just used."""
    if view.viewer != view.table.gm:
        return "", None
    styles = list(Style)
    following = styles[(styles.index(filled_in) + 1) % len(styles)] if filled_in else styles[0]
    button = Button("Script for me", control(view, "fill-script", following))
    if filled_in is None:
        return "", button
    return f"🤖 Style: {filled_in} ({STYLES[filled_in]}). Tap again for {following}.", button


def _for_a_teammate(view: ScriptedView, scripting: Scripting, side: Side) -> Card | None:
    """The side's script, for a member with no action this round."""
    if view.board.phase is not Phase.SCRIPTING or view.board.styles[side]:
        return None
    return (
        Card(f"Round {scripting.round}: your side’s script")
        + _script(view, scripting, side)
        + says("You have no action this round.", frame.waiting(view))
    )


def _lesson(view: ScriptedView, scripting: Scripting, side: Side) -> Card:
    """What beats what: in full for someone's first round, and after that in a line."""
    board = view.board
    acted_last_round = any(seat in view.my_seats for seat in board.round.actors[side])
    all_have_acted = (scripting.round - 1) * EXCHANGES >= len(view.table.team(side))
    if acted_last_round or all_have_acted:
        return lesson.in_a_line(board.ruleset)
    return lesson.in_full(board.ruleset, board.kind, side)


def _both_sides(view: ScriptedView, scripting: Scripting) -> Iterator[str]:
    """Each side's score, with the numbers of the viewer and of the foes who act this round."""
    table, board = view.table, view.board
    for side, score in zip(SIDES, words.score(view, board.position.standing), strict=True):
        acting = dict.fromkeys(scripting.actors[side])
        if words.hidden(view, side):
            yield score
        elif len(table.team(side)) == 1:
            yield f"{score} · {_numbers(board, table.team(side)[0].id)}"
        else:
            yield score
            for seat in acting:
                if side != view.side or seat in view.my_seats:
                    yield f"• {escape(table.name(seat))} {_numbers(board, seat)}"


def _numbers(board: Board, seat: int) -> str:
    """A member's modifiers, and the gear that they still have."""
    member = replace(board.after_disarms(seat), carried=tuple(board.gear_left(seat)))
    numbers = lobby.numbers_and_gear(board.ruleset, member)
    return f"🎲 {numbers}".replace("🎒 ", unbroken("🎒 "))


def _their_last_round(view: ScriptedView, foe: Side) -> str:
    actions = ", ".join(shown.actions[foe].title() for shown in view.board.round.reveals)
    name = mid_sentence(escape(view.table.side_name(foe)))
    return f"Last round, {name}: {actions}" if actions else ""


def _script(view: ScriptedView, scripting: Scripting, side: Side, at: int | None = None) -> Card:
    """A line for each slot of a side's script, with a finger at the one being chosen."""
    lines = []
    order = swaps_of(view.secrets, side, scripting.round).order
    for line, slot in zip(_KEYCAPS, order, strict=True):
        seat, key = scripting.actors[side][slot], pick_key(scripting.round, slot)
        pick = pick_of(view.secrets, side, scripting.round, slot)
        if len(view.table.team(side)) > 1:
            line += f" {escape(view.table.name(seat))}:"
        if pick is not None:
            line += f" **{words.named(pick.value)}**"
            if pick.words:
                line += f" “{excerpt(pick.words, _START_OF_WORDS)}”"
        elif key in view.unseen:
            line += " chosen before you sat down"
        else:
            line += " *tap an action below*" if slot == at else " *not chosen yet*"
        unchosen = pick is None and key not in view.unseen
        if slot == at and (unchosen or seat in view.wait.seats):
            line += " 👈"
        lines.append(line)
    return says(*lines)


def _actions(view: ScriptedView, slot: int, key: str) -> tuple[Button, ...]:
    pick = view.secret(key)
    return tuple(
        Button(
            action.title(),
            control(view, "pick", slot, action),
            "success" if pick and pick.value is action else "secondary",
            words.EMOJI[action],
        )
        for action in ACTIONS
    )
