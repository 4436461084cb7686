"""What a form that takes a foe's numbers does with its offer to hide the foe."""

from bot.table.cards.concealing import HIDING_FIELD
from bot.table.tap import Tap
from engine.table.concealing import Conceal


async def hide_if_asked(tap: Tap) -> None:
    """Hides the foe if the form asks to. Call this before saving the foe's numbers."""
    if tap.fields.get(HIDING_FIELD) == "yes":
        await tap.play(Conceal())
