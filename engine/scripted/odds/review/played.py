"""Reads what a review needs from a conflict's history: the rounds that were not undone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from engine import limits
from engine.errors import BadInput, NotNow
from engine.scripted.actions import EXCHANGES, Action
from engine.scripted.board import Board, ScriptedView
from engine.scripted.combatant import Combatant, Modifiers
from engine.scripted.dice_systems import system_of
from engine.scripted.events import (
    Began,
    Changed,
    Contested,
    Disarmed,
    Entered,
    Resolved,
    Revealed,
    TierChosen,
    Undone,
)
from engine.scripted.exchange import Exchange, Standing
from engine.scripted.odds.chances import contest_odds
from engine.scripted.odds.lineup import Competitor
from engine.scripted.odds.matchup import IGNORES_SWAPS, Matchup
from engine.scripted.odds.situation import turn_order_from
from engine.sides import Pair, Side, both
from engine.table.concealing import expect_unconcealed
from engine.table.history import Ended, Entry, Event, Noted
from engine.table.state import Ending


@dataclass(frozen=True)
class PlayedRound:
    """How a round began, and what was revealed and rolled in it."""

    matchup: Matchup
    """The teams as they stood when its scripts were locked."""
    standing: Standing
    actions: tuple[Pair[Action], ...] = ()
    """The pairs of actions that were revealed."""
    exchanges: tuple[Exchange, ...] = ()
    """The exchanges that were rolled."""


@dataclass(frozen=True)
class PlayedConflict:
    """All that a review judges."""

    rounds: tuple[PlayedRound, ...]
    ending: Ending | None
    contest: float | None
    """The first side's chance in the contest that settled it, if one did."""


def played_conflict(view: ScriptedView, history: Iterable[Entry]) -> PlayedConflict:
    """Reads the history of a conflict, for a viewer who may see both sides' numbers."""
    expect_unconcealed(view, "the review")
    teams = both(lambda side: [seat.id for seat in view.table.team(side)])
    return read_history(view.board, teams, (entry.event for entry in history))


def _with_caveats(played: PlayedRound) -> PlayedRound:
    """The round, with a note of each choice in it that the review does not judge."""
    caveats = list(played.matchup.caveats)
    if any(len(team) > 1 for team in played.matchup.lineup):
        caveats.append(IGNORES_SWAPS)
    if any(each.spent for each in played.exchanges):
        caveats.append("What a spent point changed is counted with the dice.")
    return replace(played, matchup=replace(played.matchup, caveats=tuple(caveats)))


def read_history(
    board: Board, teams: Pair[Sequence[int]], events: Iterable[Event]
) -> PlayedConflict:
    """Reads a history, given each side's seats in turn order and the board as it stood last."""
    reader = _HistoryReader(board, teams)
    for event in events:
        reader.read(event)
    rounds = []
    for number, first in enumerate(range(0, len(reader.rolls), EXCHANGES), 1):
        exchanges = tuple(reader.rolls[first : first + EXCHANGES])
        actions = tuple((each.moves[0].action, each.moves[1].action) for each in exchanges)
        played = replace(reader.openings[number], actions=actions, exchanges=exchanges)
        rounds.append(_with_caveats(played))
    # Only the board knows of an exchange that was revealed and never rolled.
    last = board.round
    if last.reveals and last.number > len(rounds):
        reader.note_opening(
            last.number, both(lambda side: last.dealt_actors[side][0]), board.position.standing
        )
        rounds.append(reader.openings[last.number])
    if not rounds:
        raise NotNow("No action was revealed, so there is nothing to review.")
    unrolled = last.reveals[len(rounds[-1].exchanges) : EXCHANGES]
    actions = rounds[-1].actions + tuple(shown.actions for shown in unrolled)
    rounds[-1] = replace(rounds[-1], actions=actions)
    return PlayedConflict(tuple(rounds), reader.ending, reader.contest)


