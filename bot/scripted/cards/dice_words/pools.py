"""How the rolls, obstacles and rewards of dice pools are put into words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.kit.text import escape, listed, unbroken
from bot.scripted.cards.dice_words.interface import DiceWords, Edges, NamedBonus
from engine.scripted.dice_systems.pools import is_success, pool_size
from engine.scripted.exchange import DISARM_COST, IMPEDE_COST, POSITION_COST, Gains
from engine.scripted.moves import most_lenders
from engine.scripted.rolls import Roll
from engine.scripted.ruleset import Cell, Effect, Ruleset, Test

_ON_SUCCESS = {
    Effect.HIT: "{foes} will lose 1 disposition",
    Effect.HEAL: "{side} will regain 1 disposition",
    Effect.BOOST: "{side} will gain a die",
    Effect.HINDER: "{foes} will lose a die",
    Effect.DISARM: "{foe} will be disarmed",
}
_FOR_EACH_SUCCESS = {
    Effect.HIT_BY_MARGIN: "cost {foes} 1 disposition",
    Effect.HEAL_BY_MARGIN: "win {side} 1 disposition back",
    Effect.SPEND_MARGIN: "go toward the upper hand",
}
_IN_THE_RULES = {
    Effect.HIT: "foe loses 1",
    Effect.HEAL: "regain 1",
    Effect.HIT_BY_MARGIN: "foe loses margin",
    Effect.HEAL_BY_MARGIN: "regain margin",
    Effect.BOOST: "next action has a die more",
    Effect.HINDER: "foe’s next action has a die fewer",
    Effect.DISARM: "disarm",
    Effect.SPEND_MARGIN: "spend margin",
}
_IN_A_LESSON = {
    Effect.HEAL: ["wins disposition back"],
    Effect.HEAL_BY_MARGIN: ["wins disposition back"],
    Effect.BOOST: ["wins dice"],
    Effect.HINDER: ["takes a die"],
    Effect.DISARM: ["disarms"],
    Effect.SPEND_MARGIN: ["wins dice", "takes a die", "disarms"],
}


def _dice(number: int) -> str:
    return "1 die" if number == 1 else f"{number} dice"


def _faces(roll: Roll) -> str:
    """The dice from highest to lowest, with the successes in bold and the rest struck out."""
    ordered = sorted(roll.faces, reverse=True)
    successes = " ".join(str(face) for face in ordered if is_success(face))
    failures = " ".join(str(face) for face in ordered if not is_success(face))
    marked = (f"**{successes}**" if successes else "", f"~~{failures}~~" if failures else "")
    return " ".join(filter(None, marked)) or "no dice"


def _with_edges(bonuses: Sequence[NamedBonus], edges: Edges) -> list[NamedBonus]:
    """All that is added to a member's own dice, with any successes last."""
    named = (
        *bonuses,
        NamedBonus("for the pairing", edges.cell),
        NamedBonus("position" if edges.pending > 0 else "impeded", edges.pending),
        NamedBonus("granted", edges.granted),
    )
    return sorted((bonus for bonus in named if bonus.amount), key=lambda bonus: bonus.in_successes)


def _dice_added(bonuses: Sequence[NamedBonus]) -> int:
    return sum(bonus.amount for bonus in bonuses if not bonus.in_successes)


