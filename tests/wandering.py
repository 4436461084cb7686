"""Seeded walks through scripted conflicts, in which anyone may try anything at any time."""

import random
from dataclasses import replace
from datetime import timedelta

from engine.scripted.actions import ACTIONS
from engine.scripted.adjusting import Adjust, AskedNumbers
from engine.scripted.board import Board, Contest, Length, Pace
from engine.scripted.choices import ChooseTier, Disarm, NameLoss
from engine.scripted.contest import DrawOut, Settle
from engine.scripted.corrections import Change
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import Spend
from engine.scripted.game import SCRIPTED
from engine.scripted.helping import Help
from engine.scripted.lobby import AddNpc, AddPlayer, Join, SetUp
from engine.scripted.narration import Describe, RollNow
from engine.scripted.next_scene import GEAR, STRIKES
from engine.scripted.odds.opponent import Opponent
from engine.scripted.options import BeginAtLength, SetOptions
from engine.scripted.points import GivePoints
from engine.scripted.ruleset import Options
from engine.scripted.ruleset_file import built_in, ruleset_named
from engine.scripted.scripting import Intend, LockIn, Pick, Script, ScriptForMe, Unlock, slots_of
from engine.scripted.spending import KeepRoll, SpendPoint
from engine.scripted.styles import Style
from engine.scripted.swapping import DropSwap, Swap
from engine.scripted.swaps import Swaps
from engine.table import replacing, seating
from engine.table.arriving import SitOut
from engine.table.concealing import Conceal, ShowFoe
from engine.table.consent import Answer
from engine.table.deadlines import Force, Tick, due
from engine.table.deciding import Opening
from engine.table.descriptions import UsePost
from engine.table.endings import Cancel, Concede, Finalise, Rematch, Undo
from engine.table.erasing import Forget
from engine.table.leaving import LeaveAbandoned, TurnDown
from engine.table.scenes import NextScene
from engine.table.state import Mode, Stage, Timeout
from engine.table.steering import Pause, Recall, ReportUnreachable, Resume
from tests.playing import ADMIN, GM, HERE, JAX, KIRA, MIRA, ZED, Session

PEOPLE = (GM, KIRA, JAX, MIRA, ZED, ADMIN)
ORDERS = (1, 0, 2), (1, 0, 2), (0, 2, 1), (2, 1, 0), (0, 1, 2)
GEAR_LISTS = "", "rope", "sword +2 attack, shield +1, map", "axe +1s attack, -1 defend"


class SolverThatNeverAnswers:
    def solution_if_ready(self, matchup, standing, opening, asker):
        return None


def wander(seed, steps=150, opens=None, moves=None):
    """Yields the session with each move to try. The caller plays it, or is refused.

    After a rematch or a next scene, the walk goes on in the new conflict, with a new session.
    """
    luck = random.Random(seed)
    session = (opens or _open)(luck, seed)
    for _ in range(steps):
        if session.last.sequel:
            session = session.sequel()
        table = session.table
        if table.stage is Stage.SEALED and not (table.began and table.hides_foe):
            return
        at = due(table)
        if at and table.stage is Stage.PLAYING and luck.random() < _hurry(session):
            session.context = replace(session.context, now=max(at, session.context.now))
            yield session, None, Tick()
        else:
            yield session, *(moves or _move)(luck, session)


def one_of(luck, moves):
    """Picks from `(weight, actor, make_command)`, and makes only the command that is picked."""
    ((_, actor, make_command),) = luck.choices(moves, [weight for weight, _, _ in moves])
    return actor, make_command()


def _hurry(session):
    return 0.7 if session.table.clock.step_at else 0.05


def _ruleset(luck):
    options = Options(*(luck.random() < 0.2 for _ in range(5)))
    ruleset = ruleset_named("pools") if luck.random() < 0.3 else luck.choice([*built_in().values()])
    return replace(ruleset, options=options)


def _open(luck, seed):
    board = Board(
        _ruleset(luck),
        luck.choice([*Pace]),
        contest=Contest(opens=luck.random() < 0.1),
        length=luck.choice([Length.BOOK, Length.BOOK, *Length]),
    )
    mode = luck.choice([Mode.GM, Mode.GM, Mode.GM, Mode.TEAMS, Mode.DUEL])
    foe = SetUp("Vexa", luck.choice(["9", "party +1"]), "sabre +1, cloak")
    setup = {Mode.GM: (foe, Conceal(luck.random() < 0.5)), Mode.DUEL: (Join("8"),)}
    opening = Opening(
        SCRIPTED,
        board,
        mode,
        replace(HERE, in_dms=mode is Mode.DUEL and luck.random() < 0.5),
        setup.get(mode, ()),
        deadline=luck.choice([None, timedelta(hours=1)]),
        on_timeout=luck.choice([*Timeout]),
    )
    session = Session(opening, GM, f"walk{seed}-")
    session.context = replace(session.context, computer=Opponent(SolverThatNeverAnswers()))
    return session


