"""A Gods & Monsters character, and the running totals that outlast each struggle."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing import parse_text
from engine.survival import rulebook

UNNAMED_ATTACK = "attack"
"""What an attack form is called if it was given only its dice."""


class Ability(StrEnum):
    STRENGTH = "strength"
    AGILITY = "agility"
    ENDURANCE = "endurance"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CHARISMA = "charisma"

    @property
    def mental(self) -> bool:
        return self in (Ability.INTELLIGENCE, Ability.WISDOM, Ability.CHARISMA)


class Out(StrEnum):
    """Why someone takes no further part in a struggle."""

    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    CONCEDED = "conceded"
    LEFT = "left"
    OVERCOME = "overcome"


@dataclass(frozen=True)
class Condition:
    """A character's running totals, and whether they are out of the struggle."""

    verve: int = 0
    survival: int = 0
    injuries: int = 0
    temporary: int = 0
    """Verve that lasts for one struggle."""
    out: Out | None = None

    def corrected_like(self, was: "Condition", now: "Condition", most: "StatBlock") -> "Condition":
        """These totals, each moved as far as a correction moved it from `was` to `now`."""

        def moved(total: str, maximum: int) -> int:
            own, old, new = (getattr(each, total) for each in (self, was, now))
            return int(max(0, min(own + new - old, max(maximum, own, new))))

        return replace(
            self,
            verve=moved("verve", most.verve),
            survival=moved("survival", most.survival),
            injuries=moved("injuries", limits.TOTAL),
        )

    def less(self, other: "Condition") -> "Condition":
        """The difference of each total from another's, which may be negative."""
        return Condition(
            self.verve - other.verve, self.survival - other.survival, self.injuries - other.injuries
        )

    @property
    def lasting(self) -> "Condition":
        """The part of this condition that outlasts the struggle."""
        return replace(self, temporary=0, out=self.out if self.out is Out.DYING else None)


@dataclass(frozen=True)
class Field:
    name: str
    level: int
    skills: tuple[str, ...] = ()


@dataclass(frozen=True)
class AttackForm:
    name: str
    damage: str
    times: int = 1
    """How many attacks it makes in a round."""


@dataclass(frozen=True)
class StatBlock:
    """A character's or a creature's numbers. Here `survival` and `verve` are the maximums."""

    survival: int
    verve: int = 0
    level: int = 1
    abilities: dict[Ability, int] = field(default_factory=dict)
    fields: tuple[Field, ...] = ()
    attacks: tuple[AttackForm, ...] = ()
    warrior: bool = False
    armor: int = 0
    attack: int = 0
    """A flat bonus to attack, for an opponent who is only a few numbers."""
    defense: int = 0
    """A flat bonus to defense."""
    given_fortitude: int | None = None
    given_health: int | None = None

    def score(self, ability: Ability) -> int:
        return self.abilities.get(ability, rulebook.AVERAGE_SCORE)

    def major(self, ability: Ability | None) -> int:
        return rulebook.major(self.score(ability)) if ability else 0

    def minor(self, ability: Ability | None) -> int:
        return rulebook.minor(self.score(ability)) if ability else 0

    @property
    def fortitude(self) -> int:
        return self._reaction(self.given_fortitude, Ability.STRENGTH, Ability.ENDURANCE)

    @property
    def health(self) -> int:
        return self._reaction(self.given_health, Ability.ENDURANCE, Ability.STRENGTH)

    @property
    def unhurt(self) -> Condition:
        return Condition(self.verve, self.survival)

    @property
    def unnamed(self) -> "StatBlock":
        """The same numbers, without a word that anyone typed."""
        fields = (Field("field", f.level, tuple("skill" for _ in f.skills)) for f in self.fields)
        attacks = (replace(form, name=UNNAMED_ATTACK) for form in self.attacks)
        return replace(self, fields=tuple(fields), attacks=tuple(attacks))

    def _reaction(self, given: int | None, major: Ability, minor: Ability) -> int:
        if given is not None:
            return given
        experience = self.level // rulebook.LEVELS_FOR_A_REACTION_POINT
        return rulebook.REACTION + self.major(major) + self.minor(minor) + experience


@dataclass(frozen=True)
class Totals:
    """New values for the running totals. None leaves a total as it is."""

    verve: int | None = None
    survival: int | None = None
    injuries: int | None = None

    def applied(self, character: StatBlock, old: Condition) -> Condition:
        def new(given: int | None, kept: int, what: str, most: int) -> int:
            return kept if given is None else parse_text.within(given, what, 0, most)

        return replace(
            old,
            verve=new(self.verve, old.verve, "Verve", character.verve),
            survival=new(self.survival, old.survival, "Survival", character.survival),
            injuries=new(self.injuries, old.injuries, "Injuries", limits.TOTAL),
        )


@dataclass(frozen=True)
class Survivor:
    """A saved character. They belong to one person in one server."""

    id: str
    server: int
    owner: int
    name: str
    character: StatBlock
    condition: Condition
    struggle: str | None = None
    """The id of the struggle that they are in. Until it ends, nothing else may change them."""
    version: int = 0
    guide: int | None = None
    """The user who ran their latest struggle, and so may rest them and set their totals."""
    hidden_in: str | None = None
    """The struggle in which they are a hidden foe. While it is set, no card gives their totals."""

    @property
    def untouched(self) -> bool:
        """Whether they are unhurt and in no struggle. If not, deleting them is announced."""
        return self.condition == self.character.unhurt and not self.struggle

    def rewritten(self, character: StatBlock, totals: Totals) -> "Survivor":
        """The character with a new sheet. Their losses stay, unless the sheet gives new totals."""
        self.expect_free()
        old, was = self.character, self.condition
        kept = replace(
            was,
            verve=was.verve + character.verve - old.verve,
            survival=was.survival + character.survival - old.survival,
        )
        # Stopping at 0 would heal them when the slip is put right.
        for total in "verve", "survival":
            if getattr(kept, total) < 0 and getattr(totals, total) is None:
                most = getattr(character, total)
                raise BadInput(
                    f"{self.name} lost more {total} than this sheet’s {most}. If that number is "
                    f"right, write {total} 0/{most}."
                )
        return replace(self, character=character, condition=totals.applied(character, kept))

    def expect_free(self) -> None:
        if self.struggle:
            raise NotNow(
                f"{self.name} joined a struggle, and can be in only one at a time. Finish it or "
                "leave its lobby first. Meanwhile its Guide can use /survival set."
            )

    def expect_free_and_not_dying(self) -> None:
        """Refuses someone who can neither rest nor join a struggle."""
        self.expect_free()
        if self.condition.out:
            raise NotNow(
                f"{self.name} ended up dying. If they were saved, say so with /survival totals."
            )
