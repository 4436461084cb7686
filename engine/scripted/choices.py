"""What the winner of an exchange may choose: a tier, and what a disarm takes."""

from dataclasses import dataclass, replace

from engine import limits
from engine.errors import BadInput, NotAllowed, Stale
from engine.parsing import parse_text
from engine.scripted import rounds
from engine.scripted.board import Choice, Phase, ScriptedCommand, ScriptedTurn, UnnamedLoss
from engine.scripted.events import Disarmed, TierChosen
from engine.scripted.exchange import TierChoice
from engine.sides import Side, other
from engine.table.state import Stage
from engine.table.turn import Role


def _expect_winner(turn: ScriptedTurn, seat: int) -> None:
    if turn.actor is not None and seat not in turn.my_seats:
        raise NotAllowed(f"That is for {turn.table.name(seat)} to choose.")


def _take_choice(turn: ScriptedTurn, choice: Choice) -> None:
    """Takes a choice off the board, and refuses if it is not the actor's to make."""
    board = turn.board
    if board.phase is not Phase.CHOOSING or choice not in board.choices:
        raise Stale("That choice has been made.")
    _expect_winner(turn, board.actor(choice.side))
    choices = list(board.choices)
    choices.remove(choice)
    turn.board = replace(board, choices=tuple(choices))


def _name(text: str) -> str:
    return parse_text.line(text, "The name of what is lost", limits.MEANS)


@dataclass(frozen=True)
class ChooseTier(ScriptedCommand):
    by = Role.PLAYER
    side: Side
    choice: TierChoice

    def apply(self, turn: ScriptedTurn) -> None:
        _take_choice(turn, Choice(self.side, "tier"))
        board, rolled = turn.board, turn.board.rolled
        assert rolled is not None
        # Edge is summed afresh, so that the order in which two sides choose cannot matter.
        rolled = rolled.choosing(self.side, self.choice)
        standing = replace(board.position.standing, edge=rolled.after(board.ruleset).edge)
        position = replace(board.position, standing=standing)
        turn.board = replace(board, rolled=rolled, position=position)
        turn.tell(TierChosen(self.side, board.actor(self.side), self.choice, standing))
        if self.choice == "disarm":
            rounds.earn_disarm(turn, self.side)
            turn.restart_clock()
        rounds.go_on(turn)


@dataclass(frozen=True)
class Disarm(ScriptedCommand):
    """Takes a listed item or something unlisted from the loser. With neither, it passes."""

    by = Role.PLAYER
    side: Side
    item: int | None = None
    unlisted: str = ""

    @classmethod
    def check(cls, turn: ScriptedTurn, side: Side) -> None:
        _take_choice(turn, Choice(side, "disarm"))

    def apply(self, turn: ScriptedTurn) -> None:
        _take_choice(turn, Choice(self.side, "disarm"))
        if self.item not in (None, *turn.board.gear_left(turn.board.actor(other(self.side)))):
            raise BadInput("They do not have that any more.")
        rounds.disarm(turn, self.side, self.item, _name(self.unlisted))
        rounds.go_on(turn)


@dataclass(frozen=True)
class NameLoss(ScriptedCommand):
    """Names, afterwards, what was lost by someone with no listed gear."""

    by = Role.PLAYER
    stages = (Stage.PLAYING, Stage.ENDED)
    while_paused = True
    card: int
    winner: int
    text: str

    @classmethod
    def check(cls, turn: ScriptedTurn, card: int, winner: int) -> None:
        _unnamed_loss(turn, card, winner)

    def apply(self, turn: ScriptedTurn) -> None:
        owed, unnamed = _unnamed_loss(turn, self.card, self.winner), turn.board.unnamed
        turn.board = replace(turn.board, unnamed=tuple(u for u in unnamed if u != owed))
        turn.tell(Disarmed(owed.winner, owed.loser, None), _name(self.text), card=owed.card)


def _unnamed_loss(turn: ScriptedTurn, card: int, winner: int) -> UnnamedLoss:
    owed = next((u for u in turn.board.unnamed if (u.card, u.winner) == (card, winner)), None)
    if owed is None:
        raise Stale("That loss has been named, or the moment for it has passed.")
    _expect_winner(turn, owed.winner)
    return owed


def choose_by_default(turn: ScriptedTurn, seats: tuple[int, ...]) -> None:
    """Takes both lower tiers, and the best item."""
    board = turn.board
    for choice in board.choices:
        if board.actor(choice.side) not in seats:
            continue
        if choice.what == "tier":
            turn.apply_as(None, ChooseTier(choice.side, "both").apply)
        else:
            items = board.gear_left(board.actor(other(choice.side)))
            best = max(items, key=lambda item: items[item].worth, default=None)
            turn.apply_as(None, Disarm(choice.side, best).apply)