class _Draw:
    """The people and values that one step may use, drawn before its move is chosen."""

    def __init__(self, luck, session):
        table, known = session.table, {person.user: person for person in PEOPLE}
        awaited = [known[table.people[who].user] for who in session.view().waiting_for]
        self.luck, self.session = luck, session
        self.host, self.other = known.get(table.people[table.host].user, GM), luck.choice(PEOPLE)
        self.actor = luck.choice(awaited if awaited and luck.random() < 0.8 else PEOPLE)
        self.side, self.member = luck.choice((0, 1)), f"#{luck.randint(1, 5)}"
        self.number = str(luck.choice([luck.randint(3, 9), luck.randint(-1, 30)]))
        self.gear = luck.choice(GEAR_LISTS)

    def points(self):
        seats = tuple(seat.id for seat in self.session.table.seats if self.luck.random() < 0.8)
        kinds = system_of(self.session.board.ruleset).point_kinds
        return GivePoints(seats, tuple((kind, self.luck.choice("0123")) for kind in kinds))

    def script(self):
        """Usually of the length that the actor owes."""
        view = self.session.view(self.actor)
        owed = len(slots_of(view.board, view.side, view.my_seats))
        length = owed if self.luck.random() < 0.9 else self.luck.randint(1, 3)
        return Script(tuple(self.luck.choices(ACTIONS, (2, 1, 1, 2), k=length)))

    def order(self):
        """Usually the one that a teammate has asked for, if any has."""
        secrets = self.session.view(self.actor).secrets
        asked = [s.value.asked for s in secrets if isinstance(s.value, Swaps) and s.value.asked]
        return self.luck.choice(asked if asked and self.luck.random() < 0.8 else ORDERS)


def _move(luck, session):
    table, pick, draw = session.table, luck.choice, _Draw(luck, session)
    host, other = draw.host, draw.other
    if table.proposal and luck.random() < 0.6:
        return pick([host, other]), Answer(table.proposal.number, luck.random() < 0.8)
    if table.arrivals and luck.random() < 0.3:
        return pick([host, host, other]), Answer(pick(table.arrivals).number, luck.random() < 0.8)
    if table.clock.paused and luck.random() < 0.5:
        return host, Resume()
    if table.stage is Stage.LOBBY:
        moves = _in_the_lobby(draw)
    elif table.over:
        moves = _after_the_end(draw)
    else:
        is_scripting = session.view().wait.secret
        usual = _scripting(draw) if is_scripting == (luck.random() < 0.9) else _rolling(draw)
        moves = [*usual, *_steering(draw)]
    moves += [
        (2, host, lambda: replacing.Replace(draw.member, other.user, other.name)),
        (1, pick([host, ADMIN]), lambda: replacing.HandOver(other.user, other.name)),
        (2, other, lambda: pick([TurnDown(), LeaveAbandoned()])),
        (0.1, None, lambda: Forget(other.user)),
    ]
    return one_of(luck, moves)


def _in_the_lobby(draw):
    luck, host, other, number, gear = draw.luck, draw.host, draw.other, draw.number, draw.gear
    has_a_foe = draw.session.table.team(0)
    return [
        (16, other, lambda: Join(number, gear=gear, goal="To win", side=draw.side)),
        (1, other, seating.Leave),
        (1, other, seating.Lead),
        (0.5, host, lambda: seating.Remove(luck.randint(1, 5))),
        (0.5 if has_a_foe else 9, host, lambda: SetUp("Oro", luck.choice([number, "party"]), gear)),
        (1.5, host, lambda: AddNpc("", number, gear=gear)),
        (1, host, lambda: Change(member=draw.member, modifier=number, gear=gear)),
        (0.5, host, lambda: Change(strikes=luck.choice(["5/", "/2", "3/4"]))),
        (0.5, host, lambda: SetOptions(length=luck.choice([*Length]))),
        (0.5, host, lambda: SetOptions(_ruleset(luck))),
        (0.5, host, lambda: Conceal(luck.random() < 0.5)),
        (4, host, draw.points),
        (0.5, host, lambda: BeginAtLength(luck.choice([*Length]))),
        (4, host, seating.Begin),
    ]


