"""Every released version's database must open, and play on. `scripts/write_fixture.py` adds one."""

import json
import shutil
from pathlib import Path

import pytest

from bot.table.cards import conflict as cards
from engine.games import GAMES
from engine.record import read_record, write_record
from engine.scripted import board as scripted
from engine.scripted.actions import Action
from engine.scripted.events import Resolved
from engine.scripted.lobby import Join
from engine.scripted.narration import Describe
from engine.scripted.secret_script import swaps_of
from engine.services.outbox import Outbox, PendingMessage
from engine.services.privacy import Privacy
from engine.services.ruleset_service import RulesetService
from engine.services.settings_service import SettingsService
from engine.services.sheet_service import SheetList
from engine.services.survivor_service import SurvivorService
from engine.sheets.saved import ListKind
from engine.store import codec, results
from engine.store.admin.backups import restore
from engine.store.admin.migrate import migrate
from engine.store.database import Database
from engine.store.schema import metadata
from engine.store.state_upgrades import upgraded
from engine.survival import board as survival
from engine.table.concealing import ShowFoe
from engine.table.consent import Answer
from engine.table.deadlines import Force
from engine.table.endings import Concede, Finalise
from engine.table.posts import PostKind
from engine.table.seating import Begin
from engine.table.state import Stage
from engine.table.steering import Resume
from engine.verifying import verify_record
from scripts.write_fixture import write
from tests.databases import contents, sql
from tests.engine.store.playing import ANN, ATTACKS, BO, GM, SERVER, referee_of

FIXTURES = sorted((Path(__file__).parents[3] / "fixtures").glob("feint-*.db"))
PHASES = {"scripted": scripted.Phase, "survival": survival.Phase}

from_before_0_3 = pytest.mark.parametrize(
    "old_file", FIXTURES[:2], indirect=True, ids=lambda path: path.stem
)


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
def old_file(request, tmp_path):
    return shutil.copyfile(request.param, tmp_path / "old.db")


@pytest.fixture
async def referee(old_file, backend, new_address, connect, tmp_path):
    database = connect(f"sqlite:///{old_file}")
    if backend == "postgres":
        database = connect(await new_address(backend))
        await restore(old_file, database)
    await migrate(database, tmp_path)
    referee = referee_of(database)
    referee.now.advance(hours=1)
    return referee


async def states(database):
    rows = await sql(database, "SELECT game, format, state FROM conflicts ORDER BY id")
    return [(codec.decode_state(*row), row) for row in rows]


@pytest.mark.parametrize("source", ["kept", "written now"])
async def test_the_fixtures_hold_every_stage_phase_and_table(source, tmp_path):
    paths, found, tables = FIXTURES, set(), set()
    if source == "written now":
        paths = [tmp_path / "new" / "feint.db"]
        await write(*paths)
    for path in paths:
        database = Database.at(shutil.copyfile(path, tmp_path / path.name))
        filled = {name: bool(rows) for name, rows in (await contents(database)).items()}
        assert all(filled.values())
        tables |= set(filled)
        for state, _ in await states(database):
            found.add((state.game, state.table.stage))
            if state.table.stage is Stage.PLAYING:
                board = state.board if state.game == "scripted" else state.board.position
                found.add((state.game, board.phase))
    assert found == {(game, each) for game in GAMES for each in (*Stage, *PHASES[game])}
    assert source == "kept" or tables >= set(metadata.tables)


def lost(stored, read, path=""):
    """Where a stored value did not come through. New fields are no loss."""
    if isinstance(stored, list) and isinstance(read, list):
        stored, read = dict(enumerate(stored)), dict(enumerate(read))
    if isinstance(stored, dict) and isinstance(read, dict):
        return [at for k in stored for at in lost(stored[k], read.get(k, ...), f"{path}/{k}")]
    return [] if stored == read else [path]


async def test_no_stored_field_is_dropped_except_by_an_upgrade(old_file):
    for state, row in await states(Database.at(old_file)):
        stored = json.loads(upgraded(row.state, row.format))
        assert lost(stored, json.loads(codec.encode_state(state))) == []


@from_before_0_3
async def test_a_scene_that_was_kept_unsealed_for_its_hidden_foes_is_sealed(old_file, tmp_path):
    database = Database.at(old_file)
    await sql(database, "UPDATE conflicts SET due = NULL WHERE stage = 'ended'")
    ended = {state.table.id for state, _ in await states(database) if state.table.stage == "ended"}
    await migrate(database, tmp_path)
    referee = referee_of(database)
    referee.now.advance(days=2)
    await referee.run_clock()
    tables = [state.table for state, _ in await states(database)]
    assert {table.stage for table in tables if table.id in ended} == {Stage.SEALED}


