"""Between a reveal and its roll: what is said, proposed and called, and the forms for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.kit.card import Form, FormField, Option
from bot.kit.custom_id import control
from bot.kit.descriptions import quoted
from bot.kit.text import bold, clip, escape, listed
from bot.scripted.cards import forms, stats, words
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.cards.dice_words.interface import Edges, NamedBonus
from engine import limits
from engine.scripted import helping, rounds
from engine.scripted.adjusting import may_be_versus, may_propose
from engine.scripted.board import Board, Phase, ScriptedView
from engine.scripted.dice_systems import system_of
from engine.scripted.gear import Item
from engine.scripted.moves import assumed_lenders, is_versus, lenders, present_tests
from engine.sheets.character import Character
from engine.sides import SIDES, Side
from engine.table.people import Words

_HELPERS_NAMED = 3
_STAT_MENUS = 2
"""The most menus of stats in the Describe form. Words, a number and gear fill the rest."""


def as_proposed(board: Board) -> Board:
    """The board with both sides' proposals accepted, as the GM's Roll will accept them."""
    return replace(board, stakes=board.stakes.accepting(*SIDES))


def gear_used(board: Board, side: Side) -> dict[int, Item]:
    """The items that count in the exchange that is shown."""
    action, chosen = board.round.shown.actions[side], board.stakes.adjusted[side].gear
    return board.gear_used(board.actor(side), action, chosen)


def numbers(view: ScriptedView, side: Side, bonuses: Sequence[NamedBonus]) -> str:
    """What a side is about to roll with. `bonuses` come on top of its stat, as any Help does."""
    table, board, adjusted = view.table, view.board, view.board.stakes.adjusted[side]
    dice, name = dice_words(board.ruleset), escape(table.name(rounds.roller(table, board, side)))
    if adjusted.helper is not None:
        bonuses = [*bonuses, NamedBonus("help", system_of(board.ruleset).help_bonus)]
    if words.hidden(view, side):
        added = "".join(f" {bonus}" for bonus in bonuses if bonus.amount)
        granted = f", granted {dice.edge(adjusted.edge)}" if adjusted.edge else ""
        return f"🎲 {name} in secret{added}{granted}"
    stat, usual = rounds.stat_rolled(table, board, side), rounds.usual_modifier(table, board, side)
    number = adjusted.modifier_or(usual)
    note = f" {escape(words.stat(stat.text))}" if stat.text else ""
    if number != usual:
        note += f" (adjusted from {dice.modifier(usual)})"
    edges = Edges(granted=adjusted.edge)
    if board.phase is not Phase.CONTEST:
        pending = board.position.standing.edge[side]
        edges = Edges(present_tests(board)[side].edge, pending, adjusted.edge)
    return f"🎲 {name} {dice.to_roll(number, note, bonuses, edges)}"


def proposal(view: ScriptedView, side: Side) -> str:
    """A line that says what an actor asks to roll with. Empty if they have asked nothing."""
    table, now, then = view.table, view.board, as_proposed(view.board)
    if now.stakes.proposed[side] is None:
        return ""
    stat = words.stat(rounds.stat_rolled(table, then, side).text)
    base = then.stakes.adjusted[side].modifier_or(rounds.usual_modifier(table, then, side))
    had, has = gear_used(now, side), gear_used(then, side)
    bonuses = words.bonuses(has.values(), now.round.shown.actions[side])
    used = listed(f"{bonus.source} {bonus.size}" for bonus in bonuses)
    dropped = listed((item.name for n, item in had.items() if n not in has), "or")
    asked = f"{escape(stat)} **{dice_words(now.ruleset).modifier(base)}**".lstrip()
    if used:
        asked += f", with {escape(used)}"
    if dropped:
        asked += f", without {escape(dropped)}"
    return f"💡 {bold(table.name(now.actor(side)))}: {asked}. The GM’s **Roll** accepts it."


def helped(view: ScriptedView, seat: int, said: Words) -> tuple[str, str]:
    """A helper's name and bonus, then their description."""
    line = f"🤝 {bold(view.table.name(seat))} · Help {dice_words(view.board.ruleset).help_bonus}"
    return f"{line}:" if said.text else line, quoted(said)


def help_given(view: ScriptedView, side: Side) -> Sequence[str]:
    given = view.board.stakes.adjusted[side].help
    if given and given.struck:
        return [f"🤝 The GM struck the Help of {escape(view.table.name(given.seat))}."]
    return helped(view, given.seat, given.words) if given else ()


def help_offered(view: ScriptedView) -> str:
    """A line that says who may tap Help. Empty if nobody may."""
    table = view.table
    seats = [seat for side in SIDES for seat in helping.helpers(table, view.board, side)]
    if not seats:
        return ""
    names = [escape(table.name(seat.id)) for seat in seats if not seat.npc]
    if len(names) > _HELPERS_NAMED:
        names = ["Anyone with no action this round"]
    if any(seat.npc for seat in seats):
        names.append("a spare NPC" if names else "A spare NPC")
    return (
        f"🤝 {listed(names, 'or')} may **Help**, for {dice_words(view.board.ruleset).help_bonus}."
    )


