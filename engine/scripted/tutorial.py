"""The tutorial: an ordinary duel whose foe and coaching come from `tutorial.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources

from pydantic import TypeAdapter

from engine.scripted.actions import Action
from engine.scripted.board import Board, Pace
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SeatComputer, SetUp
from engine.scripted.ruleset_file import DEFAULT, ruleset_named
from engine.scripted.styles import Style
from engine.scripted.swaps import ScriptSecret
from engine.table.deciding import Opening
from engine.table.state import Mode, Place


@dataclass(frozen=True)
class TutorialSide:
    modifier: str
    gear: str
    name: str = ""
    strikes: int | None = None


@dataclass(frozen=True)
class Lesson:
    """What one round of the tutorial teaches. Its texts are Markdown."""

    idea: str
    about: str
    script: tuple[Action, Action, Action]
    """What the foe will do."""
    tips: tuple[str, str, str]
    once_disarmed: "Lesson | None" = None
    """What is taught instead, if the foe has already lost his gear."""


@dataclass(frozen=True)
class Tutorial:
    you: TutorialSide
    foe: TutorialSide
    lessons: tuple[Lesson, ...]
    farewell: str

    def lesson(self, board: Board) -> Lesson:
        """The lesson for the round that is being scripted."""
        if board.scripting:
            number, foe = board.scripting.round, board.scripting.actors[1][0]
        else:
            number, foe = board.round.number, board.actor(1)
        lesson = self.lessons[min(number, len(self.lessons)) - 1]
        if lesson.once_disarmed and not board.gear_left(foe):
            return lesson.once_disarmed
        return lesson

    def opening(self, place: Place) -> Opening[Board, ScriptSecret]:
        you, foe = self.you, self.foe
        setup = (
            SetUp(strikes=f"{you.strikes or ''}/{foe.strikes or ''}"),
            Join(you.modifier, gear=you.gear),
            SeatComputer(Style.CUNNING, foe.modifier, foe.gear, foe.name),
        )
        board = Board(ruleset_named(DEFAULT), Pace.QUICK, tutorial=True)
        return Opening(SCRIPTED, board, Mode.DUEL, place, setup)


@cache
def tutorial() -> Tutorial:
    text = (resources.files(__package__) / "tutorial.toml").read_text("utf-8")
    return TypeAdapter(Tutorial).validate_python(tomllib.loads(text))
