"""From an encounter to a table, and from a table to an encounter."""

from collections.abc import Iterable
from typing import Any

from engine.encounters.encounter import Encounter, Prepared, Sheets
from engine.encounters.stagings import STAGINGS
from engine.errors import NotAllowed, NotNow
from engine.games import GAMES
from engine.sides import both
from engine.table.concealing import Conceal
from engine.table.conflict import View
from engine.table.deciding import Opening
from engine.table.history import Entry, SceneSet
from engine.table.preferences import ServerSettings
from engine.table.scenes import SetScene
from engine.table.state import Mode, Place
from engine.table.turn import Command


def opening(prepared: Prepared[Any], place: Place, defaults: ServerSettings) -> Opening[Any, Any]:
    """The lobby that runs an encounter."""
    game = prepared.encounter.game
    board = STAGINGS[game].board(prepared.encounter.part, defaults)
    return Opening(GAMES[game], board, Mode.GM, place, _setup(prepared, {}))


def next_scene_commands(
    prepared: Prepared[Any], view: View[Any, Any], sheets: Sheets
) -> tuple[Command, ...]:
    """The commands that make this encounter the next scene of a conflict."""
    if not can_follow(prepared.encounter.game, view):
        raise NotNow(
            "That encounter is for another kind of conflict, so it cannot follow this one."
        )
    return _setup(prepared, sheets)


def can_follow(game: str, view: View[Any, Any]) -> bool:
    return game == view.game and view.table.mode is Mode.GM


def can_capture(view: View[Any, Any]) -> bool:
    table = view.table
    return view.game in STAGINGS and table.mode is Mode.GM and view.viewer == table.gm


def encounter_from(
    view: View[Any, Any], history: Iterable[Entry], sheets: Sheets
) -> Encounter[Any]:
    """A conflict's set-up as an encounter. Others' words are left out, so erasure holds."""
    table = view.table
    if not can_capture(view):
        raise NotAllowed("Only a GM who runs the opposition can save it as an encounter.")
    told = (e.words for e in history if isinstance(e.event, SceneSet) and e.by == view.viewer)
    title, _, scene = next(told, "").partition("\n")
    return Encounter(
        title or table.side_name(0),
        view.game,
        STAGINGS[view.game].capture(view, sheets),
        scene,
        both(lambda side: table.goals[side].text if table.goals[side].by == view.viewer else ""),
        table.hidden,
    )


def _setup(prepared: Prepared[Any], sheets: Sheets) -> tuple[Command, ...]:
    encounter, picture = prepared.encounter, prepared.id if prepared.has_picture else ""
    return (
        SetScene(encounter.title, encounter.scene, picture, encounter.goals),
        *([Conceal()] if encounter.hidden else []),
        *STAGINGS[encounter.game].setup(encounter.part, sheets),
    )