def describe_form(view: ScriptedView, revision: str, sheet: Character | None) -> Form:
    board, side = view.board, view.side or 0
    said, hint = board.stakes.intents[side], "*Italics*, **bold** and paragraphs are kept"
    text = FormField("intent", "What do you do?", said.text, hint, limits.INTENT, True, long=True)
    fields = [
        replace(text, value="", hint="Empty keeps your post", required=False) if said.link else text
    ]
    if may_propose(view.table, board, side, view.viewer):
        fields += _proposal_fields(view, side, sheet)
    return Form("Describe", control(view, "describe!", revision), tuple(fields))


def _proposal_fields(
    view: ScriptedView, side: Side, sheet: Character | None
) -> Iterator[FormField]:
    asked, menus = view.board.stakes.proposed[side], stats.in_menus(sheet.stats if sheet else ())
    has_menus = 0 < len(menus) <= _STAT_MENUS
    for n, (caption, run) in enumerate(menus if has_menus else ()):
        yield FormField(f"stat{n}", f"Roll another of your {caption}", options=stats.options(run))
    board, typed = view.board, ""
    if asked and asked.modifier is not None:
        typed = f"{asked.stat.text} {system_of(board.ruleset).write_number(asked.modifier)}"
    label = "Or type a stat or number" if has_menus else "Roll another stat or number"
    yield FormField("number", label, typed.strip(), dice_words(board.ruleset).proposal_hint, 70)
    if gear := tuple(_gear_options(view.board, side, "", "")):
        yield FormField("gear", "Gear that applies", options=gear, most=len(gear))
    if lending := lenders(view.table, board, board.round.slot, side, board.stakes.adjusted[side]):
        helpers = tuple(Option(view.table.name(seat), str(seat), chosen=True) for seat in lending)
        yield FormField(
            "lenders", "Who helps: untick to leave out", options=helpers, most=len(helpers)
        )


def _gear_options(board: Board, side: Side, label: str, value: str) -> Iterator[Option]:
    """An option for each item with a bonus. `label` and `value` begin each label and value."""
    used = gear_used(as_proposed(board), side)
    for n, item in board.gear_left(board.actor(side)).items():
        if item.all_bonuses:
            yield Option(clip(f"{label}{words.item(item)}", 100), f"{value}{n}", chosen=n in used)


def help_form(view: ScriptedView) -> Form:
    table = view.table
    hint = f"It adds {dice_words(view.board.ruleset).help_bonus}, unless the GM strikes it"
    fields = [FormField("intent", "How do you help?", "", hint, limits.INTENT, True, long=True)]
    free = helping.helpers(table, view.board, view.side or 0)
    mine = tuple(Option(table.name(s.id), str(s.id)) for s in free if s.holder == view.viewer)
    if len(mine) > 1:
        who = FormField("seat", "Who helps?", options=mine, required=True)
        fields.append(who.with_value(mine[0].value))
    return Form("Help", control(view, "assist!"), tuple(fields))


def adjust_form(view: ScriptedView) -> Form:
    """The form for one roll's numbers, as proposed. Its id lists the sides whose Help it shows."""
    table, board = view.table, as_proposed(view.board)
    dice, written = dice_words(board.ruleset), system_of(board.ruleset).write_number
    fields, counting, with_help = list[FormField](), list[Option](), list[Side]()
    for side in SIDES if view.viewer == table.gm else (s for s in SIDES if s == view.side):
        name = clip(table.name(rounds.roller(table, board, side)), 30)
        adjusted, usual = board.stakes.adjusted[side], rounds.usual_modifier(table, board, side)
        now, hint = written(adjusted.modifier_or(usual)), f"Usually {written(usual)}"
        fields += [
            FormField(f"modifier{side}", f"{name}: {dice.number}", now, hint, 10),
            forms.edge_field(dice, side, f"{name}: edge", adjusted.edge),
        ]
        if board.phase is Phase.REVEALED and board.rolls(side):
            counting += _gear_options(board, side, f"{name}: ", f"{side} ")
            for seat in assumed_lenders(table, board.ruleset, board.actor(side)):
                label = f"{table.name(seat)}: Help {dice.help_bonus}"
                counts = seat not in adjusted.struck_lenders
                counting.append(Option(label, f"{side} lender {seat}", chosen=counts))
        if given := adjusted.help:
            label = f"{table.name(given.seat)}: Help {dice.help_bonus}"
            counting.append(Option(label, f"{side} help", chosen=not given.struck))
            with_help.append(side)
    if may_be_versus(board):
        about = "Only the side with more successes acts"
        counting.append(Option("Make it a versus test", "versus", about, is_versus(board)))
    if counting:
        label = "What counts: untick to leave out"
        fields.append(FormField("counts", label, options=tuple(counting), most=len(counting)))
    return Form("Adjust this roll", control(view, "adjust!", *with_help), tuple(fields))
