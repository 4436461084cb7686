"""Hidden foes: players learn totals and a condition in words, and nothing more."""

import json
import random
import re

import pytest

from bot.table.cards import conflict, manage, transcript
from engine import limits
from engine.dice import SeededDice
from engine.errors import NotNow, Refusal
from engine.record import write_record
from engine.scripted import choices
from engine.scripted.actions import ACTIONS
from engine.scripted.adjusting import Adjust
from engine.scripted.board import Board, Phase
from engine.scripted.contest import Settle
from engine.scripted.corrections import Change
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import PointKind
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SetUp
from engine.scripted.narration import RollNow
from engine.scripted.points import GivePoints
from engine.scripted.rolls import thrower
from engine.scripted.ruleset_file import built_in
from engine.scripted.scripting import Script
from engine.scripted.spending import KeepRoll, SpendPoint
from engine.table.concealing import ApparentHealth, Conceal
from engine.table.consent import Answer
from engine.table.deciding import Opening
from engine.table.endings import Concede, Undo
from engine.table.seating import Begin
from engine.table.state import Mode
from tests.bot.games import begin, export, refused, roll, scripts, start
from tests.playing import GM, HERE, KIRA, Session, verify


def all_that_a_player_is_sent(session):
    game, state = session.game, session.conflict
    public, own = session.view(), session.view(KIRA)
    history = game.history(state, session.history)
    cards = [
        conflict.public_card(public, n, [e for e in history if e.card == n], history)
        for n in range(1, state.table.card + 1)
    ]
    cards += conflict.status(own), manage.panel(own, []), conflict.private(own)
    return (
        [vars(card) for card in cards],
        own,
        session.last.posts,
        transcript.transcript(public, history),
        write_record(public, history),
    )


class World:
    """A foe whose modifier is `more` higher, with dice that are loaded to give the same totals.

    Its every d20 is that much lower. In a pool, only its first two dice can succeed.
    """

    def __init__(self, ruleset, more, strikes, monkeypatch):
        self.more, self.monkeypatch = more, monkeypatch
        gear = f"sabre +{1 + more}, cloak +{2 - more}"
        set_up = SetUp("Vexa", f"{4 + more}", gear, strikes=f"{strikes}/30")
        points = tuple((kind, "2") for kind in system_of(built_in()[ruleset]).point_kinds)
        board = Board(built_in()[ruleset])
        self.session = Session(Opening(SCRIPTED, board, Mode.GM, HERE, (set_up, Conceal())), GM)
        self.session.play(KIRA, Join("9", gear="rope"))
        self.session.play(GM, GivePoints((1, 2), points))
        self.session.play(GM, Begin())

    def play(self, actor, command):
        board, fair = self.session.board, SeededDice.roll
        # Whatever the foe's gear adds beyond the first world's comes off its dice too.
        left = board.gear_left(1) if board.phase is not Phase.CONTEST else {}
        shift = self.more * (1 + (0 in left) - (1 in left))
        if board.phase is Phase.CONTEST:
            shift += board.position.standing.strikes[0] - 40

        def loaded(dice, address, sides):
            face = fair(dice, address, sides)
            if thrower(address):
                return face
            if sides == 6:
                return face if int(address.rpartition(".")[2]) % limits.POOL_DICE in (1, 2) else 1
            return face - shift

        with self.monkeypatch.context() as patch:
            patch.setattr(SeededDice, "roll", loaded)
            try:
                self.session.play(actor, command)
            except Refusal as refusal:
                return str(refusal)

    @property
    def shape(self):
        standing = self.session.standing
        return ApparentHealth.of(standing.strikes[0], standing.full[0])


