"""Starting a duel from `/feint`: the tutorial, practice, or a challenge."""

from contextlib import suppress

from bot.duels import cards
from bot.duels import opening as duels
from bot.kit.responder import SEND_FAILURES
from bot.kit.text import clean
from bot.scripted.controls.terms import find_ruleset, scripted_board
from bot.table.cards import conflict
from bot.table.controls import opening
from bot.table.tap import Controls, Tap
from engine.scripted.board import Pace
from engine.scripted.lobby import Join, SeatComputer
from engine.scripted.styles import Style
from engine.scripted.tutorial import tutorial

controls = Controls()


@controls.once("learn")
async def learn(tap: Tap) -> None:
    terms = tutorial().opening(duels.place(tap, "channel"))
    await tap.redraw(conflict.private(await opening.open_table(tap, terms, deadline="none")))


@controls.once("practice")
async def practise(tap: Tap) -> None:
    board = await scripted_board(tap, None, None, Pace.QUICK)
    view = await duels.practise(
        tap, board, Join(duels.USUAL_MODIFIER), SeatComputer(Style.CUNNING, "")
    )
    await tap.redraw(conflict.private(view))


@controls.on("duel")
async def choose_opponent(tap: Tap) -> None:
    await tap.redraw(cards.duel(not tap.in_own_dm))


@controls.on("challenge")
async def open_challenge(tap: Tap) -> None:
    opponent = tap.person().user if tap.values else None
    await tap.form(cards.challenge(opponent, await find_ruleset(tap, None)))


async def _with_name(tap: Tap, user: int) -> tuple[int, str]:
    """A user's id and name. Discord is asked, since a form's id has no room for a name."""
    server = tap.interaction.guild if tap.actor.server else None
    with suppress(*SEND_FAILURES):  # The duel learns it anyway, once they answer.
        found = await (server.fetch_member if server else tap.interaction.client.fetch_user)(user)
        return user, clean(found.display_name)
    return user, ""


@controls.on("challenge!")
async def challenge(tap: Tap) -> None:
    board, typed = await scripted_board(tap, None, None, Pace.QUICK), tap.fields.get
    seat = Join(
        typed("modifier", "").strip() or None, gear=typed("gear", ""), goal=typed("goal", "")
    )
    opponent = await _with_name(tap, int(*tap.id.args)) if tap.id.args else None
    # The menu starts at "own", so that choice leaves the terms to whether a modifier was given.
    even = True if typed("even") == "even" else None
    best_of = int(typed("best_of") or 1)
    terms = await duels.challenge(tap, board, seat, opponent, even=even, best_of=best_of)
    await tap.redraw(await duels.issue(tap, terms))
