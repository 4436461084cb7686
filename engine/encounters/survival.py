"""The Gods & Monsters part of an encounter: its terms, and its creatures or obstacle."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from engine import limits
from engine.encounters.encounter import Sheets, Staging, read_foes
from engine.errors import BadInput, NotNow, located
from engine.parsing.toml_files import Section
from engine.survival import contest, equipment, reader, writer
from engine.survival.board import NAME, Board, SurvivalTurn, SurvivalView, set_fighter
from engine.survival.breakdown import total
from engine.survival.character import Ability
from engine.survival.corrections import read_length
from engine.survival.fighter import Fighter
from engine.survival.lobby import AddNpc
from engine.survival.obstacles import SetObstacle
from engine.survival.rulebook import DIFFICULTY, Barrier, Difficulty
from engine.survival.terms import StruggleKind, Terms
from engine.table.steering import LobbyOption

_ABILITIES = ("ability", "defense", "major", "minor")
_FLAGS = ("weapons", "easy_to_leave", "npcs_concede")
_KEYS = ("kind", "contest", *_ABILITIES, "difficulty", *_FLAGS, "takes", "opposition", "obstacle")
_FOE_KEYS = ("name", "numbers", "field", "weapon")
_OBSTACLE_KEYS = ("kind", "name", "size", "survival", "damage")


@dataclass(frozen=True)
class Creature:
    """A creature as its file has it. With no field or weapon, it brings what Feint suggests."""

    name: str
    numbers: str
    field: str = ""
    weapon: str = ""

    def fighter(self, kind: StruggleKind) -> Fighter:
        suggested = equipment.one_off(reader.read(self.numbers), kind)
        return equipment.equipped(suggested, self.field, self.weapon)


@dataclass(frozen=True)
class SurvivalPart:
    terms: Terms
    contest: bool = False
    creatures: tuple[Creature, ...] = ()
    obstacle: SetObstacle | None = None

    @property
    def opening_terms(self) -> Terms:
        """The terms, with their contributors kept to the form, contest or conflict, that opens."""
        return replace(self.terms, in_a_contest=None if self.contest else (None, None))


def _read(top: Section) -> SurvivalPart:
    obstacle = _read_obstacle(top)
    terms = _read_terms(top, bool(obstacle))
    creatures = read_foes(top, _FOE_KEYS, partial(_read_creature, kind=terms.kind), bool(obstacle))
    return SurvivalPart(_for_creatures(terms, creatures), top.flag("contest"), creatures, obstacle)


def _for_creatures(terms: Terms, creatures: Sequence[Creature]) -> Terms:
    """Creatures are equipped for one kind of struggle, so no later edit may imply another."""
    return terms.choosing(kind=terms.kind) if creatures else terms


def _read_terms(top: Section, obstacle: bool) -> Terms:
    given: dict[str, Any] = {key: top.choice(key, Ability) for key in _ABILITIES}
    given["kind"] = top.choice("kind", StruggleKind)
    given["difficulty"] = top.choice("difficulty", Difficulty)
    given |= {key: top.flag(key) for key in _FLAGS if top.value(key) not in (None, "")}
    if takes := top.line("takes", 100):
        given["takes"] = read_length(takes)
    chosen = {key: value for key, value in given.items() if value is not None}
    return Terms.usual().choosing(**chosen).worked_out(against_the_world=obstacle)


def _read_creature(section: Section, kind: StruggleKind) -> Creature:
    name, numbers = section.line("name", limits.NAME), section.text("numbers").strip()
    if not (name and numbers):
        raise BadInput(f"It needs a name, and numbers like: {reader.ONE_OFF}")
    field, weapon = (section.line(key, limits.ITEM_NAME) for key in ("field", "weapon"))
    creature = Creature(name, numbers, field, weapon)
    creature.fighter(kind)
    return creature


def _read_obstacle(top: Section) -> SetObstacle | None:
    if not (written := top.table("obstacle")):
        return None
    with located("[obstacle]"):
        # A size such as 1.5 is a number to TOML.
        typed = {key: f"{v:g}" if isinstance(v, float) else v for key, v in written.items()}
        section = Section(typed, _OBSTACLE_KEYS, top)
        texts = (section.line(key, limits.NAME) or None for key in _OBSTACLE_KEYS[1:])
        name, size, survival, damage = texts
        barrier = section.choice("kind", Barrier) or Barrier.OTHER
        obstacle = SetObstacle(barrier, name, size, survival, damage)
        obstacle.fighter()
    return obstacle


def write_creature(creature: Creature) -> dict[str, Any]:
    return {key: value for key, value in asdict(creature).items() if value}


def _write(part: SurvivalPart) -> dict[str, Any]:
    """The file's keys. Terms that the Guide did not choose are left out, and follow the kind."""
    terms = part.terms
    chosen = {key: value for key, value in vars(terms).items() if key not in terms.assumed}
    if terms.npcs_concede:
        del chosen["npcs_concede"]
    named = ("kind", *_ABILITIES, "difficulty")
    document: dict[str, Any] = {key: str(chosen[key]) for key in named if chosen.get(key)}
    document["contest"] = part.contest
    # In words, since a false value would be left out of the file.
    document |= {key: "yes" if chosen[key] else "no" for key in _FLAGS if key in chosen}
    if "takes" in chosen:
        document["takes"] = _length(round(terms.takes.total_seconds()))
    if world := part.obstacle:
        values = world.barrier.value, world.name, world.size, world.survival, world.damage
        document["obstacle"] = {k: v for k, v in zip(_OBSTACLE_KEYS, values, strict=True) if v}
    return document | {"opposition": [*map(write_creature, part.creatures)]}


