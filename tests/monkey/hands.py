"""How the monkey gives a command, uses a control or fills in a form. Each use is judged."""

from collections import Counter

import discord
import simcord
from discord import AppCommandOptionType as Option

from bot.demo.player import Reply
from bot.kit.custom_id import CustomId
from tests.bot.clients import use
from tests.bot.effects import is_refusal
from tests.monkey.inventing import TOKEN

_MENUS = (discord.AppCommandType.user.value, discord.AppCommandType.message.value)


def commands_of(tree):
    """Each command as Discord is told of it, by the name that it is used under."""

    def leaves(command, name):
        parts = [
            o for o in command.get("options", ()) if o["type"] <= Option.subcommand_group.value
        ]
        if not parts:
            yield name, command
        for part in parts:
            yield from leaves(part | {"type": None}, f"{name} {part['name']}")

    tops = (command.to_dict(tree) for command in tree.get_commands())
    return dict(leaf for top in tops for leaf in leaves(top, top["name"]))


class Hands:
    def __init__(self, sim, luck, inventor, watcher, judge, tally):
        self.sim, self.luck, self.inventor = sim, luck, inventor
        self.watcher, self.judge, self.tally = watcher, judge, tally
        self.commands = commands_of(sim.bot.tree)
        self.taken, self.refused, self.diary = Counter(), Counter(), []
        """How often each command and verb was taken or refused, and all that was done."""

    async def command(self, person, name, sparing=None, **given):
        """Invents about `sparing` of the options that are not given. 0 invents only the needed."""
        command = self.commands[name]
        if command.get("type") in _MENUS:
            return await self._context_menu(person, name, command["type"])
        options = command.get("options", ())
        sparing = self.luck.choice([0.5, 1.5, 3]) if sparing is None else sparing
        for option in options:
            usual = option["name"] in ("modifier", "numbers", "stats", "name", "strikes", "gear")
            chance = 0.7 if usual and sparing else sparing / len(options)
            if option["required"] or self.luck.random() < chance:
                given.setdefault(option["name"], await self._value(person, name, option))
        given = {key: value for key, value in given.items() if key in [o["name"] for o in options]}
        if "code" in given:
            self.judge.passed_on(given["code"], person.id)
        named = any(o["type"] != Option.string.value for o in options if o["name"] in given)
        in_dm = self.luck.random() < 0.25 and not named
        if in_dm and name in person.user.available_commands():
            asking = person.user.slash(name, **given)
        elif name in person.member.available_commands(person.channel):
            in_dm, asking = False, person.member.slash(person.channel, name, **given)
        else:
            return None
        return await self._do(person, f"/{name}", (given, in_dm), asking, in_dm)

    async def control(self, person, control):
        message, component = control.message, control.component
        custom_id, values = component["custom_id"], None
        in_dm = message.channel_id == person.user.dm_channel.id
        if component["type"] != discord.ComponentType.button.value:
            values = self.inventor.chosen(component)
        if "options" in component or values is None:
            asking = _result(use(self.sim, person, message, custom_id, values))
        elif control in self.watcher.visible.get(message.id, ()) and not in_dm:
            shown = simcord.ResponseMessage(self.sim.env, message)
            asking = person.member.select(shown, values, custom_id=custom_id)
        else:
            return None
        return await self._do(person, control.id.verb, (custom_id, values), asking, in_dm)

    async def form(self, person, opened):
        custom_id, typed = opened.result.modal["custom_id"], self.inventor.form(opened.fields)
        asking = (person.user if opened.in_dm else person.member).submit_modal(opened.result, typed)
        try:
            verb = CustomId.parse(custom_id).verb
            return await self._do(person, verb, (custom_id, typed), asking, opened.in_dm)
        except simcord.BackendError:
            return None  # The simulator takes no form whose message has since been deleted.

    def look(self, reply=None):
        changed = self.watcher.look()
        self.judge.check(reply, changed)
        self.tally.note(self.watcher.changed_conflicts)
        self.inventor.codes = [each.code for each in self.watcher.unsealed if each.code]
        for file in (file for message in changed for file in message.attachments):
            self.inventor.files.append(
                (file["filename"], self.sim.env.backend.cdn.get(file["url"]))
            )

    async def _value(self, person, name, option):
        if option.get("autocomplete") and self.luck.random() < 0.7:
            if name not in person.member.available_commands(person.channel):
                return ""
            typed = self.luck.choice(["", "", "", self.inventor.text(option["name"])])
            self.diary.append(f"{person.user.name} asks what /{name} {option['name']}:{typed} is")
            offered = await person.member.autocomplete(person.channel, name, option["name"], typed)
            if offered:
                return self.luck.choice(offered)["value"]
        return self.inventor.option(option)

    async def _context_menu(self, person, name, kind):
        if kind == discord.AppCommandType.user.value:
            target = self.luck.choice(self.inventor.people).member
        else:
            author = self.luck.choice([person, person, self.luck.choice(self.inventor.people)])
            target = await author.member.send(
                person.channel, self.inventor.text("post").strip() or "…"
            )
            self.look()  # Or the post would pass for something that the command did.
        asking = person.member.context_menu(person.channel, name, target)
        return await self._do(person, f"/{name}", target, asking, False)

    async def _do(self, person, name, details, asking, in_dm):
        self.diary.append(f"{person.user.name}: {name} {details!r:.400}")
        for token in TOKEN.findall(repr(details)):
            self.judge.passed_on(token, person.id)
        reply = Reply(await asking, in_dm)
        self.look(reply)
        refused = is_refusal(reply)
        (self.refused if refused else self.taken)[name] += 1
        self.diary[-1] += f" → refused: {reply.text:.200}" if refused else ""
        return reply


async def _result(replying):
    return (await replying).result