def next_move(luck, session):
    """Who does what, as a function of a world's `more`."""
    board, proposal = session.board, session.table.proposal
    if proposal:
        return GM, lambda more: Answer(proposal.number, True)
    if board.phase is Phase.SCRIPTING:
        script = Script(tuple(luck.choices(ACTIONS, (2, 1, 1, 3), k=3)))
        return (GM if "GM" in session.waiting_for else KIRA), lambda more: script
    if board.phase is Phase.SPENDING:
        spend = luck.choice(board.offered[0] or board.offered[1])
        command = luck.choice([SpendPoint(spend)] * 2 + [KeepRoll()])
        return (GM if board.offered[0] else KIRA), lambda more: command
    if board.phase is Phase.CHOOSING:
        side, what = board.choices[0].side, board.choices[0].what
        item = next(iter(board.gear_left(2 - side)), None)
        command = (
            choices.ChooseTier(side, "disarm") if what == "tier" else choices.Disarm(side, item)
        )
        return (KIRA if side else GM), lambda more: command
    base = luck.randrange(9)
    return luck.choice(
        [(GM, lambda more: RollNow())] * 12
        + [
            (GM, lambda more: Undo()),
            (GM, lambda more: Adjust((f"{base + 15 + more}", None), stat=f"Secret art {more}")),
            (GM, lambda more: Change(member="#1", modifier=f"{base + 3 + more}")),
            (GM, lambda more: Change(strikes=f"{30 + more}/")),
            (KIRA, lambda more: Undo()),
            (KIRA, lambda more: Settle() if base < 3 else Undo()),
        ]
    )


@pytest.mark.parametrize("ruleset", built_in())
def test_other_hidden_numbers_change_nothing_that_a_player_is_sent(ruleset, monkeypatch):
    compared, spent = 0, set()
    for seed in range(3):
        luck = random.Random(f"{ruleset}{seed}")
        worlds = World(ruleset, 0, 40, monkeypatch), World(ruleset, 1, 43, monkeypatch)
        for step in range(22):
            actor, command = next_move(luck, worlds[0].session)
            if step == 21:
                actor, command = KIRA, lambda more: Concede()
            answers = [world.play(actor, command(world.more)) for world in worlds]
            if worlds[0].shape != worlds[1].shape:
                break
            assert actor is GM or answers[0] == answers[1]
            first, second = (all_that_a_player_is_sent(world.session) for world in worlds)
            assert first == second, (seed, step)
            assert worlds[0].session.view(GM).board != worlds[1].session.view(GM).board
            compared += 1
            spent.update(seat for seat, _ in worlds[0].session.board.position.spent)
            if worlds[0].session.table.over:
                break
    assert compared >= 15 and spent


def test_a_hidden_foe_is_asked_about_a_point_even_where_its_modifier_leaves_no_hope():
    """Both foes total 2 against 21. Only the first could reach that with another die."""
    sent = []
    for modifier, face in (1, 1), (-18, 20):
        opening = SetUp("Vexa", str(modifier), strikes="5/5"), Conceal()
        board = Board(built_in()["minimal-recovery"])
        session = Session(Opening(SCRIPTED, board, Mode.GM, HERE, opening), GM)
        session.play(KIRA, Join("1"))
        session.play(GM, GivePoints((1,), ((PointKind.PLAIN, "1"),)))
        session.play(GM, Begin())
        for player in GM, KIRA:
            session.script(player, "aaa")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(SeededDice, "roll", lambda _, at, __, n=face: 20 if thrower(at) else n)
            session.play(GM, RollNow())
        assert session.waiting_for == {"GM"}
        sent.append(all_that_a_player_is_sent(session))
    assert sent[0] == sent[1]


