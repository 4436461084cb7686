"""Choosing a stat from a sheet: to join with, and for the opposition."""

from dataclasses import replace

from bot.kit.card import says
from bot.kit.custom_id import panel_control
from bot.kit.text import bold, escape, signed, venue
from bot.scripted.cards import forms, stats
from bot.scripted.controls import advice, saved_sheets
from bot.scripted.controls.lobby import WITHOUT_A_SHEET, join_from_form, seat_asked
from bot.table.cards import party
from bot.table.cards.frame import unused_goal
from bot.table.tap import Controls, Tap
from engine.errors import NotNow
from engine.scripted.board import ScriptedView
from engine.scripted.lobby import Join, SetUp
from engine.sheets import in_play
from engine.sheets.character import Character
from engine.sheets.saved import ListKind

controls = Controls()


async def _character(tap: Tap, saved_id: str) -> Character:
    return (await saved_sheets.sheets_of(tap, ListKind.CHARACTER).get(saved_id)).character


@controls.on("joinwho")
@controls.on("joinpage")
async def turn_join_page(tap: Tap) -> None:
    saved_id, page, *terms = tap.id.args
    view = await tap.allow(Join, *seat_asked(terms))
    theirs = saved_sheets.sheets_of(tap, ListKind.CHARACTER)
    saved = await theirs.get(tap.values[0] if tap.values else saved_id)
    await tap.redraw(stats.joining(view, saved, await theirs.names(), terms, int(page)))


@controls.on("joinbare")
async def join_without_a_sheet(tap: Tap) -> None:
    view = await tap.allow(Join, *seat_asked(tap.id.args))
    await tap.form(forms.join(view, panel_control(view, "join!", *tap.id.args, WITHOUT_A_SHEET)))


async def _seats_copy(tap: Tap, view: ScriptedView) -> Character | None:
    """The sheet that the viewer's seat holds, as it was when they brought it."""
    seat = view.table.seat_of(view.viewer)
    return (await saved_sheets.copies(tap, view)).get(seat.id) if seat else None


@controls.on("joinas")
async def open_join_as(tap: Tap) -> None:
    saved_id, _, *terms = tap.id.args
    view = await tap.allow(Join, *seat_asked(terms))
    character = await _character(tap, saved_id)
    stat = character.stat(tap.values[0]) if tap.values else None
    # Each stat has a form of its own, so that what was refused in one does not fill another.
    place = character.stats.index(stat) if stat else -1
    form = forms.join(view, panel_control(view, "joinas!", saved_id, place, *terms))
    copy = await _seats_copy(tap, view)
    await tap.form(
        form.filled(**in_play.from_the_sheet(character, copy, view.board.calls_for, stat))
    )


@controls.on("joinas!")
async def join_as(tap: Tap) -> None:
    saved_id, place, *terms = tap.id.args
    view = await tap.allow(Join, *seat_asked(terms))
    character, calls = await _character(tap, saved_id), view.board.calls_for
    chosen, copy = dict(enumerate(character.stats)).get(int(place)), await _seats_copy(tap, view)
    filled = in_play.from_the_sheet(character, copy, calls, chosen)
    typed = {name: tap.fields[name] for name in (*filled, *tap.changed)}
    if not typed and copy == character and seat_asked(terms)[0] in (None, view.side):
        await tap.redraw(says("Nothing was changed."))
        return
    await _join(
        tap,
        in_play.join_with_sheet(join_from_form(tap, typed, terms), character, calls, chosen),
        character,
    )


@controls.on("joincalled")
async def join_as_called_for(tap: Tap) -> None:
    saved_id, _, *terms = tap.id.args
    view = await tap.allow(Join, *seat_asked(terms))
    character, calls = await _character(tap, saved_id), view.board.calls_for
    if not (modifier := in_play.typed_modifiers(in_play.stats_in_scene(character, calls))):
        raise NotNow("That sheet no longer has a stat that this scene calls for. Tap Join again.")
    typed = in_play.from_the_sheet(character, await _seats_copy(tap, view), calls)
    join = in_play.join_with_sheet(
        join_from_form(tap, typed | {"modifier": modifier}, terms), character, calls
    )
    await _join(tap, replace(join, lacking=in_play.lacking(character, calls)), character)


async def _join(tap: Tap, join: Join, character: Character) -> None:
    view = await tap.play(await advice.with_odds(tap, tap.id.conflict, join))
    where = f"It is played in {venue(view.table)}." if view.table.place.in_dms else ""
    joined = party.seat_request_note(view) or f"You are in, with {bold(character.name)}’s sheet."
    await tap.redraw(says(joined, where, unused_goal(view, join.goal)))


async def _opposition(tap: Tap) -> tuple[ScriptedView, Character]:
    view, seat = await tap.allow(SetUp), int(tap.id.args[0])
    return view, await saved_sheets.copy_for(tap, view, seat)


@controls.on("npcpage")
async def turn_opposition_page(tap: Tap) -> None:
    (view, npc), (seat, page) = await _opposition(tap), map(int, tap.id.args)
    await tap.redraw(stats.opposition(view, seat, npc, page))


@controls.on("npcstat")
async def set_opposition(tap: Tap) -> None:
    _, npc = await _opposition(tap)
    stat = npc.stat(tap.values[0])
    await tap.play(SetUp(modifier=f"{stat.modifier:+}", stat=stat.name))
    uses = f"{bold(npc.name)} will use {escape(stat.name)} **{signed(stat.modifier)}**."
    await tap.redraw(says(uses, "Tap **Begin** once the players have joined."))
