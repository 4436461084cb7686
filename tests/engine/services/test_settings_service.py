from dataclasses import replace

from engine.services.settings_service import SettingsService
from engine.table.preferences import Caps, PersonSettings, ServerSettings
from tests.databases import sql
from tests.engine.store.playing import ANN, SERVER


async def test_two_managers_who_read_the_same_settings_do_not_undo_each_other(database):
    settings, read = SettingsService(database), ServerSettings("rps", referee_role=3)
    await settings.set_server(SERVER, read)
    await settings.set_server(SERVER, replace(read, gm_role=7, referee_role=None), was=read)
    await settings.set_server(SERVER, replace(read, caps=Caps(gear=0)), was=read)
    assert await settings.server(SERVER) == ServerSettings("rps", gm_role=7, caps=Caps(gear=0))


async def test_someone_who_changes_nothing_is_not_written_down(database):
    await SettingsService(database).set_person(ANN.user, PersonSettings(), was=PersonSettings())
    assert await sql(database, "SELECT * FROM people") == []
