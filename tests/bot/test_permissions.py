"""Who may do what: one table for every command and control. Anyone else is refused in private."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
from discord import app_commands

from bot.demo.player import shown_in
from bot.features import FEATURES
from bot.kit.custom_id import CustomId
from bot.registration import commands_of, controls_of
from tests.bot.clients import use
from tests.bot.games import begin, refused, roll, scripts, start, start_duel

# The GM has the server's GM role. The lead and the mate play, on one side or against each other.
EVERYONE = "gm lead mate bystander manager"
# The bystander is also the server's referee, in the scenes that appoint one.
USE_POST = "/Use as my action"
RULESET = ("ours.toml", b'name = "ours"\nbased_on = "rps"\n')

# A scene; a command with its options, or a control's verb; and who may.
TABLE = [
    ("empty", "/conflict start", {}, "gm manager"),
    ("empty", "/encounter run", {"encounter": "_duel"}, "gm manager"),
    ("empty", "/contest d20", {}, "gm manager"),
    ("empty", "/contest start", {}, "gm manager"),
    ("empty", "/survival start", {}, "gm manager"),
    ("empty", "/survival obstacle", {"obstacle": "chasm"}, "gm manager"),
    ("empty", "/settings server", {"pace": "post"}, "manager"),
    ("empty", "/ruleset import", {"file": RULESET}, "manager"),
    ("empty", "/ruleset create", {"name": "harsh", "options": "sudden death"}, "manager"),
    ("empty", "/ruleset remove", {"ruleset": "harsh"}, "manager"),
    ("camp", "/survival rest", {"characters": "Tam", "player": "lead"}, "gm lead manager"),
    (
        "camp",
        "/survival totals",
        {"name": "Tam", "player": "lead", "survival": 1},
        "gm lead manager",
    ),
    ("lobby", "join", {}, "lead mate"),
    ("lobby", "do", {"private": ":unseat"}, "lead mate"),
    ("lobby", "do", {"private": ":lead"}, "lead mate"),
    ("lobby", "setup", {}, "gm"),
    ("lobby", "npc", {"private": ""}, "gm"),
    ("lobby", "options", {"private": ""}, "gm"),
    ("lobby", "remove", {"private": ""}, "gm"),
    ("lobby", "begin", {}, "gm"),
    ("scripting", "choose", {}, "gm lead mate"),
    ("scripting", "/script", {"actions": "aa"}, "lead"),
    ("scripting", "/conflict force", {}, "gm"),
    ("revealed", "describe", {}, "gm mate"),
    ("revealed", USE_POST, {}, "gm mate"),
    ("revealed", "pass", {}, "gm mate"),
    ("revealed", "adjust", {}, "gm"),
    ("revealed", "roll", {}, "gm"),
    ("revealed", "/conflict undo", {}, "gm"),
    ("revealed", "/conflict set", {"strikes": "9/9"}, "gm"),
    ("revealed", "/conflict replace", {"player": "bystander", "member": "Mate"}, "gm"),
    ("revealed", "/conflict handover", {"gm": "successor"}, "gm manager"),
    ("revealed", "/conflict pause", {}, "gm"),
    ("revealed", "/conflict cancel", {}, "gm manager"),
    ("revealed", "/conflict concede", {}, "gm lead"),
    ("revealed", "/conflict settle", {}, "lead mate"),
    ("revealed", "/conflict claim", {}, ""),
    ("revealed", "manage", {}, EVERYONE),
    ("party", "assist", {}, "mate"),
    ("latecomer", "answer", {}, "gm"),
    ("weapon_lost", "restat", {}, "gm"),
    ("drafted", "turn-down", {}, "bystander"),
    ("lapsing", "keep-open", {}, "gm"),
    ("paused", "resume", {}, "gm"),
    ("paused", "/conflict resume", {}, "gm"),
    ("slow_lobby", "by-post", {}, "gm"),
    ("scripting", "points", {"private": ""}, "gm"),
    ("spending", "spend", {}, "lead"),
    ("spending", "keep", {}, "lead"),
    ("disarming", "disarm", {}, "lead"),
    ("top_tier", "tier", {}, "lead"),
    ("disarmed", "loss", {}, "lead"),
    ("ended", "do", {"private": ":finalise"}, "gm"),
    ("hidden_and_ended", "do", {"private": ":show"}, "gm"),
    ("ended", "rematch", {}, "gm"),
    ("ended", "scene", {}, "gm"),
    ("ended", "outcome", {"private": ""}, "gm"),
    ("compromised", "offer", {}, "lead mate"),
    ("offered", "accord", {}, "gm"),
    ("ended", "review", {}, EVERYONE),
    ("d20_contest", "roll", {}, "gm lead"),
    ("d20_contest", "adjust", {}, "gm"),
    ("d20_contest", "drawout", {}, "lead mate"),
    ("challenge", "join", {}, "lead mate"),
    ("challenge", "options", {"private": ""}, "lead"),
    ("challenge", "decline", {}, "lead mate"),
    ("duel", "choose", {}, "lead mate"),
    ("duel", "/conflict claim", {}, "lead"),
    ("duel", "/conflict undo", {}, "lead mate"),
    ("duel", "/conflict cancel", {}, "lead mate manager"),
    ("duel", "/conflict force", {}, ""),
    ("duel", "/conflict handover", {"gm": "successor"}, ""),
    ("empty", "/settings server", {"duel_modifier": "+8"}, "manager"),
    ("refereed", "/conflict undo", {}, "lead mate bystander"),
    ("refereed", "/conflict set", {"strikes": "5/5"}, "lead mate bystander"),
    ("refereed", "/conflict pause", {}, "lead mate"),
    ("refereed", "/conflict concede", {}, "lead mate"),
    ("refereed", "choose", {}, "lead mate"),
    ("even_challenge", "join", {}, "lead mate"),
    ("even_challenge", "duel-terms", {"private": ""}, "lead"),
    ("accepted", "walk", {"private": ":yes"}, "lead mate"),
    ("refereed", "award", {"private": "", "values": ["0"]}, "bystander"),
    ("open_cup", "cup-start", {"private": ""}, "gm manager"),
    ("cup", "cup-leave", {"private": ":sure"}, "lead mate"),
    ("cup", "cup-cancel", {"private": ""}, "gm manager"),
    ("cup", "cup-awarded", {"private": ":0:1:{playing}"}, "gm manager"),
    ("match", "next-duel", {}, "lead mate"),
    ("empty", "/tournament start", {}, "gm manager"),
    ("open_cup", "cup-join", {}, "gm bystander manager"),
    ("open_cup", "cup-leave", {}, "lead mate"),
    ("open_cup", "cup-begin", {}, "gm manager"),
    ("open_cup", "cup-manage", {}, EVERYONE),
    ("cup", "cup-match", {}, "lead mate"),
    ("proposal", "answer", {}, "mate"),
    ("closed_dms", "playhere", {}, "lead mate"),
    ("dm_duel", "/conflict status", {}, "lead mate"),
    ("dm_duel", "/conflict export", {}, "lead mate"),
    ("dm_duel", "/odds", {}, "lead mate"),
    ("struggle_lobby", "enter", {}, "lead mate"),
    ("struggle_lobby", "oppose", {}, "gm"),
    ("struggle_lobby", "terms", {"private": ""}, "gm"),
    ("struggle_lobby", "tuning", {"private": ""}, "gm"),
    ("struggle_lobby", "foe", {"private": ""}, "gm"),
    ("struggle_lobby", "/survival terms", {"difficulty": "a snap"}, "gm"),
    ("struggle_lobby", "/survival set", {"member": "Lead", "situation": "+9"}, "gm"),
    ("questions", "field", {}, "gm"),
    ("questions", "scores", {}, "gm"),
    ("struggle", "fight", {}, "gm lead mate"),
    ("held", "refight", {}, "gm"),
    ("contest", "pair", {}, "gm lead mate"),
    ("contest", "toconflict", {}, "lead mate"),
    ("contest", "narrate", {}, "gm lead mate"),
    ("contest", "major", {"private": ":agility"}, "gm lead mate"),
    ("contest", "difficulty", {}, "gm"),
    ("fate", "fate", {}, "gm"),
    ("fate", "kill", {}, "gm"),
]

# These touch only what is public, or what is the caller's own.
FOR_ANYONE = """
    feint, help, rules, roll, privacy, settings me, conflict list, duel challenge, duel practice,
    duel join, duel record,
    ruleset show, ruleset export, ruleset balance, survival character,
    encounter create, encounter import,
    survival delete, character, npc
