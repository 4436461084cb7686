import pytest
import sqlalchemy as sa

from engine.scripted.actions import parse_script
from engine.scripted.board import Board
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SetUp
from engine.scripted.ruleset_file import DEFAULT, ruleset_named
from engine.scripted.scripting import Script
from engine.services.referee import Referee
from engine.services.sheet_service import SheetService
from engine.sheets.character import Character
from engine.sheets.in_play import join_with_sheet, set_up_with_sheet
from engine.store.schema import conflicts, sheet_copies
from engine.table.deciding import Opening
from engine.table.endings import Concede, Rematch
from engine.table.erasing import Forget
from engine.table.seating import Begin, Leave
from engine.table.state import Mode
from tests.playing import GM, HERE, JAX, KIRA, MIRA

VEXA = Character.from_typed("Vexa", "sabre +7, sorcery +8")
VOSS = Character.from_typed("Voss", "blaster +5, slicing +3")


@pytest.fixture
async def referee(database, fresh):
    referee = Referee(database, new_id_and_seed=fresh)
    set_up = set_up_with_sheet(SetUp(modifier="sabre"), VEXA)
    await referee.open(
        Opening(SCRIPTED, Board(ruleset_named(DEFAULT)), Mode.GM, HERE, (set_up,)), GM
    )
    for player in (KIRA, JAX):
        await referee.play("c1", player, join_with_sheet(Join("blaster"), VOSS))
    return referee


async def column(database, column):
    async with database.read() as connection:
        return sorted(await connection.scalars(sa.select(column)))


async def test_a_copy_is_read_by_its_owner_and_a_players_by_the_gm(database, referee):
    for actor, sheets in ((GM, {1: VEXA, 2: VOSS, 3: VOSS}), (KIRA, {2: VOSS}), (MIRA, {})):
        assert await SheetService(database).copies(await referee.view("c1", actor)) == sheets


async def test_play_neither_carries_nor_touches_the_copies(database, referee):
    statements = []
    sa.event.listen(
        database.backend.writer.sync_engine,
        "before_cursor_execute",
        lambda *a: statements.append(a[2]),
    )
    await referee.play("c1", GM, Begin())
    await referee.play("c1", GM, Script(parse_script("adf")))
    assert statements and not any("sheet_copies" in each for each in statements)
    (state,) = await column(database, conflicts.c.state)
    assert "sorcery" not in state and "slicing" not in state


async def test_a_copy_goes_when_its_owner_leaves_or_is_forgotten(database, referee):
    await referee.play("c1", MIRA, join_with_sheet(Join("2"), VOSS))
    await referee.play("c1", MIRA, Leave())
    await referee.play("c1", GM, Begin())
    await referee.play("c1", None, Forget(JAX.user))
    assert await column(database, sheet_copies.c.user_id) == [GM.user, KIRA.user]


async def test_a_rematch_has_copies_of_its_own(database, referee):
    for actor, command in ((GM, Begin()), (KIRA, Concede()), (GM, Rematch())):
        await referee.play("c1", actor, command)
    async with database.write() as connection:
        await connection.execute(conflicts.delete().where(conflicts.c.id == "c1"))
    assert await SheetService(database).copies(await referee.view("c2", GM)) == {
        1: VEXA,
        2: VOSS,
        3: VOSS,
    }
    assert await column(database, sheet_copies.c.conflict_id) == ["c2"] * 3
