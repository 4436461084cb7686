"""What the monkey does next. It leans toward moving a game on, and toward what it has not tried."""

import itertools
import logging
import random
from collections import Counter
from datetime import timedelta
from functools import partial

from discord import ButtonStyle

from engine.table.state import Stage
from tests.bot.effects import is_refusal
from tests.monkey.counting import Tally
from tests.monkey.errands import ERRANDS
from tests.monkey.hands import Hands
from tests.monkey.inventing import WORDS, Inventor
from tests.monkey.judging import Judge
from tests.monkey.watching import Watcher, awaited

NAMES = ("Gudrun", "Kira", "Jax", "Mira", "Zed", "Admin")
# Any other command that turns out to open a conflict joins these.
OPENERS = (
    "conflict start",
    "survival start",
    "duel challenge",
    "contest start",
    "duel practice",
    "encounter run",
)
TRIES_TO_MOVE_ON = 150
EAGERNESS = 0.65
"""How often it goes on with a private card that it is answered with."""

_WAITS = [timedelta(minutes=minutes) for minutes in (1, 11, 46, 61, 25 * 60, 6 * 1440, 8 * 1440)]
_INVITING = (ButtonStyle.primary.value, ButtonStyle.success.value)


class Monkey:
    def __init__(self, sim, seed):
        self.sim, self.seed, self.luck = sim, seed, random.Random(seed)
        role = sim.server.create_role("Guides")
        people = [
            sim.player(name, manager=name == "Admin", roles=[role] * (name != "Zed"))
            for name in NAMES
        ]
        self.people = {each.id: each for each in people}
        self.watcher = Watcher(sim, people)
        self.judge = Judge(self.watcher)
        self.tally = Tally()
        inventor = Inventor(self.luck, people, role)
        self.hands = Hands(sim, self.luck, inventor, self.watcher, self.judge, self.tally)
        self._openers = list(OPENERS)
        self._forms = []
        """Those that were opened, and left to be submitted later."""
        self._drastic = Counter()
        """How often each verb ended or opened a conflict, or took a seat away."""
        self._used, self._refused = Counter(), set()
        """What each person has used at each moment, and been refused."""

    async def furnish(self):
        """Saves sheets for half of them, since many controls appear only to those with some."""
        stats, numbers = (WORDS[name][0] for name in ("^(stats|text|block)", "^numbers"))
        for person, name in itertools.product([*self.people.values()][::2], ("Vexa", "Tam")):
            await person.slash("character create", name=name, stats=stats, gear="rope, axe")
            await person.slash("npc create", name=name, stats=stats, gear="sabre, cloak")
            await person.slash("survival character", name=name, numbers=numbers)
        self.hands.look()

    async def run(self, uses):
        """Plays until it has made this many uses, and then moves each open conflict on."""
        moves = {
            self._play_on: 60,
            self._any_command: 16,
            self._any_control: 8,
            self._stale_control: 4,
            self._late_form: 2,
            self._open: 0.5,
            self._wander_from_home: 1.5,
            self.wait: 1.5,
            self.restart: 0.2,
        } | {partial(errand, self): weight for errand, weight in ERRANDS.items()}
        logging.getLogger().addHandler(self.judge)
        try:
            while self.hands.taken.total() + self.hands.refused.total() < uses:
                await self.luck.choices([*moves], [*moves.values()])[0]()
            for conflict in self.watcher.unsealed:
                await self._expect_it_to_move(conflict.table.id)
            self.judge.check_limits()
        except Exception as error:
            error.add_note("\n".join([f"Seed {self.seed}, after:", *self.hands.diary[-12:]]))
            raise
        finally:
            logging.getLogger().removeHandler(self.judge)

    async def _play_on(self):
        unsealed = self.watcher.unsealed
        going = [each for each in unsealed if not each.table.over]
        if not going or (len(going) < 2 and self.luck.random() < 0.1):
            return await self._open()
        conflict = self.luck.choice(going[-2:] if self.luck.random() < 0.93 else unsealed)
        table, users = conflict.table, awaited(conflict)
        others = 0.4 if table.stage is Stage.LOBBY or table.proposal else 0.1
        if conflict.code and self.luck.random() < 0.5:
            return await self._command("duel join")
        if table.stage is Stage.PLAYING and self.luck.random() < 0.08:
            return await self._command("script")
        if not users or self.luck.random() < others:
            present = [each.user for each in table.people if each.user]
            users = self.luck.choice([present or [*self.people], [*self.people]])
        return await self._move(self.people[self.luck.choice(users)], table)

    async def _move(self, person, table):
        controls = self.watcher.current(person.id, table)
        if not controls:
            return await self._follow(
                person, await self.hands.command(person, "conflict status", conflict=table.id)
            )
        newest = {c.id: c for c in sorted(controls, key=lambda control: control.message.id)}
        return await self._use(person, [*newest.values()])

    async def _expect_it_to_move(self, key):
        """By nothing but the controls that those who are waited for can see."""
        start = self.watcher.conflicts[key].table
        for _ in range(TRIES_TO_MOVE_ON):
            conflict = self.watcher.conflicts[key]
            table = conflict.table
            if table.stage is not Stage.PLAYING or table.prompt != start.prompt:
                return
            if users := awaited(conflict):
                await self._move(self.people[self.luck.choice(users)], table)
            else:
                await self.wait()
        raise AssertionError(f"Nobody could move {key} on from {table}")

    async def _open(self):
        await self._command(self._least_tried(self._openers))

    async def _wander_from_home(self):
        person = self._anyone()
        await self._follow(person, await self.hands.command(person, "feint"), eagerness=0.85)

    def offered(self, person, verbs, at=None):
        """The controls with these verbs that someone sees, at a table's present moment."""
        seen = self.watcher.current(person.id, at) if at else self.watcher.seen_by(person.id)
        return [control for control in seen if control.is_one_of(verbs)]

    async def use_the_newest(self, person, *verbs, eagerness=0.9, at=None):
        """Uses a control with one of these verbs, on the latest card that has any."""
        offered = self.offered(person, verbs, at)
        latest = max((control.message.id for control in offered), default=None)
        await self._use(person, [c for c in offered if c.message.id == latest], eagerness)

    async def _any_command(self):
        await self._command(self._least_tried([*self.hands.commands]))

    def _least_tried(self, names):
        hands = self.hands
        tries = (1 + hands.taken[f"/{name}"] + hands.refused[f"/{name}"] / 4 for name in names)
        return self.luck.choices(names, [each**-2 for each in tries])[0]

    async def _command(self, name):
        known = len(self.watcher.conflicts)
        for _ in range(2):
            person, given = self._someone_concerned()
            given |= {"hidden": True} if self.luck.random() < 0.4 else {}
            reply = await self.hands.command(person, name, **given)
            if reply and not is_refusal(reply):
                break
        if len(self.watcher.conflicts) > known and name not in self._openers:
            self._openers.append(name)
        await self._follow(person, reply)

    def _someone_concerned(self):
        """Usually someone at a table, and the option that names it."""
        unsealed = [conflict.table for conflict in self.watcher.unsealed]
        if not unsealed or self.luck.random() < 0.25:
            return self._anyone(), {}
        playing = [table for table in unsealed if table.stage is Stage.PLAYING]
        table = self.luck.choice(unsealed[-2:] + playing[-2:] * 3)
        host, member = table.people[table.host], self.luck.choice(table.people)
        user = self.luck.choice(
            [host.user, member.user, *awaited(self.watcher.conflicts[table.id])]
        )
        return self.people.get(user) or self._anyone(), {"conflict": table.id}

    async def _any_control(self):
        person = self._anyone()
        await self._use(person, self.watcher.seen_by(person.id))

    async def _stale_control(self):
        person = self._anyone()
        await self._use(person, [c for c in self.watcher.stale[-300:] if person.id in c.readers])

    async def _late_form(self):
        if self._forms:
            person, opened = self._forms.pop(self.luck.randrange(len(self._forms)))
            await self._follow(person, await self.hands.form(person, opened))

    async def wait(self, time=None):
        time = time or self.luck.choices(_WAITS, (4, 4, 2, 2, 1, 0.5, 0.5))[0]
        self.hands.diary.append(f"{time} passes")
        await self.sim.wait(time)
        self.hands.look()

    async def restart(self):
        self.hands.diary.append("The bot restarts")
        await self.sim.restart()
        self.hands.look()

    def _anyone(self):
        return self.luck.choice([*self.people.values()])

    async def _use(self, person, controls, eagerness=EAGERNESS):
        if not controls:
            return
        weights = [self._appeal(person, control, controls) for control in controls]
        control = self.luck.choices(controls, weights)[0]
        (going, seats), verb = self._extent(), control.id.verb
        reply = await self.hands.control(person, control)
        if reply and is_refusal(reply):
            self._refused.add(self._attempt(person, control))
        else:
            self._used[self._choice(person, control)] += 1
        await self._follow(person, reply, eagerness)
        now_going, now_seats = self._extent()
        self._drastic[verb] += now_going != going or now_seats < seats

    def _attempt(self, person, control):
        """What was refused is worth another try once its conflict has changed."""
        return (
            person.id,
            control.id.conflict,
            control.id.verb,
            self.watcher.versions.get(control.id.conflict),
        )

    def _extent(self):
        going = [each.table for each in self.watcher.unsealed if not each.table.over]
        return [table.id for table in going], sum(len(table.seats) for table in going)

    def _choice(self, person, control):
        """Controls that differ only in their last argument are one choice, to be made once."""
        id = control.id
        return person.id, id.conflict, id.prompt, id.verb, id.args[:-1]

    def _appeal(self, person, control, among):
        if self._attempt(person, control) in self._refused:
            return 0.001
        verb, choice = control.id.verb, self._choice(person, control)
        alike = [each for each in among if each.id.verb == verb]
        inviting = control.component.get("style") in _INVITING
        appeal = 4 if inviting or len(control.id.args) > 1 else 1
        taken = self.hands.taken[verb]
        rarity = 1 + 4 / (1 + taken) ** 2
        if not control.id.prompt:
            rarity /= 3  # It belongs to no moment, so it seldom moves play on.
        if self._drastic[verb] > taken / 3:
            rarity /= 4 * (1 + taken)
        return appeal * rarity / len(alike) / (1 + self._used[choice]) ** 2

    async def _follow(self, person, reply, eagerness=EAGERNESS):
        """Usually goes on with the form or the private card that it was answered with."""
        if reply is None:
            return
        if reply.fields and self.luck.random() < 0.1:
            self._forms.append((person, reply))
        elif reply.fields:
            answer = await self.hands.form(person, reply)
            await self._follow(person, answer, min(eagerness, EAGERNESS))
        elif reply.cards and self.luck.random() < eagerness:
            controls = self.watcher.visible.get(reply.card.message.id, ())
            await self._use(person, [c for c in controls if len(c.readers) == 1], eagerness)
