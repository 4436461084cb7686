"""A review in words, the same on a card and in a terminal."""

from collections.abc import Callable

from engine.scripted.odds.answers import Script
from engine.scripted.odds.review.findings import Review
from engine.sides import SIDES, Pair

KEY = "A draw counts as half a win."
PARTS = {
    "scripts": ("Scripts", "what each gave up against best play"),
    "guess": ("The guess", "how the two scripts happened to meet"),
    "dice": ("Dice", "how the rolls fell"),
    "rulings": ("Rulings", "changes, help, other choices or a concession"),
}
_MOSTLY = {"scripts": "the scripts", "guess": "the guess", "dice": "the dice", "rulings": "rulings"}
_SLIGHT = 0.005


def chance(score: float) -> str:
    """A score as a percentage, which never rounds an open conflict to a decided one."""
    if 1e-6 < score < _SLIGHT:
        return "<1%"
    return ">99%" if 1 - _SLIGHT < score < 1 - 1e-6 else f"{abs(score):.0%}"


def verdict(review: Review, names: Pair[str]) -> list[str]:
    """Sentences on how the chances began, what decided the conflict, and in which round."""
    start, *_, end = review.scores
    # It is told from the side that came out ahead.
    side = int(end < 0.5 or (end == 0.5 and start > 0.5))
    mine = [1 - score if side else score for score in review.scores]
    parts = {part: -value if side else value for part, value in review.parts.items()}
    said = [f"{_starting_a_sentence(names[side])} began with a chance of {chance(mine[0])}."]
    best = max(parts, key=parts.__getitem__)
    if mine[0] - 0.5 > max(parts[best], 0.25):
        said.append("That head start mattered more than anything in play.")
    elif parts[best] >= _SLIGHT:
        said.append(f"What helped them most was {_MOSTLY[best]}.")
    lines, number = [" ".join(said)], review.turning_point
    if len(review.rounds) > 1 and abs(mine[number] - mine[number - 1]) >= _SLIGHT:
        turned = review.rounds[number - 1]
        cause = max(turned.parts, key=lambda p: turned.parts[p] * (turned.after - turned.before))
        lines.append(
            f"The turning point was round {number}, which took them from "
            f"{chance(mine[number - 1])} to {chance(mine[number])}, "
            f"mostly through {_MOSTLY[cause]}."
        )
    return lines


def split(review: Review, names: Pair[str], strong: Callable[[str], str] = str) -> list[str]:
    """Whom each part favoured, over the whole conflict. Rulings show only if there were any."""
    lines = []
    for part, value in review.parts.items():
        title, meaning = PARTS[part]
        favoured = f"{_percent(value)} to {names[value < 0]}" if abs(value) >= _SLIGHT else "even"
        if part != "rulings" or any(abs(each.rulings) >= _SLIGHT for each in review.rounds):
            lines.append(f"{strong(title)} ({meaning}): {favoured}.")
    return lines


def lessons(review: Review, names: Pair[str]) -> list[str]:
    """Each side's costliest script, with a better one, where the loss was real."""
    lines = []
    for side in SIDES:
        faults = [(n, each) for n, each in enumerate(review.rounds, 1) if each.better[side]]
        if not faults:
            lines.append(f"No script by {names[side]} was a real mistake.")
            continue
        number, worst = max(faults, key=lambda fault: abs(fault[1].scripts[side]))
        lines.append(
            f"In round {number}, {names[side]} gave up {_percent(worst.scripts[side])} with "
            f"{_script(worst.played[side])}. "
            f"{_script(worst.better[side] or ())} would have cost nothing."
        )
    return lines


def _starting_a_sentence(name: str) -> str:
    """A name that opens a sentence: `The first side`, though a person's keeps its case."""
    return name.replace("the ", "The ", 1) if name.startswith("the ") else name


def _percent(change: float) -> str:
    return f"{abs(change):.0%}"


def _script(script: Script) -> str:
    return "–".join(action.title() for action in script)
