"""A character or an obstacle as it enters one struggle, and the numbers that follow."""

from dataclasses import dataclass
from fractions import Fraction

from engine.sides import Side
from engine.survival import rulebook
from engine.survival.breakdown import Part, Parts, parts, total
from engine.survival.character import Ability, Character, Field
from engine.survival.harm import Body
from engine.survival.rulebook import Barrier
from engine.survival.terms import StruggleKind, Terms


@dataclass(frozen=True)
class Obstacle:
    barrier: Barrier
    size: Fraction = Fraction(1)


@dataclass(frozen=True)
class Numbers:
    """All that the dice need to know of a fighter. It holds no names, so history can keep it."""

    seat: int
    side: Side
    body: Body
    attack: Parts = ()
    defense: int = 0
    power: Parts = ()
    """Added to each hit's damage."""
    forms: tuple[str, ...] = ()
    weapon: str = rulebook.UNARMED
    pool: int = 0
    contest: Parts = ()
    """The target in a contest, before injuries."""


@dataclass(frozen=True)
class Fighter:
    character: Character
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

    @property
    def field_in_use(self) -> Field | None:
        return None if self.field is None else self.character.fields[self.field]

    @property
    def field_level(self) -> int:
        return self.field_in_use.level if self.field_in_use else 0

    def contributors(self, terms: Terms) -> tuple[Ability | None, Ability | None]:
        """The major and the minor one in a contest. Until they pick, the better way round."""
        if not terms.player_picks_major:
            return terms.major, terms.minor
        ways = (Ability.AGILITY, Ability.ENDURANCE), (Ability.ENDURANCE, Ability.AGILITY)
        return max(
            (way for way in ways if self.major in (None, way[0])),
            key=lambda way: self.character.major(way[0]) + self.character.minor(way[1]),
        )

    def numbers(self, seat: int, side: Side, npc: bool, terms: Terms) -> Numbers:
        sheet, level = self.character, self.field_level
        forms = tuple(form.damage for form in sheet.attacks)
        weapon = rulebook.UNARMED if self.weapon is None else forms[self.weapon]
        situation = parts((self.situation, "situation"))
        if self.obstacle:
            body = Body(obstacle=True)
            return Numbers(seat, side, body, situation, self.cover, forms=forms, weapon=weapon)

        def bonuses(major: Ability | None, minor: Ability | None) -> Parts:
            return parts(
                (level, "field"),
                (sheet.major(major), major or ""),
                (sheet.minor(minor), minor or ""),
            )

        attack = bonuses(terms.major, terms.minor or terms.ability)
        attack += parts((sheet.attack, "attack")) + situation
        armor = 0 if terms.kind is StruggleKind.MIND else sheet.armor
        has_pool = sheet.warrior or terms.kind is not StruggleKind.COMBAT
        gives_in = npc and terms.easy_to_leave and terms.npcs_concede
        return Numbers(
            seat,
            side,
            Body(sheet.fortitude, sheet.score(Ability.ENDURANCE), self.archetypal, gives_in),
            attack,
            sheet.major(terms.defense) + armor + sheet.defense + self.cover,
            parts((sheet.major(terms.ability), terms.ability)),
            forms,
            weapon,
            max(0, min(rulebook.POOL_FOR_A_LEVEL * level, total(attack))) if has_pool else 0,
            (
                Part(sheet.score(terms.ability), terms.ability.value),
                *bonuses(*self.contributors(terms)),
                *situation,
                *parts((rulebook.DIFFICULTY[terms.difficulty], terms.difficulty)),
            ),
        )
