"""Cups at the referee, on both databases. The test plays the sender's part, and makes no thread."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest

from engine.cups.cup import Cup, CupStage, CupTerms
from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted.corrections import Change
from engine.scripted.ruleset_file import ruleset_named
from engine.services.cup_service import CupService
from engine.services.privacy import Privacy
from engine.services.referee import Referee
from engine.store import cups, retention
from engine.store.removals import Removals
from engine.table.endings import Cancel, Concede, Finalise, Rematch
from engine.table.fixtures import ReportThread
from engine.table.matches import BackOut, NextDuel
from engine.table.state import Place, Stage
from engine.table.steering import Pause, Resume
from tests.databases import contents, sql
from tests.engine.store.playing import ANN, ATTACKS, GM, SERVER, challenge, referee_of

MANAGER = replace(GM, user=7, manager=True)


class Run:
    """One cup, and short ways to move it."""

    def __init__(self, referee):
        self.referee, self.service = referee, CupService(referee)

    async def open(self, players, best_of=1):
        terms = CupTerms(ruleset_named("contested"), best_of, timedelta(hours=1))
        self.id = (await self.service.start(GM, terms)).id
        self.people = {
            n: replace(ANN, user=ANN.user + n, name=f"Player{n}x") for n in range(1, players + 1)
        }
        for actor in self.people.values():
            await self.do(actor, Cup.joined)

    async def begin(self, players, best_of=1):
        await self.open(players, best_of)
        await self.do(GM, Cup.begun)
        return await self.live()

    async def do(self, actor, move, **arguments):
        return await self.service.change(self.id, actor, partial(move, **arguments))

    async def cup(self):
        return await self.service.view(self.id, GM)

    async def live(self):
        """Each bout under way: its slot, its duel and its two players."""
        found = [(at, b) for at, b in (await self.cup()).bracket.bouts() if b.under_way]
        for _, bout in found:
            await self.referee.play(bout.duel, None, ReportThread(None))
        return [(at, b.duel, *(self.people[n] for n in b.sides)) for at, b in found]

    async def lose(self, duel, loser, referee=None):
        await self.referee.play(duel, loser, Concede())
        await (referee or self.referee).play(duel, loser, Finalise())

    async def wait(self, minutes):
        """The clock, with Feint up all the while."""
        until = self.referee.now() + timedelta(minutes=minutes)
        while (at := await self.referee.run_clock()) and at <= until:
            self.referee.now.at = max(at, self.referee.now())
        self.referee.now.at = until

    async def champion(self):
        cup = await self.cup()
        assert cup.stage is CupStage.FINISHED
        assert not await sql(
            self.referee.database, "SELECT 1 FROM conflicts WHERE stage != 'sealed'"
        )
        return self.people.get(cup.bracket.champion)


@pytest.fixture
def run(database, fresh):
    return Run(referee_of(database, new_id_and_seed=fresh))


async def test_a_match_goes_on_by_itself_or_by_a_tap_and_a_draw_is_played_again(run):
    ((slot, first, ann, bo),) = await run.begin(3, best_of=3)
    await run.referee.play(first, bo, Concede())
    await run.wait(4)
    assert (await run.live())[0][1] == first
    await run.wait(1)
    ((_, second, *_),) = await run.live()
    for _ in range(2):
        await run.referee.play(second, ann, ATTACKS)
        await run.referee.play(second, bo, ATTACKS)
        await run.wait(1)
    await run.referee.play(second, bo, NextDuel())
    ((_, third, *_),) = await run.live()
    assert (await run.cup()).bracket[slot].wins == (1, 0)
    await run.lose(third, bo)
    ((_, final, *finalists),) = await run.live()
    await run.referee.play(final, finalists[0], BackOut())
    await run.wait(5)
    assert await run.champion() == ann


async def test_two_absent_players_are_both_out_and_one_absent_player_forfeits(run):
    _, (_, duel, present, _) = await run.begin(4, best_of=3)
    await run.referee.play(duel, present, ATTACKS)
    await run.wait(65)
    assert await run.champion() == present


async def test_a_cup_that_everyone_leaves_ends_with_no_champion(run):
    await run.begin(3)
    await run.do(run.people[(await run.cup()).bracket.rounds[0][0].winner], Cup.left)
    await run.wait(65)
    assert await run.champion() is None


async def test_its_players_cannot_change_its_terms_stall_it_or_call_it_off(run):
    ((_, duel, ann, _),) = await run.begin(3)
    for actor, command in (ann, Change(modifier="9")), (ann, Pause()), (MANAGER, Cancel()):
        with pytest.raises(NotAllowed, match="tournament sets"):
            await run.referee.play(duel, actor, command)
    await run.referee.play(duel, ann, Concede())
    with pytest.raises(NotAllowed, match="tournament sets"):
        await run.referee.play(duel, ann, Rematch())


async def test_an_award_or_a_withdrawal_seals_the_duel_at_once(run):
    (slot, duel, ann, _), (_, _, cy, dee) = await run.begin(4, best_of=3)
    winner = (await run.cup()).number_of(ann.user)
    for actor in cy, replace(ann, manager=True), replace(MANAGER, server=5):
        with pytest.raises(NotAllowed):
            await run.do(actor, Cup.awarded, slot=slot, winner=winner)
    await run.referee.play(duel, ann, Concede())
    await run.do(GM, Cup.awarded, slot=slot, winner=winner)
    with pytest.raises(Stale):
        await run.do(MANAGER, Cup.awarded, slot=slot, winner=winner)
    with pytest.raises(NotNow, match="match is over"):
        await run.referee.play(duel, ann, NextDuel())
    await run.do(cy, Cup.left)
    assert (await run.cup()).bout_of(dee.user)[1].under_way
    await run.do(ann, Cup.left)  # The final has no thread yet.
    assert await run.champion() == dee


async def test_cancelling_ends_its_duels(run):
    bouts = await run.begin(4)
    with pytest.raises(NotAllowed):
        await run.do(bouts[0][2], Cup.cancelled)
    await run.do(MANAGER, Cup.cancelled)
    for _, duel, ann, _ in bouts:
        table = (await run.referee.view(duel, ann)).table
        assert (table.stage, table.ending.how) == (Stage.SEALED, "cancelled")


async def test_erasures_leave_no_trace_and_never_leave_it_stuck(run, database):
    (_, duel, ann, bo), (_, _, cy, dee) = await run.begin(6)
    waiting = [p for p in run.people.values() if p not in (ann, bo, cy, dee)]
    privacy = Privacy(run.referee)
    assert (await privacy.held(waiting[0].user)).rows["cup_entrants"][0]["name"] == waiting[0].name
    await run.referee.play(duel, bo, Concede())
    erased = GM, waiting[0], ann, cy
    for actor in erased:
        await privacy.erase(actor.user)
    stored = repr(await contents(database))
    assert not [a for a in erased if a.name in stored or str(a.user) in stored]
    ((_, semi, *players),) = await run.live()
    assert players == [waiting[1], dee]
    await run.lose(semi, dee)
    ((_, final, *_),) = await run.live()
    await run.lose(final, waiting[1])
    assert await run.champion() == bo


async def test_retention_may_delete_early_duels_and_takes_the_cup_only_once_it_is_over(
    run, database
):
    async def keep_a_day():
        run.referee.now.advance(days=2)
        now = run.referee.now()
        await cups.expire(database, now, now - timedelta(days=1))
        return await retention.expire(database, now - timedelta(days=1))

    ((_, first, ann, bo),) = await run.begin(3)
    await run.lose(first, bo)
    assert await keep_a_day() == 1
    ((_, final, opponent, _),) = await run.live()
    await run.lose(final, opponent)
    assert await run.champion() == ann
    await keep_a_day()
    left = await contents(database)
    assert (left["cups"], left["cup_entrants"], left["posts"], len(left["results"])) == (
        [],
        [],
        [],
        2,
    )


async def test_a_cup_that_never_begins_lapses_and_one_goes_with_its_server(run, database):
    await run.open(2)
    with pytest.raises(NotNow, match="needs 3 players"):
        await run.do(GM, Cup.begun)
    await cups.expire(database, run.referee.now() + timedelta(days=31), None)
    with pytest.raises(NotAllowed, match="lapsed"):
        await run.cup()
    await run.begin(3)
    await Removals(database).left([SERVER], run.referee.now())
    await Removals(database).review(bool, (), run.referee.now() + timedelta(days=31))
    left = await contents(database)
    assert not any(left[table] for table in ("cups", "cup_entrants", "posts"))


async def test_two_processes_that_seal_both_semi_finals_at_once_open_one_final(
    run, database, address, connect
):
    other = Referee(connect(address), now=run.referee.now)
    CupService(other)
    (_, first, ann, _), (_, second, cy, _) = await run.begin(4)
    await asyncio.gather(run.lose(first, ann), run.lose(second, cy, other))
    assert len(await run.live()) == 1
    assert len(await sql(database, "SELECT id FROM conflicts")) == 3


@pytest.mark.parametrize("backend", ["sqlite"])
async def test_it_takes_64_whatever_the_limits_on_opening(run, monkeypatch):
    monkeypatch.setattr("engine.limits.OPEN_IN_A_SERVER", 1)
    monkeypatch.setattr("engine.limits.OPEN_FOR_A_PERSON", 1)
    await run.open(64)
    await challenge(run.referee, run.people[1])
    with pytest.raises(NotNow, match="full"):
        await run.do(GM, Cup.joined)
    assert (await run.cup()).seed == ""
    cup = await run.do(GM, Cup.begun)
    assert (sum(bout.under_way for _, bout in cup.bracket.bouts()), cup.seed) == (32, "seed-1")


async def test_a_match_moves_only_with_its_organiser(run):
    ((_, duel, first, second), *_) = await run.begin(4, best_of=3)
    await run.referee.play(duel, second, Concede())
    bystander = replace(ANN, user=999)
    for actor in first, replace(second, manager=True), bystander:
        with pytest.raises(NotAllowed):
            await run.referee.play(duel, actor, Resume(Place(SERVER, 77)))
    for official, channel in (GM, 77), (MANAGER, 78):
        official = replace(official, channel=channel)
        seen = await run.referee.view(duel, official)
        moved = await run.referee.play(seen.table.id, official, Resume.where_asked(official))
        assert moved.table.place.channel == channel
