"""A public card has five buttons at most. Any more that it asks for wait under Manage."""

from dataclasses import replace

from bot.kit.card import Button, Card, Menu, fine_print
from bot.kit.text import listed

MOST_BUTTONS = 5


def buttons_on(card: Card) -> list[Button]:
    return [button for row in card.rows if not isinstance(row, Menu) for button in row]


def crowded_out(story: Card, prompt: Card) -> list[Button]:
    """The prompt's buttons that find no room on a card that it shares with this story.

    The story keeps its own buttons. Then come Manage, the answers to a request, the coloured
    buttons and the plain ones, each in the order that the prompt gives them.
    """
    wanted = buttons_on(prompt)
    room = max(1, MOST_BUTTONS - len(buttons_on(story)))
    kept = sorted(wanted, key=_place_in_line)[:room]
    return [button for button in wanted if button not in kept]


def _place_in_line(button: Button) -> int:
    if button.id.verb == "manage":
        return 0
    if button.id.verb in ("answer", "turn-down"):
        return 1
    return 3 if button.style == "secondary" else 2


def joined(story: Card, prompt: Card) -> Card:
    """A story and a prompt as one card, which says where to find any button crowded out."""
    moved = crowded_out(story, prompt)
    if not moved:
        return story + prompt
    rows = (
        row if isinstance(row, Menu) else tuple(button for button in row if button not in moved)
        for row in prompt.rows
    )
    where = fine_print(f"Under Manage: {listed(button.label for button in moved)}.")
    return story + replace(prompt, rows=tuple(row for row in rows if row)) + where
