"""The Guide's say, in the open: undo, the terms, and any member's numbers."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.survival import contesting, damage, equipment, rounds
from engine.survival.board import (
    Phase,
    SurvivalCommand,
    SurvivalTurn,
    begin_undo_step,
    is_contest,
    set_conditions,
    set_fighter,
    update_position,
)
from engine.survival.character import Ability, AttackForm, Condition, Totals
from engine.survival.events import Changed, Undone
from engine.survival.fighter import Fighter
from engine.survival.rulebook import Difficulty
from engine.survival.terms import UNTIMED, StruggleKind, Terms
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
    said = turn.board.said | last.said
    turn.board = replace(turn.board, position=last.before, steps=tuple(steps), said=said)
    for card in last.cards:
        turn.mark_undone(card)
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
    """Sets the terms that are given. A new kind brings its own usual ones."""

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
        chosen: dict[str, Any] = {k: None if v == equipment.NONE else v for k, v in given.items()}
        if self.takes is not None:
            # Having been read as a length of time, this much holds only numbers and units.
            said = given["takes"] = parse_text.plain(self.takes[:100]) or equipment.NONE
            untimed = said.lower() == equipment.NONE
            chosen["takes"] = UNTIMED if untimed else parse_text.duration(self.takes)
        if self.major or self.minor:
            terms = _with_contributors(turn, terms, chosen)
        was, turn.board = turn.board.terms, replace(turn.board, terms=replace(terms, **chosen))
        if UNTIMED in (was.takes, turn.board.terms.takes):
            update_position(turn, elapsed=turn.board.position.rounds * turn.board.terms.round_lasts)
        self._tell(turn, Changed(_settings(given)))

    def _of_a_new_kind(self, turn: SurvivalTurn, kind: StruggleKind) -> Terms:
        if turn.table.began:
            raise NotNow("The kind of struggle is fixed once it has begun.")
        fighters, old = turn.board.fighters, turn.board.terms
        for seat, fighter in fighters.items():
            set_fighter(turn, seat, equipment.suited(fighter, kind))
        new = replace(Terms.usual(kind), npcs_concede=old.npcs_concede)
        chosen = old.easy_to_leave != Terms.usual(old.kind).easy_to_leave
        if chosen or any(fighter.obstacle for fighter in fighters.values()):
            return replace(new, easy_to_leave=old.easy_to_leave)
        return new


def _with_contributors(turn: SurvivalTurn, terms: Terms, chosen: dict[str, Any]) -> Terms:
    """Contributors are for the form that the struggle has now. Takes a contest's from `chosen`."""
    if not is_contest(turn.table, turn.board):
        return replace(terms, in_a_contest=terms.contest_contributors)
    if terms.in_a_contest is None:
        return terms
    major, minor = terms.in_a_contest
    return replace(terms, in_a_contest=(chosen.pop("major", major), chosen.pop("minor", minor)))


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
    damage: str | None = None
    """New dice for an obstacle, or for a one-off's weapon."""

    def apply(self, turn: SurvivalTurn) -> None:
        seat = self._seat(turn)
        given, was_in_doubt = _given(self, "archetypal"), turn.board.fighters[seat.id].in_doubt
        given |= {k: parse_text.modifier(v) for k, v in _given(self, "situation", "cover").items()}
        fighter, weapon, dice = turn.board.fighters[seat.id], self.weapon, self.damage
        if fighter.obstacle and weapon and weapon.lower() not in (equipment.NONE, "#1"):
            # Its one attack has no name, so what was typed can only be dice.
            weapon, dice = None, weapon
        fighter = equipment.equipped(fighter, self.field, weapon)
        if dice:
            fighter = _dealing(fighter, damage.parse_damage(dice))
        set_fighter(turn, seat.id, replace(fighter, **given))
        if self.field:
            given["field"] = fighter.field_level
        if weapon or dice:
            given["damage" if dice else "weapon"] = fighter.form_in_use.damage
        condition = None if self.totals == Totals() else self._set_totals(turn, seat)
        self._tell(turn, Changed(_settings(given), seat.id, condition))
        if was_in_doubt:
            rounds.ready_newcomer(turn, seat)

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
            begin_undo_step(turn, "totals")
        set_conditions(turn, {seat.id: condition})
        return condition


def _dealing(fighter: Fighter, dice: str) -> Fighter:
    if fighter.saved:
        raise BadInput("A saved character’s damage comes from their sheet. Choose their weapon.")
    forms = list(fighter.character.attacks)
    if fighter.weapon is None and len(forms) < limits.ATTACK_FORMS and not fighter.obstacle:
        weapon, forms = len(forms), [*forms, AttackForm("", dice)]
    else:
        weapon = fighter.weapon or 0
        forms[weapon] = replace(forms[weapon], damage=dice)
    character = replace(fighter.character, attacks=tuple(forms))
    return replace(fighter, character=character, weapon=weapon)
