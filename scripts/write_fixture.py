"""Writes this version's database for later versions to open: a conflict in every stage and phase.

Run before a release: python -m scripts.write_fixture
It replaces only the file named for the version in pyproject.toml. Raise that first, once released.
"""

import asyncio
import itertools
import tempfile
import tomllib
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from engine.cups.cup import Cup, CupTerms
from engine.encounters import running
from engine.encounters.file import shipped
from engine.pictures.portraits import shrink
from engine.scripted import lobby
from engine.scripted.actions import Action, parse_script
from engine.scripted.adjusting import Adjust, AskedNumbers
from engine.scripted.board import Board, Contest, Length, Pace
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.game import SCRIPTED
from engine.scripted.narration import Describe, RollNow
from engine.scripted.next_scene import GEAR, STRIKES
from engine.scripted.points import GivePoints
from engine.scripted.ruleset_file import ruleset_named
from engine.scripted.scripting import LockIn, Pick, Script
from engine.scripted.spending import SpendPoint
from engine.scripted.swapping import Swap
from engine.scripted.tutorial import tutorial
from engine.services.cup_service import CupService
from engine.services.encounter_service import EncounterLibrary
from engine.services.outbox import Outbox, Receipt
from engine.services.portrait_service import PortraitService
from engine.services.ruleset_service import RulesetService
from engine.services.settings_service import SettingsService
from engine.services.sheet_service import SheetList
from engine.services.survivor_service import SurvivorService
from engine.sheets.character import Character
from engine.sheets.saved import ListKind, pack
from engine.store import outages, tokens
from engine.store.admin.backups import back_up
from engine.store.admin.migrate import migrate
from engine.store.database import Database
from engine.survival import board as survival
from engine.survival import choosing, reader
from engine.survival import lobby as survival_lobby
from engine.survival.corrections import SetMember
from engine.survival.game import SURVIVAL
from engine.survival.terms import StruggleKind, Terms
from engine.table.aftermath import WriteOutcome
from engine.table.concealing import Conceal, ShowFoe
from engine.table.deadlines import Force
from engine.table.deciding import Opening
from engine.table.endings import Concede, Finalise, Undo
from engine.table.fixtures import ReportThread
from engine.table.posts import PostKind
from engine.table.preferences import PersonSettings, ServerSettings
from engine.table.scenes import NextScene
from engine.table.seating import Begin, Lead
from engine.table.state import Mode, Place
from engine.table.steering import Pause
from tests.engine.store.playing import ANN, BO, CY, GM, HERE, SERVER, challenge, duel, referee_of

ROOT = Path(__file__).parents[1]
HERO = Character.from_typed("Kestrel", "Piloting +5, Stealth +2", "sabre +1")
FIGHTER = "level 3, warrior, str 15, agi 12, survival 14, verve 12, fighting +3, sword d8"


async def play(referee, conflict, *moves):
    for actor, command in moves:
        await referee.play(conflict, actor, command)


async def open_table(referee, game, board, set_up):
    referee.now.advance(seconds=10)
    opening = Opening(game, board, Mode.GM, HERE, (set_up,), deadline=timedelta(days=2))
    return (await referee.open(opening, GM)).table.id


def script(actor, actions, *intents):
    return actor, Script(parse_script(actions), intents)


async def scripted_conflicts(referee):
    async def table(*moves, ruleset="minimal-recovery", **terms):
        set_up = lobby.SetUp("Warden", "6", "halberd +1, cloak", "Hold the gate")
        conflict = await open_table(
            referee, SCRIPTED, Board(ruleset_named(ruleset), **terms), set_up
        )
        join = lobby.Join("5", "Kestrel", gear="sabre +1, rope", goal="Get in", sheet=pack(HERO))
        await play(referee, conflict, (ANN, join), *moves)
        return conflict

    begin, roll = (GM, Begin()), (GM, RollNow())
    revealed = begin, script(GM, "adf"), script(ANN, "dma", "Parry", "Circle", "Lunge")
    await table()
    await table((BO, lobby.Join("4")), begin, script(GM, "fam"), (BO, Pick(1, Action.FEINT)))
    await table(*revealed, (GM, Adjust(("7", None), (None, 1))), (GM, Pause()))
    await table(*revealed, roll, (GM, Undo()), (ANN, Settle()))
    await table(*revealed, pace=Pace.QUICK)
    await table(begin, (ANN, Describe("A dash")), contest=Contest(opens=True))
    await table(*revealed, roll, (ANN, Concede()))
    await table(*revealed, roll, (ANN, Concede()), (GM, Finalise()))
    # A lead that no die can close wins the top tier, and with it a choice.
    lead = GM, Adjust(("0", "60"))
    await table(begin, script(GM, "ddd"), script(ANN, "mmm"), lead, roll, ruleset="initial")

    in_dms = Place(None, None, in_dms=True)
    await challenge(referee, BO, in_dms, code="fixture")
    by_post = await duel(referee, BO, ANN, place=replace(HERE, in_dms=True), pace=Pace.POST)
    await play(referee, by_post, script(BO, "aad", "A jab"), script(ANN, "fda"))


