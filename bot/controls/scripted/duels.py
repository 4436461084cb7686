"""Opens a duel, for commands and controls alike."""

from dataclasses import replace

from bot.cards.card import Card, says
from bot.cards.conflict import invitation
from bot.controls import opening
from bot.controls.scripted import saved_sheets
from bot.responder import Request
from engine.errors import NotNow
from engine.scripted.actions import Action
from engine.scripted.board import Board, ScriptedView
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SeatComputer, SetUp
from engine.scripted.odds.answers import BALANCE_MODIFIER
from engine.services.referee import new_code
from engine.table.deciding import Opening
from engine.table.state import Mode, Place

TYPICAL = f"{BALANCE_MODIFIER:+}"


def place(request: Request, where: str) -> Place:
    server, channel = request.actor.server, request.actor.channel
    if request.guest and where == "dm":
        raise NotNow("From here Feint cannot DM you both, so leave the where option out.")
    if request.guest:
        return Place(None, channel, by_token=True)
    return Place(None, None, True) if server is None else Place(server, channel, where == "dm")


async def challenge(
    request: Request,
    board: Board,
    seat: Join,
    opponent: tuple[int, str] | None,
    strikes: str | None = None,
    where: str = "channel",
) -> Opening[Board, Action]:
    """A challenge to one person or to anyone. From a DM it admits whoever has its code."""
    in_a_dm = request.in_own_dm
    return Opening(
        SCRIPTED,
        board,
        Mode.DUEL,
        place(request, where),
        (SetUp(strikes=strikes), await saved_sheets.as_picked(request, seat)),
        invited=(opponent,) if opponent and not in_a_dm else (),
        code=new_code() if in_a_dm else None,
    )


def issued(view: ScriptedView) -> Card:
    unset = view.board.combatant(view.my_seats[0]).modifiers is None
    return says(
        invitation(view) or "The challenge is issued.",
        "Tap **Set up** to give your own modifier." if unset else "",
    )


async def practise(
    request: Request,
    board: Board,
    seat: Join,
    computer: SeatComputer,
    strikes: str | None = None,
    where: str = "channel",
) -> ScriptedView:
    """Begins a duel against the computer, which has the player's modifier unless given its own."""
    seat = await saved_sheets.as_picked(request, seat)
    computer = replace(computer, modifier=computer.modifier or seat.modifier or TYPICAL)
    setup = SetUp(strikes=strikes), seat, computer
    terms = Opening(SCRIPTED, board, Mode.DUEL, place(request, where), setup)
    # A server's deadline is there so that nobody is kept waiting, and the computer does not mind.
    return await opening.open_table(request, terms, deadline="none")