def _scripting(draw):
    luck, actor = draw.luck, draw.actor
    return [
        (10, actor, lambda: Pick(luck.randrange(3), luck.choice(ACTIONS))),
        (2, actor, lambda: Intend(((luck.randrange(3), "In secret"),))),
        (45, actor, draw.script),
        (3, actor, LockIn),
        (2, actor, lambda: LockIn((), answers_reveals=bool(draw.side))),
        (2, actor, lambda: LockIn(((luck.randrange(3), "By post"),), bool(draw.side))),
        (25, actor, lambda: Swap(draw.order())),
        (1, actor, lambda: DropSwap(draw.order())),
        (4, draw.host, lambda: ScriptForMe(luck.choice([*Style]))),
        (2, draw.other, Unlock),
    ]


def _rolling(draw):
    luck, board, pick = draw.luck, draw.session.board, draw.luck.choice
    host, other, actor, side, number = draw.host, draw.other, draw.actor, draw.side, draw.number
    items, lenders = pick((None, (0,))), (None, (luck.randint(2, 5),))
    offered = [spend for spends in board.offered for spend in spends]
    choosing = 30 if board.choices else 1
    return [
        (25 if offered else 0.5, actor, lambda: SpendPoint(pick(offered or [*Spend]))),
        (10 if offered else 0.5, actor, KeepRoll),
        (8, actor, lambda: Describe(pick(["", "Aloud"]))),
        (2, actor, lambda: Adjust((None, number), (pick((None, 1)), pick((None, -2))))),
        (4, actor, lambda: Describe("Thus", None, AskedNumbers(number, "Guile", items))),
        (2, host, lambda: Adjust(struck_lenders=lenders, versus=bool(side))),
        (4, other, lambda: Help("Like so")),
        (1, host, lambda: Adjust(gear=(None, pick((None, ()))), helped=(False, bool(side)))),
        (2, actor, lambda: UsePost("*A post*", f"https://post/{number}", HERE.channel, None)),
        (1 if offered else 45, actor, RollNow),
        (choosing, actor, lambda: ChooseTier(side, pick(("both", "disarm")))),
        (choosing, actor, lambda: Disarm(side, pick((None, 0, 1, 2)), pick(["", "Nerve"]))),
        (2, other, DrawOut),
    ]


def _steering(draw):
    luck, pick, host, other = draw.luck, draw.luck.choice, draw.host, draw.other
    member, number, gear, side = draw.member, draw.number, draw.gear, draw.side
    owed = pick(draw.session.board.unnamed or [None])
    return [
        (2, other, lambda: NameLoss(owed.card, owed.winner, "Footing") if owed else Recall()),
        (3, host, draw.points),
        (3, host, Undo),
        (1, host, Force),
        (0.5, host, Pause),
        (1, host, lambda: Change(strikes=f"{luck.randint(0, 9)}/", edge=pick([None, "1/-2"]))),
        (0.5, host, lambda: Change(starting_strikes=pick(["5/", "/2", "3/4"]))),
        (2, host, lambda: Change(member=member, modifier=number, gear=pick([None, gear]))),
        (0.5, host, lambda: Change(member=member, another_stat=number, stat="Wits")),
        (1, host, lambda: Change(pace=pick([*Pace]))),
        (0.7, host, lambda: Change(computer=pick([pick([*Style]), "off"]))),
        (1, host, lambda: AddPlayer(other.user, other.name, number, side)),
        (1.5, other, lambda: Join(number, pick(["", "Tam"]), gear=gear, side=side)),
        (1, host, lambda: AddNpc("", number, gear=gear)),
        (2, host, lambda: SitOut(luck.randint(1, 6), luck.random() < 0.7)),
        (0.3, other, Settle),
        (0.5, other, lambda: pick([Concede(), Cancel()])),
        (0.5, None, lambda: ReportUnreachable(other.user)),
    ]


def _after_the_end(draw):
    luck, host, after = draw.luck, draw.host, draw.session.table.followed_by
    carried = frozenset(loss for loss in (GEAR, STRIKES) if luck.random() < 0.7)
    return [
        (6, host, Undo),
        (1, host, Finalise),
        (1, luck.choice([host, draw.other]), ShowFoe),
        (3, host, Rematch),
        (6, host, lambda: NextScene(after, carried, same_foes=luck.random() < 0.6)),
        (1, draw.actor, KeepRoll),
        (1, host, draw.points),
    ]
