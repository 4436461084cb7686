"""The private card on which someone chooses their actions."""

from bot.cards import frame
from bot.cards.card import Button, Card, Row, buttons, says
from bot.cards.scripted import words
from bot.cards.text import escape
from bot.custom_id import control
from engine.scripted.actions import ACTIONS
from engine.scripted.board import ScriptedView, pick_key
from engine.scripted.scripting import slots_of

_NUMBERS = ("1️⃣", "2️⃣", "3️⃣")


def picker(view: ScriptedView) -> Card | None:
    table, board, scripting = view.table, view.board, view.board.scripting
    slots = slots_of(board, view.side, view.my_seats)
    if not slots or scripting is None or view.side is None:
        return None
    actors = scripting.actors[view.side]
    keys = [pick_key(scripting.round, slot) for slot in range(len(actors))]
    card = (
        Card(f"Round {scripting.round}: your secret script")
        + says(*words.score(table, board.position.standing))
        + says(*(_slot(view, slot, actors[slot], key) for slot, key in enumerate(keys)))
    )
    describe = Button("Describe", control(view, "intend"))
    if all(actors[slot] in scripting.locked for slot in slots):
        return (
            card
            + says("🔒 Locked in.", frame.waiting(view))
            + buttons(Button("Unlock", control(view, "unlock")), describe)
        )
    seen = all(view.secret(keys[slot]) for slot in slots)
    return (
        card
        + says(*(words.action_line(board.ruleset, board.kind, action) for action in ACTIONS))
        + says(frame.due_line(table))
        + Card(rows=tuple(_row(view, slot, keys[slot]) for slot in slots))
        # Never disabled: picks made on another copy of this card count too.
        + buttons(
            Button("Lock in", control(view, "lock"), "primary" if seen else "secondary"),
            describe if seen else None,
        )
    )


def _slot(view: ScriptedView, slot: int, seat: int, key: str) -> str:
    pick = view.secret(key)
    if pick is not None:
        chosen = f"**{words.named(pick.value)}**" + (
            f" “{escape(pick.words)}”" if pick.words else ""
        )
    elif key in view.unseen:
        chosen = "chosen before you sat down"
    else:
        chosen = "*choose below*" if seat in view.my_seats else "*not chosen yet*"
    alone = view.side is not None and len(view.table.team(view.side)) == 1
    return f"{_NUMBERS[slot]} {'' if alone else escape(view.table.name(seat)) + ': '}{chosen}"


def _row(view: ScriptedView, slot: int, key: str) -> Row:
    pick = view.secret(key)
    return tuple(
        Button(
            action.title(),
            control(view, "pick", slot, action),
            "success" if pick and pick.value is action else "secondary",
            _NUMBERS[slot],
        )
        for action in ACTIONS
    )
