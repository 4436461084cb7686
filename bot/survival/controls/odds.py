"""The odds of a struggle, or of targets that were typed."""

from bot.kit.card import Card
from bot.kit.responder import Request
from bot.survival.cards import odds as cards
from bot.table.cards.odds import TYPED_NAMES
from engine import limits
from engine.parsing import parse_text
from engine.sides import both
from engine.survival import odds
from engine.survival.board import SurvivalView, is_contest
from engine.survival.contest import chances


def of_contest(mine: str, theirs: str | None) -> Card:
    targets = _target(mine), _target(theirs) if theirs else None
    return cards.contest(chances(*targets), targets, TYPED_NAMES)


def _target(text: str) -> int:
    return parse_text.number(text, "A target", -limits.MODIFIER, limits.MODIFIER)


async def of_conflict(_: Request, view: SurvivalView) -> Card:
    targets, names = odds.contest_targets(view), both(view.table.side_name)
    card = cards.contest(odds.chances_of(0, targets), targets, names)
    return card if is_contest(view.table, view.board) else card + cards.ONLY_AS_A_CONTEST
