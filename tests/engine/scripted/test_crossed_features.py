"""Points, swaps, lengths, pools and hidden foes, each met by every way of steering a conflict.

These follow the same seeded walks as `test_properties.py`, with checks that know the scripted game.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

import pytest

from bot.table.cards import conflict as cards
from bot.table.cards import manage, transcript
from bot.table.cards.game import GAME_CARDS
from engine.errors import Refusal
from engine.scripted import score
from engine.scripted.board import Phase
from engine.scripted.combatant import Modifiers
from engine.scripted.events import Began, PointsGiven, Resolved, Undone
from engine.scripted.odds.review.played import played_conflict
from engine.scripted.odds.situation import situation
from engine.scripted.points import points_left
from engine.scripted.secret_script import pick_of, swaps_of
from engine.scripted.spending import KeepRoll, SpendPoint
from engine.scripted.swapping import Swap
from engine.scripted.swaps import swaps_key
from engine.sides import SIDES
from engine.table.concealing import ShowFoe
from engine.table.deadlines import Force
from engine.table.deciding import decide
from engine.table.endings import Rematch
from engine.table.erasing import Forget
from engine.table.state import Stage
from tests.wandering import PEOPLE, wander


@pytest.mark.parametrize("seed", range(100, 106))
def test_what_holds_however_the_features_meet(seed):
    for _, moves_of_one_conflict in groupby(wander(seed), lambda move: move[0].table.id):
        check_one_conflict(moves_of_one_conflict)


def check_one_conflict(moves):
    points_brought = {}
    for session, actor, command in moves:
        before = session.conflict
        outcome = session.attempt(before, actor, command)
        assert actor or not isinstance(outcome, str), "Feint's own moves are never refused"
        check_that_players_learn_nothing_of_the_foe(session, actor, command, outcome)
        if isinstance(outcome, str):
            continue
        session.keep_decision(outcome)
        if not before.table.began:
            points_brought = dict(session.board.points)
        for latecomer in session.table.seats[len(before.table.seats) :]:
            points_brought[latecomer.id] = session.board.points.get(latecomer.id, {})
        if before.table.hides_foe and before.table.began:
            assert session.table.hides_foe != isinstance(command, ShowFoe)
        if outcome.sequel:
            check_the_sequel(session, outcome.sequel.conflict, isinstance(command, Rematch))
        if session.table.began:
            check_the_points(session, points_brought)
            check_the_strikes_of_a_length(session)
            check_who_acts(before, session.conflict)
        if session.table.stage is Stage.PLAYING and not session.table.clock.paused:
            check_that_play_can_go_on(session)
            check_that_what_is_offered_can_be_done(session)
    check_that_the_whole_story_can_be_told(session)


def expect_possible(session, who, command):
    user = None if who is None else session.table.people[who].user
    actor = next((person for person in PEOPLE if person.user == user), None)
    return decide(session.game, session.conflict, actor, command, session.context)


def check_that_play_can_go_on(session):
    """The GM can move it on, its odds can be read, and nothing holds up an erasure."""
    table, view = session.table, session.game.view(session.conflict, session.table.host)
    if table.gm is not None and view.waiting_for:
        expect_possible(session, table.gm, Force())
    matchup, standing, exchanges_left, _ = situation(view)
    matchup.check(standing, exchanges_left)
    for who in view.waiting_for:
        expect_possible(session, None, Forget(table.people[who].user))


def check_that_what_is_offered_can_be_done(session):
    table, board = session.table, session.board
    for side in SIDES:
        for spend in board.offered[side]:
            assert board.phase is Phase.SPENDING
            assert points_left(board, board.actor(side))[spend.cost]
            for who in table.holders(table.seat(board.actor(side))):
                expect_possible(session, who, KeepRoll())
                if side == 1 or not table.hidden:
                    expect_possible(session, who, SpendPoint(spend))
        if board.phase is Phase.SCRIPTING and not board.styles[side]:
            check_a_swap_that_is_asked_for(session, side)


def check_a_swap_that_is_asked_for(session, side):
    """Whoever is shown Agree to swap gets the swap, or is told which action to choose first."""
    number = session.board.scripting.round
    asked = swaps_of(session.conflict.secrets, side, number).asked
    for who in session.table.players if asked else ():
        view = session.game.view(session.conflict, who)
        picker = cards.picker(view)
        if view.side != side or "Agree to swap" not in repr(picker.rows):
            continue
        try:
            agreed = expect_possible(session, who, Swap(asked)).conflict
        except Refusal as refusal:
            assert "Choose both actions first" in str(refusal)
        else:
            assert swaps_of(agreed.secrets, side, number).order == asked


def check_the_points(session, brought):
    """What each seat has left is what the history says: given, less spent, plus undone."""
    left, rolls = {seat: Counter(given) for seat, given in brought.items()}, []
    for event in (entry.event for entry in session.history):
        if isinstance(event, Resolved):
            rolls.append([(event.seats[s.side], s.spend.cost) for s in event.exchange.spent])
            for seat, kind in rolls[-1]:
                left[seat][kind] -= 1
        elif isinstance(event, Undone) and event.exchange:
            for seat, kind in rolls.pop():
                left[seat][kind] += 1
        elif isinstance(event, PointsGiven):
            for seat in event.seats:
                left[seat] = Counter(dict(left.get(seat, {})) | dict(event.left))
    if session.board.phase is Phase.SPENDING:
        return
    for seat in session.table.seats:
        for kind, number in points_left(session.board, seat.id).items():
            assert number == left[seat.id][kind]


def check_the_strikes_of_a_length(session):
    board = session.board
    for began in (e.event for e in session.last.entries if isinstance(e.event, Began)):
        for side in SIDES:
            typed = board.strikes[side] or board.strikes_despite_wounds[side]
            if board.length.strikes and not typed:
                due = max(1, board.length.strikes - board.wounds[side])
                assert began.standing.full[side] == due
                assert began.rolls[side] is None


def check_who_acts(before, after):
    """Each reveal shows the member and the action that their side had put in that place."""
    played, earlier = after.board.round, before.board.round
    already = len(earlier.reveals) if earlier.number == played.number else 0
    for side in SIDES:
        assert sorted(played.actors[side]) == sorted(played.dealt_actors[side])
        # A whole script may drop the order as it begins the round, so the order is read after it.
        secrets = (*after.secrets, *before.secrets) if already else after.secrets
        order = swaps_of(secrets, side, played.number).order
        for slot in range(already, len(played.reveals)):
            if already or len(played.reveals) < len(order):
                assert played.actors[side][slot] == played.dealt_actors[side][order[slot]]
            if already:
                pick = pick_of(before.secrets, side, played.number, order[slot])
                assert played.reveals[slot].actions[side] == pick.value
    finished = (swaps_key(number) for number in range(played.number))
    assert {secret.key for secret in after.secrets}.isdisjoint(finished)


def check_the_sequel(session, sequel, is_a_rematch):
    old, new = session.board, sequel.board
    assert (new.length, new.ruleset, new.pace) == (old.length, old.ruleset, old.pace)
    assert sequel.table.hides_foe == session.table.hidden
    assert not sequel.secrets
    for seat in sequel.table.seats:
        if is_a_rematch:
            assert points_left(new, seat.id) >= points_left(old, seat.id)
        else:
            assert points_left(new, seat.id) == points_left(old, seat.id)


def with_another_foe(conflict):
    """The same conflict to the players' eyes, against foes with other numbers and strikes."""
    board = conflict.board
    for seat in conflict.table.team(0):
        foe = board.combatant(seat.id)
        if foe.modifiers and board.phase is not Phase.SPENDING:
            other = Modifiers(abs(foe.modifiers.usual - 2))
            board = board.with_combatant(seat.id, replace(foe, modifiers=other, relative=None))

    def doubled(position):
        was = position.standing
        strikes, full = (2 * was.strikes[0], was.strikes[1]), (2 * was.full[0], was.full[1])
        return replace(position, standing=replace(was, strikes=strikes, full=full))

    return replace(conflict, board=score.corrected(board, doubled))


