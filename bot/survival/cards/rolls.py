"""Dice as a card shows them: each roll against its target, and the checks that follow damage."""

from collections.abc import Iterable, Iterator, Sequence

from bot.kit.prose import phrase
from bot.kit.text import numeral
from bot.survival.cards import words
from engine.survival.board import SurvivalView
from engine.survival.character import Out
from engine.survival.harm import Check, Harm
from engine.survival.rulebook import D20

_CHECKS = {
    "fortitude": ("Fortitude", "stayed conscious", "failed"),
    "death": ("Risk of death", "death threatened", "no danger"),
    "endurance": ("Endurance", "held on", "failed"),
    "health": ("Health", "a good rest", "a poor rest"),
}
_WENT_OUT = {
    Out.UNCONSCIOUS: "fell unconscious.",
    Out.DYING: "lay dying: one last action, then death at the end of the scene.",
    Out.CONCEDED: "conceded sooner than be injured.",
    Out.OVERCOME: "no longer stood in the way.",
}


def d20(faces: Sequence[int], target: int | None) -> str:
    """Rolls in bold, with what they had to be at or under. None is a target that is hidden."""
    rolled = ", ".join(f"**{face}**" for face in faces)
    if target is None:
        return rolled
    if target >= D20:
        return f"{rolled} (could not fail)"
    if target < 1:
        return f"{rolled} (had no chance)"
    if len(faces) > 1:
        return f"{rolled} (needing ≤\xa0{target})"
    return f"{rolled}\xa0{'≤' if faces[0] <= target else '>'}\xa0{target}"


def check(rolled: Check) -> str:
    what, made, failed = _CHECKS[rolled.what]
    return f"{what} {d20([rolled.face], rolled.target)} · {made if rolled.made else failed}"


def after_damage(
    view: SurvivalView, harms: Iterable[Harm], told: int = 0, with_rolls: bool = True
) -> Iterator[str]:
    """What each harm did, beyond a lower total and the `told` injuries, and its checks."""
    for harm in harms:
        if consequence := _consequence(harm, told):
            yield f"❗ {words.bold_name(view, harm.seat)} {consequence}"
        if with_rolls:
            name = words.name(view, harm.seat)
            yield from (f"🎲 {name} · {check(each)}" for each in harm.checks)


def _consequence(harm: Harm, told: int) -> str:
    before, after = harm.before, harm.after
    went_out = _WENT_OUT[after.out] if after.out and after.out is not before.out else ""
    injured = after.injuries - before.injuries
    if injured and injured != told:
        return f"took {words.injuries(injured)}" + (f", and {went_out}" if went_out else ".")
    if harm.checks and not (injured or after.out):
        return "had no survival left."
    return went_out


def checks_in_full(view: SurvivalView, harms: Iterable[Harm]) -> Iterator[str]:
    """Each check with how its target was reached, as plain text for The dice."""
    for harm in harms:
        for each in harm.checks:
            what, made, failed = _CHECKS[each.what]
            target = numeral(each.target)
            if each.injuries:
                target = f"{numeral(each.base)} − {words.injuries(each.injuries)} = {target}"
            result = f"rolled {each.face}, needing at most {target}"
            name = words.plain_name(view, harm.seat)
            yield f"{name} · {what}: {result}: {made if each.made else failed}"


def for_the_transcript(lines: Iterable[str]) -> tuple[str, ...]:
    """Plain lines of working as a card's `details`."""
    return tuple(map(phrase, lines))
