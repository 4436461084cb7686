"""What play is waiting for, and the controls that answer it."""

from collections.abc import Sequence

from bot.kit.card import Button, Card, Menu, Option, buttons, menus, says
from bot.kit.custom_id import control
from bot.kit.text import bold, clip, escape, listed
from bot.scripted.cards import by_post, narration, points, story, words
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.cards.dice_words.interface import NamedBonus
from bot.scripted.cards.forecast import forecast, last_chance
from bot.table.cards import frame
from engine.scripted import contest, rounds
from engine.scripted.actions import EXCHANGES
from engine.scripted.board import Choice, Phase, ScriptedView
from engine.scripted.events import Began, Changed, Resolved, TierChosen
from engine.scripted.moves import is_versus, lenders
from engine.scripted.narration import rolls_by_itself
from engine.sides import SIDES, Side, both, other
from engine.table.history import Entry, Noted
from engine.table.state import Mode


def prompt(view: ScriptedView, entries: Sequence[Entry]) -> Card:
    """What comes next, under the card's `entries`."""
    events = [entry.event for entry in entries]
    score_is_shown = any(
        isinstance(e, Began | Resolved | TierChosen) or (isinstance(e, Changed) and e.after)
        for e in events
    )
    score = Card() if score_is_shown else says(*words.score(view, view.board.position.standing))
    if any(isinstance(event, Resolved) for event in events):
        return _next_step(view, score, after_a_result=True)
    next_step = _next_step(view, score, after_a_result=False)
    deadline_was_set = any(isinstance(e, Noted) and e.what == "deadline" for e in events)
    return next_step + by_post.suggestion(view) if deadline_was_set else next_step


def _next_step(view: ScriptedView, score: Card, after_a_result: bool) -> Card:
    match view.board.phase:
        case Phase.SCRIPTING:
            return _scripting(view, score)
        case Phase.REVEALED:
            return _revealed(view, score, after_a_result)
        case Phase.SPENDING:
            return points.spend_or_keep(view)
        case Phase.CHOOSING:
            choices = (_choice(view, choice) for choice in dict.fromkeys(view.board.choices))
            return sum(choices, score) + says(frame.waiting(view, "choose"))
        case Phase.CONTEST:
            return _contest(view)
        case Phase.BETWEEN:
            return says(*score.lines, last_chance(view))


def moment(view: ScriptedView) -> str:
    """Where play stands, in a few words: `round 2, exchange 1`."""
    board = view.board
    if board.phase is Phase.CONTEST:
        return "the contest"
    if board.phase is Phase.SCRIPTING and board.scripting:
        return f"the scripts for round {board.scripting.round}"
    return f"round {board.round.number}, exchange {board.round.slot + 1}"


def _scripting(view: ScriptedView, score: Card) -> Card:
    table, scripting = view.table, view.board.scripting
    assert scripting is not None
    acting = dict.fromkeys(seat for side in SIDES for seat in scripting.actors[side])
    ready = listed(escape(table.name(seat)) for seat in acting if seat not in view.wait.seats)
    return says(
        f"**Round {scripting.round}: choose your actions**",
        "Each side picks three, in secret." if scripting.round == 1 else "",
        *(_turns(view, side, scripting.actors[side]) for side in SIDES),
        f"✅ Ready: {ready}" if ready else "",
        *score.lines,
        frame.waiting(view),
    ) + buttons(None if table.dms_reach_everyone else frame.choose_here(view))


def _turns(view: ScriptedView, side: Side, actors: Sequence[int]) -> str:
    """A line that says who acts this round, for a side on which not everyone does."""
    table = view.table
    if all(seat.id in actors for seat in table.team(side)):
        return ""
    out = listed(escape(table.name(seat.id)) for seat in table.team(side) if seat.out)
    acting = ", then ".join(escape(table.name(seat)) for seat in actors)
    return f"Acting: {acting}. Sitting out: {out}." if out else f"Acting: {acting}."


