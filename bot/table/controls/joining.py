"""What Join does in any game, before its form and after it."""

from collections.abc import Sequence

from bot.table.cards import frame, party
from bot.table.tap import Tap
from engine.errors import NotAllowed
from engine.services.referee import AnyView
from engine.sides import Side
from engine.table.turn import Command


def side_asked(terms: Sequence[str]) -> Side | None:
    """The side that a Join button's arguments begin with, if they name one."""
    sides: dict[str, Side] = {"0": 0, "1": 1}
    return sides.get(terms[0]) if terms else None


def expect_own_seat(tap: Tap, view: AnyView) -> None:
    """Refuses My character to someone who has no seat to bring it to."""
    if tap.id.args == ("own",) and view.side is None:
        raise NotAllowed("That is for someone who has a seat. Manage has Join late.")


async def sit_down(tap: Tap, join: Command) -> None:
    """Plays a Join form, and says in private what the public card will not show."""
    view = await tap.play_in_public(join)
    if word := party.seat_request_note(view) or frame.unused_goal(
        view, tap.changed.get("goal", "")
    ):
        await tap.say(word)