def check_that_players_learn_nothing_of_the_foe(session, actor, command, real):
    """A player's move that rolls nothing goes the same way, whatever the foe's numbers are."""
    before, game = session.conflict, session.game
    if not (actor and before.table.conceals_from(before.table.who(actor.user))):
        return
    twin = session.attempt(with_another_foe(before), actor, command)
    if isinstance(real, str) or isinstance(twin, str):
        assert twin == real
        return

    def seen(outcome):
        history = game.history(outcome.conflict, outcome.entries)
        return game.view(outcome.conflict), history, outcome.posts

    def rolls(outcome):
        is_waiting = outcome.conflict.board.phase is Phase.SPENDING
        is_new = outcome.conflict.table.prompt != before.table.prompt
        told = (entry.dice or isinstance(entry.event, Resolved) for entry in outcome.entries)
        return (is_waiting and is_new) or any(told)

    # The computer scripts by the foe's numbers, as a GM would.
    if not (rolls(real) or rolls(twin) or before.board.styles[0]):
        assert seen(twin) == seen(real)


def check_that_the_whole_story_can_be_told(session):
    for who in None, session.table.host:
        view = session.game.view(session.conflict, who)
        history = session.game.history(session.conflict, session.history, who)
        assert transcript.export(view, history).files
        assert cards.live(view, (), history).lines and cards.status(view).lines
        assert manage.panel(view, manage.offers(view, ())).rows
    if session.table.began and session.table.over:
        with suppress(Refusal):  # A one-roll contest has no review, for one.
            played_conflict(view, history)
    if session.last.sequel:
        assert GAME_CARDS[view.game].carries_over(session.game.view(session.last.sequel.conflict))
