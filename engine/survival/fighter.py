"""A character or an obstacle as it enters one struggle, and the numbers that follow."""

import dataclasses
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from engine.sides import Side
from engine.survival import rulebook
from engine.survival.breakdown import Part, Parts, parts, total
from engine.survival.character import Ability, AttackForm, Field, StatBlock
from engine.survival.harm import Toughness
from engine.survival.rulebook import Barrier
from engine.survival.terms import Contributors, StruggleKind, Terms

BARE_HANDS = AttackForm("", rulebook.UNARMED)


@dataclass(frozen=True)
class Obstacle:
    barrier: Barrier
    size: Fraction = Fraction(1)


@dataclass(frozen=True)
class Numbers:
    """All that the dice need to know of a fighter. It holds no names, so history can keep it."""

    seat: int
    side: Side
    body: Toughness
    attack: Parts = ()
    defense: int = 0
    power: Parts = ()
    """Added to each hit's damage."""
    forms: tuple[str, ...] = ()
    weapon: str = rulebook.UNARMED
    pool: int = 0
    contest: Parts = ()
    """The target in a contest, before injuries."""
    times: tuple[int, ...] = ()
    """How many attacks each of `forms` makes. Empty in older records, where each made one."""
    weapon_times: int = 1

    def attack_with(self, form: int | None) -> tuple[str, int]:
        """The damage of a form, or with None of the usual weapon, and how often it attacks."""
        if form is None:
            return self.weapon, self.weapon_times
        return self.forms[form], self.times[form] if self.times else 1


@dataclass(frozen=True)
class Predecessor:
    """The maximums of a character who had the seat before, for the cards that tell of them."""

    until: int
    """The last entry of the history that does."""
    verve: int
    survival: int


@dataclass(frozen=True)
class Fighter:
    character: StatBlock
    saved: str | None = None
    """The saved character to whom damage is written."""
    field: int | None = None
    weapon: int | None = None
    """Like `field`, a place in the character's list."""
    archetypal: bool = False
    situation: int = 0
    cover: int = 0
    """The Guide's modifier to defense, as `situation` is to attack and to a contest."""
    major: Ability | None = None
    """Their pick of agility or endurance, for combat as a contest."""
    obstacle: Obstacle | None = None
    size: int = 0
    """What an obstacle's size adds to the target of a contest against it."""
    stated: bool = False
    """A one-off that was given with `attack`: that and its damage are totals."""
    in_doubt: bool = False
    """Nobody has said yet which of their fields applies, so `field` is only a suggestion."""
    scores: dict[Ability, int] = dataclasses.field(default_factory=dict)
    """What the Guide gave for a contest, where the sheet had nothing."""
    measured: int = 0
    """The survival that was rolled for an obstacle."""
    formerly: tuple[Predecessor, ...] = ()

    def as_of(self, entry: int) -> "Fighter":
        """Whoever had the seat at that entry of the history, as far as a card needs them."""
        former = next((each for each in self.formerly if entry <= each.until), None)
        return Fighter(StatBlock(former.survival, former.verve), self.saved) if former else self

    @property
    def form_in_use(self) -> AttackForm:
        return BARE_HANDS if self.weapon is None else self.character.attacks[self.weapon]

    @property
    def field_in_use(self) -> Field | None:
        return None if self.field is None else self.character.fields[self.field]

    @property
    def field_level(self) -> int:
        return self.field_in_use.level if self.field_in_use else 0

    def contributors(self, terms: Terms) -> Contributors:
        """The major and the minor one in a contest. Until they pick, the better way round."""
        if not terms.player_picks_major:
            return terms.contest_contributors
        ways = (Ability.AGILITY, Ability.ENDURANCE), (Ability.ENDURANCE, Ability.AGILITY)
        return max(
            (way for way in ways if self.major in (None, way[0])),
            key=lambda way: self.character.major(way[0]) + self.character.minor(way[1]),
        )

    def score(self, ability: Ability) -> int | None:
        """What they roll a contest on, if anyone has said."""
        return self.scores.get(ability, self.character.abilities.get(ability))

    def numbers(self, seat: int, side: Side, npc: bool, terms: Terms, size: int = 0) -> Numbers:
        """What the dice need. `size` is what an opposing obstacle adds to a contest's target."""
        sheet, situation = self.character, parts((self.situation, "situation"))
        with_forms = partial(
            Numbers,
            seat,
            side,
            forms=tuple(form.damage for form in sheet.attacks),
            weapon=self.form_in_use.damage,
            times=tuple(form.times for form in sheet.attacks),
            weapon_times=self.form_in_use.times,
        )
        if self.obstacle:
            return with_forms(Toughness(obstacle=True), attack=situation, defense=self.cover)
        bonuses = () if self.stated else self._bonuses(terms.major, terms.minor or terms.ability)
        attack = bonuses + parts((sheet.attack, "attack")) + situation
        armor = 0 if terms.kind is StruggleKind.MIND else sheet.armor
        has_pool = sheet.warrior or terms.kind is not StruggleKind.COMBAT
        pool = min(rulebook.POOL_FOR_A_LEVEL * self.field_level, total(attack)) if has_pool else 0
        power = 0 if self.stated and self.weapon is not None else sheet.major(terms.ability)
        gives_in = npc and terms.easy_to_leave and terms.npcs_concede
        return with_forms(
            Toughness(sheet.fortitude, sheet.score(Ability.ENDURANCE), self.archetypal, gives_in),
            attack=attack,
            defense=sheet.major(terms.defense) + armor + sheet.defense + self.cover,
            power=parts((power, terms.ability)),
            pool=max(0, pool),
            contest=self._contest(terms, size),
        )

    def _bonuses(self, major: Ability | None, minor: Ability | None) -> Parts:
        return parts(
            (self.field_level, "field"),
            (self.character.major(major), major or ""),
            (self.character.minor(minor), minor or ""),
        )

    def _contest(self, terms: Terms, size: int) -> Parts:
        # Where the terms need scores, nothing is rolled on this stand-in.
        score = self.score(terms.ability) or rulebook.AVERAGE_SCORE
        difficulty = rulebook.DIFFICULTY[terms.difficulty]
        return (
            Part(score, terms.ability.value),
            *self._bonuses(*self.contributors(terms)),
            *parts((self.situation, "situation"), (difficulty, terms.difficulty), (size, "size")),
        )
