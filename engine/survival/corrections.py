"""The Guide's say, in the open: undo, the terms, and any member's numbers."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from datetime import timedelta
from typing import Any, Literal

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.survival import contesting, damage, derived, equipment, rounds
from engine.survival.board import (
    Board,
    Phase,
    Position,
    SurvivalCommand,
    SurvivalTurn,
    is_contest,
    set_fighter,
)
from engine.survival.character import (
    UNNAMED_ATTACK,
    Ability,
    AttackForm,
    Condition,
    StatBlock,
    Totals,
)
from engine.survival.events import Changed, Undone
from engine.survival.fighter import Fighter
from engine.survival.loadout import ALL, NONE
from engine.survival.rulebook import Difficulty
from engine.survival.terms import UNTIMED, StruggleKind, Terms
from engine.table import seating
from engine.table.people import Seat
from engine.table.state import Stage
from engine.table.turn import Role


def undo(turn: SurvivalTurn, ended: bool) -> None:
    """Steps back once. Plans stay revealed, dice stay as they fell, and corrections stand."""
    if not turn.board.steps:
        raise NotNow(
            "There is nothing to undo: undo goes back a few steps, and not past the latest round "
            "or a switch that has been played on."
        )
    *steps, last = turn.board.steps
    said = turn.board.said | last.said
    position = replace(last.before, cut_off={})
    turn.board = replace(turn.board, position=position, steps=tuple(steps), said=said)
    for card in last.cards:
        turn.mark_undone(card)
    turn.tell(Undone(last.what, last.before.conditions))
    if last.before.phase is Phase.CHOOSING:
        rounds.open_round(turn)
    elif last.before.phase is Phase.CONTEST:
        contesting.open_contest(turn)
    else:
        turn.next_prompt()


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
    """The values of those of these fields that are not None, by name."""
    return {name: value for name in names if (value := getattr(command, name)) is not None}


def _settings(given: dict[str, Any]) -> tuple[tuple[str, str], ...]:
    """New values in words, for the `Changed` event that announces them."""

    def said(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:+}" if isinstance(value, int) else str(value)

    return tuple((name.replace("_", " "), said(value)) for name, value in given.items())


@dataclass(frozen=True)
class SetTerms(_Correction):
    """Sets the terms that are given. Those that the Guide has never set follow the kind."""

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
    as_usual: tuple[str, ...] = ()
    """The names of terms that go back to their usual values."""

    def apply(self, turn: SurvivalTurn) -> None:
        was = turn.board.terms
        if turn.table.began and (self.kind not in (None, was.kind) or "kind" in self.as_usual):
            raise NotNow("The kind of struggle is fixed once it has begun.")
        given = _given(self, *(each.name for each in fields(self) if each.name != "as_usual"))
        chosen: dict[str, Any] = {k: None if v == NONE else v for k, v in given.items()}
        if self.takes is not None:
            chosen["takes"] = read_length(self.takes)
            # Having been read as a length of time, this much holds only numbers and units.
            given["takes"] = parse_text.plain(self.takes[:100]) or NONE
        terms = _with_contributors(turn, was, chosen) if self.major or self.minor else was
        turn.board = replace(turn.board, terms=terms.assuming(self.as_usual).choosing(**chosen))
        derived.refresh_terms(turn)
        if turn.board.terms.takes != was.takes:
            turn.board = _retimed(turn.board)
        self._tell(turn, Changed(_settings(dict.fromkeys(self.as_usual, "the usual") | given)))


def read_length(text: str) -> timedelta:
    """How long a struggle takes, as typed: a length of time, or `none`."""
    untimed = parse_text.plain(text[:100]).lower() in ("", NONE)
    return UNTIMED if untimed else parse_text.duration(text)


def _retimed(board: Board) -> Board:
    """The board with the time passed counted anew from the start."""

    def retime(position: Position) -> Position:
        elapsed = position.rounds * board.terms.round_lasts
        if position.phase is Phase.FATE:
            elapsed += board.terms.takes
        return replace(position, elapsed=elapsed)

    return _corrected(board, retime)


def _corrected(board: Board, correct: Callable[[Position], Position]) -> Board:
    """The board with a correction made to its position, and to each that undo goes back to."""
    steps = tuple(replace(step, before=correct(step.before)) for step in board.steps)
    return replace(board, position=correct(board.position), steps=steps)


def _with_contributors(turn: SurvivalTurn, terms: Terms, chosen: dict[str, Any]) -> Terms:
    """Keeps new contributors to the form, conflict or contest, that the struggle has now.

    Where a contest has contributors of its own, they are moved out of `chosen` into the terms.
    """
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
        typed = _given(self, "situation", "cover")
        modifiers: dict[str, Any] = {
            name: parse_text.modifier(text) for name, text in typed.items()
        }
        fighter, weapon, dice = turn.board.fighters[seat.id], self.weapon, self.damage
        if fighter.obstacle and weapon and weapon.lower() not in (NONE, "#1"):
            # Its one attack has no name, so what was typed can only be dice.
            weapon, dice = None, weapon
        fighter = equipment.equipped(fighter, self.field, weapon, self.archetypal)
        if dice:
            fighter = _with_damage(fighter, damage.parse_damage(dice))
        set_fighter(turn, seat.id, replace(fighter, **modifiers))
        given = _given(self, "archetypal") | modifiers
        if self.field:
            given["field"] = fighter.field_level
        if dice:
            given["damage"] = fighter.form_in_use.damage
        elif weapon:
            given["weapon"] = ALL if fighter.loadout.every_form else fighter.form_in_use.damage
        condition = None if self.totals == Totals() else self._set_totals(turn, seat)
        self._tell(turn, Changed(_settings(given), seat.id, condition))

    def _seat(self, turn: SurvivalTurn) -> Seat:
        opposition = [seat for seat in turn.table.seats if seat.npc]
        if not self.member and len(opposition) != 1:
            raise BadInput("Say whose numbers they are, with the member option.")
        seat = seating.seat_named(turn.table, self.member) if self.member else opposition[0]
        if seat.id not in turn.board.fighters:
            raise NotNow(f"There are no numbers yet for {turn.table.name(seat.id)}: tap Set up.")
        return seat

    def _set_totals(self, turn: SurvivalTurn, seat: Seat) -> Condition:
        fighter, totals = turn.board.fighters[seat.id], self.totals
        if fighter.obstacle and (totals.verve or totals.injuries or totals.survival == 0):
            raise BadInput("An obstacle has only survival, of 1 or more.")
        # A saved character keeps to their maximums, and a one-off has whatever the Guide says.
        most = fighter.character if fighter.saved else StatBlock(limits.TOTAL, limits.TOTAL)
        condition = totals.applied(most, turn.board.position.conditions[seat.id])
        if fighter.obstacle and not turn.board.readied:
            # Before it is fought, an obstacle's survival is the whole of it, as in Set up.
            whole = replace(fighter.character, survival=condition.survival)
            set_fighter(turn, seat.id, fighter.with_stat_block(whole))
        elif not fighter.saved:
            earlier = turn.board.position.set_by_guide
            now = replace(earlier.get(seat.id, Totals()), **_given(totals, "verve", "survival"))
            given = earlier | {seat.id: now}
            turn.board = _corrected(turn.board, lambda each: replace(each, set_by_guide=given))
        turn.board = _with_totals(turn.board, seat.id, condition)
        return condition


def _with_totals(board: Board, seat: int, now: Condition) -> Board:
    """The board with a member's totals set. Undo then gives back only what its roll took."""
    was, most = board.position.conditions[seat], board.stat_block(seat)
    most = replace(most, survival=max(most.survival, board.fighters[seat].measured))

    def correct(position: Position) -> Position:
        own, start = position.conditions[seat], was.less(position.cut_off.get(seat, Condition()))
        totals = own.corrected_like(start, now, most)
        asked, moved = now.less(start), totals.less(own)
        cut_off = {each: cut for each, cut in position.cut_off.items() if each != seat}
        if asked != moved:
            cut_off[seat] = asked.less(moved)
        return replace(position, conditions=position.conditions | {seat: totals}, cut_off=cut_off)

    return _corrected(board, correct)


def _with_damage(fighter: Fighter, dice: str) -> Fighter:
    """A one-off or an obstacle whose weapon deals these dice. One who has none is given one."""
    if fighter.saved:
        raise BadInput("A saved character’s damage comes from their sheet. Choose their weapon.")
    forms, weapon = list(fighter.character.attacks), fighter.loadout.weapon
    if weapon is None:
        if len(forms) < limits.ATTACK_FORMS and not fighter.obstacle:
            forms.append(AttackForm(UNNAMED_ATTACK, dice))
        weapon = len(forms) - 1
        fighter = fighter.choosing(weapon=weapon)
    forms[weapon] = replace(forms[weapon], damage=dice)
    return replace(fighter, character=replace(fighter.character, attacks=tuple(forms)))
