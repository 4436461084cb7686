"""A contest: its odds and stakes, its rolls, and what losing costs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.kit.card import Card, Colour, says
from bot.kit.text import bold, count, escape, listed, numeral
from bot.survival.cards import rolls, story, words
from engine.dice import percent
from engine.sides import SIDES, Side, other
from engine.survival import contest, contesting, odds
from engine.survival.board import SurvivalView, members
from engine.survival.clash import Participant
from engine.survival.contest import Faces, Targets
from engine.survival.defeat import DefeatDamage, Fate
from engine.survival.events import Contested, FateChosen
from engine.survival.rulebook import D20
from engine.table.history import Entry
from engine.table.story_lines import mid_sentence

PAIRS_SHOWN = 5
BLOWS_SHOWN = 6
LOSERS_WITH_ROLLS = 3
"""The most losers whose checks are on the card. Those of more are left to The dice."""

_WENT = {True: "succeeded", False: "failed"}
_FATES = {
    Fate.CAPTURED: "Captured",
    Fate.SEMI_CONSCIOUS: "Semi-conscious, and able to start nothing but movement",
    Fate.ROUTED: "Routed",
    Fate.LEFT_FOR_DEAD: "Left for dead",
}


def chances(view: SurvivalView, side: Side) -> str:
    """A line for what each side must roll, and one for how likely this side is to win."""
    table, needed = view.table, contesting.targets(view.table, view.board)
    if stuck := not view.concealed and contest.deadlock(needed):
        return f"⚠️ {stuck}"
    lines = [
        f"🎲 {escape(table.side_name(each))}: {_to_succeed(target)}"
        for each, target in zip(SIDES, needed, strict=True)
        if target is not None and not (view.concealed and each == 0)
    ]
    if view.concealed:
        lines.append("The foe is hidden, so only the Guide knows the odds.")
    else:
        chance = percent(float(odds.chances_of(side, needed).win))
        lines.append(f"The chance of a win for {escape(table.side_name(side))} is **{chance}**.")
    return "\n".join(lines)


def _to_succeed(target: int) -> str:
    if target >= D20:
        return "**cannot fail**"
    return f"**{target}** or under on a d20" if target >= 1 else "**cannot succeed**"


def stakes(view: SurvivalView, side: Side) -> str:
    """A sentence on the damage that this side would take for losing, if any."""
    found = odds.stakes(view, side)
    if found is None:
        return ""
    if view.concealed:
        return "Each loser takes every attack that the winners have. That could kill."
    blows = Counter(found.blows)
    dice = " + ".join(f"{n} × {each}" if n > 1 else each for each, n in blows.items())
    several = len(contesting.creatures(members(view.table, view.board), side)) > 1
    loser = f"{'each of ' if several else ''}{mid_sentence(escape(view.table.side_name(side)))}"
    shown = f" ({dice})" if len(blows) <= BLOWS_SHOWN else ""
    deadly = f" That could kill {words.names(view, found.may_die)}." if found.may_die else ""
    return (
        f"Losing would cost {loser} **{found.least} to {found.most}** damage{shown}, including "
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


def _pair_lines(view: SurvivalView, needed: Targets, faces: Faces) -> Iterator[str]:
    """A line for each side that rolled. Of a hidden foe's roll, only how it went."""
    for side in SIDES:
        made, face = contest.succeeded(needed, faces, side), faces[side]
        if face is not None:
            die = "" if view.concealed and side == 0 else f" {rolls.d20([face], needed[side])}"
            yield f"🎲 {escape(view.table.side_name(side))}{die} · {_WENT[bool(made)]}"


def _pair_in_full(view: SurvivalView, needed: Targets, faces: Faces) -> str:
    """A pair of rolls as plain text, for The dice."""

    def roll(side: Side, made: bool) -> str:
        went = f"{view.table.side_name(side)} {_WENT[made]}"
        if view.concealed and side == 0:
            return went
        return f"{went} ({faces[side]}, needing at most {numeral(needed[side] or 0)})"

    results = ((side, contest.succeeded(needed, faces, side)) for side in SIDES)
    return f"🎲 {listed(roll(side, made) for side, made in results if made is not None)}."


def contested(view: SurvivalView, event: Contested, earlier: Sequence[Entry]) -> Card:
    """`earlier` are the entries before it on the same card, which hold people's words."""
    needed, won = contesting.targets_of(event.members), contesting.winner(event)
    *undecided, last = event.pairs
    prose, verdict = words.described(view, earlier), "Nothing is decided yet."
    if won is not None:
        verdict = f"{bold(view.table.side_name(other(won)))} lost the contest."
    # Where people have told it themselves, a story line might contradict them.
    headline = verdict if prose.lines else f"{story.of_a_contest(view, event)} {verdict}"
    card = Card(colour=Colour.RESULT, chapter="The contest") + says(headline) + prose
    card += says(
        f"After {count(len(undecided), 'undecided pair')} of rolls:" if undecided else "",
        *_pair_lines(view, needed, last),
    )
    if beating := event.beating:
        losers = [harm.seat for harm in beating.harms]
        whom = "each loser" if len(losers) > 1 else mid_sentence(words.name(view, losers[0]))
        with_rolls = len(losers) <= LOSERS_WITH_ROLLS
        card += says(*_blow(view, f"Every attack landed on {whom}", beating, with_rolls))
        card += says(*words.score(view, {harm.seat: harm.after for harm in beating.harms}))
    return card + Card(details=rolls.for_the_transcript(contest_in_full(view, event)))


def contest_in_full(view: SurvivalView, event: Contested) -> Iterator[str]:
    """Every sum and die of a contest, as plain text. Of many pairs, only the last few."""
    yield from working(view, event.members)
    needed = contesting.targets_of(event.members)
    yield from (_pair_in_full(view, needed, faces) for faces in event.pairs[-PAIRS_SHOWN - 1 :])
    if event.beating:
        yield from _damage_in_full(view, event.beating)


def killings_in_full(view: SurvivalView, event: FateChosen) -> Iterator[str]:
    for killing in event.attacks:
        yield from _damage_in_full(view, killing.beating)


def _blow(view: SurvivalView, what: str, beating: DefeatDamage, with_rolls: bool) -> Iterator[str]:
    """The damage that a loser took, with its dice if they are few, and what came of it."""
    line = f"⚔️ {what}: **{beating.damage}** damage, including {words.injuries(beating.injuries)}"
    if with_rolls and 0 < len(beating.throws) <= BLOWS_SHOWN:
        line += f" · 🎲 {' + '.join(map(words.thrown, beating.throws))}"
    yield line
    yield from rolls.after_damage(view, beating.harms, beating.injuries, with_rolls)


def _damage_in_full(view: SurvivalView, beating: DefeatDamage) -> Iterator[str]:
    if beating.throws:
        yield f"{' + '.join(map(words.thrown, beating.throws))} = {beating.damage}"
    yield from rolls.checks_in_full(view, beating.harms)


def fate_chosen(view: SurvivalView, event: FateChosen) -> Card:
    lines = [f"⚖️ {_FATES[event.fate]}: {words.names(view, event.seats)}."]
    if event.fallen:
        lines.append(f"Unable to flee: {words.names(view, event.fallen)}.")
    for killing in event.attacks:
        attacker, victim = (words.name(view, s) for s in (killing.attacker, killing.victim.seat))
        what = f"{attacker} made one killing attack on {mid_sentence(victim)}"
        lines += _blow(view, what, killing.beating, len(event.attacks) <= LOSERS_WITH_ROLLS)
    return says(*lines) + Card(details=rolls.for_the_transcript(killings_in_full(view, event)))