async def survival_conflicts(referee):
    service, names = SurvivorService(referee.database), (f"Fighter {n}" for n in itertools.count(1))

    async def table(*moves, contest=False):
        board = survival.Board(Terms.usual(StruggleKind.COMBAT), contest)
        set_up = survival_lobby.SetUp("Ogre", "str 9, survival 30, fighting +2, club d6")
        conflict = await open_table(referee, SURVIVAL, board, set_up)
        saved = await service.save(BO, replace(reader.read(FIGHTER), name=next(names)))
        await play(referee, conflict, (BO, survival_lobby.Join(saved.survivor.id)), *moves)

    begin = GM, Begin()
    fought = begin, (GM, choosing.LockIn()), (BO, choosing.LockIn())
    await table()
    await table(*fought, (BO, choosing.Allot(2, defense="1")), (BO, choosing.LockIn()))
    await table(*fought, (GM, Undo()))
    await table(begin, contest=True)
    await table(begin, (GM, Force()), contest=True)
    await table(*fought, (BO, Concede()))
    await table(*fought, (BO, Concede()), (GM, Finalise()))
    for sealing in Finalise(), ShowFoe():
        await table((GM, Conceal()), *fought, (BO, Concede()), (GM, sealing))

    troll = await service.save(GM, replace(reader.read(FIGHTER), name="Troll"))
    enters = GM, survival_lobby.AddNpc(saved=troll.survivor.id)
    chosen = GM, SetMember("Troll", field="fighting", weapon="sword", situation="+1", cover="2")
    await table((GM, Conceal()), enters, chosen, *fought)


async def campaign_scenes(referee):
    """A hidden foe against a party in mid-exchange, a scene with its sequel, and the tutorial."""

    async def scene(*moves):
        referee.now.advance(seconds=10)
        opening = running.opening(shipped()["_boarding"], HERE, ServerSettings())
        conflict = (await referee.open(opening, GM)).table.id
        joining = ((actor, lobby.Join("5", gear="rope")) for actor in (ANN, BO))
        await play(referee, conflict, (GM, Conceal()), *joining, (GM, Begin()), *moves)

    picks = (GM, "adf"), (ANN, "dm"), (BO, "a")
    proposal = Describe("I swing *across*", numbers=AskedNumbers("7"))
    await scene(
        *((actor, Script(parse_script(actions))) for actor, actions in picks),
        (CY, lobby.Join("4")),
        (ANN, proposal),
    )
    await scene(
        (ANN, Concede()), (GM, WriteOutcome("The box is lost")), (GM, NextScene(same_foes=True))
    )
    referee.now.advance(seconds=10)
    await referee.open(tutorial().opening(HERE), BO)


