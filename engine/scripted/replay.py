"""Plays a history again by the rules, to find the first thing in it that does not follow."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from engine.dice import ShownDice
from engine.errors import Mismatch
from engine.scripted import contest, disposition, exchange, rerolls
from engine.scripted.actions import EXCHANGES, Action
from engine.scripted.board import Board, pick_key
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import PointKind
from engine.scripted.events import Began, Changed, Contested, Resolved, TierChosen, Undone
from engine.scripted.exchange import Exchange, Standing
from engine.scripted.moves import most_lenders
from engine.scripted.rolls import Roll, StrikesRoll
from engine.scripted.ruleset import Ruleset
from engine.scripted.starting_strikes import capped_and_wounded
from engine.sides import SIDES, Pair, both
from engine.table.history import Ended, Entry
from engine.table.state import Ending


def replay(board: Board, history: Iterable[Entry]) -> None:
    so_far = _Replay(board.ruleset)
    for entry in history:
        dice = ShownDice(entry.dice)
        match entry.event:
            case Began(standing) as event:
                _check_strikes_rolls(board, event.rolls, dice)
                _check_rolled_strikes(board, event)
                so_far.standing = standing
            case Changed(after=Standing() as standing) as event:
                _check_strikes_rolls(board, event.rolls, dice)
                so_far.corrected(standing)
            case Resolved() as event:
                so_far.resolved(event, dice)
            case TierChosen() as event:
                so_far.tier_chosen(event)
            case Undone() as event:
                so_far.undone(event)
            case Contested() as event:
                so_far.contested(event, dice)
            case Ended(ending) if ending.how == "played" and ending != so_far.earned():
                raise Mismatch("the rolls do not lead to this ending")
        dice.expect_all_used()
    if so_far.standing not in (None, board.position.standing):
        raise Mismatch("the history stops here, short of the record’s last score")
    for (seat, kind), number in so_far.points_spent().items():
        if number > board.points.get(seat, {}).get(kind, 0):
            raise Mismatch("more points were spent than were given")


class _Replay:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.standing: Standing | None = None
        self._by_contest: Ending | None = None
        self._must_end = False
        self._rolled: list[Exchange] = []
        self._before_a_correction = 0
        """How many of those exchanges were rolled before the score was last set by hand."""
        self._actors: list[Pair[int]] = []
        self._revealed: dict[int, Pair[Action]] = {}
        self._helpers: list[Pair[int | None]] = []

    def earned(self) -> Ending | None:
        """The ending that play has come to, if any."""
        if self._by_contest or not (self.standing and self._rolled):
            return self._by_contest
        over = exchange.ends(self.ruleset, self.standing, len(self._rolled) % EXCHANGES == 0)
        return Ending("played", self.standing.survivor) if over else None

    def corrected(self, standing: Standing) -> None:
        self.standing, self._before_a_correction = standing, len(self._rolled)

    def points_spent(self) -> Counter[tuple[int, PointKind]]:
        """How many points of each kind each seat has spent, on the rolls that stand."""
        return Counter(
            (seats[spent.side], spent.spend.cost)
            for rolled, seats in zip(self._rolled, self._actors, strict=True)
            for spent in rolled.spent
        )

    def resolved(self, event: Resolved, dice: ShownDice) -> None:
        shown, index = event.exchange, len(self._rolled)
        name = f"round {event.round}, exchange {event.slot + 1}"
        if self._must_end or (event.round - 1, event.slot) != divmod(index, EXCHANGES):
            raise Mismatch(f"{name} is not the exchange that comes next")
        actions = both(lambda side: shown.moves[side].action)
        if self._revealed.setdefault(index, actions) != actions:
            raise Mismatch(f"{name} was revealed with other actions before it was undone")
        if shown.before != self.standing:
            raise Mismatch(f"{name} does not start from the score and edge that play had reached")
        self._check_help(event, name)
        moment = pick_key(event.round, event.slot)
        rolled = exchange.resolve(self.ruleset, shown.before, shown.moves, dice, moment)
        for spent in shown.spent:
            if spent.spend not in rerolls.allowed_spends(self.ruleset, rolled, spent.side):
                raise Mismatch(f"in {name}, side {spent.side + 1} could not spend that point")
            rolled = rerolls.spend_point(
                self.ruleset, rolled, spent.side, spent.spend, dice, moment
            )
        _expect_rolls(name, shown.rolls, rolled.rolls)
        self.standing = rolled.after(self.ruleset)
        if (shown, event.after) != (rolled, self.standing):
            raise Mismatch(
                f"the result of {name} is not what its dice give: a score of "
                f"{_pair(self.standing.strikes)}, pending edge {_pair(self.standing.edge)}"
            )
        self._rolled.append(rolled)
        self._actors.append(event.seats)
        self._must_end = self.earned() is not None

    def _check_help(self, event: Resolved, name: str) -> None:
        # Rolling an exchange again after an undo replaces what was known of it and of later ones.
        self._helpers[event.slot :] = [event.helpers]
        offered = not (self.ruleset.options.no_helping or system_of(self.ruleset).assumed_helpers)
        allowed = 1 if offered else 0
        for side in SIDES:
            if len(event.lenders[side]) > most_lenders(self.ruleset):
                raise Mismatch(f"in {name}, side {side + 1} has more helpers than a roll allows")
            if sum(helpers[side] is not None for helpers in self._helpers) > allowed:
                raise Mismatch(f"in {name}, side {side + 1} has more Help than a round allows")

    def tier_chosen(self, event: TierChosen) -> None:
        if not (self.standing and self._rolled and self._rolled[-1].gains[event.side].top_tier):
            raise Mismatch("a top tier is chosen that was not earned")
        rolled = self._rolled[-1] = self._rolled[-1].choosing(event.side, event.choice)
        self.standing = replace(self.standing, edge=rolled.after(self.ruleset).edge)
        if event.after != self.standing:
            raise Mismatch("the edge is not what that tier gives")

    def undone(self, event: Undone) -> None:
        self._by_contest, self._must_end = None, False
        if event.exchange is not None:
            if not self._rolled:
                raise Mismatch("there was nothing to undo")
            self.standing = self._rolled.pop().before
            self._actors.pop()
            if len(self._rolled) < self._before_a_correction:
                # A correction outlives the undo, and like any correction it is the GM's word.
                self.corrected(event.after)
        if event.after != self.standing:
            raise Mismatch("the undo does not return to the score and edge that were there")

    def contested(self, event: Contested, dice: ShownDice) -> None:
        if self._must_end or not event.throws:
            raise Mismatch("this contest should not have been rolled")
        last = event.throws[-1]
        modifiers, edges = both(lambda s: last[s].modifier), both(lambda s: last[s].edge)
        throws = contest.throw(self.ruleset, dice, modifiers, edges)
        _expect_rolls("the contest", last, throws[-1])
        if event.throws != throws:
            raise Mismatch("the contest’s ties are not what its dice give")
        self._by_contest, self._must_end = Ending("played", contest.winner(throws)), True


def _check_strikes_rolls(board: Board, rolls: Pair[StrikesRoll | None], dice: ShownDice) -> None:
    for side, shown in zip(SIDES, rolls, strict=True):
        if shown and shown.roll != disposition.throw(board, dice, side, shown.roll.modifier):
            raise Mismatch(f"side {side + 1}’s roll for disposition is not what its dice give")


def _check_rolled_strikes(board: Board, began: Began) -> None:
    for side, shown in zip(SIDES, began.rolls, strict=True):
        if shown and began.standing.full[side] != capped_and_wounded(board, side, shown.strikes):
            raise Mismatch(f"side {side + 1} does not start with the disposition that it rolled")


def _expect_rolls(name: str, shown: Pair[Roll | None], due: Pair[Roll | None]) -> None:
    for side in SIDES:
        faces = [list(roll.faces) if roll else [] for roll in (shown[side], due[side])]
        if faces[0] != faces[1]:
            raise Mismatch(
                f"in {name}, side {side + 1} shows the dice {faces[0]}, but threw {faces[1]}"
            )


def _pair(numbers: Pair[int]) -> str:
    return f"{numbers[0]}/{numbers[1]}"
