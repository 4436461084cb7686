"""What must hold after anything that anyone does."""

import logging
import re
from collections import defaultdict

from discord import MessageFlags

from engine.games import GAMES
from engine.table.state import Stage
from tests.discord_limits import check_request
from tests.monkey.inventing import TOKEN
from tests.monkey.watching import awaited


class Judge(logging.Handler):
    """Nothing fails at the simulated Discord, so even a warning in the log is a fault."""

    def __init__(self, watcher):
        super().__init__(logging.WARNING)
        self._watcher, self._logged = watcher, []
        self._knowers = defaultdict(set)
        """Who may know each secret text, for as long as it is one."""
        self._public = set()
        """The texts that have been on a board for all to see."""

    def emit(self, record):
        if record.levelno >= logging.ERROR or record.name.startswith(("bot.", "engine.")):
            self._logged.append(self.format(record))

    def passed_on(self, code, user):
        self._knowers[code].add(user)

    def check(self, reply, changed):
        assert not self._logged, "\n".join(self._logged)
        self._watcher.sim.env.raise_errors()
        if reply is not None:
            assert reply.result.acknowledged, "It was not answered"
        for message in changed:
            assert not message.flags & MessageFlags.loading.flag, "It was left thinking"
        self._check_that_no_secret_is_shown(changed)
        self._check_that_a_pick_stirs_only_its_side(changed)
        for conflict in self._watcher.unsealed:
            if conflict.table.stage is Stage.PLAYING:
                moves = awaited(conflict) or conflict.table.clock.step_at
                assert moves, f"{conflict.table.id} waits for nobody"

    def check_limits(self):
        for request in self._watcher.sim.env.http_requests:
            check_request(request.path, request.json)

    def _check_that_no_secret_is_shown(self, changed):
        watcher, hidden = self._watcher, set()
        for conflict in watcher.conflicts.values():
            table = conflict.table
            if table.stage is not Stage.SEALED or (table.hidden and not table.foe_shown):
                hidden.add(conflict.seed)
            if conflict.code:
                hidden.add(conflict.code)
                self._knowers[conflict.code].add(table.people[table.host].user)
            for secret in conflict.secrets:
                for token in TOKEN.findall(f"{secret.words} {secret.value}"):
                    hidden.add(token)
                    self._knowers[token] |= {table.people[who].user for who in secret.witnesses}
        hidden |= self._of_hidden_foes()
        for message in changed:
            shown, readers = self._all_of(message), watcher.readers(message)
            for secret in hidden:
                if _mentions(shown, secret) and not readers <= self._knowers[secret]:
                    # A plan that is kept for the next round has been revealed already.
                    assert secret in watcher.words_told(), f"{secret} leaked in {shown}"

    def _of_hidden_foes(self):
        """The names of gear and weapons that only a GM may know."""
        watcher, hidden = self._watcher, set()
        for key, conflict in watcher.conflicts.items():
            table = conflict.table
            if conflict is not watcher.before.get(key):
                self._public |= {*TOKEN.findall(repr(GAMES[conflict.game].view(conflict)))}
            for token in TOKEN.findall(repr(conflict.board)) if table.conceals_from(None) else ():
                hidden.add(token)
                self._knowers[token].add(table.people[table.host].user)
        return hidden - self._public

    def _check_that_a_pick_stirs_only_its_side(self, changed):
        watcher = self._watcher
        moved = [
            (watcher.before.get(key), now)
            for key, now in watcher.conflicts.items()
            if now is not watcher.before.get(key)
        ]
        if len(moved) != 1 or moved[0][0] is None:
            return
        ((was, now),) = moved
        if (was.table, was.board) == (now.table, now.board) and was.secrets != now.secrets:
            table = now.table
            sides = {s.side for s in (*was.secrets, *now.secrets) if _differs(s, was, now)}
            # Choosing the same again only moves it to the end.
            sides = sides or {now.secrets[-1].side}
            side = {table.people[w].user for w in table.players if table.side_of(w) in sides}
            for message in changed:
                assert watcher.readers(message) <= side, f"A pick changed {message!r:.900}"

    def _all_of(self, message):
        files = (self._watcher.sim.env.backend.cdn.get(each["url"]) for each in message.attachments)
        return repr((message.content, message.embeds, message.components, *files))


def _mentions(text, secret):
    """Whether the secret is in the text, and not just as `seed-1` is in `seed-11`."""
    return secret in text and re.search(rf"{re.escape(secret)}(?!\d)", text)


def _differs(secret, was, now):
    return (secret in was.secrets) != (secret in now.secrets)
