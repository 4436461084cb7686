"""A struggle's cards, as the frame sees them."""

from bot.cards.frame import GameCards
from bot.cards.survival import closing, home, lobby, manage, picker, prompts, results, rules
from engine.survival.board import is_contest

SURVIVAL_CARDS = GameCards(
    lobby=lobby.lobby,
    told=results.told,
    prompt=prompts.prompt,
    picker=picker.picker,
    closing=closing.closing,
    offers=manage.offers,
    home=home.PAGES,
    moment=prompts.moment,
    rules=lambda view: rules.rules("contest" if is_contest(view.table, view.board) else "conflict"),
)
