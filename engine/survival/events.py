"""What happens in a struggle. A roll keeps all that went into it, so that it can be replayed."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, TypeAlias

from engine.survival.board import Undoable
from engine.survival.character import Condition
from engine.survival.clash import Clash, Participant
from engine.survival.contest import Faces
from engine.survival.damage import Throw
from engine.survival.defeat import DefeatDamage, Fate
from engine.survival.fighter import Obstacle


@dataclass(frozen=True)
class Began:
    conditions: dict[int, Condition]
    kind: Literal["began"] = "began"


@dataclass(frozen=True)
class Entered:
    """A latecomer, a reinforcement or a seat's new character, with the totals that they bring."""

    seat: int
    condition: Condition
    kind: Literal["entered"] = "entered"


@dataclass(frozen=True)
class PointsRolled:
    """The roll of an obstacle's survival or, with no obstacle, of an NPC's temporary verve."""

    seat: int
    obstacle: Obstacle | None
    level: int
    """The level of the NPC's field."""
    throw: Throw
    after: Condition
    lost: int = 0
    """The temporary verve that the NPC had lost before a change of field brought this roll."""
    kind: Literal["readied"] = "readied"


@dataclass(frozen=True)
class PurposeNamed:
    """The entry's words name what pool points go to, in the round that follows."""

    seat: int
    kind: Literal["purposed"] = "purposed"


@dataclass(frozen=True)
class Described:
    """The entry's words say what someone does in the roll that follows."""

    seat: int
    for_the_side: bool = False
    linked: bool = False
    """The last line of the words is the link to the post that they came from."""
    kind: Literal["described"] = "described"


@dataclass(frozen=True)
class Fought:
    round: int
    members: tuple[Participant, ...]
    easy_to_leave: bool
    clash: Clash
    elapsed: timedelta
    repeated: bool
    """Play on repeated the round before."""
    kind: Literal["fought"] = "fought"


@dataclass(frozen=True)
class Contested:
    members: tuple[Participant, ...]
    rolled: int
    """How many pairs came before these."""
    pairs: tuple[Faces, ...]
    weapons: bool
    beating: DefeatDamage | None
    kind: Literal["contested"] = "contested"


@dataclass(frozen=True)
class Killing:
    attacker: int
    form: str
    victim: Participant
    beating: DefeatDamage


@dataclass(frozen=True)
class FateChosen:
    fate: Fate
    seats: tuple[int, ...]
    killing: Killing | None = None
    """The killing attack on the first loser, whose dice have an address of their own."""
    killings: tuple[Killing, ...] = ()
    """The killing attacks on the other losers."""
    fallen: tuple[int, ...] = ()
    """The seats that were in no state to flee with a routed side."""
    kind: Literal["fated"] = "fated"

    @property
    def attacks(self) -> tuple[Killing, ...]:
        return (self.killing, *self.killings) if self.killing else self.killings


@dataclass(frozen=True)
class Switched:
    to: Literal["contest", "conflict"]
    seat: int
    kind: Literal["switched"] = "switched"


@dataclass(frozen=True)
class OddsAsked:
    """A player character wants the odds of a contest, and a score is missing."""

    seat: int
    kind: Literal["odds asked"] = "odds asked"


@dataclass(frozen=True)
class Undone:
    what: Undoable
    conditions: dict[int, Condition]
    kind: Literal["undone"] = "undone"


@dataclass(frozen=True)
class Changed:
    """The Guide set terms or, given a seat, one member's numbers."""

    settings: tuple[tuple[str, str], ...] = ()
    """Each setting's name and new value, in the game's own words and numbers."""
    seat: int | None = None
    condition: Condition | None = None
    kind: Literal["changed"] = "changed"


SurvivalEvent: TypeAlias = (
    Began
    | Entered
    | PointsRolled
    | PurposeNamed
    | Described
    | Fought
    | Contested
    | FateChosen
    | Switched
    | OddsAsked
    | Undone
    | Changed
)
