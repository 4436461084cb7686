"""Changing a scripted conflict's numbers by taps."""

from dataclasses import replace

from bot.kit.card import says
from bot.scripted.cards import numbers
from bot.scripted.controls import saved_sheets
from bot.scripted.controls.terms import computer_style
from bot.table.cards import frame
from bot.table.tap import Controls, Tap
from engine.scripted.adjusting import stat_and_number
from engine.scripted.board import Pace, ScriptedView
from engine.scripted.contest import Settle
from engine.scripted.corrections import UNTYPED, Change
from engine.sheets import in_play

controls = Controls()


@controls.on("numbers")
async def open_form(tap: Tap) -> None:
    await tap.form(numbers.form(await tap.allow(Change), tap.values[0]))


@controls.on("numbers!")
async def change(tap: Tap) -> None:
    changed, (what,), view = tap.changed.get, tap.id.args, await tap.allow(Change)
    if not tap.changed:
        await tap.say("Nothing was changed.")
        return

    def pair(name: str, if_emptied: str = "") -> str | None:
        typed = changed(f"{name}0"), changed(f"{name}1")
        first, second = ("" if text is None else text.strip() or if_emptied for text in typed)
        return f"{first}/{second}" if first or second else None

    goals = changed("goal"), changed("players_goal")
    # The form lists the sides in order, and in a duel `goal` means one's own.
    goal, players_goal = goals[::-1] if view.table.gm is None and view.side == 1 else goals
    command = Change(
        goal,
        players_goal,
        strikes=pair("strikes"),
        starting_strikes=pair("starting", if_emptied=UNTYPED),
        edge=pair("edge"),
        member=f"#{what}" if what.isdecimal() else None,
        modifier=changed("modifier"),
        gear=changed("gear"),
        pace=Pace(pace) if (pace := changed("pace")) else None,
        computer=computer_style(changed("computer")),
    )
    if "another_stat" in tap.changed:
        command = await _with_another_stat(tap, view, command, int(what))
    view = await tap.play(command)
    answer = says(frame.confirmation(view, command, "Set."))
    if command.modifier is not None:
        answer += numbers.undo_the_last_roll(view, int(what))
    await tap.redraw(answer)


async def _with_another_stat(tap: Tap, view: ScriptedView, change: Change, seat: int) -> Change:
    """Adds what was typed for another stat: `Athletics +2`, or a name from the member's sheet."""
    text, sheet = tap.changed["another_stat"], (await saved_sheets.copies(tap, view)).get(seat)
    if sheet and in_play.names_a_stat(sheet, text):
        stat = sheet.stat(text)
        return replace(change, another_stat=f"{stat.modifier:+}", stat=stat.name)
    name, number = stat_and_number(text)
    return replace(change, another_stat=number, stat=name or None)


@controls.on("settle")
async def settle(tap: Tap) -> None:
    await tap.play_on_panel(Settle(), "One roll decides.")
