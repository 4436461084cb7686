"""What players see of hidden foes: the damage that they deal and take, and how hurt they look.

The board and each event are built anew by listing what is public, so a new field stays hidden, and
a new event is refused, until it is listed here.
"""

from dataclasses import dataclass

from engine.sides import Side
from engine.survival import contest, contesting
from engine.survival.board import Board, Position
from engine.survival.breakdown import Part
from engine.survival.character import Condition, StatBlock
from engine.survival.clash import Aim, Attack, Clash, Participant, Swing
from engine.survival.damage import NO_THROW
from engine.survival.defeat import DefeatDamage
from engine.survival.events import (
    Began,
    Changed,
    Contested,
    Described,
    Entered,
    FateChosen,
    Fought,
    Killing,
    OddsAsked,
    PointsRolled,
    PurposeNamed,
    Switched,
    Undone,
)
from engine.survival.fighter import Fighter, Numbers, Obstacle
from engine.survival.harm import Harm, Toughness
from engine.survival.plan import Plan
from engine.survival.rulebook import AVERAGE_SCORE, D20
from engine.table.concealing import STAND_IN_TOTAL, ApparentHealth
from engine.table.history import Entry, Event, TableEvent
from engine.table.people import Who
from engine.table.state import Table

_FOES: Side = 0


def board_for(table: Table, board: Board, viewer: Who | None) -> Board:
    if not table.conceals_from(viewer):
        return board
    foes = _HiddenFoes.at(table, board)
    return Board(
        terms=board.terms,
        opens_as_contest=board.opens_as_contest,
        fighters={seat: foes.fighter(seat, true) for seat, true in board.fighters.items()},
        position=foes.position(board.position),
        locked=board.locked,
        purposes={seat: words for seat, words in board.purposes.items() if seat not in foes.seats},
        said=board.said,
        ready=board.ready,
        readied=board.readied,
        drawn_out=board.drawn_out,
        decided=board.decided,
        scores_asked=board.scores_asked,
    )


def entry_for(table: Table, board: Board, viewer: Who | None, entry: Entry) -> Entry | None:
    if not table.conceals_from(viewer):
        return entry
    foes = _HiddenFoes.at(table, board)
    # That these happen at all tells of a foe's field, verve or pool.
    if isinstance(entry.event, PointsRolled | PurposeNamed) and entry.event.seat in foes.seats:
        return None
    return Entry(entry.number, entry.card, entry.at, foes.event(entry.event), entry.by, entry.words)


def _plan(plan: Plan) -> Plan:
    """A foe's plan as anyone can see it. The pool would give the attack bonus away."""
    return Plan(maneuvers=plan.maneuvers, leave=plan.leave)


