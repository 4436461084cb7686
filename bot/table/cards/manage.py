"""Manage: a private panel of what one person may do to a conflict now."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.kit.card import Button, Card, Form, FormField, Menu, Option, buttons, menus, says
from bot.kit.custom_id import CustomId, control, panel_control
from bot.kit.phone import ROWS, in_rows
from bot.kit.text import bold, span
from bot.table.cards import concealing, conflict, duels, frame, leaving, party
from bot.table.cards.frame import back_to_manage
from bot.table.cards.game import GAME_CARDS, Offer
from bot.table.cards.notes import ON_TIMEOUT
from engine.encounters.running import can_capture
from engine.services.referee import AnyView
from engine.table.aftermath import WriteOutcome
from engine.table.awarding import Award
from engine.table.concealing import ShowFoe
from engine.table.deadlines import Force, seats_of_others
from engine.table.endings import Cancel, Claim, Concede, Finalise, Undo
from engine.table.history import Entry
from engine.table.leaving import LeaveAbandoned, TurnDown
from engine.table.matches import BackOut
from engine.table.replacing import HandOver, Replace
from engine.table.scenes import NextScene
from engine.table.seating import Remove
from engine.table.state import Mode, Stage
from engine.table.steering import Amend, Pause, Resume

_BUTTONS_IN_A_ROW = 3
_CROWDED = 11
"""A panel with more buttons than this is too tall for a phone, and gets two pages."""
_ENDINGS = {
    "concede": ("Concede", "Your side gives up, and loses."),
    "leave": ("Leave", "Teammates play your seat. With none left, it ends with no winner."),
    "cancel": ("Cancel it", "It ends now, with no winner."),
}


def offers(view: AnyView, entries: Sequence[Entry]) -> list[Offer]:
    """Everything that the panel might hold, the most used first. `entries` are the live card's."""
    usual = _usual(view)
    offered = {offer.control.id for offer in usual}
    crowded_out = (each for each in conflict.crowded_out(view, entries) if each.id not in offered)
    return [*map(Offer, crowded_out), *usual]


def _usual(view: AnyView) -> list[Offer]:
    table, any_time = view.table, partial(panel_control, view)
    game, stopped = GAME_CARDS[view.game], table.clock.paused or table.trouble
    force = "force" if seats_of_others(table, view.wait, view.viewer) else "force-own"
    resume = Offer(Button("Resume", any_time("do", "resume")), Resume())
    return [
        Offer(Button("Undo", control(view, "do", "undo")), Undo()),
        Offer(Button("Move play on", control(view, "do", force)), Force()),
        Offer(Button("Pause", any_time("do", "pause")), Pause()),
        *([resume] if stopped else []),
        *(_after_the_end(view) if table.over else []),
        *game.offers(view),
        *(_in_the_lobby(view) if table.stage is Stage.LOBBY else []),
        *(party.offers(game.seat_forms, view) if game.seat_forms else []),
        *(replace(offer, occasional=True) for offer in _occasional(view)),
    ]


def _in_the_lobby(view: AnyView) -> list[Offer]:
    table = view.table
    if table.mode is Mode.DUEL or not table.seats:
        return []
    seating = [Offer(Button("Remove", control(view, "remove")), Remove)]
    if seat := table.seat_of(view.viewer):
        seating.append(Offer(Button("Leave", control(view, "do", "unseat"))))
        if len(table.team(seat.side)) > 1:
            seating.append(Offer(Button("Lead", control(view, "do", "lead"))))
    return seating


def _after_the_end(view: AnyView) -> list[Offer]:
    closing = [
        Offer(Button("Show the foe", panel_control(view, "sure", "show")), ShowFoe()),
        Offer(Button("GM’s outcome", control(view, "outcome")), WriteOutcome),
    ]
    if view.table.stage is Stage.ENDED:
        closing.append(Offer(Button("Finalise", control(view, "do", "finalise")), Finalise()))
    return closing


