"""The forms of the scripted conflict, filled with what is already known."""

from dataclasses import replace

from bot.kit.card import Form, FormField, Option
from bot.kit.custom_id import CustomId, control, panel_control
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.cards.dice_words.d20 import D20Words
from bot.scripted.cards.dice_words.interface import DiceWords
from bot.table.cards import concealing, frame
from engine import limits
from engine.scripted.board import Board, Length, ScriptedView
from engine.scripted.dice_systems import system_of
from engine.scripted.equipping import typed_modifiers
from engine.scripted.gear_edits import typed_gear
from engine.scripted.ruleset import MOST_EDGE
from engine.scripted.scripting import slots_of
from engine.scripted.secret_script import pick_of, swaps_of
from engine.scripted.starting_strikes import typed_strikes
from engine.sides import SIDES, Side
from engine.table.people import Seat
from engine.table.state import Mode

_GEAR_LIMIT = limits.ITEMS * (limits.ITEM_NAME + 40 * limits.ITEM_BONUSES)


def modifier_field(
    dice: DiceWords, typed: str, whose: str = "", required: bool = True
) -> FormField:
    """The field for a member's numbers. `whose` begins its label, as `Its` does."""
    label = f"{whose} {dice.number}" if whose else dice.number.capitalize()
    return FormField("modifier", label, typed, dice.number_hint, required=required)


def modifier_of(view: ScriptedView, seat: Seat | None) -> str:
    """A seat's modifiers as they are typed. Empty for a seat that is yet to be taken."""
    return typed_modifiers(view.board, view.board.combatant(seat.id)) if seat else ""


def gear_field(gear: str, hint: str = D20Words.gear_hint) -> FormField:
    return FormField("gear", "Gear or powers", gear, hint, _GEAR_LIMIT)


def carried_field(view: ScriptedView, seat: Seat | None) -> FormField:
    gear = typed_gear(view.board, seat.id) if seat else ""
    return gear_field(gear, dice_words(view.board.ruleset).gear_hint)


def means_field(seat: Seat | None) -> FormField:
    label, hint = "Means: how you go about it", "With a sabre, or by charm. It changes no number"
    return FormField("means", label, seat.means if seat else "", hint, limits.MEANS)


def edge_field(dice: DiceWords, side: Side, label: str, now: int) -> FormField:
    edges = tuple(
        Option(dice.edge(edge).capitalize(), str(edge), dice.edge_meaning(edge), edge == now)
        for edge in range(MOST_EDGE, -MOST_EDGE - 1, -1)
    )
    return FormField(f"edge{side}", label, options=edges)


def length_options(dice: DiceWords) -> tuple[Option, ...]:
    def about(length: Length) -> str:
        return f"{dice.score(length.strikes)} each" if length.strikes else dice.by_the_book

    return tuple(Option(length.capitalize(), length, about(length)) for length in Length)


def length_field(board: Board) -> FormField:
    lengths = length_options(dice_words(board.ruleset))
    return FormField("length", "Length", options=lengths, required=True).with_value(board.length)


def strikes_field(view: ScriptedView) -> FormField:
    strikes = [typed_strikes(view.board, side) for side in SIDES]
    typed = "/".join(str(number or "") for number in strikes) if any(strikes) else ""
    label = f"Starting {dice_words(view.board.ruleset).strikes}"
    return FormField("strikes", label, typed, "7/5, or empty to go by the length", 20)


def _member(view: ScriptedView, seat: Seat | None, name_hint: str) -> tuple[FormField, ...]:
    return (
        modifier_field(dice_words(view.board.ruleset), modifier_of(view, seat)),
        FormField("name", "Name", seat.name if seat else "", name_hint, limits.NAME),
        means_field(seat),
        carried_field(view, seat),
    )


def join(view: ScriptedView, form_id: CustomId) -> Form:
    table, seat = view.table, view.table.seat_of(view.viewer)
    fields = _member(view, seat, "Your character, or leave it empty")
    side = seat.side if seat else None
    if side is None and table.mode is not Mode.TEAMS:
        side = 1
    if not table.began and (side is None or seat or not table.goals[side].text):
        fields += (frame.goal_field(view, "goal", "Goal", side),)
    return Form("Your numbers" if table.mode is Mode.DUEL else "Join", form_id, fields)


def npc(view: ScriptedView) -> Form:
    fields = *_member(view, None, "Any name, or a saved NPC’s"), *concealing.hiding_fields(view)
    return Form("Add an NPC", panel_control(view, "npc!"), fields)


def set_up(view: ScriptedView) -> Form:
    table, board = view.table, view.board
    goal, players_goal = frame.goal_fields(view)
    length, strikes = length_field(board), strikes_field(view)
    fields = [goal, players_goal, length, strikes]
    if table.mode is Mode.GM:
        seat, hint = next(iter(table.team(0)), None), "A storm, or a saved NPC"
        name = FormField("name", "The opposition", seat.name if seat else "", hint, limits.NAME)
        typed, example = modifier_of(view, seat), system_of(board.ruleset).write_number(5)
        modifier = modifier_field(dice_words(board.ruleset), typed, "Its", required=False)
        modifier = replace(modifier, hint=f"{example}, or party +1 to follow the party’s")
        # A form holds five fields. What is left out here is in Options.
        hiding = concealing.hiding_fields(view)
        if hiding and not (typed and any((*board.strikes, *board.wounds))):
            fields = [name, modifier, *hiding, goal, length]
        else:
            fields = [name, modifier, goal, length, strikes]
    return Form("Set up", control(view, "setup!"), tuple(fields))


def intents(view: ScriptedView) -> Form:
    """A field for each action that the viewer has picked, named for its slot."""
    scripting, side = view.board.scripting, view.side
    assert scripting and side is not None, "it is opened only for someone who is scripting"
    mine, hint = (
        slots_of(view.board, side, view.my_seats),
        "Shown only when this action is revealed",
    )
    fields = []
    for number, slot in enumerate(swaps_of(view.secrets, side, scripting.round).order, 1):
        if slot in mine and (pick := pick_of(view.secrets, side, scripting.round, slot)):
            label = f"{number}: {pick.value.title()}"
            fields.append(FormField(str(slot), label, pick.words, hint, limits.INTENT, long=True))
    return Form("Describe your actions", control(view, "intend!"), tuple(fields))


def loss(form_id: CustomId) -> Form:
    field = FormField(
        "loss", "What do they lose?", "", "Their footing", limits.MEANS, required=True
    )
    return Form("Disarm", form_id, (field,))
