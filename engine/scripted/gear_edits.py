"""Editing a seat's gear. Losses, stand-ins and ticks follow an item that is still listed."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from engine import limits
from engine.errors import BadInput
from engine.scripted import score
from engine.scripted.actions import Action
from engine.scripted.board import Adjustment, Board, Phase, Position, ScriptedTurn
from engine.scripted.combatant import Combatant
from engine.scripted.gear import Item, parse_gear
from engine.sides import Pair, Side, put
from engine.table.people import Seat

MOST_ITEMS_EVER = 60


def typed_gear(board: Board, seat: int) -> str:
    """The gear that a seat has now, in the words that `set_gear` reads."""
    return ", ".join(map(str, board.gear_left(seat).values()))


def set_gear(turn: ScriptedTurn, seat: Seat, text: str, gives_back: bool = False) -> None:
    """Gives a seat the gear that is listed. A lost item that is not listed stays its own, and lost.

    A lost item that is listed comes back only with `gives_back`, which is for the GM's edits.
    """
    board, listed = turn.board, parse_gear(text)
    old, lost = board.combatant(seat.id), board.gear_lost(seat.id)
    formerly = _same_items(listed, old, lost)
    items, carried = _numbered(listed, formerly, old)
    renumbered = {was: carried[place] for place, was in formerly.items()}
    added = [number for number in carried if number not in renumbered.values()]
    for place, number in enumerate(old.carried):
        if number in lost and number not in renumbered:
            carried.insert(place, number)
    if len(carried) > limits.ITEMS:
        raise BadInput(f"One member has {limits.ITEMS} pieces of gear at most, lost ones included.")
    if gives_back:
        board = without_losses(board, seat.id, renumbered)
    board = board.with_combatant(
        seat.id, replace(board.combatant(seat.id), items=items, carried=tuple(carried))
    )
    turn.board = _with_ticks_kept(_renumbered(board, seat.id, renumbered), seat, renumbered, added)


def without_losses(board: Board, seat: int, items: Collection[int]) -> Board:
    """The board with these items of a seat no longer lost. An undo does not take them again."""

    def correct(position: Position) -> Position:
        lost = (each for each in position.lost if each[0] != seat or each[1] not in items)
        return replace(position, lost=tuple(lost))

    combatant = board.combatant(seat)
    missing = tuple(item for item in combatant.missing if item not in items)
    return score.corrected(board, correct).with_combatant(seat, replace(combatant, missing=missing))


def _same_items(listed: tuple[Item, ...], old: Combatant, lost: Collection[int]) -> dict[int, int]:
    """For each place in the list that holds an item that the seat had, that item's number."""
    held = [number for number in old.carried if number not in lost]
    owned = [*held, *(number for number in old.carried if number in lost)]
    found: dict[int, int] = {}

    def pair_up(numbers: Iterable[int], alike: Callable[[Item, Item], bool]) -> None:
        for number in numbers:
            for place, item in enumerate(listed):
                free = place not in found and number not in found.values()
                if free and alike(item, old.items[number]):
                    found[place] = number

    def renamed(new: Item, was: Item) -> bool:
        return bool(new.all_bonuses) and new.all_bonuses == was.all_bonuses

    pair_up(owned, Item.__eq__)
    pair_up(owned, lambda new, was: new.name.casefold() == was.name.casefold())
    pair_up(held, renamed)
    return found


def _numbered(
    listed: tuple[Item, ...], formerly: Mapping[int, int], old: Combatant
) -> tuple[tuple[Item, ...], list[int]]:
    """All the items ever, and the numbers of those listed. An edited item gets a new number."""
    items, carried = list(old.items), list[int]()
    for place, item in enumerate(listed):
        unused = (n for n in range(len(items)) if n not in old.carried and n not in carried)
        candidates = (formerly[place], *unused) if place in formerly else unused
        carried.append(next((n for n in candidates if items[n] == item), len(items)))
        if carried[-1] == len(items):
            items.append(item)
    if len(items) > MOST_ITEMS_EVER:
        raise BadInput(f"One member can go through {MOST_ITEMS_EVER} pieces of gear at most.")
    return tuple(items), carried


def _renumbered(board: Board, seat: int, numbers: Mapping[int, int]) -> Board:
    """The board with a seat's losses and stand-ins following its edited items."""

    def now(item: int) -> int:
        return numbers.get(item, item)

    def correct(position: Position) -> Position:
        lost = ((loser, now(item) if loser == seat else item) for loser, item in position.lost)
        return replace(position, lost=tuple(lost))

    old = board.combatant(seat)
    stand_ins = (replace(each, item=now(each.item)) for each in old.stand_ins)
    kept = tuple(each for each in stand_ins if each.item in old.carried)
    combatant = replace(old, missing=tuple(map(now, old.missing)), stand_ins=kept)
    return score.corrected(board, correct).with_combatant(seat, combatant)


def _with_ticks_kept(
    board: Board, seat: Seat, numbers: Mapping[int, int], added: list[int]
) -> Board:
    """The board with what is ticked for a roll following the edited items.

    A new item is ticked if it is listed for the action, as it would have been from the start.
    """
    combatant, side = board.combatant(seat.id), seat.side

    def ticked(old: tuple[int, ...] | None, action: Action) -> tuple[int, ...] | None:
        if old is None:
            return None
        new = (item for item in added if combatant.in_this_scene(item).listed_for(action))
        return tuple(dict.fromkeys((*(numbers.get(item, item) for item in old), *new)))

    def adjusted(old: Pair[Adjustment], side: Side, action: Action) -> Pair[Adjustment]:
        return put(old, side, replace(old[side], gear=ticked(old[side].gear, action)))

    reveals, stakes = list(board.round.reveals), board.stakes
    for slot, shown in enumerate(reveals):
        if board.round.actors[side][slot] != seat.id:
            continue
        action = shown.actions[side]
        reveals[slot] = replace(shown, adjusted=adjusted(shown.adjusted, side, action))
        if board.phase is Phase.REVEALED and slot == board.round.slot:
            stakes = replace(stakes, adjusted=adjusted(stakes.adjusted, side, action))
            if asked := stakes.proposed[side]:
                asked = replace(asked, gear=ticked(asked.gear, action))
                stakes = replace(stakes, proposed=put(stakes.proposed, side, asked))
    return replace(board, round=replace(board.round, reveals=tuple(reveals)), stakes=stakes)
