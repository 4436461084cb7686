"""An exchange in the words of its scene: the two actions as revealed, and how they came out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.kit.descriptions import quoted
from bot.kit.text import escape
from bot.scripted.cards import words
from bot.scripted.cards.dice_words import dice_words
from engine.scripted.actions import EXCHANGES, Action
from engine.scripted.board import ScriptedView
from engine.scripted.conflict_kinds import ActionWords, kind_named
from engine.scripted.exchange import Exchange, Gains, cells, margin
from engine.scripted.ruleset import Cell, Test
from engine.sides import SIDES, Pair, Side, both, other
from engine.table.people import Words
from engine.table.story_lines import choose_line, fill_line


@dataclass(frozen=True)
class Pairing:
    """Two actions that meet, with all that is needed to tell of them."""

    view: ScriptedView
    round: int
    slot: int
    actions: Pair[Action]
    names: Pair[str]
    """Who acts for each side, as Markdown."""
    versus: bool = False
    """An adjustment has made a contest of two lone rolls."""

    @property
    def cells(self) -> Pair[Cell]:
        return cells(self.view.board.ruleset, self.actions, self.versus)

    @property
    def order(self) -> list[Side]:
        return words.telling_order(self.actions)

    def scene_words(self, side: Side) -> ActionWords:
        return kind_named(self.view.board.kind).words_for(side, self.actions[side])

    def choose(self, lines: Sequence[str], skip: int = 0) -> str:
        """This exchange's line from a list or, with `skip`, the line that many further on."""
        step = (self.round - 1) * EXCHANGES + self.slot
        return choose_line(lines, self.view.table.id, step + skip)

    def fill(self, line: str, side: Side) -> str:
        """Puts names in a sentence about a side: `{name}`, `{side}`, `{foe}` and `{foes}`."""
        table, foe = self.view.table, other(side)
        return fill_line(
            line,
            name=self.names[side],
            side=escape(table.side_name(side)),
            foe=self.names[foe],
            foes=escape(table.side_name(foe)),
        )

    def advantage(self) -> str:
        """Says which action the ruleset favours, if either."""
        first, second = self.cells
        if first.edge == second.edge:
            return ""
        better: Side = 0 if first.edge > second.edge else 1
        strong, weak = self.actions[better].title(), self.actions[other(better)].title()
        return f"{strong} has the advantage over {weak}."


def revealed(pairing: Pairing, descriptions: Pair[Words]) -> Iterator[str]:
    """A line for each action. Feint suggests what it looks like, until someone describes one."""
    anyone_spoke = any(description.text for description in descriptions)
    for side in pairing.order:
        action = pairing.actions[side]
        line = f"{words.EMOJI[action]} **{pairing.names[side]}** · {action.title()}"
        if descriptions[side].text:
            yield from (f"{line}:", quoted(descriptions[side]))
        elif anyone_spoke:
            yield line
        else:
            # The second side's is from the far half of the list, in case the actions match.
            phrases = pairing.scene_words(side).reveals
            yield f"{line}: *{pairing.choose(phrases, skip=side * len(phrases) // 2)}*"


def story_line(pairing: Pairing, rolled: Exchange) -> str:
    """A sentence on who got the better of whom, in the scene's words, without the cost."""
    kind, names = kind_named(pairing.view.board.kind), pairing.names
    winners = _winners(pairing, rolled)
    if len(winners) == 1:
        winner, loser = winners[0], other(winners[0])
        scene = pairing.scene_words(winner)
        lines = (*scene.beats[pairing.actions[loser]], *scene.beats_any)
        return fill_line(pairing.choose(lines), winner=names[winner], loser=names[loser])
    if not winners:
        lines = kind.neither_succeeds
    else:
        lines = kind.both_are_hurt if rolled.gains[0].damage else kind.both_gain
    return fill_line(pairing.choose(lines), first=names[0], second=names[1])


def last_line(view: ScriptedView) -> str:
    """How the conflict ended, in the scene's words. Empty unless it was played to its end."""
    table, kind = view.table, kind_named(view.board.kind)
    if table.ending is None or table.ending.how != "played":
        return ""
    winner = table.ending.winner
    line = choose_line(kind.endings_for(winner), table.id, step=0)
    if winner is None:
        return line
    names = both(lambda side: escape(table.side_name(side)))
    return fill_line(line, winner=names[winner], loser=names[other(winner)])


def _winners(pairing: Pairing, rolled: Exchange) -> list[Side]:
    """The sides that succeeded. If both did and only one did harm, only that side."""
    tests = pairing.cells
    if tests[0].test is Test.CONTEST:
        return [side for side in SIDES if margin(tests[side], rolled.rolls, side) > 0]
    harmed = [side for side in SIDES if rolled.gains[side].damage]
    return harmed or [side for side in SIDES if rolled.gains[side] != Gains()]


def consequences(pairing: Pairing, rolled: Exchange) -> str:
    """What each side lost or won, in the rules' words. Empty if nothing changed."""
    dice = dice_words(pairing.view.board.ruleset)
    return " ".join(
        pairing.fill(sentence, side)
        for side in pairing.order
        for sentence in (*_score_changes(pairing, rolled, side), *dice.rewards(rolled.gains[side]))
    )


def _score_changes(pairing: Pairing, rolled: Exchange, side: Side) -> Iterator[str]:
    """What a side's hit and heal did."""
    view, dice = pairing.view, dice_words(pairing.view.board.ruleset)
    if rolled.gains[side].damage:
        lost = strikes_lost(view, rolled, other(side))
        yield f"{{foes}} lost {dice.amount(lost)}." if lost else "{foes} had nothing left to lose."
    if rolled.gains[side].healing:
        if regained := strikes_regained(view, rolled, side):
            yield f"{{side}} won {dice.amount(regained)} back."
        else:
            yield "{side} had nothing to regain."


def strikes_lost(view: ScriptedView, rolled: Exchange, side: Side) -> int:
    """What an exchange costs a side. A hidden foe's loss is uncapped, as a cap would leak."""
    had = rolled.before.strikes[side] + rolled.gains[side].healing
    damage = rolled.gains[other(side)].damage
    return damage if had and words.hidden(view, side) else min(damage, had)


def strikes_regained(view: ScriptedView, rolled: Exchange, side: Side) -> int:
    """What an exchange heals of a side. A hidden foe's gain is uncapped, as a cap would leak."""
    before = rolled.before
    hurt_in_secret = words.hidden(view, side) and before.strikes[side] < before.full[side]
    if rolled.gains[other(side)].damage or hurt_in_secret:
        return rolled.gains[side].healing
    return rolled.after(view.board.ruleset).strikes[side] - before.strikes[side]
