"""Sealing a conflict shows nothing of its hidden foe. Only the GM's Show the foe does."""

import json
from dataclasses import replace

import pytest

from engine.errors import NotAllowed, NotNow
from engine.scripted.board import Board
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SetUp
from engine.scripted.ruleset_file import ruleset_named
from engine.store import codec
from engine.table.concealing import Conceal, ShowFoe
from engine.table.deciding import Opening
from engine.table.endings import Cancel, Concede, Finalise, Rematch, Undo
from engine.table.erasing import Forget
from engine.table.replacing import HandOver
from engine.table.seating import Begin
from engine.table.state import Mode, Stage
from tests.engine.survival.table import lobby
from tests.playing import GM, HERE, JAX, KIRA, Session


def scripted_lobby():
    board = Board(ruleset_named("minimal-recovery"))
    session = Session(Opening(SCRIPTED, board, Mode.GM, HERE, (SetUp("Vexa", "77"),)), GM)
    session.play(KIRA, Join("4"))
    return session


@pytest.fixture(params=[scripted_lobby, lobby], ids=["scripted", "survival"])
def hidden_lobby(request):
    session = request.param()
    session.play(GM, Conceal())
    return session


@pytest.fixture
def ended(hidden_lobby):
    hidden_lobby.play(GM, Begin())
    hidden_lobby.play(KIRA, Concede())
    return hidden_lobby


WAYS_TO_SEAL = {
    "Finalise": lambda session: session.play(GM, Finalise()),
    "Rematch": lambda session: session.play(GM, Rematch()),
    "a day passes": lambda session: session.wait(days=1),
    "the player is erased": lambda session: session.play(None, Forget(KIRA.user)),
    "the GM is erased": lambda session: session.play(None, Forget(GM.user)),
}


def is_hidden(session):
    view = session.view()
    assert view.concealed == (view.seed is None) == (view.board != session.board)
    return view.concealed


@pytest.mark.parametrize("way", WAYS_TO_SEAL)
def test_sealing_shows_nothing(ended, way):
    WAYS_TO_SEAL[way](ended)
    assert ended.table.stage is Stage.SEALED and is_hidden(ended)


def test_only_the_present_gm_shows_the_foe_which_also_closes_undo(ended):
    ended.play(GM, HandOver(JAX.user, JAX.name))
    for actor in GM, KIRA:
        with pytest.raises(NotAllowed):
            ended.play(actor, ShowFoe())
    ended.play(JAX, ShowFoe())
    assert not is_hidden(ended)
    with pytest.raises(NotNow, match="sealed"):
        ended.play(JAX, Undo())


def test_a_rematch_of_a_foe_that_was_shown_is_hidden_again(ended):
    ended.play(GM, ShowFoe())
    assert ended.play(GM, Rematch()).sequel.conflict.table.hides_foe


def test_a_cancelled_lobby_shows_nothing(hidden_lobby):
    hidden_lobby.play(GM, Cancel())
    assert is_hidden(hidden_lobby)


@pytest.mark.parametrize("sealed", [True, False])
def test_a_foe_that_an_earlier_release_showed_by_sealing_stays_shown(ended, sealed):
    if sealed:
        ended.play(GM, Finalise())
    # Only the table is given an earlier form, so the board's own numbers are left out.
    bare = replace(ended.conflict, board=ended.game.recorded(ended.board))
    stored = json.loads(codec.encode_state(bare))
    del stored["table"]["foe_shown"]
    upgraded = codec.decode_state(ended.conflict.game, 1, json.dumps(stored))
    ended.conflict = replace(ended.conflict, table=upgraded.table)
    assert is_hidden(ended) is not sealed
