"""Whatever has happened at a table, forgetting someone leaves nothing that they typed."""

from contextlib import suppress
from dataclasses import fields, replace

from engine.errors import Refusal
from engine.scripted.scripting import Script
from engine.store.codec import encode_state
from engine.table.deciding import decide
from engine.table.erasing import Forget
from tests.wandering import wander

TYPED = ("name", "means", "goal", "text", "unlisted", "stat", "gear")


def mark(user):
    return f"by{user}"


def signed(command, actor):
    """The command, with all its free text saying who typed it."""
    names = {field.name for field in fields(command)}
    if actor is None or "user" in names:  # Its `name` is the other person's, from Discord.
        return command
    text = mark(actor.user)
    changes = {name: text for name in TYPED if isinstance(getattr(command, name, None), str)}
    if isinstance(command, Script):
        changes["intents"] = (text,)
    elif "intents" in names:
        changes["intents"] = tuple((slot, text) for slot, _ in command.intents)
    return replace(command, **changes)


def test_nothing_that_a_person_typed_outlives_them():
    tried = 0
    for seed in range(12):
        for step, (session, actor, command) in enumerate(wander(seed, 80)):
            with suppress(Refusal):
                session.play(actor, signed(command, actor))
            for who, person in enumerate(session.table.people if step % 8 == 0 else ()):
                if person.user is None:
                    continue
                tried += mark(person.user) in encode_state(session.conflict)
                forget = Forget(person.user)
                after = decide(session.game, session.conflict, None, forget, session.context)
                # The store empties the entries of which they are the author.
                others = [entry.words for entry in session.history if entry.by != who]
                events = [entry.event for entry in session.history]
                left = f"{encode_state(after.conflict)} {others} {events}"
                assert mark(person.user) not in left, (seed, step)
                assert f'"user":{person.user}' not in left
    assert tried > 100
