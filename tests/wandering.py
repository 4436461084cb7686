"""Seeded walks through scripted conflicts, in which anyone may try anything at any time."""

import random
from dataclasses import replace
from datetime import timedelta

from engine.scripted.actions import ACTIONS
from engine.scripted.adjusting import Adjust, AskedNumbers
from engine.scripted.board import Board, Contest, Pace
from engine.scripted.choices import ChooseTier, Disarm, NameLoss
from engine.scripted.contest import DrawOut, Settle
from engine.scripted.corrections import Change
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import Spend
from engine.scripted.game import SCRIPTED
from engine.scripted.helping import Help
from engine.scripted.lobby import AddNpc, AddPlayer, Join, SetUp
from engine.scripted.narration import Describe, RollNow
from engine.scripted.points import GivePoints
from engine.scripted.ruleset import Options
from engine.scripted.ruleset_file import built_in
from engine.scripted.scripting import Intend, LockIn, Pick, Script, Unlock
from engine.scripted.spending import KeepRoll, SpendPoint
from engine.scripted.swapping import DropSwap, Swap
from engine.table import replacing, seating
from engine.table.arriving import SitOut
from engine.table.consent import Answer
from engine.table.deadlines import Force, Tick, due
from engine.table.deciding import Opening
from engine.table.descriptions import UsePost
from engine.table.endings import Cancel, Concede, Undo
from engine.table.erasing import Forget
from engine.table.leaving import LeaveAbandoned, TurnDown
from engine.table.state import Mode, Stage, Timeout
from engine.table.steering import Pause, Recall, ReportUnreachable, Resume
from tests.playing import ADMIN, GM, HERE, JAX, KIRA, MIRA, ZED, Session

PEOPLE = (GM, KIRA, JAX, MIRA, ZED, ADMIN)
ORDERS = (1, 0, 2), (1, 0, 2), (0, 2, 1), (0, 1, 2)


def wander(seed, steps=150, opens=None, moves=None):
    """Yields the session with each move to try. The caller plays it, or is refused."""
    luck = random.Random(seed)
    session = (opens or _open)(luck, seed)
    for _ in range(steps):
        if session.table.stage is Stage.SEALED:
            return
        at = due(session.table)
        if at and session.table.stage is Stage.PLAYING and luck.random() < _hurry(session):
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


def _open(luck, seed):
    options = Options(*(luck.random() < 0.2 for _ in range(5)))
    ruleset = replace(luck.choice([*built_in().values()]), options=options)
    board = Board(ruleset, luck.choice([*Pace]), contest=Contest(opens=luck.random() < 0.1))
    mode = luck.choice([Mode.GM, Mode.GM, Mode.TEAMS, Mode.DUEL])
    setup = {Mode.GM: (SetUp("Vexa", "9", "sabre +1, cloak"),), Mode.DUEL: (Join("8"),)}
    opening = Opening(
        SCRIPTED,
        board,
        mode,
        replace(HERE, in_dms=mode is Mode.DUEL and luck.random() < 0.5),
        setup.get(mode, ()),
        deadline=luck.choice([None, timedelta(hours=1)]),
        on_timeout=luck.choice([*Timeout]),
    )
    return Session(opening, GM, f"walk{seed}-")


