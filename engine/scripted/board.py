"""The public state of a scripted conflict. Picks are not here: they are the table's secrets."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal, TypeAlias

from engine.scripted.actions import Action
from engine.scripted.combatant import Combatant
from engine.scripted.conflict_kinds import GENERAL
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.exchange import Exchange, Standing
from engine.scripted.gear import Item, added_to_number
from engine.scripted.rolls import StrikesRoll
from engine.scripted.ruleset import Ruleset
from engine.scripted.styles import Style
from engine.scripted.swaps import ScriptSecret
from engine.sides import Pair, Side, other, put
from engine.table.conflict import View
from engine.table.people import Who, Words
from engine.table.preferences import Caps
from engine.table.transient import transient
from engine.table.turn import Command, Turn

NAME = "scripted"


class Pace(StrEnum):
    NARRATED = "narrated"
    QUICK = "quick"
    POST = "post"


class Length(StrEnum):
    """How long a conflict should be. All but `book` give each side the same strikes."""

    BOOK = "book"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"

    @property
    def strikes(self) -> int | None:
        """The strikes that this length gives each side. None leaves that to the ruleset."""
        return {Length.SHORT: 3, Length.MEDIUM: 4, Length.LONG: 6}.get(self)


class Phase(StrEnum):
    SCRIPTING = "scripting"
    REVEALED = "revealed"
    """An exchange is shown, and waits to be rolled."""
    SPENDING = "spending"
    """The dice are thrown, and take effect once nobody has a point to decide on."""
    CHOOSING = "choosing"
    BETWEEN = "between"
    """The pause between two quick reveals."""
    CONTEST = "contest"


CallsFor: TypeAlias = tuple[tuple[Action, tuple[str, ...]], ...]
"""For some actions, the names of the stats that a sheet may use."""


@dataclass(frozen=True)
class Position:
    """The score, lost gear and spent points: all that an undo restores."""

    standing: Standing = Standing((1, 1), (1, 1))
    lost: tuple[tuple[int, int], ...] = ()
    """The seat and the item, for each disarm."""
    spent: tuple[tuple[int, PointKind], ...] = ()
    """The seat and the kind, for each point that has been spent."""
    damage_past_zero: Pair[int] = (0, 0)
    """Damage that lowered starting strikes had no room for, kept in case they are raised again."""
    raised_from: Pair[int | None] = (None, None)
    """What a side started with before strikes set by hand raised it. Any loss settles the raise."""
    cut_off: Pair[int] = (0, 0)
    """Strikes set by hand that had no room in a position that undo goes back to. The next
    correction counts them, so that a slip can be put right."""


@dataclass(frozen=True)
class Assistance:
    """A teammate's Help with one roll."""

    seat: int
    words: Words
    struck: bool = False
    """The GM has ruled that the Help does not count."""


@dataclass(frozen=True)
class Adjustment:
    """How one side's roll differs from its actor's usual numbers."""

    modifier: int | None = None
    edge: int = 0
    gear: tuple[int, ...] | None = None
    """The items that apply, instead of those that are listed for the action."""
    help: Assistance | None = None
    struck_lenders: tuple[int, ...] = ()
    """The seats whose help would be assumed, and has been struck out."""
    versus: bool = False
    """Two lone rolls are made a contest, if either side's adjustment says so."""

    @property
    def helper(self) -> int | None:
        """The seat whose Help counts."""
        return self.help.seat if self.help and not self.help.struck else None

    def modifier_or(self, usual: int) -> int:
        """The adjusted modifier, or `usual` if the modifier was not adjusted."""
        return usual if self.modifier is None else self.modifier


UNADJUSTED = (Adjustment(), Adjustment())


@dataclass(frozen=True)
class Suggestion:
    """What an actor proposes to roll with. None leaves a thing as it stands."""

    modifier: int | None = None
    stat: Words = Words()
    gear: tuple[int, ...] | None = None
    revision: int = field(default=0, compare=False)
    """The first revision of the stakes that showed this suggestion."""


@dataclass(frozen=True)
class Scripting:
    """A round whose scripts are being chosen: who has each turn, and who has locked in."""

    round: int
    actors: Pair[tuple[int, ...]]
    """The seat that is dealt each slot. A side may swap its turns in secret."""
    locked: tuple[int, ...] = ()


@dataclass(frozen=True)
class Reveal:
    """One revealed exchange: both actions, and what was said and agreed about its roll."""

    actions: Pair[Action]
    adjusted: Pair[Adjustment] = UNADJUSTED
    before: Position | None = None
    """The position before the roll, for undo. None until the exchange is rolled."""
    intents: Pair[Words] = (Words(), Words())
    """The descriptions, kept while an undo or a contest has taken play elsewhere."""
    stats: Pair[Words] = (Words(), Words())
    card: int = 0
    """The card that tells the exchange's result, which an undo marks as undone."""
    corrected: bool = False
    """A release before 0.3 set the score by hand after this roll, so an undo takes that back."""


