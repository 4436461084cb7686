"""The lobby card, and the line-up that opens play."""

from collections.abc import Iterable, Sequence

from bot.kit.card import Button, Card, fine_print, says
from bot.kit.custom_id import control
from bot.kit.phone import is_crowded
from bot.kit.text import bold, count, escape, listed, people
from bot.scripted.cards import by_post, duel_terms, points, words
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards import frame
from bot.table.cards.duels import match_terms
from bot.table.cards.game import Offer
from engine.scripted.board import CallsFor, Length, Pace, ScriptedView
from engine.scripted.combatant import Combatant
from engine.scripted.conflict_kinds import GENERAL
from engine.scripted.expected_rounds import expected_rounds
from engine.scripted.lobby import AddNpc, unready
from engine.scripted.options import SetOptions
from engine.scripted.party_relative import write_differences
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import options_on, title_of
from engine.scripted.starting_strikes import are_rolled, starting_strikes
from engine.sides import SIDES, Pair, Side, both
from engine.table.people import Seat
from engine.table.state import Mode

PACES = {Pace.NARRATED: "narrated", Pace.QUICK: "quick", Pace.POST: "by post"}

_SEATS_SHOWN_WHOLE = 6
_ROOM = 900
"""About how many characters of a line-up a phone's screen holds."""
_BRIEF_GEAR = 20


def ruleset_name(ruleset: Ruleset) -> str:
    notes = options_on(ruleset)
    if ruleset.deprecated:
        notes += ("deprecated",)
    return escape(title_of(ruleset)) + (f" ({listed(notes)})" if notes else "")


def _terms(view: ScriptedView) -> str:
    board = view.board
    if board.contest.breaks_a_deadlock:
        return ""
    if board.contest.opens:
        return f"{dice_words(board.ruleset).one_roll} settles it, unless a player draws it out."
    kind = "" if board.kind == GENERAL else f"{board.kind.title()} · "
    # A length would state a hidden foe's strikes.
    has_length = board.length is not Length.BOOK and not view.table.hidden
    length = f" · Length: {board.length}" if has_length else ""
    return f"{kind}Rules: {ruleset_name(board.ruleset)} · Pace: {PACES[board.pace]}{length}"


def _rounds_to_expect(view: ScriptedView, strikes: Pair[int | None]) -> str:
    first, second = strikes
    if not (first and second) or view.table.hidden or view.board.contest.opens:
        return ""
    rounds = expected_rounds(view.board.ruleset, (first, second))
    return f"Expect about {count(rounds, 'round')}." if rounds else ""


def numbers_and_gear(ruleset: Ruleset, combatant: Combatant, brief: bool = False) -> str:
    """Someone's numbers and gear. In brief, the gear is only counted."""
    numbers = f"(no {dice_words(ruleset).number} yet)"
    if combatant.modifiers:
        numbers = words.modifiers(ruleset, combatant.modifiers)
    gear = words.gear(map(combatant.in_this_scene, combatant.brought))
    if brief and len(gear) > _BRIEF_GEAR:
        gear = count(len(combatant.gear), "item")
    return f"{numbers} · 🎒 {gear}" if gear else numbers


def member(view: ScriptedView, seat: Seat, brief: bool = False) -> str:
    """What a seat rolls now, and its gear."""
    combatant = view.board.after_disarms(seat.id)
    if combatant.relative and not view.table.team(1):
        gear = words.gear(combatant.gear)
        numbers = f"· matched to the {bold(write_differences(combatant.relative))}"
        return f"{numbers} · 🎒 {gear}" if gear else numbers
    return numbers_and_gear(view.board.ruleset, combatant, brief)


def warnings(view: ScriptedView, seats: Iterable[Seat]) -> Card:
    """Warns of members who would roll a stat that nobody chose, or a lost weapon's."""
    lines = []
    for seat in seats:
        name, combatant = escape(view.table.name(seat.id)), view.board.after_disarms(seat.id)
        if combatant.lacking:
            first = combatant.lacking[0]
            stat = combatant.stat_for(first, combatant.modifier(first)).text
            actions = listed((action.title() for action in combatant.lacking), "or")
            lines.append(
                f"⚠️ With no stat for {actions} on the sheet, {name} will roll "
                f"{escape(words.stat(stat)) or 'their usual'}. Join again to choose."
            )
        for item in combatant.missing:
            if stat := combatant.stat_rolled_with(item):
                lines.append(
                    f"⚠️ {name} will still roll {escape(words.stat(stat))}, without the "
                    f"{escape(combatant.items[item].name)}. The GM can choose another "
                    "stat in Manage."
                )
    return says(*lines)


