"""What players see of hidden foes: the damage that they deal and take, and how hurt they look.

A foe's fighter, numbers, plan and totals are each built anew from what is public, so a new field of
those is hidden until it is listed. A new event, or a new field of the board, needs a line here.
"""

from dataclasses import dataclass, replace

from engine.sides import Side
from engine.survival import contest, contesting
from engine.survival.board import Board
from engine.survival.breakdown import Part
from engine.survival.character import Character, Condition
from engine.survival.clash import Aim, Attack, Clash, Participant, Swing
from engine.survival.damage import Throw
from engine.survival.defeat import Beating
from engine.survival.events import (
    Began,
    Changed,
    Contested,
    Entered,
    Fated,
    Fought,
    Killing,
    Purposed,
    Readied,
    Undone,
)
from engine.survival.fighter import Fighter, Numbers
from engine.survival.harm import Body, Harm
from engine.survival.plan import Plan
from engine.survival.rulebook import AVERAGE_SCORE, D20
from engine.table.concealing import WHOLE, Shape
from engine.table.history import Entry, Event
from engine.table.state import Table, Who

_FOES: Side = 0
_UNSEEN = Throw("", (), 0)


def board_for(table: Table, board: Board, viewer: Who | None) -> Board:
    if not table.conceals_from(viewer):
        return board
    veil, now = _Veil.over(table, board), board.position
    fighters = {s: veil.fighter(f) if s in veil.seats else f for s, f in board.fighters.items()}
    plans = {seat: _plan(plan) if seat in veil.seats else plan for seat, plan in now.plans.items()}
    position = replace(now, conditions=veil.conditions(now.conditions), plans=plans)
    purposes = {seat: words for seat, words in board.purposes.items() if seat not in veil.seats}
    return replace(board, fighters=fighters, position=position, purposes=purposes, steps=())


def entry_for(table: Table, board: Board, viewer: Who | None, entry: Entry) -> Entry | None:
    if not table.conceals_from(viewer):
        return entry
    veil = _Veil.over(table, board)
    # That these happen at all tells of a foe's field, verve or pool.
    if isinstance(entry.event, Readied | Purposed) and entry.event.seat in veil.seats:
        return None
    return replace(entry, event=veil.event(entry.event), dice=())


def _plan(plan: Plan) -> Plan:
    """A foe's plan as anyone can see it. The pool would give the attack bonus away."""
    return Plan(maneuvers=plan.maneuvers, leave=plan.leave)


@dataclass(frozen=True)
class _Veil:
    board: Board
    seats: frozenset[int]

    @classmethod
    def over(cls, table: Table, board: Board) -> "_Veil":
        # Someone who was removed from the lobby may have been a foe, and is still in the history.
        players = {seat.id for seat in table.seats if not seat.npc}
        return cls(board, frozenset(range(1, table.seats_made + 1)) - players)

    def fighter(self, true: Fighter) -> Fighter:
        ability = self.board.terms.ability
        scores = {ability: AVERAGE_SCORE} if true.score(ability) else {}
        return Fighter(Character(WHOLE), obstacle=true.obstacle, size=true.size, scores=scores)

    def condition(self, seat: int, now: Condition) -> Condition:
        if seat not in self.seats:
            return now
        fighter = self.board.fighters.get(seat)
        if fighter is None or (fighter.obstacle and not (now.survival or now.out)):
            return Condition(survival=WHOLE)
        sheet, absorbs = fighter.character, fighter.archetypal
        left = now.survival + absorbs * now.verve - now.injuries
        full = max(sheet.survival, fighter.measured) + absorbs * sheet.verve
        return Condition(survival=Shape.of(max(1, left), full).stand_in, out=now.out)

    def conditions(self, each: dict[int, Condition]) -> dict[int, Condition]:
        return {seat: self.condition(seat, now) for seat, now in each.items()}

    def event(self, event: Event) -> Event:
        match event:
            case Began(conditions) | Undone(_, conditions):
                return replace(event, conditions=self.conditions(conditions))
            case Entered(seat, condition):
                return Entered(seat, self.condition(seat, condition))
            case Changed(seat=int(seat), condition=now) if seat in self.seats:
                return Changed((), seat, now and self.condition(seat, now))
            case Fought():
                return self._fought(event)
            case Contested():
                return self._contested(event)
            case Fated(killing=first, killings=rest):
                killings = tuple(map(self._killing, rest))
                return replace(event, killing=first and self._killing(first), killings=killings)
        return event

    def _member(self, true: Participant) -> Participant:
        if true.seat not in self.seats:
            return true
        body = Body(obstacle=true.numbers.body.obstacle)
        numbers = Numbers(true.seat, _FOES, body, contest=(Part(AVERAGE_SCORE),))
        return Participant(numbers, self.condition(true.seat, true.condition), _plan(true.plan))

    def _harm(self, true: Harm) -> Harm:
        if true.seat not in self.seats:
            return true
        before, after = (self.condition(true.seat, each) for each in (true.before, true.after))
        return Harm(true.seat, true.damage, before, after)

    def _attack(self, true: Attack) -> Attack:
        aim = true.aim
        if aim.seat not in self.seats:
            known = tuple(part for part in aim.to_hit if part.label != "defense")
            return replace(true, aim=replace(aim, to_hit=known))
        swings = tuple(Swing(0, each.throw and _UNSEEN, each.damage) for each in true.swings)
        return Attack(Aim(aim.seat, aim.target, aim.attacks, (), "", ()), swings)

    def _fought(self, event: Fought) -> Fought:
        true = event.clash
        attacks, harms = tuple(map(self._attack, true.attacks)), tuple(map(self._harm, true.harms))
        clash = Clash(attacks, harms, self.conditions(true.after))
        return replace(event, members=tuple(map(self._member, event.members)), clash=clash)

    def _contested(self, event: Contested) -> Contested:
        """Shows the foes' die as the lowest or the highest face, which says only how it went."""
        targets = contesting.targets_of(event.members)
        made = (contest.succeeded(targets, faces, _FOES) for faces in event.pairs)
        faces = (None if each is None else 1 if each else D20 for each in made)
        return replace(
            event,
            members=tuple(map(self._member, event.members)),
            pairs=tuple(zip(faces, (players for _, players in event.pairs), strict=True)),
            beating=event.beating and self._beating(event.beating),
        )

    def _beating(self, true: Beating) -> Beating:
        by_players = true.harms[0].seat in self.seats
        harms = tuple(map(self._harm, true.harms))
        return Beating(true.throws if by_players else (), true.damage, true.injuries, harms)

    def _killing(self, true: Killing) -> Killing:
        form = "" if true.attacker in self.seats else true.form
        return Killing(true.attacker, form, self._member(true.victim), self._beating(true.beating))