async def party_conflicts(referee):
    """Lengths, swaps, points and pools in mid-play, and hidden foes after the end."""

    async def table(*moves, ruleset="minimal-recovery", foe="party +1", **terms):
        board = Board(ruleset_named(ruleset), **terms)
        conflict = await open_table(referee, SCRIPTED, board, lobby.SetUp("Warden", foe, "cloak"))
        joining = ((actor, lobby.Join("6", gear="rope")) for actor in (ANN, CY))
        await play(referee, conflict, *joining, *moves)

    def points(*kinds):
        return GM, GivePoints((1, 2, 3), tuple((kind, "2") for kind in kinds))

    begin, roll, hide, swap = (GM, Begin()), (GM, RollNow()), (GM, Conceal()), Swap((1, 0, 2))
    attacks = script(GM, "aaa"), script(ANN, "aa"), script(CY, "a")
    await table((CY, Lead()), points(PointKind.PLAIN), length=Length.SHORT)
    await table(begin, (ANN, Pick(0, Action.DEFEND)), (ANN, swap), length=Length.LONG)
    answers = (CY, Pick(1, Action.FEINT)), (CY, LockIn(((1, "Lunge"),), answers_reveals=True))
    swapped = (ANN, swap), (CY, swap), *attacks[:2], *answers
    await table(begin, *swapped, (GM, Change(starting_strikes="9/8")), pace=Pace.POST)

    # A hidden foe is always asked about a point that it can spend, whatever the dice show.
    outmatched = GM, Adjust(("0", "30"))
    await table(hide, points(PointKind.PLAIN), begin, *attacks, outmatched, roll)
    fate_and_persona = points(PointKind.FATE, PointKind.PERSONA)
    reroll = GM, SpendPoint(Spend.REROLL_FAILURES)
    await table(hide, fate_and_persona, begin, *attacks, roll, reroll, ruleset="pools", foe="12")
    axe = ANN, lobby.Join("6, defend 4, base 5", gear="axe +1s attack, -1s defend")
    versus = GM, Adjust(struck_lenders=((), (3,)), versus=True)
    await table(axe, begin, *attacks, versus, roll, ruleset="pools", length=Length.LONG)

    spent = *attacks, outmatched, roll, (GM, SpendPoint(Spend.REROLL))
    await table(hide, points(PointKind.PLAIN), begin, *spent, (ANN, Concede()), (GM, ShowFoe()))

    maneuvers = script(GM, "mmm"), script(ANN, "mm"), script(CY, "m")
    disarmed = *maneuvers, (GM, Adjust(("0", "30"))), roll
    wounded = (GM, Change(member="Warden", another_stat="3")), (GM, Change(strikes="2/2"))
    ended = *wounded, (GM, Change(starting_strikes="1/")), (ANN, Concede()), (GM, Finalise())
    typed_strikes = (lobby.SetUp(strikes="/7"),)
    next_scene = NextScene(None, frozenset((GEAR, STRIKES)), same_foes=True, setup=typed_strikes)
    await table(hide, begin, *disarmed, *ended, (GM, next_scene), ruleset="pools")


async def cups(referee):
    """One that is open, and one with a match in play and another that waits for its thread."""
    service, terms = CupService(referee), CupTerms(ruleset_named("rps"), best_of=3)
    await service.change((await service.start(GM, terms)).id, ANN, Cup.joined)
    cup = await service.start(GM, terms)
    for actor in ANN, BO, CY, GM:
        await service.change(cup.id, actor, Cup.joined)
    first, _ = (await service.change(cup.id, GM, Cup.begun)).bracket.rounds[0]
    await referee.play(first.duel, None, ReportThread(HERE.channel + 1))


async def everything_else(referee):
    database = referee.database
    await RulesetService(database).save(SERVER, replace(ruleset_named("rps"), name="house"))
    await SettingsService(database).set_server(
        SERVER, ServerSettings("house", Pace.POST, timedelta(1), length=Length.MEDIUM)
    )
    await SettingsService(database).set_person(BO.user, PersonSettings(invitations=False))
    await EncounterLibrary(referee, GM).add(shipped()["_boarding"].encounter)
    await SettingsService(database).set_memo("commands of 1", "a digest")
    hero = await SheetList(database, ANN.user, ListKind.CHARACTER, SERVER).create(HERO)
    await PortraitService(database).set(
        "character_id", hero.id, shrink((ROOT / "docs/exchange.png").read_bytes())
    )
    await SheetList(database, GM.user, ListKind.NPC).propose({HERO.name: pack(HERO)}, referee.now())

    now, soon = referee.now(), referee.now() + timedelta(minutes=1)
    async with database.write() as connection:
        await outages.mark_down(database, connection, [0])
        await outages.beat(connection, [0], now, soon)
        picker = tokens.PickerCopy("old02", ANN.user, 1, message=7)
        await tokens.save(database, connection, [tokens.Token(1, "spent", 2, now, 7, 5, picker)])

    # The first message to each place has been sent, and the rest still wait.
    outbox, numbers = Outbox(referee), itertools.count(1000)
    lanes, _ = await outbox.collect(referee.now(), {})
    for (_, target), (first, *_) in lanes.items():
        if first.queued.post.kind is PostKind.THREAD:
            continue
        dm_channel = target + 1 if first.queued.post.to.dm else None
        await outbox.record(Receipt(first.queued, next(numbers), dm_channel))


async def write(path):
    numbers = itertools.count(1)
    with tempfile.TemporaryDirectory() as folder:
        database = Database.at(Path(folder, "feint.db"))
        await migrate(database)
        referee = referee_of(
            database, new_id_and_seed=lambda: (f"old{(n := next(numbers)):02}", f"seed-{n}")
        )
        try:
            for fill in (
                scripted_conflicts,
                survival_conflicts,
                campaign_scenes,
                party_conflicts,
                cups,
                everything_else,
            ):
                await fill(referee)
            print(f"Wrote {await back_up(database, path, replace=True)} conflicts to {path}")
        finally:
            await referee.close()


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    asyncio.run(write(ROOT / "tests" / "fixtures" / f"feint-{version}.db"))