def _move(luck, session):
    table, pick = session.table, luck.choice
    known = {person.user: person for person in PEOPLE}
    awaited = [known[table.people[who].user] for who in session.view().waiting_for]
    host, other = known.get(table.people[table.host].user, GM), pick(PEOPLE)
    actor = pick(awaited if awaited and luck.random() < 0.8 else PEOPLE)
    side, member, number = pick((0, 1)), f"#{luck.randint(1, 5)}", str(luck.randint(-1, 20))
    gear = pick(["", "rope", "sword +2 attack, shield +1, map", "axe +1s attack, -1 defend"])
    if table.proposal and luck.random() < 0.6:
        return pick([host, other]), Answer(table.proposal.number, luck.random() < 0.8)
    if table.arrivals and luck.random() < 0.3:
        return pick([host, host, other]), Answer(pick(table.arrivals).number, luck.random() < 0.8)
    if table.clock.paused and luck.random() < 0.5:
        return host, Resume()
    if table.stage is Stage.LOBBY:
        moves = [
            (12, other, lambda: Join(number, gear=gear, goal="To win", side=side)),
            (1, other, seating.Leave),
            (1, other, seating.Lead),
            (0.5, host, lambda: seating.Remove(luck.randint(1, 5))),
            (1, host, lambda: AddNpc("", number, gear=gear)),
            (1, host, lambda: Change(member=member, modifier=number, gear=gear)),
            (4, host, seating.Begin),
        ]
    else:
        owed = pick(session.board.unnamed or [None])
        length, items = pick((1, 2, 3, 3)), pick((None, (0,)))
        offered = [spend for spends in session.board.offered for spend in spends]
        kinds = system_of(session.board.ruleset).point_kinds
        points = tuple((kind, pick("012")) for kind in kinds)
        moves = [
            (8, actor, lambda: Pick(luck.randrange(3), pick(ACTIONS))),
            (2, actor, lambda: Intend(((luck.randrange(3), "In secret"),))),
            (25, actor, lambda: Script(tuple(luck.choices(ACTIONS, (1, 1, 1, 2), k=length)))),
            (2, actor, LockIn),
            (1, actor, lambda: LockIn(((luck.randrange(3), "By post"),), bool(side))),
            (4, actor, lambda: Swap(pick(ORDERS))),
            (0.5, actor, lambda: DropSwap(pick(ORDERS))),
            (3, host, lambda: GivePoints(tuple(seat.id for seat in table.seats), points)),
            (30 if offered else 0.5, actor, lambda: SpendPoint(pick(offered or [*Spend]))),
            (15 if offered else 0.5, actor, KeepRoll),
            (1, other, Unlock),
            (8, actor, lambda: Describe(pick(["", "Aloud"]))),
            (2, actor, lambda: Adjust((None, number), (pick((None, 1)), pick((None, -2))))),
            (4, actor, lambda: Describe("Thus", None, AskedNumbers(number, "Guile", items))),
            (
                2,
                host,
                lambda: Adjust(struck_lenders=(None, (luck.randint(2, 5),)), versus=bool(side)),
            ),
            (4, other, lambda: Help("Like so")),
            (1, host, lambda: Adjust(gear=(None, pick((None, ()))), helped=(False, bool(side)))),
            (2, actor, lambda: UsePost("*A post*", f"https://post/{number}", HERE.channel, None)),
            (14, actor, RollNow),
            (6, actor, lambda: ChooseTier(side, pick(("both", "disarm")))),
            (6, actor, lambda: Disarm(side, pick((None, 0, 1, 2)), pick(["", "Nerve"]))),
            (2, other, lambda: NameLoss(owed.card, owed.winner, "Footing") if owed else Recall()),
            (3, host, Undo),
            (1, host, Force),
            (0.5, host, Pause),
            (1, host, lambda: Change(strikes=f"{luck.randint(0, 9)}/", edge=pick([None, "1/-2"]))),
            (1, host, lambda: Change(member=member, modifier=number, gear=gear)),
            (1, host, lambda: Change(pace=pick([*Pace]))),
            (1, host, lambda: AddPlayer(other.user, other.name, number, side)),
            (1.5, other, lambda: Join(number, pick(["", "Tam"]), gear=gear, side=side)),
            (1, host, lambda: AddNpc("", number, gear=gear)),
            (2, host, lambda: SitOut(luck.randint(1, 6), luck.random() < 0.7)),
            (2, other, DrawOut),
            (0.3, other, Settle),
            (0.3, other, lambda: pick([Concede(), Cancel()])),
            (0.5, None, lambda: ReportUnreachable(other.user)),
        ]
    moves += [
        (2, host, lambda: replacing.Replace(member, other.user, other.name)),
        (1, pick([host, ADMIN]), lambda: replacing.HandOver(other.user, other.name)),
        (3, other, lambda: pick([TurnDown(), LeaveAbandoned()])),
        (0.1, None, lambda: Forget(other.user)),
    ]
    return one_of(luck, moves)
