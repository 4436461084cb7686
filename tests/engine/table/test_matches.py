from datetime import timedelta

import pytest

from engine.errors import NotNow
from engine.scripted.board import Phase
from engine.scripted.contest import DrawOut
from engine.scripted.narration import RollNow
from engine.table.endings import Cancel, Concede, Rematch, Undo
from engine.table.matches import BackOut, NextDuel, match_winner
from engine.table.state import Ending, Stage, Timeout
from tests.playing import JAX, KIRA, challenge


def match(best_of=3, **terms):
    session = challenge("1", best_of=best_of, even=True, ruleset="contested", **terms)
    session.accept(JAX)
    return session


def draw(session):
    """In these rules, Attack against Attack costs each side a strike."""
    session.script(KIRA, "aaa")
    session.script(JAX, "aaa")
    session.wait(seconds=10)
    assert session.table.ending == Ending("played")


def go_on(session, actor=KIRA, command=None):
    sealed = session.play(actor, command or NextDuel())
    assert sealed.conflict.table.stage is Stage.SEALED
    session.conflict = sealed.sequel.conflict


@pytest.mark.parametrize("best_of", [3, 5, 7])
def test_a_match_goes_to_whoever_first_wins_most_of_its_duels(best_of):
    session = match(best_of)
    for loser in [JAX, KIRA] * (best_of // 2):
        session.play(loser, Concede())
        assert match_winner(session.table) is None
        with pytest.raises(NotNow, match="not over"):
            session.play(loser, Rematch())
        go_on(session, loser)
    session.play(KIRA, Concede())
    assert match_winner(session.table) == 1
    with pytest.raises(NotNow, match="match is over"):
        session.play(KIRA, NextDuel())
    go_on(session, command=Rematch())
    assert (session.table.match.wins, session.table.walking_away_forfeits) == ((0, 0), False)


def test_the_next_duel_opens_once():
    session = match()
    session.play(JAX, Concede())
    session.play(KIRA, NextDuel())
    with pytest.raises(NotNow, match="already begun"):
        session.play(JAX, NextDuel())


def test_an_ending_that_is_undone_does_not_count():
    session = match()
    session.play(JAX, Concede())
    session.play(JAX, Undo())
    session.play(KIRA, Undo())
    assert session.table.match_score.wins == (0, 0)


def test_after_three_draws_running_one_roll_decides_that_duel_alone():
    session = match()
    for _ in range(3):
        assert session.board.phase is Phase.SCRIPTING
        draw(session)
        go_on(session)
    with pytest.raises(NotNow, match="one roll decides"):
        session.play(KIRA, DrawOut())
    session.play(KIRA, RollNow())
    session.play(JAX, RollNow())
    go_on(session)
    assert (sum(session.table.match.wins), session.board.phase) == (1, Phase.SCRIPTING)


def test_a_win_breaks_a_run_of_draws():
    session = match(5)
    for play in draw, draw, lambda s: s.play(JAX, Concede()), draw:
        play(session)
        go_on(session)
    assert session.board.phase is Phase.SCRIPTING


def test_walking_away_is_free_until_the_first_lock_in():
    session = match()
    session.script(KIRA, "aaa")
    with pytest.raises(NotNow, match="too late"):
        session.play(KIRA, BackOut())
    session.play(JAX, BackOut())
    assert session.table.ending == Ending("cancelled")
    assert not session.table.match_goes_on


def test_walking_away_after_the_first_duel_forfeits_even_a_match_that_one_leads():
    session = match(5)
    session.play(JAX, Concede())
    go_on(session)
    session.play(KIRA, Cancel())
    assert session.table.proposal
    session.play(KIRA, BackOut())
    assert match_winner(session.table) == 1


def test_never_picking_in_a_later_duel_forfeits_the_match():
    session = match(5, deadline=timedelta(hours=1), on_timeout=Timeout.FORFEIT)
    session.play(KIRA, Concede())
    go_on(session)
    session.script(KIRA, "aaa")
    session.wait(hours=1)
    assert match_winner(session.table) == 0
