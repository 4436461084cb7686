"""Plays struggles on the pure rules, with saved characters kept as the referee keeps them."""

from dataclasses import replace
from datetime import timedelta

from engine.survival import choosing, contesting, fates, questions, switching
from engine.survival.board import Board
from engine.survival.character import Ability, Survivor, Totals
from engine.survival.corrections import SetMember, SetTerms
from engine.survival.defeat import Fate
from engine.survival.game import SURVIVAL
from engine.survival.lobby import AddNpc, Join, SetUp
from engine.survival.narration import Describe
from engine.survival.obstacles import SetObstacle
from engine.survival.plan import Volley
from engine.survival.reader import read
from engine.survival.rulebook import Barrier, Difficulty, Maneuver
from engine.survival.saved import SavedSurvivor, SaveSurvivor
from engine.survival.terms import StruggleKind, Terms
from engine.table import replacing, seating
from engine.table.arriving import SitOut
from engine.table.consent import Answer
from engine.table.deadlines import Force
from engine.table.deciding import Opening
from engine.table.endings import Cancel, Concede, Undo
from engine.table.erasing import Forget
from engine.table.state import Mode, Stage, Timeout
from engine.table.steering import Pause, Resume
from tests import wandering
from tests.playing import ADMIN, GM, HERE, KIRA, Session
from tests.wandering import PEOPLE

HERO = "warrior, str 15, agi 12, survival 20, verve 10, fighting +3 (swords), sword d8, knife d4"
OGRE = "str 10, survival 30, club d6"


class Struggle(Session):
    position = property(lambda self: self.board.position)

    def save(self, actor, numbers):
        sheet = read(numbers)
        survivor = Survivor(
            actor.name, HERE.server, actor.user, actor.name, sheet.character, sheet.character.unhurt
        )
        self.keep(SaveSurvivor(survivor.rewritten(sheet.character, sheet.totals)))

    def keep(self, *effects):
        for effect in effects:
            self.context = replace(
                self.context, loaded={**self.context.loaded, **effect.changed_loads()}
            )

    def saved(self, actor):
        return self.context.loaded[SavedSurvivor(actor.name)]

    def fight(self, *people, how="fight"):
        for actor in people or (GM, KIRA):
            self.play(actor, choosing.LockIn(how))

    def keep_decision(self, outcome):
        self.keep(*outcome.effects, *(outcome.sequel.effects if outcome.sequel else ()))
        return super().keep_decision(outcome)


def opening(foe=OGRE, kind="combat", contest=False, mode=Mode.GM, terms=(), **table):
    """`foe` is an opponent's numbers, or a command that sets one up."""
    board = Board(Terms.usual(StruggleKind(kind)).choosing(**dict(terms)), contest)
    setup = (SetUp("Ogre", foe) if isinstance(foe, str) else foe,) if foe else ()
    return Opening(SURVIVAL, board, mode, HERE, setup, **table)


def lobby(*players, hero=HERO, seed="seed", archetypal=True, **options):
    struggle = Struggle(opening(**options), GM, seed)
    for player in players or (KIRA,):
        struggle.save(player, hero)
        field = "#1" if read(hero).character.fields else None
        struggle.play(player, Join(player.name, field, archetypal=archetypal))
    return struggle


def begun(*players, **options):
    """The opposition has seat 1, and the players the seats after it."""
    struggle = lobby(*players, **options)
    struggle.play(GM, seating.Begin())
    return struggle


def wander(seed, steps=120):
    """As `tests.wandering.wander` does for scripted conflicts."""
    return wandering.wander(seed, steps, _open, _move)


def _open(luck, seed):
    mode = luck.choice([Mode.GM, Mode.GM, Mode.TEAMS])
    foe = luck.choice(
        [
            OGRE,
            "survival 9, chess +2, bite 2d4, claws 2 x d3",
            SetObstacle(Barrier.IRON_BAR, size="3"),
        ]
    )
    terms = opening(
        foe if mode is Mode.GM else None,
        luck.choice([*StruggleKind]),
        luck.random() < 0.4,
        mode,
        {"easy_to_leave": luck.random() < 0.3},
        deadline=luck.choice([None, timedelta(hours=1)]),
        on_timeout=luck.choice([*Timeout]),
    )
    struggle = Struggle(terms, GM, f"struggle{seed}-")
    for person in PEOPLE:
        sheets = HERO, "survival 9, verve 3, chess +4 (openings)", "survival 15, injuries 1, go +2"
        struggle.save(person, luck.choice(sheets))
    return struggle


