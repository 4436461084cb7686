"""Play by post: one form that spares a round its waits, and the suggestion of that pace."""

from dataclasses import replace
from datetime import timedelta

from bot.kit.card import Button, Card, Form, FormField, Option, buttons, says
from bot.kit.custom_id import control
from bot.scripted.cards import forms
from engine.scripted.board import Pace, ScriptedView

AT_THE_REVEAL, ROLL, WAIT = "reveal", "roll", "wait"
"""The name of the lock-in form's last field, and the values of its two choices."""

_LONG_DEADLINE = timedelta(hours=1)
_CHOICES = (
    Option("Roll mine without waiting", ROLL, "Play goes on while you are away"),
    Option("Wait for me", WAIT, "You see their action, and can answer it before the roll"),
)


def lock_in_form(view: ScriptedView) -> Form:
    """Asks for a description of each pick, and whether its reveal is to wait for an answer."""
    waits = view.viewer is not None and view.board.answers_reveals.get(view.viewer, False)
    choice = FormField(AT_THE_REVEAL, "At the reveal", options=_CHOICES, required=True)
    descriptions = forms.intents(view).fields
    hint = "Optional. Shown only when this action is revealed"
    fields = (
        *(replace(field, hint=hint) for field in descriptions),
        choice.with_value(WAIT if waits else ROLL),
    )
    return Form("Describe and lock in", control(view, "lock-post!"), fields)


def suggestion(view: ScriptedView) -> Card:
    """Offers play by post to a table that has hours for each move, and waits at every roll."""
    board, deadline = view.board, view.table.clock.deadline
    slow = deadline is not None and deadline >= _LONG_DEADLINE
    if not slow or board.pace is not Pace.NARRATED or board.contest.opens or view.table.fixture:
        return Card()
    return says(
        "📮 Hours for each move? By post, a round waits for each person just once."
    ) + buttons(Button("Play by post", control(view, "by-post")))