def _occasional(view: AnyView) -> list[Offer]:
    table, any_time = view.table, partial(panel_control, view)
    timed = table.began and not table.place.by_token
    return [
        *([Offer(Button("Deadline", any_time("deadline")), Amend)] if timed else []),
        Offer(Button("Replace", any_time("replace")), Replace),
        Offer(Button("Hand over", any_time("handover")), HandOver),
        Offer(Button("Rules", any_time("rules"))),
        *([] if table.over or view.concealed else [Offer(Button("Odds", any_time("odds")))]),
        Offer(Button("Export", any_time("export"))),
        Offer(duels.award(view), Award(0)),
        Offer(duels.walk_away(view), BackOut()),
        *([Offer(Button("Save scene", any_time("enc-save")))] if can_capture(view) else []),
        Offer(Button("Next scene", control(view, "scene")), NextScene),
        Offer(Button("Claim the win", any_time("do", "claim")), Claim()),
        Offer(leaving.decline(view), TurnDown()),
        Offer(Button("Leave", any_time("sure", "leave"), "danger"), LeaveAbandoned()),
        Offer(Button("Concede", any_time("sure", "concede"), "danger"), Concede()),
        Offer(Button("Cancel it", any_time("sure", "cancel"), "danger"), Cancel()),
        # There one of the two may not have Feint's commands, and so no /privacy.
        *([Offer(Button("Erase my data", CustomId("erase?")))] if table.place.by_token else []),
    ]


def panel(view: AnyView, allowed: Sequence[Offer], more: bool = False) -> Card:
    """The Manage panel. `more` asks for the second page, which only a crowded panel has."""
    if sum(isinstance(each.control, Button) for each in allowed) > _CROWDED:
        turn = (
            back_to_manage(view) if more else Button("More", panel_control(view, "manage", "more"))
        )
        allowed = [*(each for each in allowed if each.occasional == more), Offer(turn)]
    lists = tuple(each.control for each in allowed if isinstance(each.control, Menu))
    row = [each.control for each in allowed if isinstance(each.control, Button)]
    truth = concealing.for_the_gm(view)
    return (
        Card("Manage", footer=view.table.label, rows=lists)
        + says(conflict.standing(view))
        + truth
        + in_rows(row, _BUTTONS_IN_A_ROW, ROWS - len(lists) - len(truth.rows))
    )


def are_you_sure(view: AnyView, what: str) -> Card:
    back, yes = back_to_manage(view), panel_control(view, "do", what)
    if what == "show":
        return before_showing_the_foe(view, back, yes)
    return frame.are_you_sure(*_ENDINGS[what], back, yes) + Card(footer=view.table.label)


def before_showing_the_foe(view: AnyView, back: Button, yes: CustomId) -> Card:
    meaning = concealing.what_showing_means(view.table)
    return frame.are_you_sure("Show the foe", meaning, back, yes) + Card(footer=view.table.label)


def whose_seat(view: AnyView) -> Card:
    table = view.table
    seats = tuple(Option(table.name(seat.id), str(seat.id)) for seat in table.seats if not seat.npc)
    menu = Menu("Whose seat?", panel_control(view, "replace"), seats)
    return (
        says("Give a member’s seat to someone else.") + menus(menu) + buttons(back_to_manage(view))
    )


def who_sits(view: AnyView, seat: int) -> Card:
    menu = Menu("Who sits down?", panel_control(view, "replace-with", seat))
    asked = says(
        f"Who takes over {bold(view.table.name(seat))}, with their numbers and gear? "
        "They can then bring a character of their own."
    )
    return asked + menus(menu) + buttons(back_to_manage(view))


def new_gm(view: AnyView) -> Card:
    menu = Menu("The new GM", panel_control(view, "handover-to"))
    return says("Who runs this conflict from now on?") + menus(menu) + buttons(back_to_manage(view))


def deadline_form(view: AnyView) -> Form:
    clock = view.table.clock
    length = span(clock.deadline) if clock.deadline else ""
    then = tuple(
        Option(text.capitalize(), each, chosen=each is clock.on_timeout)
        for each, text in ON_TIMEOUT.items()
    )
    fields = (
        FormField("deadline", "Time for each decision", length, "10m or 2 days. Empty for none"),
        FormField("on_timeout", "When it runs out", options=then, required=True),
    )
    return Form("Deadline", panel_control(view, "deadline!"), fields)
