import pytest

from engine.errors import NotNow
from engine.survival.lobby import SetUp
from engine.table.endings import Cancel, Rematch
from tests.engine.survival.table import lobby
from tests.playing import GM


def test_a_lobby_that_was_cancelled_has_no_rematch():
    struggle = lobby(foe=SetUp("A foe with no numbers"))
    struggle.play(GM, Cancel())
    with pytest.raises(NotNow, match="never began"):
        struggle.play(GM, Rematch())
