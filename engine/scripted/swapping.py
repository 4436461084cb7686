"""Teammates trade turns within a round: one asks, and the other agrees."""

from dataclasses import dataclass, field

from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted.board import ScriptedCommand, ScriptedTurn, Scripting, pick_key
from engine.scripted.scripting import my_turns
from engine.scripted.secret_script import pick_of, swaps_of
from engine.scripted.swaps import AS_DEALT, Order, Swaps, swaps_key, traded_turns
from engine.sides import Side
from engine.table.conflict import Secret
from engine.table.people import Who
from engine.table.turn import Role


def _my_sides_swaps(turn: ScriptedTurn) -> tuple[Scripting, Side, Swaps, Who | None]:
    """The round being scripted, the actor's side, its swaps, and who last changed them."""
    scripting, side, _ = my_turns(turn)
    secret = turn.peek(side, swaps_key(scripting.round))
    if secret and turn.who not in secret.witnesses:
        raise NotNow("Your side’s order was settled before you sat down.")
    swaps = swaps_of(turn.secrets, side, scripting.round)
    return scripting, side, swaps, secret.by if secret else None


def _keep_swaps(turn: ScriptedTurn, side: Side, round_number: int, swaps: Swaps) -> None:
    if swaps == Swaps():
        turn.take(side, swaps_key(round_number))
    else:
        turn.keep_secret(side, swaps_key(round_number), swaps)


@dataclass(frozen=True)
class Swap(ScriptedCommand):
    """Asks for an order that trades two turns, or agrees to it if the teammate has asked.

    Someone who moves for both seats, as a GM does, needs nobody's agreement.
    """

    by = Role.PLAYER
    secret = True
    order: Order = field(repr=False)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, swaps, asker = _my_sides_swaps(turn)
        if self.order == swaps.order:
            return
        if sorted(self.order) != list(AS_DEALT):
            raise NotAllowed("A swap trades two turns, and changes nobody’s number of turns.")
        slots = traded_turns(swaps.order, self.order)
        seats = {scripting.actors[side][slot] for slot in slots}
        if len(slots) != 2 or len(seats) != 2:
            raise Stale("Your side’s order has just changed. Look again.")
        if seats.isdisjoint(turn.my_seats):
            raise NotAllowed("You can swap only a turn of your own.")
        agreed = set(turn.my_seats)
        if swaps.asked == self.order:
            agreed.update(turn.table.seats_for(asker))
        if seats <= agreed:
            _leave_the_actions_in_place(turn, scripting, side, slots)
            _keep_swaps(turn, side, scripting.round, Swaps(self.order))
        else:
            _keep_swaps(turn, side, scripting.round, Swaps(swaps.order, asked=self.order))


def _leave_the_actions_in_place(
    turn: ScriptedTurn, scripting: Scripting, side: Side, slots: tuple[int, ...]
) -> None:
    """Trades the picks of two turns that are trading places, so that the script stays the same."""
    picks = {slot: pick_of(turn.secrets, side, scripting.round, slot) for slot in slots}
    for slot, other_slot in (slots, slots[::-1]):
        key, own, taken = pick_key(scripting.round, slot), picks[slot], picks[other_slot]
        seat = scripting.actors[side][slot]
        # Unlocking them would show the other side that something had changed.
        if taken is None and seat in scripting.locked:
            raise NotNow(
                f"{turn.table.name(seat)} locked in, and would be left with no action. "
                "Choose both actions first, or have them tap Unlock."
            )
        if own and taken and own.value is taken.value:
            continue
        turn.take(side, key)
        if taken:
            # A description tells what its own author's character does.
            turn.secrets += (Secret(side, key, taken.value, taken.witnesses, by=taken.by),)


@dataclass(frozen=True)
class DropSwap(ScriptedCommand):
    """Turns down, or takes back, the order that was asked for."""

    by = Role.PLAYER
    secret = True
    order: Order = field(repr=False)

    def apply(self, turn: ScriptedTurn) -> None:
        scripting, side, swaps, _ = _my_sides_swaps(turn)
        if swaps.asked != self.order:
            return
        seats = {scripting.actors[side][slot] for slot in traded_turns(swaps.order, self.order)}
        if seats.isdisjoint(turn.my_seats):
            raise NotAllowed("That is for the two who would swap.")
        _keep_swaps(turn, side, scripting.round, Swaps(swaps.order))
