"""A contest: its odds and stakes, its rolls, and what losing costs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.kit.card import Card, Colour, says
from bot.kit.text import bold, count, escape, listed, numeral
from bot.survival.cards import words
from engine.dice import percent
from engine.sides import SIDES, Side, other
from engine.survival import contest, contesting, odds
from engine.survival.board import SurvivalView, members
from engine.survival.clash import Participant
from engine.survival.contest import Faces, Targets
from engine.survival.defeat import DefeatDamage, Fate
from engine.survival.events import Contested, FateChosen
from engine.table.history import Entry

PAIRS_SHOWN = 5
BLOWS_SHOWN = 6

_FATES = {
    Fate.CAPTURED: "captured",
    Fate.SEMI_CONSCIOUS: "semi-conscious, and can start nothing but movement",
    Fate.ROUTED: "routed",
    Fate.LEFT_FOR_DEAD: "left for dead",
}


def chances(view: SurvivalView, side: Side) -> str:
    """What each side must roll, and how likely this one is to win."""
    table, needed = view.table, contesting.targets(view.table, view.board)
    if view.concealed:
        ours = f"{escape(table.side_name(1))} needs **{numeral(needed[1] or 0)}**"
        return f"{ours} or less on a d20. The foe is hidden, so only the Guide knows the odds."
    needs = listed(
        f"{escape(table.side_name(each))} needs **{numeral(target)}**"
        for each, target in zip(SIDES, needed, strict=True)
        if target is not None
    )
    if stuck := contest.deadlock(needed):
        return f"⚠️ {stuck}"
    chance = percent(float(odds.chances_of(side, needed).win))
    return f"{needs} or less on a d20. {bold(table.side_name(side))} wins **{chance}** of the time."


def stakes(view: SurvivalView, side: Side) -> str:
    """What this side would take for losing."""
    found = odds.stakes(view, side)
    if found is None:
        return ""
    if view.concealed:
        return "Each loser takes every attack that the winners have. That could kill."
    blows = Counter(found.blows)
    dice = " + ".join(f"{n} × {each}" if n > 1 else each for each, n in blows.items())
    several = len(contesting.creatures(members(view.table, view.board), side)) > 1
    loser = (
        f"If {escape(view.table.side_name(side))} loses, {'each takes' if several else 'they take'}"
    )
    shown = f" ({dice})" if len(blows) <= BLOWS_SHOWN else ""
    deadly = f" That could kill {words.names(view, found.may_die)}." if found.may_die else ""
    return (
        f"{loser} **{found.least} to {found.most}** damage{shown}, including "
        f"{words.injuries(found.injuries)}.{deadly}"
    )


def working(view: SurvivalView, present: tuple[Participant, ...]) -> Iterator[str]:
    """How each side's target was reached."""
    for side, target in zip(SIDES, contesting.targets_of(present), strict=True):
        team = () if view.concealed and side == 0 else contesting.creatures(present, side)
        for member in team:
            summed = member.numbers.contest + member.wounds
            yield f"{words.plain_name(view, member.seat)}: {words.working(summed)}"
        if (bonus := contest.teamwork(len(team))) and target is not None:
            median = numeral(target - bonus)
            yield f"Together: median {median} + {bonus} teamwork = {numeral(target)}"


def _pair(view: SurvivalView, needed: Targets, faces: Faces) -> str:
    def roll(side: Side, made: bool) -> str:
        die = f" ({faces[side]}, needing at most {numeral(needed[side] or 0)})"
        went = f"{view.table.side_name(side)} {'succeeds' if made else 'fails'}"
        return went if view.concealed and side == 0 else went + die

    results = ((side, contest.succeeded(needed, faces, side)) for side in SIDES)
    return f"🎲 {listed(roll(side, made) for side, made in results if made is not None)}."


def contested(view: SurvivalView, event: Contested, earlier: Sequence[Entry]) -> Card:
    table, needed, won = view.table, contesting.targets_of(event.members), contesting.winner(event)
    *undecided, last = event.pairs
    verdict = "Nothing is decided yet."
    if won is not None:
        verdict = f"{bold(table.side_name(other(won)))} loses the contest."
    card = (
        Card(colour=Colour.RESULT, chapter="The contest")
        + says(verdict)
        + words.described(view, earlier)
    )
    card += says(
        f"After {count(len(undecided), 'undecided pair')} of rolls:" if undecided else "",
        escape(_pair(view, needed, last)),
    )
    if beating := event.beating:
        losers = [harm.seat for harm in beating.harms]
        whom = "each loser" if len(losers) > 1 else words.name(view, losers[0])
        card += says(f"⚔️ Every attack lands on {whom}: {_damage(beating)}.", *_after(view, beating))
        card += says(*words.score(view, {harm.seat: harm.after for harm in beating.harms}))
    return card + words.arithmetic([*rolls(view, event)], shown=6)


def rolls(view: SurvivalView, event: Contested) -> Iterator[str]:
    """Every sum and die of a contest, but the pair that its card leads with."""
    yield from working(view, event.members)
    needed = contesting.targets_of(event.members)
    yield from (_pair(view, needed, faces) for faces in event.pairs[-PAIRS_SHOWN - 1 : -1])
    if event.beating:
        yield from _dice(view, event.beating)


def killing_rolls(view: SurvivalView, event: FateChosen) -> Iterator[str]:
    for killing in event.attacks:
        yield from _dice(view, killing.beating)


def _damage(beating: DefeatDamage) -> str:
    return f"**{beating.damage}** damage, including {words.injuries(beating.injuries)}"


def _after(view: SurvivalView, beating: DefeatDamage) -> Iterator[str]:
    return (words.aftermath(view, harm, beating.injuries) for harm in beating.harms)


def _dice(view: SurvivalView, beating: DefeatDamage) -> Iterator[str]:
    if beating.throws:
        yield f"{' + '.join(map(words.thrown, beating.throws))} = {beating.damage}"
    yield from words.checks(view, beating.harms)


def fated(view: SurvivalView, event: FateChosen) -> Card:
    verb = "is" if len(event.seats) == 1 else "are"
    lie = "lies" if len(event.fallen) == 1 else "lie"
    lines = [
        f"⚖️ {words.names(view, event.seats)} {verb} {_FATES[event.fate]}.",
        f"{words.names(view, event.fallen)} {lie} where they fell." if event.fallen else "",
    ]
    for killing in event.attacks:
        attacker, victim = (words.name(view, s) for s in (killing.attacker, killing.victim.seat))
        lines += [f"⚔️ {attacker} makes one killing attack on {victim}: {_damage(killing.beating)}."]
        lines += _after(view, killing.beating)
    return says(*lines) + words.arithmetic([*killing_rolls(view, event)])