@dataclass
class _HistoryReader:
    """Follows who is seated, what they carry and what is rolled, event by event."""

    board: Board
    teams: Pair[Sequence[int]]
    seated: dict[int, Combatant] = field(default_factory=dict)
    out: set[int] = field(default_factory=set)
    lost: frozenset[tuple[int, int]] = frozenset()
    standing: Standing = Standing((1, 1), (1, 1))
    openings: dict[int, PlayedRound] = field(default_factory=dict)
    rolls: list[Exchange] = field(default_factory=list)
    ending: Ending | None = None
    contest: float | None = None

    def read(self, event: Event) -> None:
        if isinstance(event, Resolved | TierChosen | Undone | Changed):
            self.standing = event.after or self.standing
        match event:
            case Began(standing, starters):
                self.standing = standing
                for each in starters:
                    self._equip(each.seat, each.modifiers, each.gear)
            case Entered(member):
                self._equip(member.seat, member.modifiers, member.gear)
            case Noted("seated", seat=int(seat)):
                self._equip(seat)
            case Changed(seat=int(seat), modifiers=modifiers, gear=gear):
                self._equip(seat, modifiers, gear)
            case Noted("sat out", seat=int(seat)):
                self.out.add(seat)
            case Noted("returned", seat=int(seat)):
                self.out.discard(seat)
            case Revealed(number, seats):
                self.note_opening(number, seats, self.standing)
            case Resolved():
                self.note_opening(event.round, event.seats, event.exchange.before)
                self.rolls.append(event.exchange)
            case Disarmed(loser=loser, item=int(item)):
                self.lost |= {(loser, item)}
            case Undone(exchange=exchange):
                self.ending = self.contest = None
                if exchange:
                    self.rolls.pop()
                    self._undo_disarms(event)
            case Contested(throws=(*_, last)):
                bonus, edges = both(lambda s: last[s].modifier), both(lambda s: last[s].edge)
                self.contest = float(contest_odds(system_of(self.board.ruleset), bonus, edges))
            case Ended(ending):
                self.ending = ending
            case Noted("reopened"):
                self.ending = None

    def note_opening(self, number: int, actors: Pair[int], standing: Standing) -> None:
        """Notes how a round began, unless an earlier event of that round already has."""

        def team(side: Side) -> list[Competitor]:
            self._equip(actors[side])
            present = self.seated.keys() - self.out | {actors[side]}
            seats = [seat for seat in self.teams[side] if seat in present]
            return [self._competitor(seat) for seat in turn_order_from(seats, actors[side])]

        if number not in self.openings:
            rules = self.board.ruleset
            matchup = Matchup.between(rules, both(team), standing.full, help_to_come=False)
            self.openings[number] = PlayedRound(matchup, standing)

    def _equip(
        self, seat: int, modifiers: Modifiers | None = None, gear: tuple[int, ...] | None = None
    ) -> None:
        """Notes a seat's numbers. Where an old history lacks them, the board's final ones serve."""
        member = self.seated.get(seat, self.board.combatant(seat))
        if gear is not None:
            member = replace(member, carried=gear)
            self.lost = frozenset(each for each in self.lost if each[0] != seat)
        self.seated[seat] = replace(member, modifiers=modifiers or member.modifiers)

    def _undo_disarms(self, undone: Undone) -> None:
        self.lost = self.lost.difference(undone.regained).union(undone.lost_again)
        for seat, item in undone.regained:
            member = self.seated.get(seat, self.board.combatant(seat))
            if item not in member.carried:  # Its gear was edited while the item was lost.
                self.seated[seat] = replace(member, carried=(*member.carried, item))

    def _competitor(self, seat: int) -> Competitor:
        member = self.seated[seat]
        if len(member.carried) > limits.ITEMS:
            raise BadInput(f"A member carries more than {limits.ITEMS} pieces of gear.")
        gear = (member.in_this_scene(n) for n in member.carried if (seat, n) not in self.lost)
        by_action = member.modifiers.by_action if member.modifiers else ()
        return Competitor(member.modifier(), tuple(gear), by_action)
