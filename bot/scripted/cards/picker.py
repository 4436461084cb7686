"""The private card on which someone chooses their actions."""

from functools import lru_cache

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import control
from bot.kit.phone import in_rows
from bot.kit.text import clip, escape
from bot.scripted.cards import coaching, duel_terms, lobby, words
from bot.table.cards import duels, frame
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.board import ConflictKind, Phase, ScriptedView, pick_key
from engine.scripted.ruleset import Ruleset
from engine.scripted.scripting import slots_of
from engine.sides import SIDES, Side, other
from engine.table.matches import may_walk_away

_START_OF_WORDS = 80
_NUMBERS = ("1️⃣", "2️⃣", "3️⃣")


def picker(view: ScriptedView, at: int | None = None) -> Card | None:
    """Its four buttons choose for one slot: `at`, or else the first that is empty."""
    table, board, scripting = view.table, view.board, view.board.scripting
    slots = slots_of(board, view.side, view.my_seats)
    if scripting is None or view.side is None or not (slots or _watches(view, view.side)):
        return None
    actors = scripting.actors[view.side]
    keys = [pick_key(scripting.round, slot) for slot in range(len(actors))]
    if not slots:
        return (
            Card(f"Round {scripting.round}: your side’s script")
            + says(*(_slot(view, n, actors[n], key, False) for n, key in enumerate(keys)))
            + says("You have no action this round.", frame.waiting(view))
        )
    may_leave = scripting.round == 1 and not board.tutorial and may_walk_away(table, view.viewer)
    weighs_up = may_leave and not (board.even or table.binding)
    shown = (view.side, other(view.side)) if weighs_up else (other(view.side),)
    card = Card(f"Round {scripting.round}: your secret script") + says(
        *words.score(view, board.position.standing),
        *(_numbers(view, side) for side in shown),
        duel_terms.chances(view) if weighs_up else "",
        *_last_round(view),
    )
    empty = [slot for slot in slots if not view.secret(keys[slot])]
    if at is None or at not in slots:
        at = empty[0] if empty else slots[-1]
    chosen = says(*(_slot(view, n, actors[n], key, n == at) for n, key in enumerate(keys)))
    describe = Button("Describe", control(view, "intend"))
    if all(actors[slot] in scripting.locked for slot in slots):
        return (
            card
            + chosen
            + says("🔒 Locked in.", frame.waiting(view))
            + buttons(Button("Unlock", control(view, "unlock")), describe)
        )
    # Never disabled: picks made on another copy of this card count too.
    lock_in = Button("Lock in", control(view, "lock"), "secondary" if empty else "primary")
    changeable = (slot for slot in slots if slot != at and slot not in empty)
    changes = (Button(f"Change {n + 1}", control(view, "repick", n)) for n in changeable)
    tutorials_end = coaching.gms_table(view) if scripting.round == 1 else None
    way_out = duels.walk_away(view) if may_leave else tutorials_end
    return (
        card
        + (
            coaching.lesson(view, at, not empty)
            if board.tutorial
            else _advice(board.ruleset, board.kind)
        )
        + says(*chosen.lines, frame.due_line(table))
        + in_rows(_actions(view, at, keys[at]), 2)
        + in_rows([lock_in, None if empty else describe, *changes, way_out], 3)
    )


@lru_cache(maxsize=100)
def _advice(ruleset: Ruleset, kind: ConflictKind) -> Card:
    """What each action is good for. It is cached, being slow and the same at every pick."""

    def line(action: Action) -> str:
        hint = "" if kind is ConflictKind.GENERAL else f" ({words.hint(kind, action)})"
        return f"**{words.named(action)}**{hint} {words.use_and_risk(ruleset, action)}"

    return says(*map(line, ACTIONS))


def _watches(view: ScriptedView, side: Side) -> bool:
    """Whether someone with no action of their own has a script to look at."""
    return view.board.phase is Phase.SCRIPTING and not view.board.styles[side]


def _numbers(view: ScriptedView, side: Side) -> str:
    """The public numbers of those who act for a side this round."""
    board, members = view.board, list[str]()
    if words.hidden(view, side):
        return ""
    for seat in dict.fromkeys(board.scripting.actors[side] if board.scripting else ()):
        numbers = board.combatant(seat).modifiers
        gear = words.gear(board.gear_left(seat).values())
        rolls = f" rolls {lobby.modifiers(numbers)}" if numbers else ""
        members.append(f"{escape(view.table.name(seat))}{rolls}{gear and f', with {gear}'}")
    return " · ".join(members)


def _last_round(view: ScriptedView) -> list[str]:
    played = view.board.round
    return [
        f"Last round, {escape(view.table.side_name(side))}: "
        + ", ".join(shown.actions[side].title() for shown in played.reveals)
        for side in (SIDES if played.reveals else ())
    ]


def _slot(view: ScriptedView, slot: int, seat: int, key: str, next_up: bool) -> str:
    pick = view.secret(key)
    if pick is not None:
        chosen = f"**{words.named(pick.value)}**" + (
            f" “{escape(clip(pick.words, _START_OF_WORDS))}”" if pick.words else ""
        )
    elif key in view.unseen:
        chosen = "chosen before you sat down"
    else:
        chosen = "*tap an action below* 👈" if next_up else "*not chosen yet*"
    alone = view.side is not None and len(view.table.team(view.side)) == 1
    chosen += " 👈" if next_up and (pick or key in view.unseen) and seat in view.wait.seats else ""
    return f"{_NUMBERS[slot]} {'' if alone else escape(view.table.name(seat)) + ': '}{chosen}"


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
