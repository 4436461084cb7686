"""Keeps a duel fair: the same numbers for both if it is even, and all within the server's caps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.errors import BadInput, NotNow
from engine.scripted.actions import ACTIONS
from engine.scripted.board import NAME, Board, ScriptedTurn
from engine.scripted.dice_systems import system_of
from engine.scripted.gear import Bonus, Item
from engine.scripted.swaps import ScriptSecret
from engine.table import seating
from engine.table.conflict import Conflict
from engine.table.preferences import Caps, SettingsOfServer
from engine.table.state import Mode, Table
from engine.table.steering import LobbyOption
from engine.table.turn import Actor


@dataclass(frozen=True)
class SetDuelTerms(LobbyOption):
    """Says whether a challenge is even, and puts it under its server's caps."""

    game = NAME
    even: bool

    def loads(self, actor: Actor | None) -> Iterator[SettingsOfServer]:
        yield SettingsOfServer(actor.server if actor else None)

    def apply(self, turn: ScriptedTurn) -> None:
        self.check(turn)
        if turn.table.mode is not Mode.DUEL:
            raise NotNow("Only a duel can be put on even terms.")
        settings = turn.load(SettingsOfServer(turn.table.place.server))
        caps = settings.caps if settings else turn.board.caps
        turn.board = replace(turn.board, even=self.even, caps=caps)


def even_out(turn: ScriptedTurn) -> None:
    """Gives whoever has accepted an even duel the challenger's numbers and gear."""
    board, table = turn.board, turn.table
    if board.even and table.team(0) and table.team(1):
        (first,), (second,) = table.team(0), table.team(1)
        combatants = board.combatants | {second.id: board.combatant(first.id)}
        turn.board = replace(board, combatants=combatants)
        # The gear's names are the challenger's words, and must go when they are erased.
        authors = tuple(dict.fromkeys((*second.authors, *first.authors)))
        seating.put_seat(turn, replace(second, authors=authors))


def enforce_duel_terms(before: Conflict[Board, ScriptSecret], turn: ScriptedTurn) -> None:
    """Refuses whichever command has taken a duel outside its terms."""
    board = turn.board
    if board.even and not turn.table.began and board.strikes[0] != board.strikes[1]:
        strikes = system_of(board.ruleset).strikes_name
        raise BadInput(f"On even terms both have the same {strikes}. Give one number, or none.")
    if board.caps != Caps() and board != before.board:
        for what, cap, number in _capped(turn.table, board):
            if cap is not None and number > cap:
                raise BadInput(f"In this server {what}, and that would be {number}.")


def _capped(table: Table, board: Board) -> Iterator[tuple[str, int | None, int]]:
    """For each capped number: the words for its cap, the cap, and the number."""
    caps, modifiers = board.caps, [each.modifier or 0 for each in board.stakes.adjusted]
    for seat in table.seats:
        combatant, chosen = board.combatant(seat.id), board.stakes.adjusted[seat.side].gear or ()
        modifiers += (stand_in.modifier for stand_in in combatant.stand_ins)
        if numbers := combatant.modifiers:
            modifiers += numbers.usual, *map(numbers.of, ACTIONS)
        # Penalties are left out, since a disarm could take them away.
        listed = max(_gain(item.listed_for(a) for item in combatant.gear) for a in ACTIONS)
        used = [combatant.items[item] for item in {*chosen} & {*combatant.carried}]
        picked = max(sum(b.amount for item in used for b in item.used_for(a)) for a in ACTIONS)
        gear_cap = f"a duellist’s gear adds at most {caps.gear or 0:+} to an action"
        yield gear_cap, caps.gear, max(listed, picked)
    system = system_of(board.ruleset)
    most = system.write_number(caps.modifier or 0)
    yield f"duellists’ {system.numbers_name} are at most {most}", caps.modifier, max(modifiers)
    full = board.position.standing.full if table.began else (0,)
    strikes = max(*full, *(each or 0 for each in board.strikes))
    yield f"a duellist has at most {caps.strikes} {system.strikes_name}", caps.strikes, strikes


def _gain(items_bonuses: Iterable[tuple[Bonus, ...]]) -> int:
    """What some items add to one roll, a success counting as one, without their penalties."""
    return sum(max(0, bonus.amount) for bonuses in items_bonuses for bonus in bonuses)


def numbers_of(table: Table, board: Board) -> tuple[tuple[int, ...], ...]:
    """Each duellist's strikes, modifiers and gear: all that a duel's odds depend on."""

    def of(seat: int, strikes: int) -> tuple[int, ...]:
        combatant = board.combatant(seat)
        gear = sorted(map(_item_numbers, combatant.gear))
        return strikes, *map(combatant.modifier, ACTIONS), *(n for item in gear for n in item)

    full = board.position.standing.full
    return tuple(of(s.id, full[s.side]) for s in sorted(table.seats, key=lambda s: s.side))


def _item_numbers(item: Item) -> tuple[int, ...]:
    """What an item adds to each action, then its successes for each, if it has any."""
    return item.bonuses + item.successes if any(item.successes) else item.bonuses
