"""Odds, advice and balance reports."""

from collections.abc import Mapping
from fractions import Fraction
from statistics import mode

from bot.kit.card import Card, File, says
from bot.kit.text import bold, escape, signed
from bot.scripted.cards import words
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.cards.dice_words.interface import DiceWords
from bot.scripted.cards.lobby import ruleset_name
from bot.table.cards.odds import contest_odds
from engine.dice import percent
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.odds import wording
from engine.scripted.odds.answers import Balance, Odds, Outcome
from engine.scripted.odds.lineup import NumbersByAction, RollNumbers
from engine.scripted.odds.situation import Situation
from engine.scripted.ruleset import Ruleset
from engine.sides import SIDES, Pair, Side, both


def scripted(at: Situation, odds: Odds, chart: tuple[bytes, str], names: Pair[str]) -> Card:
    """The odds of a scripted conflict. Its chart repeats them, and adds how long it may last."""
    under_way = at != Situation(at.matchup, at.matchup.opening)
    return (
        Card("Odds", image=File("odds.png", *chart))
        + says(f"Rules: {ruleset_name(at.matchup.ruleset)}", *(_side(at, s, names) for s in SIDES))
        + says("**If both script at random**", *_outcome(odds.random, names, under_way))
        + _best_play(odds, names)
        + _caveats(odds.caveats)
    )


def _outcome(outcome: Outcome, names: Pair[str], under_way: bool = False) -> list[str]:
    endings = wording.endings(outcome, both(lambda side: escape(names[side])))
    counting = ", from this one on" if under_way and outcome.rounds else ""
    return [
        *(f"{way}: **{percent(chance)}**" for way, chance in endings),
        f"Length: {wording.length(outcome)}{counting}",
    ]


def _side(at: Situation, side: Side, names: Pair[str]) -> str:
    dice, standing = dice_words(at.matchup.ruleset), at.standing
    rolls = ", then ".join(_numbers(dice, member[0]) for member in at.matchup.lineup[side])
    left, full, edge = standing.strikes[side], standing.full[side], standing.edge[side]
    if at.matchup.unrolled[side]:
        strikes = f"about {dice.score(full)}"
    else:
        strikes = dice.score(full) if left == full else f"{left}/{full} {dice.strikes}"
    pending = f" · {dice.next_roll}: {dice.edge(edge)}" if edge else ""
    return f"• {bold(names[side])} {rolls} · {strikes}{pending}"


def _numbers(dice: DiceWords, by_action: NumbersByAction) -> str:
    """What a member rolls for most actions, then for any that differ."""

    def written(numbers: RollNumbers) -> str:
        successes = numbers.bonus_successes, -numbers.lost_successes
        gear = (f"{signed(amount)}s" for amount in successes if amount)
        return " ".join((dice.modifier(numbers.modifier), *gear))

    usual = mode(by_action)
    each = zip(ACTIONS, by_action, strict=True)
    others = ", ".join(f"{action.title()} {written(n)}" for action, n in each if n != usual)
    return f"{written(usual)} ({others})" if others else written(usual)


def _best_play(odds: Odds, names: Pair[str]) -> Card:
    if odds.best is None:
        return Card()
    return says(
        "**If both play their best**",
        f"Score for {escape(names[0])}: **{odds.best.score:.3f}** (a win is 1, a draw ½)",
        *(
            f"Mix for {escape(name)}: {_mix(mix.actions)}"
            for name, mix in zip(names, odds.best.mixes, strict=True)
            if mix.scripts
        ),
    )


def _mix(shares: Mapping[Action, float]) -> str:
    used = sorted((each for each in shares.items() if each[1] >= 0.005), key=lambda e: -e[1])
    return ", ".join(f"{action.title()} {share:.0%}" for action, share in used)


def _caveats(caveats: tuple[str, ...]) -> Card:
    return says(*(f"*{escape(caveat)}*" for caveat in caveats))


def contest(ruleset: Ruleset, chance: Fraction, names: Pair[str]) -> Card:
    return contest_odds(f"{dice_words(ruleset).one_roll}, thrown again on a tie.", chance, names)


def drawn_out(odds: Odds, names: Pair[str]) -> Card:
    """The odds if a contest is drawn out, for a player to compare with the contest's own."""
    heading = "**If it is drawn out, and both script at random**"
    return says(heading, *_outcome(odds.random, names)) + _caveats(odds.caveats)


def balance(ruleset: Ruleset, report: Balance) -> Card:
    def play(outcome: Outcome, lead: float) -> tuple[str, ...]:
        return (
            f"Draws: **{outcome.draw + outcome.endless:.0%}**",
            f"Length: {wording.length(outcome)}",
            f"A +1 lead scores **{lead:.2f}**",
        )

    modifier = dice_words(ruleset).modifier(report.modifier)
    return (
        Card("Balance")
        + says(f"**{ruleset_name(ruleset)}**, at {modifier} against {modifier}")
        + says(
            "**If both play their best**",
            *(f"{words.named(action)} **{share:.0%}**" for action, share in report.actions.items()),
            *play(report.best, report.lead_best),
        )
        + says("**If both script at random**", *play(report.random, report.lead_random))
        + says("A win scores 1 and a draw ½, so equals score 0.50.")
        + _caveats(report.caveats)
    )
