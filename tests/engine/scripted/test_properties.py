"""What holds whatever anyone does, checked along seeded walks."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import groupby

import pytest

from bot.table.cards import conflict as cards
from engine.errors import Refusal
from engine.record import read_record, write_record
from engine.scripted.actions import ACTIONS
from engine.scripted.swaps import Swaps, swaps_key
from engine.store import codec
from engine.survival.events import Fought
from engine.survival.plan import Allotment, Plan
from engine.survival.rulebook import Maneuver
from engine.table.deadlines import due
from engine.table.state import Stage
from engine.verifying import verify_record
from tests import wandering
from tests.engine.survival import table as struggles

WALKS = [
    pytest.param(partial(wander, seed), id=f"{game}-{seed}")
    for game, wander, seeds in (
        ("scripted", wandering.wander, 30),
        ("survival", struggles.wander, 15),
    )
    for seed in range(seeds)
]


@pytest.mark.parametrize("walk", WALKS)
def test_what_holds_after_every_move(walk):
    """One walk serves all the checks, since playing it takes longer than most of them."""
    for _, moves_of_one_conflict in groupby(walk(), lambda move: move[0].table.id):
        check_one_conflict(moves_of_one_conflict)


def check_one_conflict(moves):
    seen, lobby, views = defaultdict(set), None, {}
    for session, actor, command in moves:
        before = session.conflict
        lobby = lobby if before.table.began else before.board
        real = session.attempt(before, actor, command)
        # A side with no picks has no twin but the real thing.
        twins = {
            side: session.attempt(with_other_secrets(before, side, actor), actor, command)
            for side in {secret.side for secret in before.secrets}
        }
        if isinstance(real, str):
            assert all(twin == real for twin in twins.values())
            continue
        session.keep_decision(real)
        everyone = None, *range(len(session.table.people))
        earlier, views = views, {who: session.game.view(real.conflict, who) for who in everyone}
        if not reveals_something(before, real):
            for side, twin in twins.items():
                check_that_outsiders_cannot_tell(session, twin, side, views)
            if command.secret:
                unmoved = replace(real, conflict=before, posts=(), entries=())
                side = before.table.side_of(before.table.who(actor.user))
                check_that_outsiders_cannot_tell(session, unmoved, side, views)
        check_that_play_is_not_stuck(views[None])
        check_that_every_card_can_be_drawn(session, views, earlier)
        check_that_nobody_has_seen_both_sides_picks(session, views, seen)
        session.conflict = saved_and_reloaded(session)
    check_that_the_history_verifies(session)
    if session.table.began and lobby:  # A duel's rematch begins with no lobby.
        check_that_a_rematch_keeps_nothing_of_play(session, lobby)


def saved_and_reloaded(session):
    for entry in session.last.entries:
        stored = codec.encode_event(session.game.name, entry.event, entry.dice)
        assert codec.decode_event(session.game.name, *stored) == (entry.event, entry.dice)
    stored = codec.encode_state(session.conflict)
    loaded = codec.decode_state(session.game.name, codec.FORMAT, stored)
    assert (loaded, codec.encode_state(loaded)) == (session.conflict, stored)
    return loaded


def check_that_play_is_not_stuck(view):
    table = view.table
    if table.stage is Stage.PLAYING and not table.clock.paused:
        assert view.waiting_for or due(table)


def check_that_every_card_can_be_drawn(session, views, earlier):
    """A card depends only on its view and entries, so one that has not changed is passed over."""
    table, changed = session.table, {who for who in views if views[who] != earlier.get(who)}
    live = [table.card] if None in changed else []
    for number in {*live, *(entry.card for entry in session.last.entries)}:
        on_it = [entry for entry in session.history if entry.card == number]
        shown = session.game.history(session.conflict, on_it)
        assert cards.public_card(views[None], number, shown).lines
    for who in changed.intersection(table.players):
        assert cards.private(views[who]).lines


def check_that_the_history_verifies(session):
    whole = session.game.view(session.conflict, session.table.host)
    record = read_record(write_record(whole, session.history))
    sealed = replace(record, seed=session.conflict.seed)
    if not session.table.over:
        with pytest.raises(Refusal, match="results follow from the dice shown"):
            verify_record(record)
    else:
        assert verify_record(sealed) == sum(len(entry.dice) for entry in session.history)


def check_that_a_rematch_keeps_nothing_of_play(session, lobby):
    """A field that play changes is `transient`, unless it is listed here."""
    carried = {"combatants", "strikes", "strikes_despite_wounds", "pace", "points", "styles"}
    carried |= {"length", "fighters", "terms"}
    again = session.game.rematch(session.table, session.board)
    if session.game.name == "survival":
        # The lobby's own totals, and its note of who left it, are not kept either.
        position = replace(lobby.position, conditions=again.position.conditions, set_by_guide={})
        lobby = replace(lobby, position=position, departed={})
    assert {name for name, was in vars(lobby).items() if getattr(again, name) != was} <= carried


def check_that_nobody_has_seen_both_sides_picks(session, views, seen):
    hidden = {(secret.side, secret.key) for secret in session.conflict.secrets}
    for who, view in views.items():
        seen[who] |= {(s.side, s.key) for s in view.secrets}
        assert len({side for side, _ in seen[who] & hidden}) <= 1


def check_that_outsiders_cannot_tell(session, other, side, views):
    """All that reaches those who do not sit on the side is as it would be after `other`."""
    table, real = session.table, session.last
    insiders = {who for who in table.players if table.side_of(who) == side}
    assert not isinstance(other, str)
    for who in views.keys() - insiders:
        assert session.game.view(other.conflict, who) == views[who]

    def sent(decision):
        return [p for p in decision.posts if not p.to.dm or table.who(p.to.id) not in insiders]

    assert (sent(other), other.entries) == (sent(real), real.entries)


def another(pick):
    if not isinstance(pick, Plan):
        return ACTIONS[ACTIONS.index(pick) - 1]
    pool, maneuvers = Allotment(defense=pick.pool.defense + 1), (Maneuver.CALLED_SHOT,)
    return Plan(pool, maneuvers, leave=not pick.leave, play_on=not pick.play_on)


def reveals_something(before, outcome):
    if before.game == "survival":
        return any(isinstance(entry.event, Fought) for entry in outcome.entries)
    was, now = before.board.round, outcome.conflict.board.round
    return (was.number, len(was.reveals)) != (now.number, len(now.reveals))


def with_other_secrets(conflict, side, actor):
    """Other picks and, unless the actor is one who may know it, another order of turns."""
    insider = actor and conflict.table.side_of(conflict.table.who(actor.user)) == side

    def other(secret):
        if secret.side != side:
            return secret
        if not isinstance(secret.value, Swaps):
            return replace(secret, value=another(secret.value))
        if insider or secret.key == swaps_key(conflict.board.round.number):
            return secret
        return replace(secret, value=Swaps(secret.value.order[::-1]))

    return replace(conflict, secrets=tuple(map(other, conflict.secrets)))
