"""What the scripted conflict adds to Manage: changing numbers in play."""

from bot.kit.card import Button, Card, Form, FormField, Menu, Option, buttons, says
from bot.kit.custom_id import control, panel_control
from bot.kit.text import clip
from bot.scripted.cards import forms, lobby, options, points
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards import frame
from bot.table.cards.game import Offer
from engine.errors import NotNow
from engine.scripted.board import Phase, ScriptedView
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.dice_systems import system_of
from engine.scripted.equipping import item_to_stand_in_for
from engine.sides import SIDES
from engine.table.state import Mode


def offers(view: ScriptedView) -> list[Offer]:
    table, dice = view.table, dice_words(view.board.ruleset)
    about = f"{dice.number.capitalize()} and gear"
    members = (Option(table.name(s.id), str(s.id), about) for s in table.seats)
    in_play = (
        Option(dice.strikes.capitalize(), "strikes", "What each side has, and started with"),
        Option("Edge", "edge", dice.edge_hint),
        Option("Goals and pace", "terms"),
    )
    choices = (*members, *(in_play if table.began else ()))
    menu = Menu("Change numbers", panel_control(view, "numbers"), choices)
    return [
        *([] if table.began else lobby.offers(view)),
        *([Offer(menu, Change)] if choices else []),
        *points.offers(view),
        Offer(Button("One roll", panel_control(view, "settle")), Settle()),
    ]


def form(view: ScriptedView, what: str) -> Form:
    """The form for the menu's choice `what`: a seat's id, `strikes`, `edge` or `terms`."""
    table, board, standing = view.table, view.board, view.board.position.standing
    names = [clip(table.side_name(side), 22) for side in SIDES]
    dice, fields = dice_words(board.ruleset), list[FormField]()
    if what == "strikes":
        for side in SIDES:
            left, full = str(standing.strikes[side]), str(standing.full[side])
            fields += [
                FormField(f"strikes{side}", f"{names[side]}: {dice.strikes} now", left, limit=3),
                FormField(
                    f"starting{side}",
                    f"{names[side]}: starting {dice.strikes}",
                    full,
                    "Empty: as if no number had been typed",
                    limit=3,
                ),
            ]
    elif what == "edge":
        fields += (
            forms.edge_field(dice, s, f"{names[s]}: {dice.next_roll}", standing.edge[s])
            for s in SIDES
        )
    elif what == "terms":
        pace = FormField("pace", "Pace", options=options.pace_options()).with_value(board.pace)
        fields += *frame.goal_fields(view), pace
        if table.mode is Mode.GM:
            fields.append(options.computer_field(view))
    else:
        seat = table.seat(int(what))
        whose = f"{clip(table.name(seat.id), 30)}:"
        modifier = forms.modifier_field(dice, forms.modifier_of(view, seat), whose)
        fields += modifier, forms.carried_field(view, seat), *_another_stat_fields(view, seat.id)
    return Form("Change numbers", panel_control(view, "numbers!", what), tuple(fields))


def another_stat_form(view: ScriptedView, seat: int) -> Form:
    if not (fields := _another_stat_fields(view, seat)):
        raise NotNow(f"{view.table.name(seat)} lost no gear, so no other stat is needed.")
    return Form("Another stat", panel_control(view, "numbers!", seat), fields)


def _another_stat_fields(view: ScriptedView, seat: int) -> tuple[FormField, ...]:
    """The field for what a member rolls while without a lost item, if they have lost one."""
    combatant, item = view.board.combatant(seat), item_to_stand_in_for(view.board, seat)
    if item is None:
        return ()
    written = system_of(view.board.ruleset).write_number
    chosen = (f"{s.name.text} {written(s.modifier)}" for s in combatant.stand_ins if s.item == item)
    label = f"Rolled while without: {clip(combatant.items[item].name, 22)}"
    hint = f"Athletics {written(2)}. It changes no {dice_words(view.board.ruleset).strikes}"
    return (FormField("another_stat", label, next(chosen, "").strip(), hint, 70),)


def undo_the_last_roll(view: ScriptedView, seat: int) -> Card:
    """Offers Undo to a GM who has corrected the modifier of someone in the last exchange."""
    played = view.board.round
    rolled = [slot for slot, shown in enumerate(played.reveals) if shown.before]
    if view.viewer != view.table.gm or not rolled or view.board.phase is Phase.SPENDING:
        return Card()
    if all(played.actors[side][rolled[-1]] != seat for side in SIDES):
        return Card()
    undo = Button("Undo", control(view, "do", "undo"))
    return says("The last exchange stands. **Undo** plays it again with this.") + buttons(undo)