def _length(seconds: int) -> str:
    amounts = seconds // 3600, seconds // 60 % 60, seconds % 60
    return " ".join(f"{n}{unit}" for n, unit in zip(amounts, "hms", strict=True) if n) or "none"


def _capture(view: SurvivalView, sheets: Sheets) -> SurvivalPart:
    board, creatures, obstacle = view.board, [], None
    for seat in (seat for seat in view.table.team(0) if seat.id in board.fighters):
        fighter, name = board.fighters[seat.id], seat.name or "The opposition"
        # Totals that were raised in the lobby become a one-off's own at Begin.
        sheet = fighter.character if view.table.began else board.stat_block(seat.id)
        world = fighter.obstacle
        if world:
            survival, damage = str(sheet.survival or "") or None, fighter.form_in_use.damage
            obstacle = SetObstacle(world.barrier, name, f"{world.size}", survival, damage)
        else:
            field = equipment.name_of_choice(sheet.fields, fighter.chosen.field)
            weapon = equipment.name_of_choice(sheet.attacks, fighter.chosen.weapon)
            creatures.append(Creature(name, writer.write(sheet, fighter.stated), field, weapon))
    terms = replace(_for_creatures(board.terms, creatures), in_a_contest=None, needs_scores=True)
    return SurvivalPart(terms, board.opens_as_contest, tuple(creatures), obstacle)


@dataclass(frozen=True)
class _ApplyEncounter(LobbyOption):
    """Sets an encounter's terms and opposition in a lobby."""

    game = NAME
    part: SurvivalPart

    def apply(self, turn: SurvivalTurn) -> None:
        part, kind = self.part, self.part.terms.kind
        turn.board = replace(turn.board, terms=part.opening_terms, opens_as_contest=part.contest)
        if part.obstacle:
            part.obstacle.apply(turn)
        for creature in part.creatures:
            AddNpc(creature.name, creature.numbers).apply(turn)
            set_fighter(turn, turn.table.seats_made, creature.fighter(kind))


def contest_targets(part: SurvivalPart, party: Sequence[int]) -> tuple[int | None, int]:
    """Each side's target in a contest, given the party's own before the difficulty and size."""
    terms, theirs = part.opening_terms, []
    for creature in part.creatures:
        if (fighter := creature.fighter(terms.kind)).score(terms.ability) is None:
            raise NotNow(
                f"A contest needs {creature.name}’s {terms.ability}: add it to its numbers."
            )
        theirs.append(total(fighter.numbers(0, 0, True, terms).contest))
    size = part.obstacle.fighter().size if part.obstacle else 0
    hindrance = DIFFICULTY[terms.difficulty] + size
    return contest.team_target(theirs) if theirs else None, contest.team_target(party) + hindrance


STAGING = Staging(
    keys=_KEYS,
    read=_read,
    write=_write,
    capture=_capture,
    board=lambda part, defaults: Board(part.terms),
    setup=lambda part, sheets: (_ApplyEncounter(part),),
)
