"""What holds whatever anyone does, checked along seeded walks."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.cards import conflict as cards
from engine.errors import Refusal
from engine.record import read_record, write_record
from engine.scripted.actions import ACTIONS
from engine.store import codec
from engine.table.conflict import waiting_for
from engine.table.deadlines import due
from engine.table.deciding import decide
from engine.table.state import Stage
from engine.verifying import verify_record
from tests.wandering import wander

WALKS = range(30)


def attempt(session, conflict, actor, command):
    try:
        return decide(session.game, conflict, actor, command, session.setting)
    except Refusal as refusal:
        return str(refusal)


def played(seed):
    """The session after each move that was not refused."""
    for session, actor, command in wander(seed):
        with suppress(Refusal):
            session.play(actor, command)
            yield session


@pytest.mark.parametrize("seed", WALKS)
def test_saving_and_reloading_at_every_step_changes_nothing(seed):
    for session in played(seed):
        stored = codec.encode_state(session.conflict)
        loaded = codec.decode_state("scripted", codec.FORMAT, stored)
        assert (loaded, codec.encode_state(loaded)) == (session.conflict, stored)
        for entry in session.last.entries:
            stored = codec.encode_event("scripted", entry.event, entry.dice)
            assert codec.decode_event("scripted", *stored) == (entry.event, entry.dice)
        session.conflict = loaded


@pytest.mark.parametrize("seed", WALKS)
def test_play_is_never_stuck_and_every_card_can_be_drawn(seed):
    for session in played(seed):
        table, view = session.table, session.view()
        if table.stage is Stage.PLAYING and not table.clock.paused:
            assert waiting_for(table, view.wait) or due(table)
        for number in {table.card, *(entry.card for entry in session.last.entries)}:
            on_it = [entry for entry in session.history if entry.card == number]
            assert cards.numbered(view, number, on_it).lines
        for who in table.players:
            assert cards.private(session.game.view(session.conflict, who)).lines


@pytest.mark.parametrize("seed", WALKS)
def test_every_history_verifies(seed):
    *_, session = played(seed)
    record = read_record(write_record(session.view(), session.history))
    sealed = replace(record, seed=session.conflict.seed)
    if not session.table.over:
        with pytest.raises(Refusal, match="results follow from the dice shown"):
            verify_record(record)
    else:
        assert verify_record(sealed) == sum(len(entry.dice) for entry in session.history)


@pytest.mark.parametrize("seed", WALKS)
def test_nobody_ever_sees_picks_of_both_sides_while_they_are_hidden(seed):
    seen = defaultdict(set)
    for session in played(seed):
        hidden = {(secret.side, secret.key) for secret in session.conflict.secrets}
        for who in range(len(session.table.people)):
            seen[who] |= {(s.side, s.key) for s in session.game.view(session.conflict, who).secrets}
            assert len({side for side, _ in seen[who] & hidden}) <= 1


def with_other_picks(conflict, side):
    def other(secret):
        action = ACTIONS[ACTIONS.index(secret.value) - 1]
        return replace(secret, value=action) if secret.side == side else secret

    return replace(conflict, secrets=tuple(map(other, conflict.secrets)))


def outside(session, outcome, side):
    """All that reaches those who do not sit on the side: answers, cards and the export."""
    if isinstance(outcome, str):
        return outcome
    table = outcome.conflict.table
    insiders = {who for who in table.players if table.side_of(who) == side}
    views = [
        session.game.view(outcome.conflict, who)
        for who in (None, *range(len(table.people)))
        if who not in insiders
    ]
    posts = [p for p in outcome.posts if not p.to.dm or table.who(p.to.id) not in insiders]
    return views, posts, outcome.entries


@pytest.mark.parametrize("seed", WALKS)
@pytest.mark.parametrize("side", [0, 1])
def test_one_sides_unrevealed_picks_change_nothing_that_anyone_else_is_sent(seed, side):
    for session, actor, command in wander(seed):
        before = session.conflict
        real = attempt(session, before, actor, command)
        twin = attempt(session, with_other_picks(before, side), actor, command)
        if isinstance(real, str):
            assert twin == real
            continue
        session.play(actor, command)
        revealed = session.board.round.reveals, before.board.round.reveals
        new_round = session.board.round.number != before.board.round.number
        if not new_round and len(revealed[0]) == len(revealed[1]):
            assert outside(session, twin, side) == outside(session, real, side)
            if command.secret and before.table.side_of(before.table.who(actor.user)) == side:
                unmoved = replace(real, conflict=before, posts=(), entries=())
                assert outside(session, real, side) == outside(session, unmoved, side)