@dataclass(frozen=True)
class Round:
    """A round in play: who acts in each exchange, and the exchanges revealed so far."""

    number: int = 0
    actors: Pair[tuple[int, ...]] = ((), ())
    """Who acted in each revealed exchange, and then the turns that are left, as they were dealt."""
    reveals: tuple[Reveal, ...] = ()
    slot: int = 0
    as_dealt: Pair[tuple[int, ...]] | None = None
    """The turns before any swap. None until a reveal has shown a swap."""

    @property
    def dealt_actors(self) -> Pair[tuple[int, ...]]:
        return self.as_dealt or self.actors

    @property
    def shown(self) -> Reveal:
        """The present exchange."""
        return self.reveals[self.slot]

    def with_shown(self, shown: Reveal) -> "Round":
        """The round with its present exchange replaced."""
        reveals = (shown if n == self.slot else each for n, each in enumerate(self.reveals))
        return replace(self, reveals=tuple(reveals))

    def helped_elsewhere(self, side: Side) -> bool:
        """Whether a side's Help counts in another exchange than the present one."""
        others = (shown for slot, shown in enumerate(self.reveals) if slot != self.slot)
        return any(shown.adjusted[side].helper is not None for shown in others)


@dataclass(frozen=True)
class Stakes:
    """What is said and agreed before a roll."""

    adjusted: Pair[Adjustment] = UNADJUSTED
    stats: Pair[Words] = (Words(), Words())
    """The name of the stat that an adjusted modifier comes from."""
    intents: Pair[Words] = (Words(), Words())
    ready: Pair[bool] = (False, False)
    revision: int = 0
    """Counts adjustments, so that nobody agrees to numbers that they have not seen."""
    held: bool = False
    """The roll waits for a tap on Roll at any pace, as it does after an undo."""
    proposed: Pair[Suggestion | None] = (None, None)
    """Each actor's proposed numbers, which count only once the GM accepts them."""

    def accepting(self, *sides: Side) -> "Stakes":
        """The stakes with these sides' proposals made the numbers of the roll."""
        adjusted, stats, proposed = self.adjusted, self.stats, self.proposed
        for side in sides:
            asked, proposed = proposed[side] or Suggestion(), put(proposed, side, None)
            if asked.modifier is not None:
                adjusted = put(adjusted, side, replace(adjusted[side], modifier=asked.modifier))
                stats = put(stats, side, asked.stat)
            if asked.gear is not None:
                adjusted = put(adjusted, side, replace(adjusted[side], gear=asked.gear))
        return replace(self, adjusted=adjusted, stats=stats, proposed=proposed)

    @classmethod
    def after_undo(cls, shown: Reveal) -> "Stakes":
        """The stakes of an exchange that play has come back to."""
        return cls(shown.adjusted, shown.stats, shown.intents, held=True)


@dataclass(frozen=True)
class Choice:
    """A choice that the winner of an exchange has yet to make."""

    side: Side
    what: Literal["tier", "disarm"]


@dataclass(frozen=True)
class UnnamedLoss:
    """A disarm of someone with no listed gear, which the winner may still name."""

    card: int
    exchange: tuple[int, int]
    winner: int
    loser: int


@dataclass(frozen=True)
class Contest:
    """The state of the all-or-nothing form, in which one roll decides the conflict."""

    opens: bool = False
    """The conflict begins as a contest."""
    settles: Phase | None = None
    """The phase that the contest interrupted, if it settles a scripted conflict."""
    rolled: bool = False
    card: int = 0
    """The card that tells the contest's result."""
    breaks_a_deadlock: bool = False
    """The contest decides a duel after too many draws, and cannot be drawn out."""


@dataclass(frozen=True)
class DuelOdds:
    """The odds of a duel at its start, with both scripting at random."""

    numbers: tuple[tuple[int, ...], ...]
    """The duellists' numbers that the odds were worked out from."""
    wins: Pair[float]


