"""Three properties of every command that edits a scripted conflict, over seeded tables."""

import random
from copy import copy

import pytest

from engine.record import read_record, write_record
from engine.scripted.actions import ACTIONS
from engine.scripted.adjusting import Adjust
from engine.scripted.board import Board
from engine.scripted.corrections import Change
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SetUp
from engine.scripted.narration import RollNow
from engine.scripted.options import SetOptions
from engine.scripted.ruleset_file import ruleset_named
from engine.table.consent import Answer
from engine.table.deciding import Opening
from engine.table.endings import Concede, Finalise, Rematch, Undo
from engine.table.scenes import NextScene
from engine.table.seating import Begin
from engine.table.state import Mode
from engine.verifying import verify_record
from tests.playing import GM, HERE, JAX, KIRA, Session

SEEDS = range(24)
HOLDERS = {1: GM, 2: KIRA, 3: JAX}
"""Who holds each seat."""


def some(luck, what):
    """Something that could be typed for a member."""
    if what == "modifier":
        usual = luck.randint(4, 15)
        return luck.choice([f"{usual:+}", f"{usual:+}, defend {luck.randint(0, 3):+}"])
    if what == "gear":
        return ", ".join(luck.sample(["rope", "torch", "axe +1", "shield +2 defend"], 2))
    return f"{what} {luck.randrange(1000)}"


def lobby(luck, modifiers=None):
    """Vexa against Kira and Jax, with everything filled in."""
    modifiers = modifiers or {seat: some(luck, "modifier") for seat in HOLDERS}
    setup = SetUp("Vexa", modifiers[1], "sabre +1", "Win", "Live"), SetOptions(means="Menace")
    board = Board(ruleset_named("minimal-recovery"))
    session = Session(Opening(SCRIPTED, board, Mode.GM, HERE, setup), GM)
    session.play(KIRA, Join(modifiers[2], "Voss", "Fencing", "rapier +1"))
    session.play(JAX, Join(modifiers[3], "Rook", "Luck", "dice"))
    return session


def reveal(session, foe, party):
    """Begins, and scripts a round. The lead has its first and last exchanges."""
    session.play(GM, Begin())
    session.script(GM, foe)
    lead, second = (HOLDERS[seat.id] for seat in session.table.team(1))
    session.script(lead, party[::2])
    session.script(second, party[1])


def disarm_the_lead(session):
    """Plays an exchange in which the lead surely loses their item, and one in which Vexa is hit."""
    reveal(session, "mfa", "maf")
    session.play(GM, Adjust(("+40", "-40")))
    session.play(GM, RollNow())
    session.play(GM, RollNow())


def somewhere(luck):
    """A lobby, a conflict with losses, or a next scene that carries them."""
    session, stage = lobby(luck), luck.choice(["lobby", "play", "next scene"])
    if luck.random() < 0.3:
        session.play(GM, SetUp(strikes="9/"))
    if stage != "lobby":
        disarm_the_lead(session)
    if stage == "next scene":
        session.play(GM, Concede())
        going_on = NextScene(carried=frozenset({"gear", "strikes"}), same_foes=True)
        session.conflict = session.play(GM, going_on).sequel.conflict
    return session


def edit(luck, session, seat, what, text):
    """Edits one thing of one member, by any of the routes that are open."""
    routes = []
    if what in ("modifier", "gear"):
        routes.append((GM, Change(member=f"#{seat}", **{what: text})))
    if seat != 1:
        routes.append((HOLDERS[seat], Join(**{"modifier": None, what: text})))
    elif not session.table.began:
        routes += [(GM, SetUp(**{what: text}))] if what != "means" else []
        routes += [(GM, SetOptions(**{what: text}))] if what in ("gear", "means") else []
    if routes:
        session.play(*luck.choice(routes))
    for request in session.table.arrivals:
        session.play(GM, Answer(request.number, agree=True))


