"""Brings a struggle that 0.1.0 or 0.2.0 stored up to today's state, with the same numbers."""

from dataclasses import asdict
from typing import Any

from engine.dice import SeededDice
from engine.survival.character import Condition, StatBlock
from engine.survival.derived import roll_temporary_verve
from engine.survival.loadout import NONE, Origin


def from_format_1(state: dict[str, Any]) -> None:
    """Changes a state's parsed JSON in place."""
    board, seats = state["board"], {str(seat["id"]): seat for seat in state["table"]["seats"]}
    _fold_changes_of_totals(board)
    positions = [board["position"], *(step["before"] for step in board["steps"])]
    for seat, fighter in board["fighters"].items():
        npc = seats[seat]["npc"]
        if npc and board["readied"]:
            for position in positions:
                _note_temporary_verve(position, seat, fighter, state["seed"])
        _store_choices(fighter, npc, board["terms"]["kind"], state["table"]["began"])


def _fold_changes_of_totals(board: dict[str, Any]) -> None:
    """Drops each undo step that is a change of totals, and makes it in the steps before it."""
    steps, kept = board["steps"], list[dict[str, Any]]()
    afterwards = [*(step["before"] for step in steps), board["position"]][1:]
    for step, after in zip(steps, afterwards, strict=True):
        if step["what"] != "totals":
            kept.append(step)
            continue
        for seat, now in after["conditions"].items():
            character = board["fighters"][seat]["character"]
            most = StatBlock(character["survival"], character["verve"])
            change = Condition(**step["before"]["conditions"][seat]), Condition(**now)
            for totals in (earlier["before"]["conditions"][seat] for earlier in kept):
                totals.update(asdict(Condition(**totals).corrected_like(*change, most)))
    board["steps"] = kept


def _note_temporary_verve(
    position: dict[str, Any], seat: str, fighter: dict[str, Any], seed: str
) -> None:
    """Records temporary verve as rolled for the present field, so that it is not rolled again."""
    character, level = fighter["character"], 0
    if fighter["field"] is not None and not (character["verve"] or fighter.get("in_doubt")):
        level = character["fields"][fighter["field"]]["level"]
    rolled = roll_temporary_verve(int(seat), level, 0, Condition(), SeededDice(seed)).throw.total
    granted = max(rolled, position["conditions"][seat]["temporary"])
    position.setdefault("temporary_verve", {})[seat] = {"level": level, "granted": granted}


def _store_choices(fighter: dict[str, Any], npc: bool, kind: str, began: bool) -> None:
    """Treats what a fighter was using as chosen, since suggestions were not told from choices."""
    field, weapon, archetypal = (fighter.pop(key) for key in ("field", "weapon", "archetypal"))
    choices = {"archetypal": archetypal}
    if not fighter.pop("in_doubt", False) and fighter["character"]["fields"]:
        choices["field"] = NONE if field is None else field
    # An NPC's first form was only a default. One that has yet to fight now uses them all.
    is_default = weapon == 0 and kind == "combat" and not began
    if fighter["character"]["attacks"] and not is_default:
        choices["weapon"] = NONE if weapon is None else weapon
    origin = Origin.PLAYER
    if fighter["obstacle"]:
        origin = Origin.OBSTACLE
    elif npc:
        origin = Origin.SAVED_NPC if fighter["saved"] else Origin.ONE_OFF
    fighter.update(origin=origin, kind=kind, choices={kind: choices})
