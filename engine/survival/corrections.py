"""The Guide's say, in the open: undo, the terms, and any member's numbers."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.survival import contesting, lobby, rounds
from engine.survival.board import (
    Phase,
    SurvivalCommand,
    SurvivalTurn,
    remember,
    set_conditions,
    set_fighter,
)
from engine.survival.character import Ability, Condition, Totals
from engine.survival.events import Changed, Undone
from engine.survival.rulebook import Difficulty
from engine.survival.terms import StruggleKind, Terms
from engine.table import seating
from engine.table.state import Seat, Stage
from engine.table.turn import Role


def undo(turn: SurvivalTurn, ended: bool) -> None:
    """Steps back once. Plans stay revealed, and dice stay as they fell."""
    if not turn.board.steps:
        raise NotNow(
            "There is nothing to undo: undo goes back a few steps, and not past the latest round "
            "or a switch that has been played on."
        )
    *steps, last = turn.board.steps
    turn.board = replace(turn.board, position=last.before, steps=tuple(steps))
    turn.tell(Undone(last.what, last.before.conditions))
    if last.before.phase is Phase.CHOOSING and last.what == "totals":
        turn.restart_clock()
    elif last.before.phase is Phase.CHOOSING:
        rounds.open_round(turn)
    elif last.before.phase is Phase.CONTEST:
        contesting.open_contest(turn)
    else:
        turn.ask()


class _Correction(SurvivalCommand):
    by = Role.GM
    stages = (Stage.LOBBY, Stage.PLAYING)
    while_paused = True

    def _tell(self, turn: SurvivalTurn, event: Changed) -> None:
        if not (event.settings or event.condition):
            raise BadInput("Say what to change: fill in at least one option.")
        if turn.table.began:
            # Nobody is held to a roll that they asked for on other numbers.
            turn.board = replace(turn.board, ready=(None, None))
            turn.restart_clock()
        if turn.table.began or event.condition:
            turn.announce(event)


def _given(command: Any, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(command, name)) is not None}


def _settings(given: dict[str, Any]) -> tuple[tuple[str, str], ...]:
    def said(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:+}" if isinstance(value, int) else str(value)

    return tuple((name.replace("_", " "), said(value)) for name, value in given.items())


@dataclass(frozen=True)
class SetTerms(_Correction):
    """None leaves a thing as it is. A new kind brings its own usual terms."""

    kind: StruggleKind | None = None
    ability: Ability | None = None
    defense: Ability | None = None
    major: Ability | Literal["none"] | None = None
    minor: Ability | Literal["none"] | None = None
    difficulty: Difficulty | None = None
    weapons: bool | None = None
    takes: str | None = None
    easy_to_leave: bool | None = None
    npcs_concede: bool | None = None

    def apply(self, turn: SurvivalTurn) -> None:
        given, terms = _given(self, *(each.name for each in fields(self))), turn.board.terms
        if self.kind not in (None, terms.kind):
            terms = self._of_a_new_kind(turn, given["kind"])
        chosen: dict[str, Any] = {k: None if v == lobby.NONE else v for k, v in given.items()}
        if self.takes is not None:
            chosen["takes"] = parse_text.duration(self.takes)
            # Having been read as a length of time, this much holds only numbers and units.
            given["takes"] = parse_text.plain(self.takes[:100])
        turn.board = replace(turn.board, terms=replace(terms, **chosen))
        self._tell(turn, Changed(_settings(given)))

    def _of_a_new_kind(self, turn: SurvivalTurn, kind: StruggleKind) -> Terms:
        if turn.table.began:
            raise NotNow("The kind of struggle is fixed once it has begun.")
        for seat, fighter in turn.board.fighters.items():
            if fighter.saved:
                field = lobby.usual_field(fighter.character, kind)
                weapon = lobby.usual_weapon(fighter.character, kind)
                set_fighter(turn, seat, replace(fighter, field=field, weapon=weapon))
        old = turn.board.terms
        return replace(
            Terms.usual(kind), easy_to_leave=old.easy_to_leave, npcs_concede=old.npcs_concede
        )


@dataclass(frozen=True)
class SetMember(_Correction):
    """Overrules what a member brought, gives a modifier, or sets their running totals."""

    member: str | None
    archetypal: bool | None = None
    field: str | None = None
    weapon: str | None = None
    situation: str | None = None
    cover: str | None = None
    totals: Totals = Totals()

    def apply(self, turn: SurvivalTurn) -> None:
        seat = self._seat(turn)
        given = _given(self, "archetypal")
        given |= {k: parse_text.modifier(v) for k, v in _given(self, "situation", "cover").items()}
        fighter = lobby.equipped(turn.board.fighters[seat.id], self.field, self.weapon)
        set_fighter(turn, seat.id, replace(fighter, **given))
        if self.field:
            given["field"] = fighter.field_level
        if self.weapon:
            given["weapon"] = turn.board.numbers(seat).weapon
        condition = None if self.totals == Totals() else self._set_totals(turn, seat)
        self._tell(turn, Changed(_settings(given), seat.id, condition))

    def _seat(self, turn: SurvivalTurn) -> Seat:
        opposition = [seat for seat in turn.table.seats if seat.npc]
        if not self.member and len(opposition) != 1:
            raise BadInput("Say whose numbers they are, with the member option.")
        seat = seating.seat_named(turn.table, self.member) if self.member else opposition[0]
        if seat.id not in turn.board.fighters:
            raise NotNow(f"{turn.table.name(seat.id)} has no numbers yet: tap Set up.")
        return seat

    def _set_totals(self, turn: SurvivalTurn, seat: Seat) -> Condition:
        fighter, totals = turn.board.fighters[seat.id], self.totals
        if fighter.obstacle and (totals.verve or totals.injuries or totals.survival == 0):
            raise BadInput("An obstacle has only survival, of 1 or more.")
        # A one-off has whatever the Guide says; a saved character keeps to their maximums.
        anything = replace(fighter.character, verve=limits.TOTAL, survival=limits.TOTAL)
        sheet = fighter.character if fighter.saved else anything
        condition = totals.applied(sheet, turn.board.position.conditions[seat.id])
        if not fighter.saved:
            verve = max(fighter.character.verve, condition.verve)
            survival = max(fighter.character.survival, condition.survival)
            sheet = replace(fighter.character, verve=verve, survival=survival)
            set_fighter(turn, seat.id, replace(fighter, character=sheet))
        if turn.table.began:
            remember(turn, "totals")
        set_conditions(turn, {seat.id: condition})
        return condition