async def test_players_see_totals_and_words_and_the_gm_sees_the_truth(sim, gm, kira):
    opened = await gm.slash(
        "conflict start",
        opposition="Vexa",
        modifier="+77",
        strikes="55/",
        gear="doom +33, cloak",
        hidden=True,
    )
    assert "can estimate its modifier" in opened.text
    await kira.fill("Join", modifier="+4")
    assert "Vexa · numbers hidden" in sim.cards[-1].text
    await gm.slash("conflict set", member="Vexa", modifier="-66")
    await begin(gm)
    await scripts((gm, "fdd"), (kira, "amm"))
    assert "🙈 Vexa 54/55" in (await roll(gm)).text
    assert "Vexa · hurt" in sim.cards[-1].text and "🎲 Vexa in secret" in sim.cards[-1].text
    await roll(gm)
    assert [each.label for each in sim.cards[-1].controls[0].options][:2] == ["doom", "cloak"]
    await kira.choose("Disarm", "cloak")
    assert "Vexa −66" in (await gm.tap("Manage")).text
    assert "Odds" not in (await kira.tap("Manage")).card.labels
    assert refused(await kira.slash("odds"), "only the GM has the odds")
    await kira.slash("conflict concede")
    assert refused(await kira.tap("Review"), "only the GM has the review")

    text, record = await export(kira)
    held = await (await kira.slash("privacy")).card.message.attachments[0].read()
    seen = "\n".join([*(card.text for card in kira.sees), text])
    assert not [n for n in ("+77", "−66", "/55", "55 strikes", "+33") if n in seen]
    assert not [
        n for n in (" 77", "-66", " 55,", " 33,") if n in json.dumps(record) + held.decode()
    ]
    with pytest.raises(NotNow, match="hidden foe"):
        verify(record)

    await gm.tap("Rematch")
    closing, lobby = sim.cards[-2:]
    assert "numbers hidden" in lobby.text
    assert "can be checked once the GM taps Show the foe" in closing.text
    assert "Show the foe" not in (await kira.tap("Manage", on=closing)).card.labels
    await gm.manage("Show the foe", on=closing)
    assert (await export(kira, conflict="c1"))[1]["seed"] is None
    await gm.tap("Yes, show the foe")
    assert "The dice’s seed was" in sim.cards[-2].text and "Vexa −66" in sim.cards[-2].text
    text, record = await export(kira, conflict="c1")
    assert "−66" in text and verify(record) == 2


async def test_options_hide_a_foe_whom_the_computer_still_plays_and_the_gm_reviews(sim, gm, kira):
    await gm.slash("conflict start", modifier="+3", computer="cunning", pace="quick")
    await gm.manage("Options")
    await gm.tap("Hide the foe")
    await kira.fill("Join", modifier="+3")
    await begin(gm)
    assert "If both script at random" in (await gm.slash("odds")).text
    await scripts((kira, "adm"))
    told = "\n".join(card.text for card in sim.cards)
    foes_rolls = re.findall(r"opposition · \w+ (\d.*)", told)
    assert foes_rolls and all(each.isdigit() for each in foes_rolls)
    if "Review" not in sim.cards[-1].labels:
        await kira.slash("conflict concede")
    assert (await gm.tap("Review")).card.message.attachments


@pytest.mark.parametrize("terms", [{}, {"strikes": "6"}])
async def test_set_up_hides_the_foe_before_any_card_has_its_numbers(sim, gm, terms):
    await gm.slash("conflict start", **terms)
    await gm.fill("Set up", name="Vexa", modifier="+77", hiding="yes")
    assert "Vexa · numbers hidden" in sim.cards[-1].text
    sent = "".join(str(request.json) for request in sim.env.http_requests)
    assert "+77" not in sent and "77 strikes" not in sent
    assert "hiding" not in (await gm.tap("Set up")).fields


async def test_add_npc_can_hide_the_foe_too_until_play_begins(sim, gm, kira):
    await gm.slash("conflict start", opposition="A guard", modifier="+1")
    await gm.submit(await gm.manage("Add NPC"), name="Vexa", modifier="+77", hiding="yes")
    assert "Vexa" in sim.cards[-1].text and "numbers hidden" in sim.cards[-1].text
    assert "+77" not in "".join(str(request.json) for request in sim.env.http_requests)

    await gm.slash("conflict cancel")
    await start(gm, kira)
    assert "hiding" not in (await gm.manage("Add NPC")).fields


async def test_a_new_gm_sees_the_truth_and_the_old_one_no_longer(gm, kira, jax):
    await start(gm, kira, hidden=True)
    await gm.slash("conflict handover", gm=jax)
    assert "For your eyes only" in (await jax.tap("Manage")).text
    assert "For your eyes only" not in (await gm.tap("Manage")).text
    assert refused(await gm.slash("conflict start", mode="teams", hidden=True), "a GM’s own side")
