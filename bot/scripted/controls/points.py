"""The controls that give points, and that spend or keep one after a roll."""

from bot.scripted.cards import points
from bot.table.tap import Controls, Tap
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.points import GivePoints
from engine.scripted.spending import KeepRoll, SpendPoint

controls = Controls()
controls.opens("points", GivePoints, points.form)
controls.plays("keep", KeepRoll())


@controls.on("points!")
async def give_points(tap: Tap) -> None:
    seats = tuple(int(seat) for seat in tap.fields[points.MEMBERS].split(",") if seat)
    numbers = tuple((kind, tap.fields[kind]) for kind in PointKind if kind in tap.fields)
    await tap.play_on_panel(GivePoints(seats, numbers), "The points are set.")


@controls.on("spend")
async def spend(tap: Tap) -> None:
    await tap.play_in_public(SpendPoint(Spend(tap.id.args[0])))
