"""Hidden foes in Gods & Monsters."""

from random import Random

import pytest

from bot.survival.cards import manage
from bot.table.cards import conflict as cards
from bot.table.cards.transcript import transcript
from engine.errors import NotNow
from engine.record import write_record
from engine.survival.character import Ability, Totals
from engine.survival.choosing import Allot, GoOn, LockIn
from engine.survival.contesting import RollContest
from engine.survival.corrections import SetMember
from engine.survival.defeat import Fate
from engine.survival.fates import ChooseFate
from engine.survival.lobby import AddNpc
from engine.survival.rulebook import Difficulty
from engine.survival.switching import MakeContest
from engine.table.concealing import Conceal
from engine.table.endings import Undo
from engine.table.seating import Begin
from tests.bot.games import export, refused
from tests.bot.survival.struggles import HERO, channel, fight_on, once, save
from tests.engine.survival.table import lobby
from tests.playing import GM, KIRA, verify


def twin(luck, wins):
    """A foe whose numbers all differ from its twin's, while every public result is the same."""
    n = luck.randint
    return (
        f"warrior, str {n(30, 40) if wins else 1}, end {n(1, 9)}, wis {n(3, 18)}, armor {n(0, 9)}, "
        f"fortitude {n(80, 99)}, survival {n(2000, 3000)}, verve {n(1, 9)}, "
        f"attack +{n(50, 60)}, fighting +{n(2, 9)}, {luck.choice(('claw', 'fang'))} d6"
    )


def all_that_a_player_is_sent(seed, wins):
    luck, sent = Random(seed), []
    hero = f"str {1 if wins else 40}, survival 900, attack +60, sword d8"
    difficulty = Difficulty.VERY_DIFFICULT if wins else Difficulty.PRACTICALLY_IMPOSSIBLE
    terms = {"in_a_contest": (Ability.CHARISMA, None), "difficulty": difficulty}
    struggle = lobby(foe=twin(luck, wins), hero=hero, terms=terms)
    moves = [
        (GM, Conceal()),
        (GM, SetMember(None, cover=f"{luck.randint(1, 5)}")),
        (GM, Begin()),
        (GM, Allot(1, defense=f"{luck.randint(1, 4)}")),
        (GM, LockIn("play on")),
        (KIRA, LockIn("play on")),
        (GM, SetMember(None, totals=Totals(survival=luck.randint(10, 400) + 40))),
        (GM, Undo()),
        (GM, GoOn()),
        (GM, AddNpc("Mate", twin(luck, wins))),
        (KIRA, MakeContest()),
        (GM, RollContest()),
        (GM, ChooseFate(Fate.LEFT_FOR_DEAD, (1 if wins else 2, 0))),
    ]
    for actor, command in moves:
        struggle.play(actor, command)
        for viewer in None, KIRA:
            view = struggle.view(viewer)
            history = struggle.game.history(struggle.conflict, struggle.history, view.viewer)
            sent += view.board, history, cards.status(view), manage.working(view, history)
    return [*sent, transcript(view, history), write_record(view, history)]


@pytest.mark.parametrize("wins", [True, False])
def test_other_hidden_numbers_change_nothing_that_a_player_is_sent(wins):
    first, *others = (all_that_a_player_is_sent(seed, wins) for seed in range(4))
    assert all(other == first for other in others)
    assert "Ogre: **hurt**" in first[-2]


def test_a_refusal_does_not_give_a_hidden_target_away():
    struggle = lobby(foe="str 37", hero="str 30", contest=True)
    struggle.play(GM, Conceal())
    struggle.play(GM, Begin())
    with pytest.raises(NotNow, match=r"^No pair of rolls could decide it\D*$"):
        struggle.play(KIRA, RollContest())
    assert "⚠️ No pair of rolls" in "".join(cards.live(struggle.view()).lines)


async def test_a_hidden_foe_shows_its_condition_until_the_guide_shows_it(sim, gm, mira):
    await save(mira, f"{HERO}, attack +40")
    numbers = "str 17, survival 77, verve 1, defense 6, go +1, lurking +7, tentacle d4"
    await gm.slash("survival start", opposition="Shade", numbers=numbers, hidden=True)
    await gm.manage("Options")
    await gm.tap("Show the foe")
    assert "77" not in sim.cards[-1].text
    await gm.tap("Yes, show the foe")
    assert "survival 77/77" in sim.cards[-1].text
    await gm.manage("Options")
    await gm.tap("Hide the foe")
    await mira.fill("Join")
    assert "which of Shade’s fields" in (await gm.tap("Begin")).text
    await gm.choose("Shade’s field", "lurking")
    await gm.tap("Begin now")
    await fight_on(sim, gm, mira, until=once)
    assert "Shade: hurt" in sim.cards[-1].text and "/77" in gm.dms[-1].text
    assert "lurking +7" in (await gm.tap("Manage")).text
    await mira.tap("Manage")
    assert refused(await mira.slash("odds"), "only the GM has the odds")
    assert "only the Guide knows the odds" in (await mira.tap("Make it a contest")).text
    await gm.slash("conflict concede")
    await gm.manage("Finalise")
    told, _ = await export(mira)
    seen = channel(sim) + "".join(card.text for card in mira.sees) + told
    assert [word for word in ("/77", "lurking", "tentacle", "6 defense") if word in seen] == []
    await gm.manage("Show the foe")
    await gm.tap("Yes, show the foe")
    told, record = await export(mira)
    assert "− 6 defense" in told and verify(record)