def _move(luck, struggle):
    table, pick = struggle.table, luck.choice
    known = {person.user: person for person in PEOPLE}
    awaited = [known[table.people[who].user] for who in struggle.view().waiting_for]
    host, other = known.get(table.people[table.host].user, GM), pick(PEOPLE)
    actor = pick(awaited if awaited and luck.random() < 0.8 else PEOPLE)
    seats = [seat.id for seat in table.seats] or [1]
    seat = pick(table.seats_for(table.who(actor.user)) or seats)
    yes, side = pick((True, False)), pick((0, 1))
    member, some = f"#{pick(seats)}", tuple(luck.sample(seats, luck.randint(0, len(seats) - 1)))
    if table.clock.paused and luck.random() < 0.5:
        return host, Resume()
    if table.stage is Stage.LOBBY:
        moves = [
            (12, other, lambda: Join(other.name, pick((None, "#1")), archetypal=yes, side=side)),
            (1, other, seating.Leave),
            (0.5, host, lambda: seating.Remove(pick(seats))),
            (1, host, lambda: AddNpc(numbers=OGRE)),
            (1, host, lambda: AddNpc(saved=host.name)),
            (0.5, host, lambda: SetTerms(kind=pick([*StruggleKind]))),
            (5, host, seating.Begin),
        ]
    else:
        moves = [
            (
                6,
                actor,
                lambda: choosing.Allot(seat, *map(pick, ("012", "01", "001", "01")), "A plot"),
            ),
            (6, actor, lambda: choosing.Declare(seat, (pick([*Maneuver]),), pick((None, *seats)))),
            (0.5, actor, lambda: choosing.MarkLeaving(seat, yes)),
            (25, actor, lambda: choosing.LockIn(pick(("fight", "fight", "play on")))),
            (0.5, actor, lambda: choosing.LockIn("leave")),
            (2, other, choosing.Unlock),
            (6, host, choosing.GoOn),
            (6, actor, lambda: contesting.RollContest(yes)),
            (1, actor, lambda: contesting.PickMajor(pick([*Ability]))),
            (2, host, lambda: fates.ChooseFate(pick([*Fate]))),
            (8, host, lambda: fates.ChooseFate(Fate.LEFT_FOR_DEAD, (pick(seats), 0), some)),
            (4, actor, lambda: choosing.Split(seat, (Volley(pick((None, 0, 1)), some),))),
            (1, other, questions.AskForOdds),
            (2, other, switching.MakeContest),
            (12, other, switching.DrawOut),
            (4, host, Undo),
            (1, host, Force),
            (2, actor, lambda: Describe("In secret")),
            (1.5, other, lambda: Join(other.name, side=side)),
            (3, host, lambda: Answer(table.arrivals[0].number if table.arrivals else 0, True)),
            (0.5, host, lambda: AddNpc(numbers=pick((OGRE, "go +1, chess +2")))),
            (1, host, lambda: SitOut(pick(seats), yes)),
            (0.5, host, Pause),
            (1, host, lambda: SetTerms(difficulty=pick([*Difficulty]), weapons=yes)),
            (0.3, other, lambda: pick([Concede(), Cancel()])),
        ]
    scores = tuple((each, "12") for each in struggle.board.fighters)
    moves += [
        (4, host, lambda: questions.GiveScores(struggle.board.terms.ability, scores)),
        (1, other, lambda: questions.PickField(seat, pick(("#1", "none")))),
        (1, host, lambda: SetMember(member, yes, situation=pick(("-5", "+2")))),
        (1, host, lambda: SetMember(member, totals=Totals(survival=luck.randint(0, 9)))),
        (1, host, lambda: replacing.Replace(member, other.user, other.name)),
        (0.5, pick([host, ADMIN]), lambda: replacing.HandOver(other.user, other.name)),
        (0.1, None, lambda: Forget(other.user)),
    ]
    return wandering.one_of(luck, moves)


class Faces:
    """Dice that fall as listed, and then on 1."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, address, sides):
        return self.faces.pop(0) if self.faces else 1
