"""Who may do what: one table for every command and control. Anyone else is refused in private."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import replace

import pytest
from discord import app_commands

from bot.demo.player import shown_in
from bot.features import FEATURES
from bot.kit.custom_id import CustomId
from bot.registration import commands_of, controls_of
from tests.bot.clients import use
from tests.bot.double_taps import database_of, outcome
from tests.bot.games import refused, start
from tests.bot.scenes import EVERYONE, Scenes
from tests.bot.test_double_taps import IN_PRIVATE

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
    ("lobby", "begin-at", {"private": ":medium"}, "gm"),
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
    ("revealed", "catchup", {"private": ""}, EVERYONE),
    ("party", "assist", {}, "mate"),
    ("latecomer", "answer", {}, "gm"),
    ("weapon_lost", "restat", {}, "gm"),
    ("conscripted", "turn-down", {}, "bystander"),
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
    ("cup", "cup-removed", {"private": ":{entrant}:playing"}, "gm manager"),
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
    ("contest", "difficulty", {"private": "", "values": ["easy"]}, "gm"),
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


class Attempts(Scenes):
    """Uses the table's commands and controls in a scene."""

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
async def test_only_those_in_the_table_may_and_a_double_tap_acts_once(sim, scene):
    scenes = await Attempts.staged(sim, scene)
    scenes.note_controls()
    assert scenes.controls.keys() <= {what for _, what, _, _ in TABLE}

    with (
        database_of(sim) as live,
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
                if not what.startswith("/") and who == allowed.split()[0]:
                    once = outcome(sim, live)
                    await scenes.attempt(who, what, options)
                    assert outcome(sim, live) == once, f"A second tap on {what} acted again"
                # The database is the bot's only memory, so this sets the scene again.
                staged.backup(live)


def test_the_table_leaves_nothing_out():
    """A control that stands only on private messages is listed in `test_double_taps.py`."""
    listed = {what for _, what, _, _ in TABLE}
    open_to_all = {name.strip() for name in FOR_ANYONE.split(",")}
    commands = {
        f"/{command.qualified_name}"
        for top in commands_of(FEATURES)
        for command in (top.commands if isinstance(top, app_commands.Group) else [top])
        if not open_to_all & {top.name, command.qualified_name}
    }
    controls = {verb for verb in controls_of(FEATURES) if not verb.endswith("!")}
    assert commands | controls == listed | set(" ".join(IN_PRIVATE.values()).split())


@pytest.mark.parametrize(
    ("command", "labels"),
    [("conflict start", ["Add NPC"]), ("survival start", ["Terms", "Add NPC"])],
)
async def test_a_form_is_checked_again_when_it_is_submitted(sim, gm, jax, command, labels):
    numbers = {"modifier": "5"} if command == "conflict start" else {"numbers": "survival 9"}
    await gm.slash(command, **numbers)
    await gm.slash("conflict set", goal="A note, which keeps this card from being deleted")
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
