"""How a d20 ruleset's rolls, targets and rewards are put into words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.kit.text import count, escape, listed, numeral, signed, unbroken
from bot.scripted.cards.dice_words.interface import DiceWords, Edges, NamedBonus
from engine.scripted.dice_systems.d20 import D20, SIDES
from engine.scripted.exchange import (
    SECOND_TIER,
    SPECIAL_MARGIN,
    SPECIAL_TOTAL,
    TOP_TIER,
    Gains,
)
from engine.scripted.rolls import Roll
from engine.scripted.ruleset import Cell, Effect, Ruleset, Test

EDGES = {
    -2: "double disadvantage",
    -1: "disadvantage",
    0: "no edge",
    1: "advantage",
    2: "double advantage",
}
_EDGE_DICE = {
    -2: "The worst of three dice",
    -1: "The worse of two dice",
    0: "One die",
    1: "The better of two dice",
    2: "The best of three dice",
}

_IN_A_FORECAST = {
    Effect.HIT: "{foes} will lose a strike",
    Effect.HEAL: "{side} will win a strike back",
    Effect.HIT_BY_MARGIN: "{foes} will lose the margin in strikes",
    Effect.HEAL_BY_MARGIN: "{side} will win the margin back",
    Effect.BOOST: "{side} will gain advantage",
    Effect.HINDER: "{foes} will be at a disadvantage",
    Effect.DISARM: "{foe} will be disarmed",
    Effect.TIERS: "{side} will gain the upper hand",
}
_IF_IT_SUCCEEDS = {
    Effect.HIT: "cost {foes} a strike",
    Effect.HEAL: "bring a strike back",
    Effect.HIT_BY_MARGIN: "cost {foes} the margin in strikes",
    Effect.HEAL_BY_MARGIN: "bring the margin back in strikes",
    Effect.BOOST: "earn advantage",
    Effect.HINDER: "put {foes} at a disadvantage",
    Effect.DISARM: "disarm {foe}",
    Effect.TIERS: "earn the upper hand",
}
_IN_THE_RULES = {
    Effect.HIT: "foe loses a strike",
    Effect.HEAL: "regain a strike",
    Effect.HIT_BY_MARGIN: "foe loses the margin in strikes",
    Effect.HEAL_BY_MARGIN: "regain the margin in strikes",
    Effect.BOOST: "next roll has advantage",
    Effect.HINDER: "foe’s next roll has disadvantage",
    Effect.DISARM: "disarm",
    Effect.TIERS: "edge or a disarm, by the margin",
}
_IN_A_LESSON = {
    Effect.HEAL: "wins strikes back",
    Effect.HEAL_BY_MARGIN: "wins strikes back",
    Effect.BOOST: "wins advantage",
    Effect.HINDER: "wins advantage",
    Effect.TIERS: "wins advantage",
    Effect.DISARM: "disarms",
    Effect.SPECIAL: "disarms",
}


class D20Words(DiceWords):
    strikes = "strikes"
    number = "modifier"
    number_hint = "+5 (an attack, save or skill bonus)"
    proposal_hint = "Deception +4. Empty for the usual"
    gear_hint = "rope, sabre +1, shield +2 defend"
    by_the_book = "Each lead’s modifier gives the strikes"
    edge_hint = "Advantage or disadvantage on the next roll"
    next_roll = "next roll"
    one_roll = "One opposed d20 roll"
    help_bonus = signed(D20.help_bonus)
    lower_roll_loses = "The side that rolls lower will lose a strike."
    tier_label = "Both edges"
    tier_taken = "took double advantage, and hindered the other side"

    def amount(self, strikes: int) -> str:
        return "a strike" if strikes == 1 else count(strikes, "strike")

    def score(self, strikes: int) -> str:
        return count(strikes, "strike")

    def modifier(self, number: int) -> str:
        return signed(number)

    def edge(self, edge: int) -> str:
        return EDGES[edge]

    def edge_meaning(self, edge: int) -> str:
        return _EDGE_DICE[edge]

    def to_roll(self, number: int, note: str, bonuses: Sequence[NamedBonus], edges: Edges) -> str:
        added = "".join(f" {bonus}" for bonus in bonuses if bonus.amount)
        granted = f", granted {EDGES[edges.granted]}" if edges.granted else ""
        return f"**{signed(number)}**{note}{added}{granted}"

    def total(self, roll: Roll) -> str:
        return f"**{numeral(roll.total)}**"

    def roll(self, roll: Roll, stat: str, bonuses: Sequence[NamedBonus], edges: Edges) -> str:
        dropped = list(roll.faces)
        dropped.remove(roll.kept)
        from_stat = roll.modifier - sum(bonus.amount for bonus in bonuses)
        dice = ("🎲", *(f"~~{face}~~" for face in dropped), f"{roll.kept}{signed(from_stat)}")
        terms = [unbroken(" ".join(dice))]
        if stat:
            terms.append(escape(stat))
        terms += (str(bonus) for bonus in bonuses if bonus.amount)
        # A disadvantage from the pairing goes unsaid: the other roll's advantage tells of it.
        is_named = roll.edge > 0 or roll.edge < min(0, edges.cell)
        edge = f", {EDGES[roll.edge]}" if is_named else ""
        return f"{self.total(roll)} · {' '.join(terms)}{edge}"

    def dice_kept(self, roll: Roll) -> str:
        return f"kept {_EDGE_DICE[roll.edge].lower()}" if roll.edge else "had edges that cancelled"

    def missed_target(self, cell: Cell, roll: Roll) -> int | None:
        target = SPECIAL_TOTAL if cell.effects == (Effect.SPECIAL,) else cell.obstacle + 1
        within_reach = roll.total < target <= SIDES + roll.modifier
        return target if cell.test is Test.ROLL and within_reach else None

    def edge_won(self, won: Gains) -> list[str]:
        if won.boost and won.hinder:
            return ["gained the upper hand"]
        if won.boost:
            return [f"gained {EDGES[min(2, won.boost)]}"]
        return ["hindered {foes}"] if won.hinder else []

    def tier_offer(self, won: Gains, ruleset: Ruleset) -> str:
        return f"may take {EDGES[ruleset.bound_edge(2)]} and hinder the other side, or disarm"

    def outcome(self, effects: Sequence[Effect]) -> str:
        return listed(dict.fromkeys(_IN_A_FORECAST[e] for e in effects if e in _IN_A_FORECAST))

    def stakes(self, cell: Cell, effects: Sequence[Effect], margins: range | None) -> Iterator[str]:
        outcome, contest = self.outcome(effects), cell.test is Test.CONTEST
        is_open = False
        if outcome and margins and margins[0] > 0:
            yield f"{{name}} cannot fail this roll, so {outcome}."
        elif outcome and (margins is None or margins[-1] > 0):
            is_open = True
            passing = "A win" if contest else f"A total of {cell.obstacle + 1} or more"
            will = dict.fromkeys(_IF_IT_SUCCEEDS[e] for e in effects if e in _IF_IT_SUCCEEDS)
            yield f"{passing} for {{name}} will {listed(will)}."
        special = SPECIAL_MARGIN if contest else SPECIAL_TOTAL - cell.obstacle
        for effect, needs, verb in (
            (Effect.SPECIAL, special, "will"),
            (Effect.TIERS, TOP_TIER, "may"),
        ):
            if effect in effects and (margins is None or margins[-1] >= needs):
                target = f"a win by {needs}" if contest else f"{cell.obstacle + needs} or more"
                if is_open and contest:  # The sentence before has said whose win it is.
                    yield f"A win by {needs} {verb} disarm."
                else:
                    yield f"{{name}} {verb} disarm on {target}."

    def uses(self, effects: Sequence[Effect]) -> list[str]:
        return list(dict.fromkeys(_IN_A_LESSON[e] for e in effects if e in _IN_A_LESSON))

    def cell_meaning(self, cell: Cell) -> str:
        if cell.test is Test.NONE or not cell.effects:
            return "no effect" if cell.test is not Test.CONTEST else "contest, with nothing to win"
        edge = f" with {EDGES[cell.edge]}" if cell.edge else ""
        if cell.effects == (Effect.SPECIAL,) and cell.test is Test.ROLL:
            return f"roll {SPECIAL_TOTAL} or more{edge} → disarm"
        needs = {Test.AUTO: "no roll", Test.CONTEST: "win", Test.ROLL: f"roll over {cell.obstacle}"}
        special = f"by {SPECIAL_MARGIN}" if cell.test is Test.CONTEST else f"on {SPECIAL_TOTAL}"
        effects = "; ".join(
            _repeated(each, times) if each in _IN_THE_RULES else f"{special} or more, disarm"
            for each, times in Counter(cell.effects).items()
        )
        return f"{needs[cell.test]}{edge} → {effects}"

    def rules_notes(self, ruleset: Ruleset) -> Iterator[str]:
        tie = "is rolled again" if ruleset.options.reroll_ties else "does nothing"
        yield f"Both roll d20 + modifier, and the higher total wins. A tie {tie}."
        if any(Effect.TIERS in cell.effects for row in ruleset.table for cell in row):
            yield (
                f"Tiers: a margin under {SECOND_TIER} hinders them, under {TOP_TIER} gives you "
                "double advantage, and more gives both, or a disarm."
            )


def _repeated(effect: Effect, times: int) -> str:
    if times == 1:
        return _IN_THE_RULES[effect]
    if effect in (Effect.BOOST, Effect.HINDER):
        return _IN_THE_RULES[effect].replace(" has ", " has double ")
    return f"{_IN_THE_RULES[effect]}, {'twice' if times == 2 else f'{times} times'}"
