"""The scripted conflict's cards, as the frame sees them."""

from bot.scripted.cards import (
    closing,
    encounters,
    home,
    lobby,
    next_scene,
    numbers,
    picker,
    prompts,
    recap,
    results,
    rules,
    truth,
)
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards.game import GameCards, SeatForms
from engine.scripted.events import Changed, Entered, PointsGiven
from engine.scripted.lobby import AddNpc, Join
from engine.scripted.next_scene import GEAR, STRIKES

SCRIPTED_CARDS = GameCards(
    lobby=lobby.lobby,
    told=results.told,
    prompt=prompts.prompt,
    picker=picker.picker,
    recap=recap.recap,
    closing=closing.closing,
    moment=prompts.moment,
    rules=lambda view: rules.rules(view.board.ruleset),
    truth=truth.truth,
    offers=numbers.offers,
    outlive_undo=(Changed, Entered, PointsGiven),
    losses=(GEAR, STRIKES),
    loss_name=lambda view, loss: (
        dice_words(view.board.ruleset).strikes if loss == STRIKES else loss
    ),
    carries_over=next_scene.carries_over,
    encounter=encounters.summary,
    home=home.PAGES,
    seat_forms=SeatForms("join", Join, "npc", AddNpc),
)