@dataclass(frozen=True)
class Board:
    """A scripted conflict's rules, numbers, score and place in the round."""

    ruleset: Ruleset
    pace: Pace = Pace.NARRATED
    kind: str = GENERAL
    """What the conflict is about: one of `kind_names()`. It changes the words, and no rule."""
    contest: Contest = Contest()
    styles: Pair[Style | None] = (None, None)
    """The computer's style for each side that it scripts. None for a side that people play."""
    combatants: dict[int, Combatant] = field(default_factory=dict)
    strikes: Pair[int | None] = (None, None)
    """Starting strikes that were typed. Any `wounds` come off them."""
    length: Length = Length.BOOK
    began_with: tuple[int, ...] = transient(())
    """The seats at Begin. A latecomer's modifier changes nobody's starting strikes."""
    strikes_rolls: Pair[StrikesRoll | None] = transient((None, None))
    """The roll that gave each side's starting strikes, if they were rolled."""
    phase: Phase = transient(Phase.SCRIPTING)
    position: Position = transient(Position())
    scripting: Scripting | None = transient(None)
    """The round being chosen. It outlasts an undo into the round before."""
    round: Round = transient(Round())
    """The latest round with a reveal."""
    stakes: Stakes = transient(Stakes())
    rolled: Exchange | None = transient(None)
    """The exchange that points are offered on, or that the choices follow from."""
    offered: Pair[tuple[Spend, ...]] = transient(((), ()))
    """What each side's actor may spend a point on now. Empty for one who is not waited for."""
    points: dict[int, dict[PointKind, int]] = field(default_factory=dict)
    """All the points that each seat has been given. The position lists those that are spent."""
    answers_reveals: dict[Who, bool] = transient({})
    """By post: whether someone has asked to be waited for at their reveals, or not to be."""
    missed_scripts: dict[int, int] = transient({})
    """For each seat, the latest round in which its picks were made by default."""
    choices: tuple[Choice, ...] = transient(())
    unnamed: tuple[UnnamedLoss, ...] = transient(())
    calls_for: CallsFor = ()
    wounds: Pair[int] = (0, 0)
    """Strikes lost in earlier scenes, which each side starts without."""
    strikes_despite_wounds: Pair[int | None] = (None, None)
    """Starting strikes that were typed for a side with `wounds`, and stand as typed."""
    even: bool = False
    """Both duellists start with the challenger's numbers and gear."""
    caps: Caps = Caps()
    odds: DuelOdds | None = None
    dealt: Pair[int | None] = transient((None, None))
    """The seat that last took over a turn from a member who sits out, for each side."""
    gear_named: tuple[tuple[int, int], ...] = transient(())
    """The seat and the item, for each piece of a hidden foe's gear that a disarm has brought up."""
    tutorial: bool = False

    def with_stakes(self, **changes: Any) -> "Board":
        """The board with some fields of its stakes changed."""
        return replace(self, stakes=replace(self.stakes, **changes))

    def combatant(self, seat: int) -> Combatant:
        """A seat's numbers and gear as they were entered. A roll uses `after_disarms`."""
        return self.combatants.get(seat, Combatant())

    def after_disarms(self, seat: int) -> Combatant:
        """A seat's numbers as it rolls them now, with any stat that stands in for a lost item's."""
        combatant = self.combatant(seat)
        for stand_in in combatant.stand_ins:
            if stand_in.item in self.gear_lost(seat):
                combatant = combatant.standing_in(stand_in)
        return combatant

    def with_combatant(self, seat: int, combatant: Combatant) -> "Board":
        return replace(self, combatants=self.combatants | {seat: combatant})

    def actor(self, side: Side) -> int:
        """The seat that acts in the present exchange."""
        return self.round.actors[side][self.round.slot]

    def gear_left(self, seat: int) -> dict[int, Item]:
        combatant, lost = self.combatant(seat), self.position.lost
        return {n: combatant.items[n] for n in combatant.brought if (seat, n) not in lost}

    def gear_lost(self, seat: int) -> tuple[int, ...]:
        """The items that disarms have taken from a seat, in this scene or an earlier one."""
        here = (item for loser, item in self.position.lost if loser == seat)
        return (*self.combatant(seat).missing, *here)

    def gear_used(
        self, seat: int, action: Action, chosen: tuple[int, ...] | None = None
    ) -> dict[int, Item]:
        """The items whose bonus counts: those chosen, or else those listed for the action."""
        left, combatant = self.gear_left(seat), self.combatant(seat)
        if chosen is None:
            return {n: left[n] for n in left if combatant.in_this_scene(n).listed_for(action)}
        return {n: item for n, item in left.items() if item.all_bonuses and n in chosen}

    def gear_bonus(self, seat: int, action: Action, chosen: tuple[int, ...] | None = None) -> int:
        """What the gear that counts adds to a member's number."""
        used = self.gear_used(seat, action, chosen).values()
        return sum(added_to_number(item.used_for(action)) for item in used)

    def rolls(self, side: Side, slot: int | None = None) -> bool:
        """Whether a side throws dice in the present exchange, or in another that is revealed."""
        actions = (self.round.shown if slot is None else self.round.reveals[slot]).actions
        return self.ruleset.cell(actions[side], actions[other(side)]).rolls

    @property
    def dice_seen(self) -> bool:
        """Whether the present exchange was rolled and undone, so all know how it will fall."""
        return bool(self.round.shown.card)


ScriptedTurn: TypeAlias = Turn[Board, ScriptSecret]
ScriptedView: TypeAlias = View[Board, ScriptSecret]


class ScriptedCommand(Command):
    game = NAME
    while_paused = False


def pick_key(round_number: int, slot: int) -> str:
    return f"{round_number}.{slot + 1}"
