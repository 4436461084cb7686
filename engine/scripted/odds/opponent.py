"""The computer at the table: turns a public view into its side's commands."""

from collections.abc import Sequence
from typing import Any

from engine.dice import Dice
from engine.scripted.board import Board, Phase, ScriptedView
from engine.scripted.choices import ChooseTier, Disarm
from engine.scripted.dice_systems import system_of
from engine.scripted.odds import computer
from engine.scripted.odds.answers import Solution
from engine.scripted.odds.situation import opening_matchup, situation
from engine.scripted.odds.solver_client import SolverClient
from engine.scripted.rolling import spends_to_offer
from engine.scripted.scripting import ComputerScript
from engine.scripted.spending import KeepRoll, SpendPoint
from engine.scripted.styles import Style
from engine.scripted.tutorial import tutorial
from engine.sides import Side, other
from engine.table.conflict import View
from engine.table.state import Stage
from engine.table.turn import Command


class Opponent:
    """The computer. It never waits: without a solution, `cunning` looks one exchange ahead."""

    def __init__(self, solver: SolverClient) -> None:
        self._solver = solver

    def think(self, view: View[Any, Any]) -> None:
        """Starts the solver on a conflict while the people in it are still choosing."""
        board = view.board
        if not isinstance(board, Board) or board.tutorial or view.table.stage is not Stage.PLAYING:
            return
        if board.phase is Phase.SCRIPTING and Style.CUNNING in board.styles:
            self._solution(view)

    def moves(self, view: ScriptedView, side: Side, dice: Dice) -> Sequence[Command]:
        style = view.board.styles[side]
        assert style is not None, "it is asked only about its own side"
        if view.board.phase is Phase.SPENDING:
            return [_spend_or_keep(view.board, side)]
        if view.board.phase is Phase.CHOOSING:
            return [_choice(view.board, side, style, dice)]
        if view.board.tutorial:
            return [ComputerScript(side, tutorial().lesson(view.board).script)]
        matchup, standing, *_ = situation(view)
        solution = self._solution(view) if style is Style.CUNNING else None
        actions = computer.script(style, matchup, standing, side, solution, dice, "script")
        return [ComputerScript(side, actions)]

    def _solution(self, view: ScriptedView) -> Solution | None:
        now, host = situation(view), view.table.people[view.table.host].user
        return self._solver.solution_if_ready(
            now.matchup, now.standing, opening_matchup(view), asker=host
        )


def _spend_or_keep(board: Board, side: Side) -> Command:
    """In every style, the computer spends a point on the first roll that one could turn."""
    useful = spends_to_offer(board, side, foe_is_hidden=False)
    spend = next((each for each in useful if each in board.offered[side]), None)
    return SpendPoint(spend, side) if spend else KeepRoll(side)


def _choice(board: Board, side: Side, style: Style, dice: Dice) -> Command:
    gear = board.gear_left(board.actor(other(side)))
    items = list(gear.values())
    if next(choice.what for choice in board.choices if choice.side == side) == "tier":
        assert board.rolled is not None, "a choice follows a roll"
        system, won = system_of(board.ruleset), board.rolled.gains[side]
        return ChooseTier(side, computer.tier_choice(style, system, won, items, dice, "choice"))
    taken = computer.item_to_disarm(style, items, dice, "choice")
    return Disarm(side, next((number for number, item in gear.items() if item == taken), None))
