"""Opens a duel, for commands and controls alike."""

from dataclasses import replace

from bot.kit.card import Card, says
from bot.kit.responder import Request
from bot.kit.text import venue
from bot.scripted.controls import saved_sheets
from bot.table.cards.conflict import invitation
from bot.table.controls import opening
from engine.errors import BadInput, NotNow
from engine.scripted.board import Board, ScriptedView
from engine.scripted.duel_terms import SetDuelTerms
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SeatComputer, SetUp
from engine.scripted.odds.answers import BALANCE_MODIFIER
from engine.scripted.swaps import ScriptSecret
from engine.services.referee import new_code
from engine.table.deciding import Opening
from engine.table.matches import SetBestOf
from engine.table.seating import is_open_challenge
from engine.table.state import Mode, Place, Stage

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
    even: bool = False,
    best_of: int = 1,
) -> Opening[Board, ScriptSecret]:
    """A challenge to one person or to anyone. From a DM it admits whoever has its code."""
    in_a_dm = request.in_own_dm
    seat = await saved_sheets.as_picked(request, seat)
    return Opening(
        SCRIPTED,
        board,
        Mode.DUEL,
        place(request, where),
        (SetUp(strikes=strikes), seat, SetDuelTerms(even), SetBestOf(best_of)),
        invited=(opponent,) if opponent and not in_a_dm else (),
        code=new_code() if in_a_dm else None,
    )


async def issue(
    request: Request,
    terms: Opening[Board, ScriptSecret],
    deadline: str | None = None,
    on_timeout: str | None = None,
    thread: bool = False,
) -> Card:
    """Opens a challenge or, if the same one is still open, points to that."""
    if thread and terms.place.in_dms:
        raise BadInput("A duel in DMs has no thread. Leave one of those options out.")
    if first := await _already_open(request, terms, thread):
        return says(
            f"That challenge is already open, in {venue(first.table)}.",
            "Its **Set up** and **Manage** change the terms, and **Decline** withdraws it.",
        )
    view = await opening.open_table(request, terms, deadline, on_timeout, thread)
    unset = view.board.combatant(view.my_seats[0]).modifiers is None
    return says(
        invitation(view) or _issued(view, thread),
        "Tap **Set up** to give your own modifier." if unset else "",
    )


def _issued(view: ScriptedView, thread: bool) -> str:
    if view.table.place.by_token:
        # Discord may yet make the card private. The sender then says so.
        return "Feint will post the challenge below."
    return (
        f"The challenge is issued in {venue(view.table)}." if thread else "The challenge is issued."
    )


async def _already_open(
    request: Request, terms: Opening[Board, ScriptSecret], thread: bool
) -> ScriptedView | None:
    """The same challenge, if it is open. One with a code is for a new friend, so repeats none."""
    opponent = next((user for user, _ in terms.invited), None)
    for view in () if terms.code else await request.referee.near(request.actor, [Stage.LOBBY]):
        there, here = view.table.place, terms.place
        near = there.server == here.server if thread else there.channel == here.channel
        if near and is_open_challenge(view.table, request.actor.user, opponent):
            return view
    return None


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
