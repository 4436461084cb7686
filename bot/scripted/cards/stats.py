"""Private menus of a sheet's stats: to join with, for the opposition, and for one roll."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from math import ceil

from bot.kit.card import OPTIONS_IN_A_MENU, Button, Card, Menu, Option, buttons, paged, says
from bot.kit.custom_id import CustomId, control, panel_control
from bot.kit.text import bold, clip, escape, listed, signed
from bot.scripted.cards import words
from engine.scripted.board import CallsFor, ScriptedView
from engine.scripted.rounds import roller
from engine.sheets import in_play
from engine.sheets.character import Character
from engine.sheets.saved import Saved
from engine.sheets.stats import Stat, stat_key
from engine.sides import SIDES

_MENUS = 4
"""The most menus on a card. A message has five rows, and one is for buttons."""


def in_menus(stats: Sequence[Stat]) -> list[tuple[str, Sequence[Stat]]]:
    """Splits stats into groups that each fit a menu, with a caption that tells what it holds."""
    if len(stats) <= OPTIONS_IN_A_MENU:
        return [("stats", stats)] if stats else []
    skills = [stat for stat in stats if stat.kind == "skill"]
    others = [stat for stat in stats if stat.kind != "skill"]
    if max(len(skills), len(others)) <= OPTIONS_IN_A_MENU:
        return [("attacks, saves…", others), ("skills", skills)]
    stats, count = sorted(stats, key=lambda stat: stat.name), ceil(len(stats) / OPTIONS_IN_A_MENU)
    runs = (stats[n * len(stats) // count : (n + 1) * len(stats) // count] for n in range(count))
    return [(f"{run[0].name[:7]} – {run[-1].name[:7]}", run) for run in runs]


def options(stats: Sequence[Stat]) -> tuple[Option, ...]:
    return tuple(Option(f"{s.name.capitalize()} {signed(s.modifier)}", s.name) for s in stats)


def _menus(name: str, stats: Sequence[Stat], menu_id: Callable[[int], CustomId]) -> list[Menu]:
    return [
        # A phone shows about thirty letters of a placeholder.
        Menu(f"{clip(name, 14)}: {caption}", menu_id(number), options(run))
        for number, (caption, run) in enumerate(in_menus(stats))
    ]


def _page(
    sheets: Sequence[list[Menu]], page: int, room: int, turn: Callable[[int], CustomId]
) -> tuple[Card, Button | None]:
    """The menus that fit, shared fairly between the sheets, and a button if there are more."""
    pages = paged([menu for menus in zip_longest(*sheets) for menu in menus if menu], room)
    page %= len(pages)
    card = Card(rows=tuple(menu for menus in sheets for menu in menus if menu in pages[page]))
    if len(pages) == 1:
        return card, None
    more = Button("More stats", turn(page + 1))
    return card + Card(footer=f"Page {page + 1} of {len(pages)}"), more


def joining(
    view: ScriptedView, saved: Saved, names: dict[str, str], terms: Sequence[str], page: int = 0
) -> Card:
    """The menus of a sheet's stats to join with.

    `names` gives each character's id by name, and `terms` are the Join button's arguments.
    """

    def ids(verb: str) -> Callable[[int], CustomId]:
        return lambda number: panel_control(view, verb, saved.id, number, *terms)

    character = saved.character
    others = paged([Option(name, each) for name, each in names.items() if each != saved.id])[0]
    menus = _menus(character.name, character.stats, ids("joinas"))
    stats, more = _page([menus], page, _MENUS - bool(others), ids("joinpage"))
    other_characters = Menu("Another character", ids("joinwho")(0), others)
    called = in_play.called_for(character, view.board.calls_for)
    if view.board.calls_for and menus:
        what = _called_for(character, view.board.calls_for)
    elif menus and (view.table.began or view.board.length.strikes):
        what = "Choose the stat that you will use."
    elif menus:
        what = "Choose the stat that you will use. It is also your starting strikes."
    else:
        what = "This sheet has no stats yet."
    return (
        says(f"Play as {bold(character.name)}?", what)
        + says("The GM will see this sheet’s stats." if view.table.gm is not None else "")
        + stats
        + Card(rows=(other_characters,) if others else ())
        + buttons(
            Button("Use these", ids("joincalled")(0), "success") if called else None,
            more,
            Button("Type a number", ids("joinas")(-1)),
            Button("Without a sheet", panel_control(view, "joinbare", *terms)),
        )
    )


def _called_for(character: Character, calls: CallsFor) -> str:
    """What a sheet would roll for each action of a scene, and where it lacks the stat."""
    rolled, lacking = in_play.stats_in_scene(character, calls), in_play.lacking(character, calls)
    if not rolled:
        return "This sheet has none of the stats that the scene calls for. Choose one to roll."
    lines = ["This scene calls for these stats of yours."]
    for action, stat in rolled.items():
        uses = f"{escape(stat.name)} **{signed(stat.modifier)}**"
        if action in lacking:
            uses = f"⚠️ you have no {listed(map(escape, dict(calls)[action]), 'or')}, so {uses}"
        lines.append(f"{words.named(action)}: {uses}")
    if lacking:
        lines.append("Or choose below the stat to roll where you have none.")
    return "\n".join(lines)


def opposition(view: ScriptedView, seat: int, npc: Character, page: int = 0) -> Card:
    if not npc.stats:
        return Card()
    menus = _menus(npc.name, npc.stats, lambda number: control(view, "npcstat", seat, number))
    stats, more = _page([menus], page, _MENUS, lambda to: control(view, "npcpage", seat, to))
    return (
        says(f"Which stat does {bold(npc.name)} use? The table sees its number, and no other.")
        + stats
        + buttons(more)
    )


def adjusting(view: ScriptedView, sheets: dict[int, Character], page: int = 0) -> Card | None:
    """Menus of stats for this roll, if someone who rolls has any that the viewer may read."""
    table, stakes = view.table, view.board.stakes
    seats = {side: roller(table, view.board, side) for side in SIDES}
    menus = [
        _menus(table.name(seat), sheets[seat].stats, partial(control, view, "stat", side))
        for side, seat in seats.items()
        if seat in sheets
    ]
    if not any(menus):
        return None
    # The players' menus come before the opposition's, since they are wanted more often.
    menus = [
        _menu_for_both_sides(view, [sheets.get(seat) for seat in seats.values()]),
        *reversed(menus),
    ]
    stats, more = _page(menus, page, _MENUS, lambda to: control(view, "statpage", to))
    helped = [side for side in SIDES if stakes.adjusted[side].helper is not None]
    strike = (
        Button(
            f"Strike {clip(table.name(seats[side]), 12)}’s Help"
            if len(helped) > 1
            else "Strike Help",
            control(view, "strike", side),
        )
        for side in helped
    )
    chosen = (
        f"✅ {bold(table.name(seat))} will roll {escape(stat)} **{signed(modifier)}**"
        for side, seat in seats.items()
        if (stat := stakes.stats[side].text)
        and (modifier := stakes.adjusted[side].modifier) is not None
    )
    return (
        says("Choose a stat for this roll only.", *chosen)
        + stats
        + buttons(
            Button("Roll", control(view, "roll", stakes.revision), "primary"),
            Button("Number or edge", control(view, "adjustform")),
            more,
            *strike,
        )
    )


def _menu_for_both_sides(view: ScriptedView, sheets: Sequence[Character | None]) -> list[Menu]:
    """One menu that calls for the same stat on both sides, skills first."""
    first, second = ({stat_key(s.name): s for s in each.stats} if each else {} for each in sheets)
    shared = sorted((k for k in second if k in first), key=lambda k: second[k].kind != "skill")
    both_ways = tuple(
        Option(
            f"{second[key].name.capitalize()} "
            f"{signed(first[key].modifier)} vs {signed(second[key].modifier)}",
            second[key].name,
        )
        for key in shared[:OPTIONS_IN_A_MENU]
    )
    return [Menu("Both sides roll…", control(view, "bothstat"), both_ways)] if shared else []


def instead_of_a_lost_weapon(
    view: ScriptedView, seat: int, sheet: Character, page: int = 0
) -> Card:
    """The stats that someone could roll instead, having lost the weapon that they rolled."""
    name = view.table.name(seat)
    menus = _menus(name, sheet.stats, lambda number: panel_control(view, "restat", seat, number))
    stats, more = _page([menus], page, _MENUS, lambda to: panel_control(view, "restat", seat, to))
    return (
        says(f"What does {bold(name)} roll until the item is back?")
        + stats
        + buttons(more, Button("Type a number", panel_control(view, "restat", seat, "typed")))
    )