"""

# These stand only on private messages, and go through the same checks when they are used.
IN_PRIVATE = """
    swap unswap fill-script lock-post
    removed pick lock unlock intend even joinpage joinwho joinbare joinas npcpage npcstat
    bothstat strike
    statpage stat adjustform erase? spare erase flee leaving unplan pool maneuver topic enteras
    tocontest stakes askodds split target planfor member tune world working camp rest-for
    struggle survivor survivor-edit survivor-delete survivor-deleted
    enc-creature enc-terms enc-form enc-chances
    catchup repick home open learn duel practice challenge run table option kit rulings
    bench
    sure replace replace-with handover handover-to deadline rules odds export numbers settle
    record cup-sure cup-award
    scene-to joincalled enc-list enc-show enc-run enc-new enc-copy enc-save enc-story enc-text
    enc-picture enc-export enc-delete enc-deleted enc-foe enc-rules enc-stats enc-strikes enc-odds
    sheet-list sheet-open sheet-show sheet-new sheet-edit sheet-pick sheet-delete sheet-deleted
    hide sheet-unpicture sheet-save sheet-discard sheet-paste
"""


class Scenes:
    """Each leaves a conflict at one moment, in a channel and with a cast of its own."""

    def __init__(self, sim, role):
        self.sim, self.channel = sim, sim.server.create_text_channel("scene")
        for name in EVERYONE.split():
            player = sim.player(
                name.title(), manager=name == "manager", roles=[role] * (name == "gm")
            )
            player.channel = self.channel
            setattr(self, name, player)
        self.successor = sim.player("Successor", roles=[role])
        self.invited = f"{self.lead.member.mention} {self.mate.member.mention}"

    async def empty(self):
        await self.manager.slash("ruleset create", name="harsh", options="no cap")

    async def camp(self):
        await self.lead.slash("survival character", name="Tam", numbers="survival 3/9")

    async def lobby(self, command="conflict start", **options):
        if command == "conflict start":
            options.setdefault("strikes", "/4")  # Forty would keep the solver busy with its advice.
        await self.gm.slash(command, **{"modifier": "5", "players": self.invited} | options)
        for player in self.lead, self.mate:
            await player.fill("Join", modifier="40")

    async def scripting(self, **options):
        await self.lobby(**options)
        await begin(self.gm)

    async def rolled(self, action, **options):
        await self.scripting(pace="post", **options)
        await scripts((self.gm, "fdf"), (self.lead, action * 2), (self.mate, "a"))
        await roll(self.gm)

    async def revealed(self):
        await self.rolled("a")

    async def party(self):
        await self.gm.slash("conflict start", modifier="5", strikes="4")
        for player in self.lead, self.successor, self.sim.player("Third"), self.mate:
            player.channel = self.channel
            await player.fill("Join", modifier="4")
        await begin(self.gm)
        await scripts((self.gm, "aaa"), (self.lead, "a"), (self.successor, "a"))
        await self.gm.slash("conflict force")

    async def latecomer(self):
        await self.scripting()
        self.successor.channel = self.channel
        await self.successor.tap("Manage")
        await self.successor.fill("Join late", modifier="3")

    async def weapon_lost(self):
        await self.gm.slash("npc create", name="Vexa", stats="sabre +5, dodge +2", gear="sabre")
        await self.rolled("m", opposition="Vexa", modifier="sabre")

    async def drafted(self):
        await self.scripting()
        await self.gm.slash("conflict replace", player=self.bystander, member="Mate")

    async def lapsing(self):
        await self.lobby()
        await self.sim.wait(timedelta(days=6))

    async def paused(self):
        await self.scripting()
        await self.gm.slash("conflict pause")

    async def slow_lobby(self):
        await self.lobby(deadline="2h")

    async def spending(self):
        await self.scripting(modifier="44")
        await self.gm.submit(await self.gm.manage("Points"), point="1")
        await scripts((self.gm, "aaa"), (self.lead, "aa"), (self.mate, "a"))
        await roll(self.gm)

    async def disarming(self):
        await self.rolled("m", gear="sabre, cloak")

    async def top_tier(self):
        await self.rolled("m", ruleset="initial")

    async def disarmed(self):
        await self.rolled("m")

    async def ended(self):
        await self.revealed()
        await self.lead.slash("conflict concede")

    async def hidden_and_ended(self):
        await self.scripting(hidden=True)
        await self.lead.slash("conflict concede")

    async def compromised(self):
        await self.rolled("a")
        await self.lead.slash("conflict concede")

    async def offered(self):
        await self.compromised()
        await self.mate.fill("Propose terms", terms="We keep the boat")

    async def d20_contest(self):
        await self.scripting(command="contest d20")

    async def challenge(self):
        await self.lead.slash("duel challenge", opponent=self.mate, modifier="5")

    async def duel(self, **options):
        await start_duel(self.lead, self.mate, strikes="9", **options)
        await scripts((self.lead, "aaa"), (self.mate, "aaa"), (self.lead, "aaa"))
        await self.sim.wait(timedelta(days=7))

    async def refereed(self):
        role = self.sim.server.create_role("Referees")
        await self.manager.slash("settings server", referee_role=role)
        for name in "lead", "bystander":
            setattr(self, name, self.sim.player(name.title(), roles=[role]))
            getattr(self, name).channel = self.channel
        await self.duel()

    async def even_challenge(self):
        await self.lead.slash("duel challenge", opponent=self.mate, even=True, best_of=3)

    async def accepted(self):
        await self.even_challenge()
        await self.mate.tap("Accept")

    async def match(self):
        await self.accepted()
        await self.mate.slash("conflict concede")

    async def open_cup(self):
        await self.gm.slash("tournament start")
        self.successor.channel = self.channel
        for player in self.lead, self.mate, self.successor:
            await player.tap("Join")

    async def cup(self):
        await self.open_cup()
        await self.gm.tap("Begin")
        await self.gm.tap("Manage")
        asked = (await self.gm.choose("Award a match", "")).card
        self.playing = CustomId.parse(asked.controls[-1].custom_id).args[-1]

    async def proposal(self):
        await self.duel()
        await self.lead.slash("conflict undo")

    async def dm_duel(self):
        await start_duel(self.lead, self.mate, where="dm")

    async def closed_dms(self):
        path = f"/channels/{self.mate.user.dm_channel.id}/messages"
        self.sim.env.inject_error("POST", path, status=403, code=50007, times=None)
        await self.dm_duel()

    async def struggle_lobby(
        self, command="survival start", numbers="str 10, survival 90, club d4"
    ):
        await self.gm.slash(command, numbers=numbers, players=self.invited)
        for player in self.lead, self.mate:
            await player.fill("Join", numbers="str 10, survival 90")

    async def struggle(self, command="survival start"):
        await self.struggle_lobby(command)
        await begin(self.gm)

    async def questions(self):
        await self.struggle_lobby("contest start", "chess +1, go +2")

    async def held(self):
        await self.struggle()
        for player in self.gm, self.lead, self.mate:
            await player.tap("Fight on")
        await self.gm.slash("conflict undo")

    async def contest(self):
        await self.struggle("contest start")

    async def fate(self):
        await self.contest()
        await self.gm.tap("Roll to the end")

    def note_controls(self):
        """Keeps the first control in the open for each verb, as it is now, with its message."""
        cards = [card for card in shown_in(self.channel) if not card.private]
        backend = self.sim.env.backend
        self.controls = {
            CustomId.parse(control.custom_id).verb: (
                control,
                backend.get_message(self.channel.id, card.message.id),
            )
            for card in reversed(cards)
            for control in reversed(card.controls)
        }

    async def use_private(self, player, verb, private, values=None):
        """A control that only some are shown, with its id made from that of Manage."""
        manage, message = self.controls.get("manage") or self.controls["cup-manage"]
        custom_id = replace(CustomId.parse(manage.custom_id), verb=verb)
        more = private.format_map(vars(self))
        return await use(self.sim, player.user, message, f"{custom_id}{more}", values)

    async def attempt(self, who, what, options):
        player = getattr(self, who)
        if what == USE_POST:
            return await player.use_post(await player.member.send(self.channel, "I lunge."))
        if what.startswith("/"):
            named = {k: getattr(self, v) for k, v in options.items() if k in ("player", "gm")}
            return await player.slash(what[1:], **options | named)
        if "private" in options:
            return await self.use_private(player, what, **options)
        control, message = self.controls[what]
        assert not control.disabled
        values = [each.value for each in getattr(control, "options", ())[:1]] or None
        return await use(self.sim, player.user, message, control.custom_id, values)


def is_refusal(answer):
    return bool(answer.cards) and answer.card.refusal


BY_SCENE = defaultdict(list)
for scene, *row in TABLE:
    BY_SCENE[scene].append(row)


@pytest.mark.parametrize("scene", BY_SCENE)
async def test_only_those_in_the_table_may(sim, scene):
    role = sim.server.create_role("Guides")
    await sim.player("Owner", manager=True).slash("settings server", gm_role=role)

    scenes = Scenes(sim, role)
    await getattr(scenes, scene)()
    scenes.note_controls()
    assert scenes.controls.keys() <= {what for _, what, _, _ in TABLE}

    with (
        closing(sqlite3.connect(sim.bot.database.file)) as live,
        closing(sqlite3.connect(":memory:")) as staged,
    ):
        live.backup(staged)
        for what, options, allowed in BY_SCENE[scene]:
            for who in sorted(set(EVERYONE.split()) - set(allowed.split())):
                assert is_refusal(await scenes.attempt(who, what, options)), (who, what)
        assert [*live.iterdump()] == [*staged.iterdump()]

        for what, options, allowed in BY_SCENE[scene]:
            for who in allowed.split():
                answer = await scenes.attempt(who, what, options)
                assert answer.result.acknowledged, (who, what)
                assert not is_refusal(answer), (who, what, answer.text)
                # The database is the bot's only memory, so this sets the scene again.
                staged.backup(live)


def test_the_table_leaves_nothing_out():
    """It also holds on to every verb that has been posted: old buttons must keep working."""
    listed = {what for _, what, _, _ in TABLE}
    open_to_all = {name.strip() for name in FOR_ANYONE.split(",")}
    commands = {
        f"/{command.qualified_name}"
        for top in commands_of(FEATURES)
        for command in (top.commands if isinstance(top, app_commands.Group) else [top])
        if not open_to_all & {top.name, command.qualified_name}
    }
    controls = {verb for verb in controls_of(FEATURES) if not verb.endswith("!")}
    assert commands | controls == listed | set(IN_PRIVATE.split())


@pytest.mark.parametrize(
    ("command", "labels"),
    [("conflict start", ["Add NPC"]), ("survival start", ["Terms", "Add NPC"])],
)
async def test_a_form_is_checked_again_when_it_is_submitted(sim, gm, jax, command, labels):
    numbers = {"modifier": "5"} if command == "conflict start" else {"numbers": "survival 9"}
    await gm.slash(command, **numbers)
    forms = [await gm.tap("Set up"), *[await gm.manage(label) for label in labels]]
    await gm.slash("conflict handover", gm=jax)
    for form in forms:
        typed = {
            name: "5"
            for name, field in form.fields.items()
            if field.get("required") and "options" not in field
        }
        assert refused(await gm.submit(form, **typed), "Only the GM")


async def test_a_picker_is_checked_again_once_its_holder_has_lost_their_seat(sim, gm, kira, jax):
    await start(gm, kira)
    await gm.slash("conflict replace", player=jax, member="Kira")
    for label in ("Attack", "Lock in"):
        assert "Only someone playing" in (await kira.tap(label)).text