@dataclass(frozen=True)
class _HiddenFoes:
    """Rebuilds each part of a struggle as the players see it. `seats` are the foes'."""

    board: Board
    seats: frozenset[int]

    @classmethod
    def at(cls, table: Table, board: Board) -> "_HiddenFoes":
        # Someone who was removed from the lobby may have been a foe, and is still in the history.
        players = {seat.id for seat in table.seats if not seat.npc}
        return cls(board, frozenset(range(1, table.seats_made + 1)) - players)

    def fighter(self, seat: int, true: Fighter) -> Fighter:
        if seat not in self.seats:
            return true
        ability = self.board.terms.ability
        scores = {ability: AVERAGE_SCORE} if true.score(ability) else {}
        obstacle = true.obstacle and Obstacle(true.obstacle.barrier, true.obstacle.size)
        return Fighter(StatBlock(STAND_IN_TOTAL), obstacle=obstacle, size=true.size, scores=scores)

    def position(self, true: Position) -> Position:
        return Position(
            phase=true.phase,
            conditions=self.conditions(true.conditions),
            plans={s: _plan(plan) if s in self.seats else plan for s, plan in true.plans.items()},
            rounds=true.rounds,
            pairs=true.pairs,
            elapsed=true.elapsed,
            traded=true.traded,
            losers=true.losers,
            set_by_guide={s: t for s, t in true.set_by_guide.items() if s not in self.seats},
        )

    def condition(self, seat: int, now: Condition) -> Condition:
        if seat not in self.seats:
            return now
        fighter = self.board.fighters.get(seat)
        if fighter is None or (fighter.obstacle and not (now.survival or now.out)):
            return Condition(survival=STAND_IN_TOTAL)
        most = self.board.stat_block(seat)
        left, full = now.survival - now.injuries, max(most.survival, fighter.measured)
        if fighter.loadout.archetypal:
            left, full = left + now.verve, full + most.verve
        return Condition(survival=ApparentHealth.of(max(1, left), full).stand_in, out=now.out)

    def conditions(self, each: dict[int, Condition]) -> dict[int, Condition]:
        return {seat: self.condition(seat, now) for seat, now in each.items()}

    def event(self, event: Event) -> Event:
        match event:
            case Began():
                return Began(self.conditions(event.conditions))
            case Undone():
                return Undone(event.what, self.conditions(event.conditions))
            case Entered():
                return Entered(event.seat, self.condition(event.seat, event.condition))
            case Changed(seat=int(seat), condition=now) if seat in self.seats:
                return Changed((), seat, now and self.condition(seat, now))
            case Changed():
                return Changed(event.settings, event.seat, event.condition)
            case Fought():
                return self._fought(event)
            case Contested():
                return self._contested(event)
            case FateChosen():
                first = event.killing and self._killing(event.killing)
                others = tuple(map(self._killing, event.killings))
                return FateChosen(event.fate, event.seats, first, others, event.fallen)
            case PurposeNamed():
                return PurposeNamed(event.seat)
            case Described():
                return Described(event.seat, event.for_the_side, event.linked)
            case Switched():
                return Switched(event.to, event.seat)
            case OddsAsked():
                return OddsAsked(event.seat)
        if isinstance(event, TableEvent):
            return event
        raise NotImplementedError(f"Nobody has said what a {event.kind} event shows of a foe")

    def _member(self, true: Participant) -> Participant:
        if true.seat not in self.seats:
            return true
        body = Toughness(obstacle=true.numbers.body.obstacle)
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
            seen = Aim(aim.seat, aim.target, aim.attacks, known, aim.weapon, aim.power, aim.form)
            return Attack(seen, true.swings)
        swings = tuple(Swing(0, each.throw and NO_THROW, each.damage) for each in true.swings)
        return Attack(Aim(aim.seat, aim.target, aim.attacks, (), "", ()), swings)

    def _fought(self, event: Fought) -> Fought:
        true = event.clash
        attacks, harms = tuple(map(self._attack, true.attacks)), tuple(map(self._harm, true.harms))
        clash = Clash(attacks, harms, self.conditions(true.after))
        members = tuple(map(self._member, event.members))
        return Fought(
            event.round, members, event.easy_to_leave, clash, event.elapsed, event.repeated
        )

    def _contested(self, event: Contested) -> Contested:
        """Shows the foes' die as the lowest or the highest face, which says only how it went."""
        targets = contesting.targets_of(event.members)
        made = (contest.succeeded(targets, faces, _FOES) for faces in event.pairs)
        faces = (None if each is None else 1 if each else D20 for each in made)
        return Contested(
            members=tuple(map(self._member, event.members)),
            rolled=event.rolled,
            pairs=tuple(zip(faces, (players for _, players in event.pairs), strict=True)),
            weapons=event.weapons,
            beating=event.beating and self._defeat_damage(event.beating),
        )

    def _defeat_damage(self, true: DefeatDamage) -> DefeatDamage:
        by_players = true.harms[0].seat in self.seats
        harms = tuple(map(self._harm, true.harms))
        return DefeatDamage(true.throws if by_players else (), true.damage, true.injuries, harms)

    def _killing(self, true: Killing) -> Killing:
        form = "" if true.attacker in self.seats else true.form
        return Killing(
            true.attacker, form, self._member(true.victim), self._defeat_damage(true.beating)
        )
