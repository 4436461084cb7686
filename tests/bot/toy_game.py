"""A whole game in one file, as an example: odds and evens.

Two duellists each show one or two fingers. An odd count wins for the second of them.
"""

from dataclasses import dataclass, replace
from typing import Literal

from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import control
from bot.kit.responder import Request
from bot.registration import Feature, GameFeature
from bot.table.cards import frame
from bot.table.cards.game import GameCards
from bot.table.commands.options import slash
from bot.table.controls.game import GameControls
from bot.table.controls.opening import here, open_table
from bot.table.tap import Controls
from engine.errors import Mismatch, NotNow
from engine.table import seating
from engine.table.conflict import Conflict, Wait
from engine.table.deciding import Opening
from engine.table.game import Game
from engine.table.state import Ending, Mode, Stage
from engine.table.turn import Command, Role

# The rules, which a real game keeps in engine/.


@dataclass(frozen=True)
class Board:
    chosen: tuple[int, ...] = ()
    """The sides that have chosen."""
    count: int | None = None
    motto: str = "for the challenger alone"


@dataclass(frozen=True)
class Counted:
    fingers: int
    kind: Literal["counted"] = "counted"


@dataclass(frozen=True)
class Sit(Command):
    by = Role.ANYONE
    stages = (Stage.LOBBY,)

    def apply(self, turn):
        if seating.sit(turn, None, "", "").side == 1:
            seating.begin(turn)


@dataclass(frozen=True)
class Show(Command):
    by = Role.PLAYER
    fingers: int

    def apply(self, turn):
        turn.accept_terms([turn.me])
        choose(turn, turn.table.side_of(turn.me), self.fingers)


def choose(turn, side, fingers):
    turn.keep_secret(side, "hand", fingers)
    turn.board = replace(turn.board, chosen=tuple({*turn.board.chosen, side}))
    if len(turn.board.chosen) == 2:
        count = turn.take(0, "hand").value + turn.take(1, "hand").value
        turn.board = replace(turn.board, count=count)
        turn.tell(Counted(count), "a whisper")
        turn.end(Ending("played", count % 2))


def waiting_for_hands(table, board):
    return Wait(
        tuple(seat.id for seat in table.seats if seat.side not in board.chosen), secret=True
    )


def show_one_finger(turn, seats):
    for seat in seats:
        choose(turn, turn.table.seat(seat).side, 1)


def undo(turn, ended):
    if not ended:
        raise NotNow("Nothing has been counted yet.")
    turn.board = Board()
    turn.next_prompt()


def replay(board, history):
    counts = [entry.event.fingers for entry in history if isinstance(entry.event, Counted)]
    if board.count is not None and counts[-1:] != [board.count]:
        raise Mismatch("The last count is not the one that stands.")


RULES = Game(
    name="toy",
    state=Conflict[Board, int],
    events=Counted,
    proposable=(),
    begin=lambda turn: turn.next_prompt(),
    wait=waiting_for_hands,
    default=show_one_finger,
    undo=undo,
    rematch=lambda table, board: Board(),
    forget=lambda table, board, who: board,
    replay=replay,
    board_for=lambda table, board, viewer: board if viewer == 0 else replace(board, motto=""),
    entry_for=lambda table, board, viewer, entry: replace(entry, words=""),
)

# Its cards, controls and command, which a real game keeps in a folder of bot/.

CARDS = GameCards(
    lobby=lambda view: Card("Odds and evens") + buttons(Button("Sit", control(view, "sit"))),
    told=lambda view, entry, earlier: says(f"{entry.event.fingers} fingers", entry.words),
    prompt=lambda view, entries: says(frame.waiting(view), view.board.motto),
    picker=lambda view: (
        says("Show one or two", view.board.motto)
        + buttons(*(Button(f"{n}", control(view, "fingers", n)) for n in (1, 2)))
    ),
    closing=lambda view, history: Card(),
    moment=lambda view: "the count",
    rules=lambda view: says("An odd count is the second side’s."),
)

controls = Controls()
controls.plays("sit", Sit())


@controls.on("fingers")
async def show_fingers(tap):
    await tap.play_on_picker(Show(int(tap.id.args[0])))


async def odds(request, view):
    return says("Neither side has the better of it.")


@slash("toy", "Open a game of odds and evens")
async def toy(request: Request):
    await open_table(request, Opening(RULES, Board(), Mode.DUEL, here(request), (Sit(),)))
    await request.say("Opened.")


TOY = Feature(
    commands=(toy,), controls=(controls,), game=GameFeature("toy", CARDS, GameControls(odds))
)
