"""The forms of the scripted conflict, filled with what is already known."""

from bot.kit.card import Form, FormField, Option
from bot.kit.custom_id import CustomId, control, panel_control
from bot.scripted.cards.dice_words import EDGE_DICE, EDGES
from bot.table.cards import concealing, frame
from engine import limits
from engine.scripted.board import ScriptedView
from engine.scripted.combatant import Combatant
from engine.scripted.scripting import slots_of
from engine.scripted.secret_script import pick_of, swaps_of
from engine.sides import Side
from engine.table.state import Mode, Seat

MODIFIER_HINT = "+5 (an attack, save or skill bonus)"

_GEAR_LIMIT = limits.ITEMS * (limits.ITEM_NAME + 40)


def modifier_field(
    combatant: Combatant, label: str = "Modifier", required: bool = True
) -> FormField:
    return FormField(
        "modifier", label, str(combatant.modifiers or ""), MODIFIER_HINT, required=required
    )


def gear_field(gear: str) -> FormField:
    return FormField(
        "gear", "Gear or powers", gear, "rope, sabre +1, shield +2 defend", _GEAR_LIMIT
    )


def carried_field(combatant: Combatant) -> FormField:
    return gear_field(", ".join(map(str, combatant.gear)))


def means_field(seat: Seat | None) -> FormField:
    label, hint = "Means: how you go about it", "With a sabre, or by charm. It changes no number"
    return FormField("means", label, seat.means if seat else "", hint, limits.MEANS)


def edge_field(side: Side, label: str, now: int) -> FormField:
    edges = tuple(
        Option(word.capitalize(), str(edge), EDGE_DICE[edge], edge == now)
        for edge, word in reversed(EDGES.items())
    )
    return FormField(f"edge{side}", label, options=edges)


def combatant_at(view: ScriptedView, seat: Seat | None) -> Combatant:
    """A seat's numbers, or blank ones for a seat that is yet to be taken."""
    return view.board.combatant(seat.id) if seat else Combatant()


def _member(view: ScriptedView, seat: Seat | None, name_hint: str) -> tuple[FormField, ...]:
    combatant = combatant_at(view, seat)
    return (
        modifier_field(combatant),
        FormField("name", "Name", seat.name if seat else "", name_hint, limits.NAME),
        means_field(seat),
        carried_field(combatant),
    )


def join(view: ScriptedView, form_id: CustomId) -> Form:
    table = view.table
    seat = next(
        (s for s in table.seats if view.viewer is not None and s.holder == view.viewer), None
    )
    # In play, someone with a seat is bringing another character to it.
    fields = _member(view, None if table.began else seat, "Your character, or leave it empty")
    side = seat.side if seat else None if table.mode is Mode.TEAMS else 1
    if not table.began and (side is None or seat or not table.goals[side].text):
        fields += (frame.goal_field(view, "goal", "Goal", side),)
    return Form("Your numbers" if table.mode is Mode.DUEL else "Join", form_id, fields)


def npc(view: ScriptedView) -> Form:
    return Form(
        "Add an NPC",
        panel_control(view, "npc!"),
        _member(view, None, "Any name, or a saved NPC’s"),
    )


def set_up(view: ScriptedView) -> Form:
    table, board = view.table, view.board
    strikes = "/".join(str(n or "") for n in board.strikes) if any(board.strikes) else ""
    goal, players_goal = frame.goal_fields(view)
    strikes_field = FormField(
        "strikes", "Strikes", strikes, "7/5, or empty to use the modifiers", 20
    )
    fields = [goal, players_goal, strikes_field]
    if table.mode is Mode.GM:
        seat, hint = next(iter(table.team(0)), None), "A storm, or a saved NPC"
        name = FormField("name", "The opposition", seat.name if seat else "", hint, limits.NAME)
        modifier = modifier_field(combatant_at(view, seat), "Its modifier", required=False)
        # A form holds five fields. Players give their own goal as they join, or the GM in Options.
        fields = [name, modifier, *concealing.hiding_fields(view), goal, strikes_field]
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
