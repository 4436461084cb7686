"""The recipe for a new game in docs/architecture.md, followed with a toy: odds and evens."""

from dataclasses import dataclass, replace
from typing import Literal

import pytest

from bot import tree
from bot.kit.card import Button, Card, buttons, says
from bot.kit.custom_id import control
from bot.kit.responder import Request
from bot.routing import CONTROLS
from bot.table.cards import frame
from bot.table.cards.game import GAME_CARDS, GameCards
from bot.table.commands.options import slash
from bot.table.controls.opening import here, open_table
from engine.games import GAMES
from engine.table import seating
from engine.table.conflict import Conflict, Wait
from engine.table.deciding import Opening
from engine.table.game import Game
from engine.table.state import Ending, Mode, Stage
from engine.table.turn import Command, Role
from tests.bot.games import export


@dataclass(frozen=True)
class Board:
    shown: tuple[int, ...] = ()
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
        side = turn.table.side_of(turn.me)
        turn.hide(side, "hand", self.fingers)
        turn.board = replace(turn.board, shown=(*turn.board.shown, side))
        if len(set(turn.board.shown)) == 2:
            total = turn.take(0, "hand").value + turn.take(1, "hand").value
            turn.tell(Counted(total), "a whisper")
            turn.end(Ending("played", total % 2))


TOY = Game(
    name="toy",
    state=Conflict[Board, int],
    events=Counted,
    negotiable=(),
    begin=lambda turn: turn.ask(),
    wait=lambda table, b: Wait(
        tuple(s.id for s in table.seats if s.side not in b.shown), secret=True
    ),
    default=lambda turn, seats: None,
    undo=lambda turn, ended: None,
    rematch=lambda table, board: Board(),
    forget=lambda table, board, who: board,
    replay=lambda board, history: None,
    board_for=lambda table, board, viewer: board if viewer == 0 else replace(board, motto=""),
    entry_for=lambda table, board, viewer, entry: replace(entry, words=""),
)
TOY_CARDS = GameCards(
    lobby=lambda view: Card("Odds and evens") + buttons(Button("Sit", control(view, "sit"))),
    told=lambda view, entry, earlier: says(f"{entry.event.fingers} fingers", entry.words),
    prompt=lambda view, entries: says(frame.waiting(view), view.board.motto),
    picker=lambda view: (
        says("Show one or two", view.board.motto)
        + buttons(*(Button(f"{n}", control(view, "show", n)) for n in (1, 2)))
    ),
    closing=lambda view, history: Card(),
    moment=lambda view: "the count",
    rules=lambda view: says("An odd count is the second side’s."),
)


@slash("toy", "Open a game of odds and evens")
async def toy(request: Request):
    await open_table(request, Opening(TOY, Board(), Mode.DUEL, here(request), (Sit(),)))
    await request.say("Opened.")


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(tree, "COMMANDS", (*tree.COMMANDS, toy))
    monkeypatch.setitem(GAMES, "toy", TOY)
    monkeypatch.setitem(GAME_CARDS, "toy", TOY_CARDS)
    monkeypatch.setitem(CONTROLS, "sit", lambda tap: tap.play_in_public(Sit()))
    monkeypatch.setitem(CONTROLS, "show", lambda tap: tap.play_on_picker(Show(int(*tap.id.args))))


async def test_a_third_game_is_played_filtered_exported_and_rematched(sim, kira, jax):
    sealed = []

    async def note(transaction, conflict):
        sealed.append(conflict.table.ending.winner)

    await kira.slash("toy")
    assert "odd count" in (await jax.slash("rules")).text
    await jax.tap("Sit")
    assert "challenger alone" in kira.dms[-1].text
    await kira.tap("1")
    await sim.restart()
    sim.bot.services.referee.on_sealed.append(note)
    await jax.tap("2")

    transcript, record = await export(jax)
    seen = "".join([*(card.text for card in jax.sees), transcript, repr(record)])
    assert "3 fingers" in transcript and "Jax wins" in sim.cards[-1].text
    assert "challenger alone" not in seen and "whisper" not in seen
    assert not sealed
    await jax.tap("Rematch")
    assert sealed == [1]
    assert "Waiting for Kira and Jax" in sim.cards[-1].text