def _revealed(view: ScriptedView, score: Card, after_a_result: bool) -> Card:
    """The two actions, what is at stake, and the numbers that will be rolled."""
    board, played = view.board, view.board.round
    names = both(lambda side: escape(view.table.name(board.actor(side))))
    pairing = story.Pairing(
        view, played.number, played.slot, played.shown.actions, names, is_versus(board)
    )
    heading = "Next" if after_a_result else f"Round {played.number}"

    def numbers(side: Side) -> str:
        gear = narration.gear_used(board, side).values()
        lending = lenders(view.table, board, played.slot, side, board.stakes.adjusted[side])
        bonuses = [*words.bonuses(gear, pairing.actions[side]), words.lent(view, lending)]
        return narration.numbers(view, side, bonuses)

    return (
        says(
            f"**{heading}, exchange {played.slot + 1} of {EXCHANGES}**",
            *story.revealed(pairing, board.stakes.intents),
            *(line for side in pairing.order for line in narration.help_given(view, side)),
        )
        + says(
            forecast(pairing, narration.as_proposed(board)),
            *(numbers(side) for side in pairing.order if board.rolls(side)),
            *(narration.proposal(view, side) for side in pairing.order),
        )
        + says(*score.lines, last_chance(view))
        + _before_the_roll(view)
    )


def _before_the_roll(view: ScriptedView) -> Card:
    """Who is waited for, and the buttons. On a crowded card the last goes under Manage first."""
    table, board, revision = view.table, view.board, view.board.stakes.revision
    actors_start_it = rolls_by_itself(board) and not view.wait.gm
    has_dice = rounds.has_dice(board)
    label = "Roll" if has_dice else "Continue"
    roll = Button(
        label, control(view, "roll", revision), "secondary" if actors_start_it else "primary"
    )
    describe = control(view, "describe", revision)
    may_help = narration.help_offered(view)
    waiting = frame.waiting(view, "describe or pass" if actors_start_it else label.lower())
    return says(waiting, may_help) + buttons(
        None if actors_start_it else roll,
        Button("Describe", describe, "primary" if actors_start_it else "secondary"),
        Button("Pass", control(view, "pass", revision)) if actors_start_it else None,
        Button("Help", control(view, "assist")) if may_help else None,
        roll if actors_start_it and table.mode is not Mode.DUEL else None,
        Button("Adjust", control(view, "adjust")) if has_dice else None,
    )


def _contest(view: ScriptedView) -> Card:
    board, added = view.board, contest.added_strikes(view.board)
    strikes = dice_words(board.ruleset).strikes
    numbers = (
        narration.numbers(
            view, side, [NamedBonus(strikes, 0 if words.hidden(view, side) else added[side])]
        )
        for side in SIDES
    )
    may_draw_out = contest.may_draw_out(board)
    return (
        Card("One roll decides it")
        + says(*numbers, "Points cannot be spent on this roll." if points.held(view) else "")
        + says(frame.waiting(view, "roll or draw it out" if may_draw_out else "roll"))
        + buttons(
            Button("Roll", control(view, "roll", board.stakes.revision), "primary"),
            Button("Draw it out", control(view, "drawout")) if may_draw_out else None,
            Button("Adjust", control(view, "adjust")),
        )
    )


def _choice(view: ScriptedView, choice: Choice) -> Card:
    table, board, side = view.table, view.board, choice.side
    winner, loser = table.name(board.actor(side)), board.actor(other(side))
    # Both sides may be choosing at once, and then the controls must say whose they are.
    whose = f"{clip(winner, 20)}: " if len({each.side for each in board.choices}) > 1 else ""
    if choice.what == "tier":
        assert board.rolled is not None
        dice = dice_words(board.ruleset)
        offer = dice.tier_offer(board.rolled.gains[side], board.ruleset)
        return says(f"{bold(winner)} {offer}.") + buttons(
            Button(f"{whose}{dice.tier_label}", control(view, "tier", side, "both"), "primary"),
            Button(f"{whose}Disarm", control(view, "tier", side, "disarm"), "primary"),
        )
    options = (
        *(Option(words.item(item), str(n)) for n, item in board.gear_left(loser).items()),
        Option("Something else…", "other"),
        Option("Pass", "pass"),
    )
    asked = says(f"{bold(winner)} may choose what {bold(table.name(loser))} will lose.")
    return asked + menus(Menu(f"{whose}Disarm", control(view, "disarm", side), options))
