"""Opens a duel, for commands and controls alike."""

from dataclasses import replace

from bot.kit.card import Card, says
from bot.kit.responder import Request
from bot.kit.text import venue
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.controls import saved_sheets
from bot.table.cards.conflict import invitation
from bot.table.controls import opening
from engine import limits
from engine.errors import BadInput, NotNow
from engine.scripted.board import Board, ScriptedView
from engine.scripted.challenging import challenge_commands
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SeatComputer, SetUp
from engine.scripted.swaps import ScriptSecret
from engine.services.opening_limits import AlreadyOpen
from engine.services.referee import new_code
from engine.table.deciding import Opening
from engine.table.state import Mode, Place

USUAL_MODIFIER = f"{limits.EVEN_MODIFIER:+}"


def place(request: Request, where: str) -> Place:
    """Where a duel is played. `where` is the command's option: `channel` or `dm`."""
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
    even: bool | None = None,
    best_of: int = 1,
) -> Opening[Board, ScriptSecret]:
    """The opening of a challenge to one person or to anyone. One from a DM is joined by code."""
    in_a_dm = request.in_own_dm
    seat = await saved_sheets.with_picked_character(request, board.ruleset, seat)
    caps = (await request.server_settings()).caps
    return Opening(
        SCRIPTED,
        board,
        Mode.DUEL,
        place(request, where),
        challenge_commands(seat, strikes, even, best_of, caps),
        invited=(opponent,) if opponent and not in_a_dm else (),
        code=new_code() if in_a_dm else None,
    )


async def issue(
    request: Request,
    challenge: Opening[Board, ScriptSecret],
    deadline: str | None = None,
    on_timeout: str | None = None,
    thread: bool = False,
) -> Card:
    """Opens a challenge, or finds the same one still open, and gives the challenger's answer."""
    if thread and challenge.place.in_dms:
        raise BadInput("A duel in DMs has no thread. Leave one of those options out.")
    if challenge.code is None:  # Each code is for another friend, so it repeats no challenge.
        challenge = replace(challenge, only_one_in="server" if thread else "channel")
    try:
        view = await opening.open_table(request, challenge, deadline, on_timeout, thread)
    except AlreadyOpen as repeated:
        return says(
            f"That challenge is already open, in {venue(repeated.table)}.",
            "Its **Set up** and **Manage** change the terms, and **Decline** withdraws it.",
        )
    needs_modifier = view.board.combatant(view.my_seats[0]).modifiers is None
    number = dice_words(view.board.ruleset).number
    return says(
        invitation(view) or _issued(view, thread),
        f"Tap **Set up** to give your own {number}." if needs_modifier else "",
    )


def _issued(view: ScriptedView, thread: bool) -> str:
    if view.table.place.by_token:
        # Discord may yet make the card private. The sender then says so.
        return "Feint will post the challenge below."
    return (
        f"The challenge is issued in {venue(view.table)}." if thread else "The challenge is issued."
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
    seat = await saved_sheets.with_picked_character(request, board.ruleset, seat)
    computer = replace(computer, modifier=computer.modifier or seat.modifier or USUAL_MODIFIER)
    setup = SetUp(strikes=strikes), seat, computer
    terms = Opening(SCRIPTED, board, Mode.DUEL, place(request, where), setup)
    # A server's deadline is there so that nobody is kept waiting, and the computer does not mind.
    return await opening.open_table(request, terms, deadline="none")
