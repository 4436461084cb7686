from contextlib import suppress
from dataclasses import replace

import pytest

from engine.errors import Refusal
from engine.scripted.actions import Action
from engine.scripted.board import Board, Pace
from engine.scripted.corrections import Change
from engine.scripted.events import Disarmed, Resolved, TierChosen
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SeatComputer
from engine.scripted.odds.opponent import Opponent
from engine.scripted.odds.situation import situation
from engine.scripted.odds.solver import solve
from engine.scripted.ruleset_file import built_in, ruleset_named
from engine.scripted.styles import Style
from engine.services.referee import Referee
from engine.table.deciding import Opening
from engine.table.state import Mode, Stage
from tests.playing import GM, HERE, KIRA, against_gm
from tests.wandering import wander


class Solver:
    """Has its answers at once, or never."""

    def __init__(self, ready=False):
        self.ready, self.asked = ready, []

    def solution_if_ready(self, matchup, standing, opening, asker):
        self.asked.append(matchup)
        return solve(opening) if self.ready else None


def against_computer(style, solver=None, **terms):
    session = against_gm(pace="quick", **terms)
    session.context = replace(session.context, computer=Opponent(solver or Solver()))
    session.play(GM, Change(computer=style))
    return session


def play_round(session, actions):
    session.script(KIRA, actions)
    session.wait(seconds=10)
    return [each.exchange.moves[0].action for each in session.events(Resolved)[-3:]]


@pytest.mark.parametrize("ruleset", built_in())
@pytest.mark.parametrize("style", Style)
def test_it_plays_to_the_end_though_the_solver_never_answers(style, ruleset):
    session = against_computer(style, ruleset=ruleset, modifiers=(12, 0), strikes="3/3")
    for _ in range(40):
        if not session.table.over:
            assert session.waiting_for == {"Kira"}
            play_round(session, "afa")
    assert session.table.over


@pytest.mark.parametrize("style", Style)
def test_its_script_does_not_depend_on_the_one_locked_in_before_it(style):
    scripts = [play_round(against_computer(style), mine) for mine in ("aaa", "ddd", "fff")]
    assert scripts[0] == scripts[1] == scripts[2]


def test_cunning_keeps_to_best_play_once_it_is_solved():
    solver, terms = Solver(ready=True), {"ruleset": "contested", "modifiers": (4, 3)}
    played = {
        tuple(play_round(against_computer(Style.CUNNING, solver, seed=str(n), **terms), "aaa"))
        for n in range(12)
    }
    matchup = solver.asked[0]
    assert played <= dict(solve(matchup).at(matchup, matchup.opening).mixes[0].scripts).keys()


def test_it_makes_its_own_tier_and_disarm_choices():
    gear = "", "rope, sabre +3, curse -1"
    terms = {"ruleset": "initial", "modifiers": (30, -30), "strikes": "3/3", "gear": gear}
    session = next(
        each
        for each in (against_computer(Style.TRICKY, seed=str(n), **terms) for n in range(30))
        if play_round(each, "mmm")[0] is Action.MANEUVER
    )
    assert session.events(TierChosen)[0].choice == "disarm"
    assert session.events(Disarmed)[0].item == 1


@pytest.mark.parametrize(("style", "solves"), [(Style.CUNNING, True), (Style.GUARDED, False)])
async def test_solving_starts_while_the_player_is_still_choosing(database, style, solves):
    solver = Solver()
    setup = Join("+4"), SeatComputer(style, "+3")
    opening = Opening(SCRIPTED, Board(ruleset_named("rps"), Pace.QUICK), Mode.DUEL, HERE, setup)
    await Referee(database, computer=Opponent(solver)).open(opening, KIRA)
    assert [matchup.full for matchup in solver.asked] == [(4, 3)] * solves


@pytest.mark.parametrize("seed", range(12))
def test_whatever_anyone_does_it_is_never_waited_for_and_the_odds_can_be_read(seed):
    opponent, styles = Opponent(Solver()), [*Style, "off"]
    for step, (session, actor, command) in enumerate(wander(seed, steps=100)):
        session.context = replace(session.context, computer=opponent)
        with suppress(Refusal):
            session.play(actor, command)
            if step % 7 == 0:
                session.play(GM, Change(computer=styles[step % len(styles)]))
        view = session.game.computer_view(session.conflict)
        opponent.think(view)
        assert not view.wait.computer or view.table.clock.paused
        if view.table.stage is Stage.PLAYING:
            matchup, standing, left, revealed = situation(view)
            matchup.check(standing, left)
            assert len(revealed) <= left
