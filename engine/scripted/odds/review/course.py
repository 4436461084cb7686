"""Reads what a review needs from a conflict's history: the rounds that stand, as they fell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from engine import limits
from engine.errors import BadInput, NotNow
from engine.scripted.actions import EXCHANGES, Action
from engine.scripted.board import Board, ScriptedView
from engine.scripted.combatant import Combatant
from engine.scripted.events import Began, Changed, Contested, Disarmed, Resolved, Undone
from engine.scripted.exchange import Exchange, Standing
from engine.scripted.odds.chances import contest_odds
from engine.scripted.odds.matchup import Competitor, Matchup
from engine.scripted.odds.situation import from_seat
from engine.sides import Pair, Side, both
from engine.table.history import Ended, Entry, Event, Noted
from engine.table.state import Ending


@dataclass(frozen=True)
class PlayedRound:
    matchup: Matchup
    """The teams as they stood at its first roll."""
    standing: Standing
    actions: tuple[Pair[Action], ...]
    """Those that were revealed."""
    exchanges: tuple[Exchange, ...]
    """Those that were rolled."""


@dataclass(frozen=True)
class Course:
    rounds: tuple[PlayedRound, ...]
    ending: Ending | None
    contest: float | None
    """The first side's chance in the contest that settled it, if one did."""


def course_of(view: ScriptedView, history: Iterable[Entry]) -> Course:
    teams = both(lambda side: [seat.id for seat in view.table.team(side)])
    return read_course(view.board, teams, (entry.event for entry in history))


def read_course(board: Board, teams: Pair[Sequence[int]], events: Iterable[Event]) -> Course:
    """`teams` lists each side's seats in turn order, and `board` is as it stood last."""
    reader = _Reader(board, teams)
    for event in events:
        reader.read(event)
    rounds = []
    for first in range(0, len(reader.rolls), EXCHANGES):
        rolls = reader.rolls[first : first + EXCHANGES]
        exchanges = tuple(roll.exchange for roll in rolls)
        actions = tuple((each.moves[0].action, each.moves[1].action) for each in exchanges)
        rounds.append(PlayedRound(rolls[0].matchup, exchanges[0].before, actions, exchanges))
    # Only the board knows of an exchange that was revealed and never rolled.
    last, standing = board.round, board.position.standing
    if last.reveals and last.number > len(rounds):
        matchup = reader.matchup(both(lambda side: last.actors[side][0]), standing)
        rounds.append(PlayedRound(matchup, standing, (), ()))
    if not rounds:
        raise NotNow("No action was revealed, so there is nothing to review.")
    unrolled = last.reveals[len(rounds[-1].exchanges) : EXCHANGES]
    actions = rounds[-1].actions + tuple(shown.actions for shown in unrolled)
    rounds[-1] = replace(rounds[-1], actions=actions)
    return Course(tuple(rounds), reader.ending, reader.contest)


@dataclass(frozen=True)
class _Roll:
    matchup: Matchup
    exchange: Exchange
    lost: frozenset[tuple[int, int]]
    """The gear that was lost before it, which is what an undo goes back to."""


@dataclass
class _Reader:
    board: Board
    teams: Pair[Sequence[int]]
    seated: dict[int, Combatant] = field(default_factory=dict)
    lost: frozenset[tuple[int, int]] = frozenset()
    rolls: list[_Roll] = field(default_factory=list)
    ending: Ending | None = None
    contest: float | None = None

    def read(self, event: Event) -> None:
        match event:
            case Began(starters=starters):
                self.seated = {
                    each.seat: replace(
                        self._last(each.seat), modifiers=each.modifiers, carried=each.gear
                    )
                    for each in starters
                }
            case Noted("seated", seat=int(seat)):
                self.seated.setdefault(seat, self._last(seat))
            case Changed(seat=int(seat)):
                self._changed(seat, event)
            case Resolved():
                matchup = self.matchup(event.seats, event.exchange.before)
                self.rolls.append(_Roll(matchup, event.exchange, self.lost))
            case Disarmed(loser=loser, item=int(item)):
                self.lost |= {(loser, item)}
            case Undone(exchange=exchange):
                self.ending = self.contest = None
                if exchange:
                    self.lost = self.rolls.pop().lost
            case Contested(throws=(*_, last)):
                modifiers, edges = both(lambda s: last[s].modifier), both(lambda s: last[s].edge)
                self.contest = float(contest_odds(modifiers, edges))
            case Ended(ending):
                self.ending = ending
            case Noted("reopened"):
                self.ending = None

    def _last(self, seat: int) -> Combatant:
        """Someone's last numbers stand in where the history does not give their first."""
        return self.board.combatant(seat)

    def _changed(self, seat: int, event: Changed) -> None:
        member = self.seated.get(seat, self._last(seat))
        if event.gear is not None:
            member = replace(member, carried=event.gear)
            self.lost = frozenset(each for each in self.lost if each[0] != seat)
        self.seated[seat] = replace(member, modifiers=event.modifiers or member.modifiers)

    def matchup(self, actors: Pair[int], standing: Standing) -> Matchup:
        def team(side: Side) -> list[Competitor]:
            self.seated.setdefault(actors[side], self._last(actors[side]))
            seats = [seat for seat in self.teams[side] if seat in self.seated]
            return [self._competitor(seat) for seat in from_seat(seats, actors[side])]

        return Matchup.between(self.board.ruleset, both(team), standing.full)

    def _competitor(self, seat: int) -> Competitor:
        member = self.seated[seat]
        if len(member.carried) > limits.ITEMS:
            raise BadInput(f"A member carries more than {limits.ITEMS} pieces of gear.")
        gear = (member.items[n] for n in member.carried if (seat, n) not in self.lost)
        by_action = member.modifiers.by_action if member.modifiers else ()
        return Competitor(member.modifier(), tuple(gear), by_action)
