"""Choosing a stat from a sheet: to join with, for the opposition, and for one roll."""

from bot.cards import party
from bot.cards.card import Card, says
from bot.cards.frame import panel_control, unused_goal
from bot.cards.scripted import forms, stats
from bot.cards.text import bold, escape, link, signed
from bot.controls.scripted import accepting, saved_sheets
from bot.controls.scripted.lobby import as_typed, seat_asked
from bot.controls.tap import Controls, Tap
from engine.errors import NotNow
from engine.scripted.board import ScriptedView
from engine.scripted.lobby import Join, SetUp
from engine.scripted.narration import Adjust, roller
from engine.sheets import in_play
from engine.sheets.character import Character
from engine.sheets.saved import ListKind
from engine.sides import Pair, put

controls = Controls()


@controls.on("joinwho")
@controls.on("joinpage")
async def turn_joining(tap: Tap) -> None:
    saved_id, page, *terms = tap.id.args
    view, theirs = (
        await tap.allow(Join, *seat_asked(terms)),
        saved_sheets.store_of(tap, ListKind.CHARACTER),
    )
    saved = await theirs.get(tap.values[0] if tap.values else saved_id)
    await tap.redraw(stats.joining(view, saved, await theirs.names(), terms, int(page)))


@controls.on("joinbare")
async def join_without_a_sheet(tap: Tap) -> None:
    view = await tap.allow(Join, *seat_asked(tap.id.args))
    await tap.form(forms.join(view, tap.then("join!")))


@controls.on("joinas")
async def open_join_as(tap: Tap) -> None:
    saved_id, _, *terms = tap.id.args
    view = await tap.allow(Join, *seat_asked(terms))
    character = (await saved_sheets.store_of(tap, ListKind.CHARACTER).get(saved_id)).character
    stat = character.stat(tap.values[0]) if tap.values else None
    # Each stat has a form of its own, so that what was refused in one does not fill another.
    place = character.stats.index(stat) if stat else -1
    form_id = panel_control(view, "joinas!", saved_id, place, *terms)
    await tap.form(stats.join_form(view, form_id, character, stat))


@controls.on("joinas!")
async def join_as(tap: Tap) -> None:
    saved_id, _, *terms = tap.id.args
    character = (await saved_sheets.store_of(tap, ListKind.CHARACTER).get(saved_id)).character
    join = in_play.playing(as_typed(tap, terms), character)
    view = await tap.play(await accepting.with_odds(tap, tap.id.conflict, join))
    where = f"It is played in {link(view.table)}" if view.table.place.in_dms else ""
    await tap.redraw(
        says(
            party.asked(view) or f"You are in, with {bold(character.name)}’s sheet.",
            where,
            unused_goal(view, join.goal),
        )
    )


async def _copy(tap: Tap, view: ScriptedView, seat: int) -> Character:
    if sheet := (await saved_sheets.copies(tap, view)).get(seat):
        return sheet
    raise NotNow("That sheet is no longer in this conflict.")


async def _opposition(tap: Tap) -> tuple[ScriptedView, Character]:
    view, seat = await tap.allow(SetUp), int(tap.id.args[0])
    return view, await _copy(tap, view, seat)


@controls.on("npcpage")
async def turn_opposition(tap: Tap) -> None:
    (view, npc), (seat, page) = await _opposition(tap), map(int, tap.id.args)
    await tap.redraw(stats.opposition(view, seat, npc, page))


@controls.on("npcstat")
async def set_opposition(tap: Tap) -> None:
    _, npc = await _opposition(tap)
    stat = npc.stat(tap.values[0])
    await tap.play(SetUp(modifier=f"{stat.modifier:+}"))
    await tap.redraw(
        says(
            f"{bold(npc.name)} uses {escape(stat.name)} **{signed(stat.modifier)}**.",
            "Tap **Begin** once the players have joined.",
        )
    )


async def _adjusting(tap: Tap, view: ScriptedView, page: int = 0) -> Card:
    offer = stats.adjusting(view, await saved_sheets.copies(tap, view), page)
    return offer or says("Tap **Adjust** again: these sheets have left the conflict.")


@controls.on("statpage")
async def turn_adjusting(tap: Tap) -> None:
    await tap.redraw(await _adjusting(tap, await tap.allow(Adjust), int(tap.id.args[0])))


@controls.on("stat")
async def adjust_to_stat(tap: Tap) -> None:
    view, side = await tap.allow(Adjust), tap.side()
    stat = (await _copy(tap, view, roller(view.table, view.board, side))).stat(tap.values[0])
    unchanged: Pair[str | None] = None, None
    view = await tap.play(Adjust(put(unchanged, side, f"{stat.modifier:+}"), stat=stat.name))
    await tap.redraw(await _adjusting(tap, view))


@controls.on("adjustform")
async def open_adjust_form(tap: Tap) -> None:
    await tap.form(forms.adjust(await tap.allow(Adjust)))