class PoolWords(DiceWords):
    strikes = "disposition"
    number = "dice"
    number_hint = "4, or 4, defend 3, base 5 (Will, Health or Nature)"
    proposal_hint = "All your own dice, like Hunter 6. Empty for the usual"
    gear_hint = "rope, shield +2 defend, axe +1s attack, -1 defend"
    by_the_book = "Each lead rolls for disposition at Begin"
    edge_hint = "Dice gained or lost for the next action"
    next_roll = "next action"
    one_roll = "One versus test"
    help_bonus = "+1"
    lower_roll_loses = "The side with fewer successes will lose 1 disposition."
    tier_label = "Position and impede"
    tier_taken = "gained position, and impeded the other side"

    def amount(self, strikes: int) -> str:
        return self.score(strikes)

    def score(self, strikes: int) -> str:
        return f"{strikes} disposition"

    def modifier(self, number: int) -> str:
        return _dice(number)

    def edge(self, edge: int) -> str:
        if not edge:
            return "the usual dice"
        return f"{_dice(abs(edge))} {'more' if edge > 0 else 'fewer'}"

    def edge_meaning(self, edge: int) -> str:
        return ""

    def to_roll(self, number: int, note: str, bonuses: Sequence[NamedBonus], edges: Edges) -> str:
        added = _with_edges(bonuses, edges)
        pool = f"**{_dice(pool_size(_dice_added(added), number))}**"
        if not added:
            return f"{pool}{note}"
        return f"{pool} ({number}{note} {' '.join(map(str, added))})"

    def total(self, roll: Roll) -> str:
        return "**1 success**" if roll.total == 1 else f"**{roll.total} successes**"

    def roll(self, roll: Roll, stat: str, bonuses: Sequence[NamedBonus], edges: Edges) -> str:
        added = _with_edges(bonuses, edges)
        lost = sum(bonus.amount for bonus in added if bonus.in_successes and bonus.amount < 0)
        if roll.total == max(0, sum(map(is_success, roll.faces)) + lost):
            # The roll fell short, so gear that adds successes did not count.
            added = [bonus for bonus in added if not (bonus.in_successes and bonus.amount > 0)]
        line = f"{self.total(roll)} · {unbroken(f'🎲 {_faces(roll)}')}"
        if not (added or stat):
            return line
        own = roll.modifier - _dice_added(bonuses)
        terms = (f"{own} {escape(stat)}" if stat else _dice(own), *map(str, added))
        return f"{line} ({' '.join(terms)})"

    def dice_kept(self, roll: Roll) -> str:
        return f"rolled {self.edge(roll.edge)}"

    def missed_target(self, cell: Cell, roll: Roll) -> int | None:
        within_reach = cell.obstacle > 0 and roll.total <= cell.obstacle < len(roll.faces)
        return cell.obstacle + 1 if cell.test is Test.ROLL and within_reach else None

    def edge_won(self, won: Gains) -> list[str]:
        deeds = ["gained position"] if won.boost else []
        return [*deeds, "impeded {foes}"] if won.hinder else deeds

    def tier_offer(self, won: Gains, ruleset: Ruleset) -> str:
        boost, hinder = won.beside_disarm
        disarm = "disarm"
        if boost or hinder:
            disarm += " and gain position" if boost else " and impede"
        return (
            f"may gain position ({self.edge(ruleset.bound_edge(2))} for their side’s next action) "
            f"and impede (1 die fewer for the other side’s), or else {disarm}"
        )

    def outcome(self, effects: Sequence[Effect]) -> str:
        return listed(dict.fromkeys(_ON_SUCCESS[e] for e in effects if e in _ON_SUCCESS))

    def stakes(self, cell: Cell, effects: Sequence[Effect], margins: range | None) -> Iterator[str]:
        if margins and margins[-1] < 1:
            return
        if cell.test is Test.CONTEST:
            passing, each = "more successes", "wins by"
        elif cell.obstacle:
            passing, each = f"{cell.obstacle + 1} or more successes", f"rolls past {cell.obstacle}"
        else:
            passing, each = "any success", "rolls"
        if outcome := self.outcome(effects):
            yield f"On {passing} from {{name}}, {outcome}."
        uses = dict(_FOR_EACH_SUCCESS)
        if margins is None or margins[-1] >= DISARM_COST:
            uses[Effect.SPEND_MARGIN] += " or a disarm"
        by_margin = (uses[effect] for effect in effects if effect in uses)
        if will := listed(dict.fromkeys(by_margin)):
            yield f"Each success that {{name}} {each} will {will}."

    def uses(self, effects: Sequence[Effect]) -> list[str]:
        return list(dict.fromkeys(use for e in effects for use in _IN_A_LESSON.get(e, ())))

    def cell_meaning(self, cell: Cell) -> str:
        if not cell.effects:
            return "versus, with nothing to win" if cell.test is Test.CONTEST else "no roll"
        needs = {Test.AUTO: "no roll", Test.CONTEST: "versus"}
        edge = f" with {self.edge(cell.edge)}" if cell.edge else ""
        effects = "; ".join(
            _IN_THE_RULES[effect] if times == 1 else f"{_IN_THE_RULES[effect]}, {times} times"
            for effect, times in Counter(cell.effects).items()
        )
        return f"{needs.get(cell.test, f'obstacle {cell.obstacle}')}{edge} → {effects}"

    def rules_notes(self, ruleset: Ruleset) -> Iterator[str]:
        tie = "is rolled again" if ruleset.options.reroll_ties else "does nothing"
        yield (
            "Each die is a d6, and 4 to 6 is a success. The margin is the successes past the "
            f"obstacle or, in a versus test, past the other side’s. A tie {tie}."
        )
        if any(Effect.SPEND_MARGIN in cell.effects for row in ruleset.table for cell in row):
            yield (
                f"A margin buys impede ({IMPEDE_COST}: their next action has a die fewer), "
                f"position ({POSITION_COST}: yours has {self.edge(ruleset.bound_edge(2))}) "
                f"and a disarm ({DISARM_COST})."
            )
        if most := most_lenders(ruleset):
            yield f"Up to {most} teammates each lend a die to every roll."
        yield "These rules come from public summaries, and were not checked against the book."
