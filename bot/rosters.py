"""The saved sheets of whoever is asking, for commands and controls alike."""

from bot.cards import sheets
from bot.cards.card import Card
from bot.responder import Ask
from engine.sheets.saved import Cast, Saved
from engine.store.roster import Roster


def roster(ask: Ask, cast: Cast) -> Roster:
    return Roster(ask.referee.database, ask.actor.user, cast)


async def sheet_card(theirs: Roster, saved: Saved, page: int = 0) -> Card:
    picked = await theirs.picked()
    return sheets.sheet(saved, picked is not None and picked.id == saved.id, page)