def calls_for(calls: CallsFor, small: bool = False) -> Card:
    if small:
        return fine_print(*(f"{a.title()} rolls {listed(names, 'or')}." for a, names in calls))
    lines = (f"{words.named(a)}: {listed(map(escape, names), 'or')}" for a, names in calls)
    return says("**The stats that it calls for**", *lines) if calls else Card()


def losses(view: ScriptedView, sides: Sequence[Side] = SIDES) -> list[str]:
    """What these sides and their members start without, as phrases."""
    table, board, phrases = view.table, view.board, []
    for side in sides:
        if board.wounds[side] and not board.strikes_despite_wounds[side]:
            strikes = dice_words(board.ruleset).score(board.wounds[side])
            phrases.append(f"{escape(table.side_name(side))} lost {strikes}")
        for seat in table.team(side):
            combatant = board.combatant(seat.id)
            if gear := listed(escape(combatant.items[item].name) for item in combatant.missing):
                phrases.append(f"{escape(table.name(seat.id))} lost {gear}")
    return phrases


def _carried_over(view: ScriptedView) -> str:
    lost = losses(view)
    return f"Carried over: {'; '.join(lost)}." if lost else ""


def line_up(
    view: ScriptedView,
    strikes: Pair[int | None],
    brief: bool = False,
    more_terms: Sequence[str] = (),
) -> Card:
    """Both sides, with their numbers. A very large table's is whole only in the transcript."""
    board = view.board

    def heading(side: Side) -> str:
        shown, style = strikes[side], board.styles[side]
        scripted = " · scripted by the computer" if style and view.table.mode is Mode.GM else ""
        if words.hidden(view, side):
            return f" · numbers hidden{scripted}"
        dice = dice_words(board.ruleset)
        if board.contest.opens:
            return scripted
        if shown:
            return f" · {dice.score(shown)}{scripted}"
        to_roll = are_rolled(board, side) and view.table.team(side)
        return f" · {dice.strikes} is rolled at Begin{scripted}" if to_roll else scripted

    def drawn(brief: bool) -> Card:
        card = frame.sides(
            view.table,
            heading,
            lambda s: "" if words.hidden(view, s.side) else member(view, s, brief),
            brief,
        )
        return card + says(_terms(view), match_terms(view.table), *more_terms)

    whole = drawn(brief=False)
    large = len(view.table.seats) > _SEATS_SHOWN_WHOLE and len("".join(whole.lines)) > _ROOM
    return drawn(brief=True) + Card(details=whole.lines) if brief or large else whole


def title(view: ScriptedView) -> str:
    if view.board.contest.opens:
        return "A contest"
    return "A duel" if view.table.mode is Mode.DUEL else "A conflict"


def _waiting(view: ScriptedView) -> list[str]:
    table, board = view.table, view.board
    own = frame.lobby_wait(table, unready(table, board))
    if table.mode is not Mode.DUEL or table.team(1):
        return [own]
    how = "tap **Accept**" if table.place.channel else "use the code"
    unset = any(board.combatant(seat.id).modifiers is None for seat in table.team(0))
    awaited = people(table, table.invited) or "someone"
    return [own if unset else "", f"⏳ Waiting for {awaited} to {how}."]


def _text(view: ScriptedView, crowded: bool) -> Card:
    """The lobby card's text. A crowded one has a brief line-up, and the rules in fine print."""
    table, board = view.table, view.board
    strikes = both(lambda side: starting_strikes(table, board, side))
    the_game = "" if board.contest.opens else words.the_game(board.ruleset)
    more_terms = (
        _rounds_to_expect(view, strikes),
        _carried_over(view),
        points.held(view),
        points.idle(view),
    )
    return (
        says(f"**{title(view)}:** {escape(table.title)}")
        + (fine_print(the_game) if crowded else says(the_game))
        + line_up(view, strikes, brief=crowded, more_terms=more_terms)
        + calls_for(board.calls_for, small=crowded)
        + warnings(view, table.seats)
        + duel_terms.lobby_note(board)
        + frame.lobby_terms(table, *_waiting(view))
    )


def lobby(view: ScriptedView) -> Card:
    table, card = view.table, _text(view, crowded=False)
    if is_crowded(table, card):
        card = _text(view, crowded=True)
    return card + frame.lobby_controls(view, "join", "setup") + by_post.suggestion(view)


def offers(view: ScriptedView) -> list[Offer]:
    """What the lobby adds to Manage."""
    table = view.table
    found = [Offer(Button("Options", control(view, "options")), SetOptions)]
    if table.mode is Mode.GM and table.team(0) and not view.board.contest.opens:
        found.append(Offer(Button("Add NPC", control(view, "npc")), AddNpc))
    return found
