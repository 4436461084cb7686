"""The form on which a GM gives points."""

from bot.scripted.cards import points
from bot.table.tap import Controls, Tap
from engine.scripted.dice_systems.spends import PointKind
from engine.scripted.points import GivePoints

controls = Controls()
controls.opens("points", GivePoints, points.form)


@controls.on("points!")
async def give_points(tap: Tap) -> None:
    seats = tuple(int(seat) for seat in tap.fields[points.MEMBERS].split(",") if seat)
    numbers = tuple((kind, tap.fields[kind]) for kind in PointKind if kind in tap.fields)
    await tap.play_on_panel(GivePoints(seats, numbers), "The points are set.")
