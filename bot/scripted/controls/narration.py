"""The controls between a reveal and its roll: Describe, Help, and the GM's call."""

from collections.abc import Sequence
from dataclasses import replace

from bot.kit.card import Card, says
from bot.scripted.cards import narration, numbers, stats
from bot.scripted.controls import saved_sheets
from bot.table.tap import Controls, Tap
from engine.scripted.adjusting import Adjust, AskedNumbers, stat_and_number
from engine.scripted.board import ScriptedView
from engine.scripted.corrections import Change
from engine.scripted.helping import Help
from engine.scripted.moves import assumed_lenders
from engine.scripted.narration import Describe
from engine.scripted.rounds import roller
from engine.sheets import in_play
from engine.sheets.character import Character
from engine.sides import SIDES, Pair, Side, both, put

controls = Controls()
controls.opens("assist", Help, narration.help_form)
controls.opens("adjustform", Adjust, narration.adjust_form)

_NEITHER: Pair[None] = None, None


async def _own_sheet(tap: Tap, view: ScriptedView) -> Character | None:
    """The sheet of the seat that the viewer is about to roll for."""
    sheets = await saved_sheets.copies(tap, view)
    return sheets.get(roller(view.table, view.board, view.side or 0))


@controls.on("describe")
async def open_describe(tap: Tap) -> None:
    view = await tap.allow(Describe)
    await tap.form(narration.describe_form(view, tap.id.args[0], await _own_sheet(tap, view)))


async def _proposed(tap: Tap) -> AskedNumbers:
    """What the Describe form asks for. A number that is typed overrules a menu's."""
    changed = tap.changed.get
    chosen, typed, gear = changed("stat0") or changed("stat1"), changed("number"), changed("gear")
    items = None if gear is None else tuple(int(item) for item in gear.split(",") if item)
    if not chosen and typed is None:
        return AskedNumbers(gear=items)
    text, sheet = typed or chosen or "", await _own_sheet(tap, await tap.allow(Describe))
    if sheet and text.strip() and in_play.names_a_stat(sheet, text):
        stat = sheet.stat(text)
        return AskedNumbers(f"{stat.modifier:+}", stat.name, items)
    name, number = stat_and_number(text)
    return AskedNumbers(number, name or chosen or "", items)


@controls.on("describe!")
@controls.on("pass")
async def describe(tap: Tap) -> None:
    text, numbers = tap.fields.get("intent", ""), await _proposed(tap)
    if (ticked := tap.changed.get("lenders")) is not None:
        view = await tap.allow(Describe)
        struck = _unticked_lenders(view, view.side or 0, ticked.split(","))
        numbers = replace(numbers, struck_lenders=struck)
    await tap.play_in_public(Describe(text, int(tap.id.args[0]), numbers))


def _unticked_lenders(view: ScriptedView, side: Side, ticked: Sequence[str]) -> tuple[int, ...]:
    """The seats whose help would be assumed, but for those that a form has ticked."""
    assumed = assumed_lenders(view.table, view.board.ruleset, view.board.actor(side))
    return tuple(seat for seat in assumed if str(seat) not in ticked)


@controls.on("assist!")
async def give_help(tap: Tap) -> None:
    seat = tap.fields.get("seat")
    await tap.play_in_public(Help(tap.fields["intent"], int(seat) if seat else None))


@controls.on("adjust")
async def open_adjust(tap: Tap) -> None:
    view = await tap.allow(Adjust)
    offer = stats.adjusting(view, await saved_sheets.copies(tap, view))
    await (tap.say(offer) if offer else tap.form(narration.adjust_form(view)))


@controls.on("adjust!")
async def adjust(tap: Tap) -> None:
    typed = tap.changed.get
    modifiers = both(lambda side: typed(f"modifier{side}"))
    edges = both(lambda side: int(edge) if (edge := typed(f"edge{side}")) else None)
    if (counts := typed("counts")) is None:
        await tap.play_in_public(Adjust(modifiers, edges))
        return
    view, ticked = await tap.allow(Adjust), counts.split(",")

    def after(prefix: str) -> list[str]:
        return [value.removeprefix(prefix) for value in ticked if value.startswith(prefix)]

    def was_shown(side: Side) -> bool:
        return view.board.rolls(side) and (view.viewer == view.table.gm or view.side == side)

    def gear(side: Side) -> tuple[int, ...] | None:
        items = (int(item) for item in after(f"{side} ") if item.isdigit())
        return tuple(items) if was_shown(side) else None

    def struck(side: Side) -> tuple[int, ...] | None:
        return _unticked_lenders(view, side, after(f"{side} lender ")) if was_shown(side) else None

    command = Adjust(
        modifiers,
        edges,
        gear=both(gear),
        helped=both(lambda side: f"{side} help" in ticked if str(side) in tap.id.args else None),
        struck_lenders=both(struck),
        versus="versus" in ticked,
    )
    await tap.play_in_public(command)


async def _adjusting(tap: Tap, view: ScriptedView, page: int = 0) -> Card:
    offer = stats.adjusting(view, await saved_sheets.copies(tap, view), page)
    return offer or says("Tap **Adjust** again: these sheets have left the conflict.")


@controls.on("statpage")
async def turn_adjust_page(tap: Tap) -> None:
    await tap.redraw(await _adjusting(tap, await tap.allow(Adjust), int(tap.id.args[0])))


@controls.on("stat")
@controls.on("bothstat")
async def call_for_a_stat(tap: Tap) -> None:
    view, name = await tap.allow(Adjust), ""
    modifiers: Pair[str | None] = _NEITHER
    for side in [tap.side()] if tap.id.args else SIDES:
        sheet = await saved_sheets.copy_for(tap, view, roller(view.table, view.board, side))
        stat = sheet.stat(tap.values[0])
        modifiers, name = put(modifiers, side, f"{stat.modifier:+}"), stat.name
    await tap.redraw(await _adjusting(tap, await tap.play(Adjust(modifiers, stat=name))))


@controls.on("strike")
async def strike_help(tap: Tap) -> None:
    helped: Pair[bool | None] = put(_NEITHER, tap.side(), False)
    await tap.redraw(await _adjusting(tap, await tap.play(Adjust(helped=helped))))


@controls.once("restat")
async def choose_another_stat(tap: Tap) -> None:
    """Handles the Another stat button, and the private menus and buttons that it brings up."""
    view, (seat, *page) = await tap.allow(Change), tap.id.args
    sheet = (await saved_sheets.copies(tap, view)).get(int(seat))
    if sheet is None or page == ["typed"]:
        await tap.form(numbers.another_stat_form(view, int(seat)))
    elif tap.values:
        stat = sheet.stat(tap.values[0])
        change = Change(member=f"#{seat}", another_stat=f"{stat.modifier:+}", stat=stat.name)
        await tap.play_on_panel(change, "Set.")
    elif page:
        await tap.redraw(stats.instead_of_a_lost_weapon(view, int(seat), sheet, int(*page)))
    else:
        await tap.say(stats.instead_of_a_lost_weapon(view, int(seat), sheet))