def facts(session):
    """All that a table could see of the numbers, now and in a rematch."""
    found = {}
    for seat in session.table.seats:
        member = session.board.after_disarms(seat.id)
        found[seat.id, "name"], found[seat.id, "means"] = seat.name, seat.means
        found[seat.id, "modifier"] = str(member.modifiers)
        found[seat.id, "gear"] = ", ".join(map(str, session.board.gear_left(seat.id).values()))
    found["goals"] = [goal.text for goal in session.table.goals]
    later = copy(session)
    later.history = []
    if not later.table.began:
        later.play(GM, Begin())
    found["strikes"] = later.standing.strikes, later.standing.full
    found["edge"] = later.standing.edge
    later.play(GM, Concede())
    later.conflict = later.play(GM, Rematch()).sequel.conflict
    later.play(GM, Begin())
    found["rematch"] = later.standing.full
    return found


def differences(before, after):
    return {key for key in before if before[key] != after[key]}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_changes_only_what_was_edited(seed):
    luck = random.Random(seed)
    session = somewhere(luck)
    before = facts(session)
    for what in ("name", "means", "modifier", "gear"):
        seat = luck.choice([*HOLDERS])
        follows = {"strikes", "rematch"} if what == "modifier" else set()
        edit(luck, session, seat, what, some(luck, what))
        assert differences(before, facts(session)) <= {(seat, what), *follows}
        edit(luck, session, seat, what, before[seat, what])
        assert facts(session) == before, "editing it back restores everything"
    if session.table.began:
        session.play(GM, Change(strikes="1/1"))
        assert differences(before, facts(session)) == {"strikes"}
        assert session.standing.full == before["strikes"][1]
    else:
        session.play(GM, SetUp(strikes=""))
        untyped = facts(session)
        session.play(GM, SetUp(strikes="20/20"))
        session.play(GM, SetUp(strikes=""))
        assert facts(session) == untyped


@pytest.mark.parametrize("seed", SEEDS)
def test_the_same_facts_give_the_same_numbers_by_any_route(seed):
    luck = random.Random(seed)
    true = {seat: some(luck, "modifier") for seat in HOLDERS}
    direct, roundabout = lobby(luck, true), lobby(luck)
    for session in direct, roundabout:
        session.play(GM, SetUp(strikes=["", "", "12/", "/12"][seed % 4]))
    # Attack against Feint needs no dice, so both tables take the same damage.
    steps = [lambda s: reveal(s, "ffa", "aaf"), *[lambda s: s.play(GM, RollNow())] * 3]
    for step in steps[: luck.randint(0, 4)]:
        step(direct), step(roundabout)
    for seat in luck.sample([*HOLDERS], 3):
        for typed in f"{luck.randint(-2, 20):+}", true[seat]:
            edit(luck, roundabout, seat, "modifier", typed)
    assert facts(roundabout) == facts(direct)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_undo_takes_back_the_roll_and_nothing_else(seed):
    luck = random.Random(seed)
    unrolled = lobby(luck)
    reveal(unrolled, *("".join(luck.choice(ACTIONS)[0] for _ in range(3)) for _ in range(2)))
    undone, rolls = copy(unrolled), luck.randint(1, 2)
    undone.history = [*unrolled.history]
    for _ in range(rolls):
        undone.play(GM, RollNow())
    seat, modifier = luck.choice([*HOLDERS]), some(luck, "modifier")
    typed = Change(starting_strikes=f"{luck.randint(1, 20)}/", edge=luck.choice([None, "+1/-2"]))
    for session in unrolled, undone:
        route = random.Random(seed)
        edit(route, session, seat, "modifier", modifier)
        session.play(GM, typed)
        held = ", ".join(map(str, session.board.gear_left(seat).values()))
        edit(route, session, seat, "gear", f"{held}, torch")
    for _ in range(rolls):
        undone.play(GM, Undo())
    assert facts(undone) == facts(unrolled)
    undone.play(GM, Concede())
    undone.play(GM, Finalise())
    verify_record(read_record(write_record(undone.view(), undone.history)))
