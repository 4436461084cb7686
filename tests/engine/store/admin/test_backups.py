import asyncio
import os
import stat

import pytest

from engine.errors import BadInput, Unreadable
from engine.store.admin.backups import back_up, restore
from engine.store.admin.migrate import migrate
from engine.store.database import Database
from engine.table.steering import Recall
from tests.databases import contents, sql
from tests.engine.store.playing import ANN, ATTACKS, BO, duel, referee_of


@pytest.mark.parametrize("restored_to", ["sqlite", "postgres"])
async def test_a_restored_conflict_plays_on_as_the_original_does(
    database, restored_to, new_address, connect, tmp_path
):
    conflict = await duel(referee_of(database))
    await referee_of(database).play(conflict, ANN, ATTACKS)
    restored = connect(await new_address(restored_to))

    assert await back_up(database, tmp_path / "backup.db") == 1
    assert await restore(tmp_path / "backup.db", restored) == 1
    await migrate(restored)

    assert await contents(restored) == await contents(database)
    views = [await referee_of(each).play(conflict, BO, ATTACKS) for each in (database, restored)]
    assert views[0] == views[1]
    assert views[0].board.round.number == 1


async def test_a_backup_taken_during_play_is_of_one_instant(database, tmp_path):
    referee = referee_of(database)
    conflict = await duel(referee)
    backup = asyncio.create_task(back_up(database, tmp_path / "backup.db"))
    while not backup.done():
        await referee.play(conflict, ANN, Recall())
    await backup
    # Each move raises the conflict's version, and queues one more card.
    versions = "SELECT (SELECT version FROM conflicts), (SELECT max(number) FROM posts)"
    ((saved, posted),) = await sql(Database.at(tmp_path / "backup.db"), versions)
    assert saved == posted


async def test_a_backup_is_one_private_file(database, tmp_path):
    await back_up(database, tmp_path / "new folder?" / "it’s 100%.db")
    (backup,) = (tmp_path / "new folder?").iterdir()
    assert (backup.name, stat.S_IMODE(backup.stat().st_mode)) == ("it’s 100%.db", 0o600)


@pytest.mark.parametrize("backend", ["sqlite"])
async def test_the_next_backup_deletes_the_files_that_killed_ones_left(database, tmp_path):
    folder = tmp_path / "backups"
    abandoned = [".feint-abcd1234", "feint-unfinished-backup-abcd1234"]
    kept = ["feint-unfinished-backup-underway", "monday"]
    for name in abandoned + kept:
        (folder / name).mkdir(parents=True)
        (folder / name / "backup").touch()
        if "underway" not in name:
            os.utime(folder / name / "backup", (0, 0))
    await back_up(database, folder / "new.db")
    assert sorted(path.name for path in folder.iterdir()) == [*kept, "new.db"]


async def test_neither_a_backup_nor_a_restore_overwrites(database, tmp_path):
    await back_up(database, tmp_path / "backup.db")
    await duel(referee_of(database))
    before = await contents(database)
    with pytest.raises(BadInput, match="already exists"):
        await back_up(database, tmp_path / "backup.db")
    with pytest.raises(BadInput, match="never overwrites"):
        await restore(tmp_path / "backup.db", database)
    assert await contents(database) == before
    assert (await contents(Database.at(tmp_path / "backup.db")))["conflicts"] == []


async def test_an_empty_database_leaves_no_backup(address, connect, tmp_path):
    with pytest.raises(Unreadable, match=r"no (Feint )?database"):
        await back_up(connect(address), tmp_path / "backup.db")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"-- PostgreSQL database dump\n" * 40,
        lambda data: data[: len(data) // 2],
        lambda data: data[:-8192] + bytes(8192),
    ],
    ids=["empty", "text", "cut short", "zeroed"],
)
async def test_a_spoiled_backup_restores_nothing(database, spoil, tmp_path):
    backup = tmp_path / "backup.db"
    await duel(referee_of(database))
    await back_up(database, backup)
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(Unreadable, match=r"backup\.db"):
        await restore(backup, Database.at(tmp_path / "restored.db"))
    assert not (tmp_path / "restored.db").exists()
