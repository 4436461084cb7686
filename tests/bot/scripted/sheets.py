"""A long sheet, and choosing stats from it through the real bot."""

from engine.sheets.stats import ABILITIES, SKILLS

OTHERS = [
    *SKILLS,
    *ABILITIES,
    *(f"{key} save" for key in ABILITIES),
    *(f"gun {c}" for c in "abcdefgh"),
]
FULL = ", ".join(["wrestling +9", *(f"{name} +1" for name in OTHERS), "technology +2"])


async def take(player, stat, answer):
    """Chooses a stat in whichever menu holds it."""
    card = answer.card
    menu = next(
        each.placeholder
        for each in card.controls
        if any(option.label.startswith(stat) for option in getattr(each, "options", ()))
    )
    return await player.choose(menu, stat, on=card)


async def join(player, stat, button="Join", **typed):
    return await player.submit(await take(player, stat, await player.tap(button)), **typed)
