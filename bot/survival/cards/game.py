"""A struggle's cards, as the frame sees them."""

from bot.survival.cards import (
    closing,
    encounters,
    home,
    lobby,
    manage,
    picker,
    prompts,
    results,
    rules,
)
from bot.table.cards.game import GameCards, SeatForms
from engine.survival.board import is_contest
from engine.survival.lobby import AddNpc, Join

SURVIVAL_CARDS = GameCards(
    lobby=lobby.lobby,
    told=results.told,
    prompt=prompts.prompt,
    picker=picker.picker,
    recap=picker.recap,
    closing=closing.closing,
    called_off=closing.called_off,
    carries_over=closing.carries_over,
    offers=manage.offers,
    truth=manage.truth,
    home=home.PAGES,
    encounter=encounters.summary,
    seat_forms=SeatForms("enter", Join, "foe", AddNpc),
    moment=prompts.moment,
    rules=lambda view: rules.rules("contest" if is_contest(view.table, view.board) else "conflict"),
)
