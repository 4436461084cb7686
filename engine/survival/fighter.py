"""A character or an obstacle as it enters one struggle, and the numbers that follow."""

import dataclasses
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from engine.sides import Side
from engine.survival import rulebook
from engine.survival.breakdown import Part, Parts, parts, total
from engine.survival.character import Ability, AttackForm, Field, StatBlock
from engine.survival.harm import Toughness
from engine.survival.loadout import Choices, Loadout, Origin, work_out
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
    """The last entry of the history that tells of that character."""
    verve: int
    survival: int


@dataclass(frozen=True)
class Modifiers:
    """What the Guide has given one fighter for one struggle."""

    situation: int = 0
    cover: int = 0
    scores: dict[Ability, int] = dataclasses.field(default_factory=dict)


@dataclass(frozen=True)
class Fighter:
    character: StatBlock
    saved: str | None = None
    """The id of the saved character to whom damage is written."""
    origin: Origin = Origin.PLAYER
    kind: StruggleKind = StruggleKind.COMBAT
    """The struggle's kind, which `derived.refresh_terms` keeps the same as the board's."""
    choices: dict[StruggleKind, Choices] = dataclasses.field(default_factory=dict)
    """What was chosen for each kind of struggle: a sword that suits combat does not suit chess."""
    situation: int = 0
    """The Guide's modifier to attack, and to a contest's target."""
    cover: int = 0
    """The Guide's modifier to defense."""
    major: Ability | None = None
    """The player's pick of agility or endurance as major contributor, for combat as a contest."""
    obstacle: Obstacle | None = None
    size: int = 0
    """What an obstacle's size adds to the target of a contest against it."""
    stated: bool = False
    """Whether this is a one-off given with `attack`, whose attack and damage are then totals."""
    scores: dict[Ability, int] = dataclasses.field(default_factory=dict)
    """Ability scores that the Guide gave for a contest, where the stat block had none."""
    measured: int = 0
    """The survival that was rolled for an obstacle."""
    formerly: tuple[Predecessor, ...] = ()

    def as_of(self, entry: int) -> "Fighter":
        """Whoever had the seat at that entry of the history, as far as a card needs them."""
        former = next((each for each in self.formerly if entry <= each.until), None)
        return Fighter(StatBlock(former.survival, former.verve), self.saved) if former else self

    @property
    def chosen(self) -> Choices:
        """What has been chosen for this kind of struggle."""
        return self.choices.get(self.kind, Choices())

    def choosing(self, **chosen: Any) -> "Fighter":
        """The fighter with these fields of `Choices` set, for this kind of struggle."""
        return replace(self, choices=self.choices | {self.kind: replace(self.chosen, **chosen)})

    def with_stat_block(self, new: StatBlock) -> "Fighter":
        """The same fighter with new numbers, keeping every choice that still applies."""
        kept = {kind: each.carried_over(self.character, new) for kind, each in self.choices.items()}
        return replace(self, character=new, choices=kept).with_modifiers(self.modifiers)

    @property
    def modifiers(self) -> Modifiers:
        return Modifiers(self.situation, self.cover, self.scores)

    def with_modifiers(self, given: Modifiers) -> "Fighter":
        """The fighter with these modifiers, less any score that their stat block now has."""
        own = self.character.abilities
        scores = {ability: score for ability, score in given.scores.items() if ability not in own}
        return replace(self, situation=given.situation, cover=given.cover, scores=scores)

    @property
    def loadout(self) -> Loadout:
        return work_out(self.character, self.origin, self.kind, self.chosen)

    @property
    def may_use_every_form(self) -> bool:
        """Whether they are an NPC with several attack forms. A player character uses one."""
        return self.origin is not Origin.PLAYER and len(self.character.attacks) > 1

    @property
    def form_in_use(self) -> AttackForm:
        """The fighter's weapon: the first, if they use several."""
        weapon = self.loadout.weapon
        return BARE_HANDS if weapon is None else self.character.attacks[weapon]

    @property
    def field_in_use(self) -> Field | None:
        field = self.loadout.field
        return None if field is None else self.character.fields[field]

    @property
    def field_level(self) -> int:
        field = self.field_in_use
        return field.level if field else 0

    def contributors(self, terms: Terms) -> Contributors:
        """A contest's major and minor contributor. Until the player picks, the better order."""
        if not terms.player_picks_major:
            return terms.contest_contributors
        ways = (Ability.AGILITY, Ability.ENDURANCE), (Ability.ENDURANCE, Ability.AGILITY)
        return max(
            (way for way in ways if self.major in (None, way[0])),
            key=lambda way: self.character.major(way[0]) + self.character.minor(way[1]),
        )

    def score(self, ability: Ability) -> int | None:
        """An ability's score, from the Guide or the stat block. None if neither gives one."""
        return self.scores.get(ability, self.character.abilities.get(ability))

    def numbers(self, seat: int, side: Side, npc: bool, terms: Terms, size: int = 0) -> Numbers:
        """The numbers to roll on. `size` is an opposing obstacle's effect on a contest."""
        sheet, situation = self.character, parts((self.situation, "situation"))
        loadout, form = self.loadout, self.form_in_use
        with_forms = partial(
            Numbers,
            seat,
            side,
            forms=tuple(each.damage for each in sheet.attacks),
            weapon=form.damage,
            times=tuple(each.times for each in sheet.attacks),
            weapon_times=form.times,
        )
        if self.obstacle:
            return with_forms(Toughness(obstacle=True), attack=situation, defense=self.cover)
        bonuses = () if self.stated else self._bonuses(terms.major, terms.minor or terms.ability)
        attack = bonuses + parts((sheet.attack, "attack")) + situation
        armor = 0 if terms.kind is StruggleKind.MIND else sheet.armor
        has_pool = sheet.warrior or terms.kind is not StruggleKind.COMBAT
        pool = min(rulebook.POOL_FOR_A_LEVEL * self.field_level, total(attack)) if has_pool else 0
        power = 0 if self.stated and loadout.weapon is not None else sheet.major(terms.ability)
        gives_in = npc and terms.easy_to_leave and terms.npcs_concede
        return with_forms(
            Toughness(
                sheet.fortitude, sheet.score(Ability.ENDURANCE), loadout.archetypal, gives_in
            ),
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