async def play_on(referee, conflict, host):
    """Makes the default move a few times, and then ends it, if it has not ended."""
    view = await referee.view(conflict, host)
    if view.table.stage is Stage.LOBBY:
        move = (ANN, Join("5", code=view.code)) if view.code else (host, Begin())
        view = await referee.play(conflict, *move)
    if view.table.clock.paused:
        view = await referee.play(conflict, host, Resume())
    for _ in range(8):
        if view.table.over:
            break
        if view.table.clock.step_at:
            referee.now.advance(seconds=3)
            await referee.run_clock()
            view = await referee.view(conflict, host)
        elif view.table.gm is not None:
            view = await referee.play(conflict, host, Force())
        else:
            view = await duellists_move(referee, view)
    if not view.table.over:
        await referee.play(conflict, host, Concede())
    await referee.play(conflict, host, ShowFoe() if view.table.hides_foe else Finalise())


async def duellists_move(referee, view):
    waited_for = view.table.people[view.waiting_for[0]].user
    actor = ANN if waited_for == ANN.user else BO
    return await referee.play(view.table.id, actor, ATTACKS if view.wait.secret else Describe())


def draw(message):
    post = message.queued.post
    if post.kind in (PostKind.CARD, PostKind.THREAD):
        return cards.public_card(
            message.view, post.number, message.entries, message.history, post.to.dm
        )
    return cards.private(message.view)


def picks_of(conflict):
    """The side, the exchange and the action of each secret pick, after any swap."""
    for pick in conflict.secrets:
        if isinstance(pick.value, Action):
            number, dealt_turn = map(int, pick.key.split("."))
            order = swaps_of(conflict.secrets, pick.side, number).order
            yield pick.side, f"{number}.{order.index(dealt_turn - 1) + 1}", pick.value


async def test_each_conflict_plays_on_to_a_record_that_verifies(referee):
    lanes, _ = await Outbox(referee).collect(referee.now(), {})
    assert lanes
    drawn = [draw(m) for lane in lanes.values() for m in lane if isinstance(m, PendingMessage)]
    assert all(card.lines or card.spent for card in drawn)

    for before, _ in await states(referee.database):
        table = before.table
        if table.fixture or getattr(before.board, "tutorial", False):
            continue  # These need a thread or the computer, so only the bot's test plays them.
        host = GM if table.gm is not None else BO
        await play_on(referee, table.id, host)
        view, history = await referee.history(table.id, host)
        assert view.seed == before.seed
        dice = sum(len(entry.dice) for entry in history)
        assert verify_record(read_record(write_record(view, history))) == dice, table.id
        assert table.over or len(history) > table.entries + 1, table.id

        if before.game == "scripted":
            rolled = {
                (side, f"{event.round}.{event.slot + 1}"): move.action
                for event in (entry.event for entry in history)
                if isinstance(event, Resolved)
                for side, move in enumerate(event.exchange.moves)
            }
            for side, exchange, action in () if table.over else picks_of(before):
                never_came = (side, exchange) not in rolled and view.table.ending.how == "played"
                assert never_came or rolled[side, exchange] == action


async def test_a_proposal_that_was_pending_can_be_agreed_to(referee):
    tables = [state.table for state, _ in await states(referee.database)]
    table = next(table for table in tables if table.proposal)
    view = await referee.play(table.id, GM, Answer(table.proposal.number, True), table.prompt)
    assert view.board.phase is scripted.Phase.CONTEST


@from_before_0_3
async def test_conflicts_that_were_already_sealed_get_their_results(referee):
    await results.back_fill(referee.database)
    tables = [state.table for state, _ in await states(referee.database)]
    sealed = [(t.id, t.ending.winner) for t in tables if t.stage is Stage.SEALED]
    found = await sql(referee.database, "SELECT conflict_id, winner FROM results ORDER BY 1")
    assert found == sealed != []
    marked = "SELECT DISTINCT conflict_id FROM attendance WHERE sealed ORDER BY 1"
    assert await sql(referee.database, marked) == [(conflict,) for conflict, _ in sealed]


async def test_characters_rulesets_and_settings_are_still_there(referee):
    database = referee.database
    assert (
        await SheetList(database, ANN.user, ListKind.CHARACTER).picked()
    ).character.name == "Kestrel"
    in_a_lobby, in_play, *_ = await SurvivorService(database).mine(BO)
    assert in_a_lobby.name == "Fighter 1"
    assert (in_a_lobby.guide, in_play.guide) == (None, GM.user)
    default = (await SettingsService(database).server(SERVER)).ruleset
    assert (await RulesetService(database).named(SERVER, default)).name == "house"


async def test_erasing_reaches_every_table_and_frees_other_peoples_characters(referee):
    await results.back_fill(referee.database)
    await Privacy(referee).erase(GM.user)
    assert {each.struggle for each in await SurvivorService(referee.database).mine(BO)} == {None}
    for person in ANN, BO:
        await Privacy(referee).erase(person.user)
    left = repr(await contents(referee.database))
    ids = (str(person.user)[:-1] for person in (GM, ANN, BO))  # Their DM channels' too.
    typed = "Gudrun Annelise Bohumil Kestrel Piloting Warden Ogre Fighter halberd sabre sword club"
    assert [text for text in (*ids, *typed.split(), "Parry", "gate") if text in left] == []
