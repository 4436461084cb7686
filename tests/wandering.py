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
from engine.scripted.game import SCRIPTED
from engine.scripted.helping import Help
from engine.scripted.lobby import AddNpc, AddPlayer, Join, SetUp
from engine.scripted.narration import Describe, RollNow
from engine.scripted.ruleset import Options
from engine.scripted.ruleset_file import built_in
from engine.scripted.scripting import Intend, LockIn, Pick, Script, Unlock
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
    gear = pick(["", "rope", "sword +2 attack, shield +1, map"])
    if table.proposal and luck.random() < 0.6:
        return pick([host, other]), Answer(table.proposal.number, luck.random() < 0.8)
    if table.arrivals and luck.random() < 0.3:
        return pick([host, host, other]), Answer(pick(table.arrivals).number, luck.random() < 0.8)
    if table.clock.paused and luck.random() < 0.5:
        return host, Resume()
    if table.stage is Stage.LOBBY:
        moves = {
            (other, Join(number, gear=gear, goal="To win", side=side)): 12,
            (other, seating.Leave()): 1,
            (other, seating.Lead()): 1,
            (host, seating.Remove(luck.randint(1, 5))): 0.5,
            (host, AddNpc("", number, gear=gear)): 1,
            (host, Change(member=member, modifier=number, gear=gear)): 1,
            (host, seating.Begin()): 4,
        }
    else:
        owed = pick(session.board.unnamed or [None])
        moves = {
            (actor, Pick(luck.randrange(3), pick(ACTIONS))): 8,
            (actor, Intend(((luck.randrange(3), "In secret"),))): 2,
            (actor, Script(tuple(luck.choices(ACTIONS, (1, 1, 1, 2), k=pick((1, 2, 3, 3)))))): 25,
            (actor, LockIn()): 2,
            (other, Unlock()): 1,
            (actor, Describe(pick(["", "Aloud"]))): 8,
            (actor, Adjust((None, number), (pick((None, 1)), pick((None, -2))))): 2,
            (actor, Describe("Thus", None, AskedNumbers(number, "Guile", pick((None, (0,)))))): 4,
            (other, Help("Like so")): 4,
            (host, Adjust(gear=(None, pick((None, ()))), helped=(False, pick((True, False))))): 1,
            (actor, UsePost("*A post*", f"https://post/{number}", HERE.channel, None)): 2,
            (actor, RollNow()): 14,
            (actor, ChooseTier(side, pick(("both", "disarm")))): 6,
            (actor, Disarm(side, pick((None, 0, 1, 2)), pick(["", "Nerve"]))): 6,
            (other, NameLoss(owed.card, owed.winner, "Footing") if owed else Recall()): 2,
            (host, Undo()): 3,
            (host, Force()): 1,
            (host, Pause()): 0.5,
            (host, Change(strikes=f"{luck.randint(0, 9)}/", edge=pick([None, "1/-2"]))): 1,
            (host, Change(member=member, modifier=number, gear=gear)): 1,
            (host, Change(pace=pick([*Pace]))): 1,
            (host, AddPlayer(other.user, other.name, number, side)): 1,
            (other, Join(number, pick(["", "Tam"]), gear=gear, side=side)): 1.5,
            (host, AddNpc("", number, gear=gear)): 1,
            (host, SitOut(luck.randint(1, 6), luck.random() < 0.7)): 2,
            (other, DrawOut()): 2,
            (other, Settle()): 0.3,
            (other, pick([Concede(), Cancel()])): 0.3,
            (None, ReportUnreachable(other.user)): 0.5,
        }
    moves[host, replacing.Replace(member, other.user, other.name)] = 2
    moves[pick([host, ADMIN]), replacing.HandOver(other.user, other.name)] = 1
    moves[other, pick([TurnDown(), LeaveAbandoned()])] = 3
    moves[None, Forget(other.user)] = 0.1
    return luck.choices([*moves], [*moves.values()])[0]
