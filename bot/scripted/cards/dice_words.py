"""How a d20 ruleset's rolls, targets and rewards are put into words.

The other cards in play know nothing of the dice: they ask `dice_words(ruleset)`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.kit.text import count, escape, listed, numeral, signed, unbroken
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
EDGE_DICE = {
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


class D20Words:
    """The words for a d20 plus a modifier. All that it returns is Markdown."""

    strikes = "strikes"
    """What the score is counted in."""
    help_bonus = signed(D20.help_bonus)
    lower_roll_loses = "The side that rolls lower will lose a strike."
    tier_offer = "may take double advantage and hinder the other side, or disarm"
    tier_taken = "took double advantage, and hindered the other side"

    def amount(self, strikes: int) -> str:
        return "a strike" if strikes == 1 else count(strikes, "strike")

    def modifier(self, number: int) -> str:
        return signed(number)

    def edge(self, edge: int) -> str:
        return EDGES[edge]

    def total(self, roll: Roll) -> str:
        """All that is shown of a hidden foe's roll."""
        return f"**{numeral(roll.total)}**"

    def roll(self, roll: Roll, stat: str, bonuses: Sequence[tuple[str, int]]) -> str:
        """A total and its sum. `bonuses` name the parts of the modifier that are not the stat's."""
        dropped = list(roll.faces)
        dropped.remove(roll.kept)
        from_stat = roll.modifier - sum(bonus for _, bonus in bonuses)
        dice = ("🎲", *(f"~~{face}~~" for face in dropped), f"{roll.kept}{signed(from_stat)}")
        terms = [unbroken(" ".join(dice))]
        if stat:
            terms.append(escape(stat))
        terms += (f"{signed(bonus)} {escape(source)}" for source, bonus in bonuses if bonus)
        favoured = f", {EDGES[roll.edge]}" if roll.edge > 0 else ""
        return f"{self.total(roll)} · {' '.join(terms)}{favoured}"

    def dice_kept(self, roll: Roll) -> str:
        """What edge did to a roll, to follow the name of whoever made it."""
        return f"kept {EDGE_DICE[roll.edge].lower()}" if roll.edge else "had edges that cancelled"

    def missed_target(self, cell: Cell, roll: Roll) -> int | None:
        """The total that a lone roll fell short of, if its modifier could have reached it."""
        target = SPECIAL_TOTAL if cell.effects == (Effect.SPECIAL,) else cell.obstacle + 1
        within_reach = roll.total < target <= SIDES + roll.modifier
        return target if cell.test is Test.ROLL and within_reach else None

    def rewards(self, won: Gains) -> Iterator[str]:
        """Sentences for what was won besides strikes, for `Pairing.fill` to put names in."""
        deeds = []
        if won.boost and won.hinder:
            deeds.append("gained the upper hand")
        elif won.boost:
            deeds.append(f"gained {EDGES[min(2, won.boost)]}")
        elif won.hinder:
            deeds.append("hindered {foes}")
        if won.disarm:
            deeds.append("earned a disarm")
        if won.top_tier:
            deeds.append("earned a choice of rewards")
        if deeds:
            yield f"{{name}} {listed(deeds)}."

    def margins(self, cell: Cell, modifier: int, against: int) -> range:
        """Every margin that a roll can have. `against` is the other modifier, in a contest."""
        lowest, highest = modifier + 1, modifier + SIDES
        if cell.test is Test.CONTEST:
            return range(lowest - against - SIDES, highest - against)
        return range(lowest - cell.obstacle, highest - cell.obstacle + 1)

    def outcome(self, effects: Sequence[Effect]) -> str:
        """What success will bring, as a clause for `Pairing.fill`. It may be empty."""
        return listed(dict.fromkeys(_IN_A_FORECAST[e] for e in effects if e in _IN_A_FORECAST))

    def stakes(self, cell: Cell, effects: Sequence[Effect], margins: range | None) -> Iterator[str]:
        """Sentences for what a roll can win, for `Pairing.fill` to put names in.

        `margins` is None where it would give away a hidden foe's modifier.
        """
        outcome, contest = self.outcome(effects), cell.test is Test.CONTEST
        if outcome and margins and margins[0] > 0:
            yield f"{{name}} cannot fail this roll, so {outcome}."
        elif outcome and (margins is None or margins[-1] > 0):
            passing = "a higher roll" if contest else f"{cell.obstacle + 1} or more"
            yield f"On {passing} from {{name}}, {outcome}."
        special = SPECIAL_MARGIN if contest else SPECIAL_TOTAL - cell.obstacle
        for effect, needs, verb in (
            (Effect.SPECIAL, special, "will"),
            (Effect.TIERS, TOP_TIER, "may"),
        ):
            if effect in effects and (margins is None or margins[-1] >= needs):
                target = f"a win by {needs}" if contest else f"{cell.obstacle + needs} or more"
                yield f"{{name}} {verb} disarm on {target}."

    def uses(self, effects: Sequence[Effect]) -> list[str]:
        """What an action with these effects is good for, besides hitting."""
        return list(dict.fromkeys(_IN_A_LESSON[e] for e in effects if e in _IN_A_LESSON))

    def cell_meaning(self, cell: Cell) -> str:
        """What an action needs and gets, told to whoever chose it: `win → regain a strike`."""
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
        """The lines that follow a ruleset's table."""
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


def dice_words(ruleset: Ruleset) -> D20Words:
    """The words for the dice that a ruleset is played with."""
    return D20Words()
