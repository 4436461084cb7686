"""Plays conflicts on the pure rules, with no database and no Discord."""

import copy
import itertools
import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from engine.errors import Refusal
from engine.games import GAMES
from engine.record import read_record
from engine.scripted.actions import parse_script
from engine.scripted.board import Board, Pace
from engine.scripted.duel_terms import SetDuelTerms
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SetUp
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.scripting import Script
from engine.table.deadlines import Tick, due
from engine.table.deciding import Opening, decide, open_conflict
from engine.table.matches import SetBestOf
from engine.table.preferences import SettingsOfServer
from engine.table.seating import Begin
from engine.table.state import Mode, Place
from engine.table.turn import Actor, Context
from engine.verifying import verify_record

HERE = Place(server=1, channel=10)
GM, KIRA, JAX, MIRA, ZED = (
    Actor(user, name, HERE.server, HERE.channel)
    for user, name in enumerate(("GM", "Kira", "Jax", "Mira", "Zed"), 101)
)
ADMIN = Actor(200, "Admin", HERE.server, HERE.channel, manager=True)


class Session:
    def __init__(self, opening, host, seed="seed", loaded=()):
        numbers = itertools.count(1)
        self.context = Context(
            datetime(2026, 1, 1, tzinfo=UTC), lambda: (f"c{(n := next(numbers))}", f"{seed}{n}")
        )
        self.context, self.history = replace(self.context, loaded=dict(loaded)), []
        self.keep_decision(open_conflict(opening, host, self.context))

    table = property(lambda self: self.conflict.table)
    board = property(lambda self: self.conflict.board)
    standing = property(lambda self: self.board.position.standing)
    game = property(lambda self: GAMES[self.conflict.game])

    def play(self, actor, command, prompt=None):
        return self.keep_decision(
            decide(self.game, self.conflict, actor, command, self.context, prompt)
        )

    def attempt(self, conflict, actor, command):
        """The decision, or the refusal's text, of a move that is not kept."""
        of_a_sequel = f"{conflict.table.id}+", f"{conflict.seed}+"
        context = replace(self.context, new_id_and_seed=lambda: of_a_sequel)
        try:
            return decide(self.game, conflict, actor, command, context)
        except Refusal as refusal:
            return str(refusal)

    def script(self, actor, actions):
        return self.play(actor, Script(parse_script(actions)))

    def accept(self, actor):
        """Takes up an even challenge."""
        return self.play(actor, Join(None))

    def view(self, actor=None):
        return self.game.view(self.conflict, actor and self.table.who(actor.user))

    def wait(self, **time):
        """Lets time pass, with the clock ticking whenever something is due."""
        until = self.context.now + timedelta(**time)
        while (at := due(self.table)) and at <= until:
            self.context = replace(self.context, now=max(at, self.context.now))
            self.play(None, Tick())
        self.context = replace(self.context, now=until)

    def events(self, kind):
        return [entry.event for entry in self.history if isinstance(entry.event, kind)]

    @property
    def waiting_for(self):
        return {self.table.people[who].name for who in self.view().waiting_for}

    def sequel(self):
        """A session for the conflict that the last move opened."""
        following = copy.copy(self)
        following.history = []
        following.keep_decision(self.last.sequel)
        return following

    def keep_decision(self, outcome):
        self.conflict, self.last = outcome.conflict, outcome
        self.history += outcome.entries
        return outcome


def _board(ruleset, pace):
    return Board(ruleset_named(ruleset) if isinstance(ruleset, str) else ruleset, Pace(pace))


def against_gm(
    *players,
    modifiers=(5, 4),
    gear=("", ""),
    strikes=None,
    ruleset="minimal-recovery",
    pace="narrated",
    seed="seed",
    **terms,
):
    """A GM's conflict that has begun."""
    set_up = SetUp("Vexa", str(modifiers[0]), gear[0], strikes=strikes)
    opening = Opening(SCRIPTED, _board(ruleset, pace), Mode.GM, HERE, (set_up,), **terms)
    session = Session(opening, GM, seed)
    for player in players or (KIRA,):
        session.play(player, Join(str(modifiers[1]), gear=gear[1]))
    session.play(GM, Begin())
    return session


def after_scripts(first, second, **terms):
    """A GM's conflict in which the GM and Kira have locked in these scripts."""
    session = against_gm(**terms)
    session.script(GM, first)
    session.script(KIRA, second)
    return session


def duel(modifiers=(5, 4), ruleset="minimal-recovery", pace="quick", seed="seed", **terms):
    """Kira's challenge, which Jax has accepted."""
    setup = (Join(str(modifiers[0])),)
    opening = Opening(SCRIPTED, _board(ruleset, pace), Mode.DUEL, HERE, setup, **terms)
    session = Session(opening, KIRA, seed)
    session.play(JAX, Join(str(modifiers[1])))
    return session


def challenge(
    modifier,
    gear="",
    even=False,
    best_of=1,
    settings=None,
    more=(),
    place=HERE,
    ruleset="minimal-recovery",
    pace="quick",
    **terms,
):
    """Kira's challenge to anyone, under a server's `settings`."""
    setup = *more, Join(modifier, gear=gear), SetDuelTerms(even), SetBestOf(best_of)
    opening = Opening(SCRIPTED, _board(ruleset, pace), Mode.DUEL, place, setup, **terms)
    return Session(opening, KIRA, loaded={SettingsOfServer(HERE.server): settings})


def verify(record):
    """Checks a record that has been read as JSON, and counts its dice."""
    return verify_record(read_record(json.dumps(record).encode()))
