"""What is at stake before a roll. A forecast is in the future tense, and a result in the past."""

from bot.kit.text import escape, listed
from bot.scripted.cards import words
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.cards.story import Pairing
from engine.scripted.board import Board, ScriptedView
from engine.scripted.prospects import effects_at_stake, possible_margins, rest_of_round
from engine.scripted.ruleset import Effect, Test
from engine.sides import SIDES, Side, both, other
from engine.table.story_lines import mid_sentence


def forecast(pairing: Pairing, board: Board) -> str:
    """What the revealed exchange can bring, a line for each side, with the numbers on `board`."""
    margins = both(lambda side: _margins(pairing, board, side))
    either_can_win = all(each is None or each[-1] > 0 for each in margins)
    only_hits = all(effects_at_stake(board, side) == (Effect.HIT,) for side in SIDES)
    if pairing.cells[0].test is Test.CONTEST and only_hits and either_can_win:
        stakes = [dice_words(board.ruleset).lower_roll_loses]
    else:
        stakes = [
            " ".join(pairing.fill(sentence, side) for sentence in sentences)
            for side in pairing.order
            if (sentences := _stakes(pairing, board, side, margins[side]))
        ]
    if not stakes:
        return "Neither action can have any effect."
    versus = "It is now a versus test." if pairing.versus else ""
    return "\n".join(filter(None, (versus, pairing.advantage(), *stakes)))


def _margins(pairing: Pairing, board: Board, side: Side) -> range | None:
    """The margins that a side's roll can have, or None if they depend on a hidden modifier."""
    cell, view = pairing.cells[side], pairing.view
    if words.hidden(view, side) or (view.concealed and cell.test is Test.CONTEST):
        return None
    return possible_margins(view.table, board, side)


def _stakes(pairing: Pairing, board: Board, side: Side, margins: range | None) -> list[str]:
    dice, cell = dice_words(board.ruleset), pairing.cells[side]
    effects = effects_at_stake(board, side)
    if cell.rolls:
        return list(dice.stakes(cell, effects, margins))
    if outcome := dice.outcome(effects):
        return [f"Nothing can stop the {pairing.actions[side].title()}, so {outcome}."]
    return []


def last_chance(view: ScriptedView) -> str:
    """Tells a side at zero what it can still do this round. Empty if no side is at zero."""
    board, dice = view.board, dice_words(view.board.ruleset)
    strikes = board.position.standing.strikes
    if 0 not in strikes or board.ruleset.options.sudden_death:
        return ""
    side: Side = 0 if strikes[0] == 0 else 1
    rest, foe = rest_of_round(board, side), other(side)
    if not rest.exchanges:
        return ""
    time = "One exchange remains" if rest.exchanges == 1 else "Two exchanges remain"
    names = both(lambda each: mid_sentence(escape(view.table.side_name(each))))
    if strikes[foe] == 0:
        anyone_can_heal = rest.can_heal or rest_of_round(board, foe).can_heal
        ending = (
            f"{time} to win one back, or it is a draw." if anyone_can_heal else "It will be a draw."
        )
        return f"⚠️ Both are out of {dice.strikes}. {ending}"
    hopes = []
    if rest.can_heal:
        hopes.append("win one back")
    # Of a hidden foe, the players know only that it has at least one strike.
    if rest.most_damage >= (1 if words.hidden(view, foe) else strikes[foe]):
        hopes.append(f"bring {names[foe]} down too")
    ending = f"{time} to {listed(hopes, 'or')}." if hopes else "The round is still played out."
    return f"⚠️ No {dice.strikes} left for {names[side]}. {ending}"
