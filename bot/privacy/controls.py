"""Erasing the data of whoever taps. No id names a person, so nobody can erase another."""

from bot.privacy import cards as privacy
from bot.table.tap import Controls, Tap

controls = Controls()


@controls.on("erase?")
async def ask_first(tap: Tap) -> None:
    # A new message, so that a double tap cannot land on the red button.
    await tap.say(privacy.confirm(await tap.services.privacy.summary(tap.actor.user)))


@controls.on("spare")
async def keep_data(tap: Tap) -> None:
    await tap.redraw(privacy.KEPT)


@controls.on("erase")
async def erase(tap: Tap) -> None:
    services, user = tap.services, tap.actor.user
    await services.privacy.erase(user)
    for key in [key for key in services.refused_forms if key[0] == user]:
        del services.refused_forms[key]
    await tap.redraw(privacy.ERASED)
