"""What beats what, worked out from the ruleset, for the picker."""

from collections.abc import Iterable
from functools import lru_cache

from bot.kit.card import Card, says
from bot.kit.text import listed
from bot.scripted.cards import words
from bot.scripted.cards.dice_words import dice_words
from engine.scripted.actions import ACTIONS, Action
from engine.scripted.conflict_kinds import GENERAL, kind_named
from engine.scripted.exchange import cells
from engine.scripted.prospects import HITS
from engine.scripted.ruleset import Cell, Ruleset, Test
from engine.sides import Side


@lru_cache(maxsize=100)
def in_full(ruleset: Ruleset, kind: str, side: Side) -> Card:
    """A line on each action's use and risk. It is slow to work out, and so is cached."""
    lines = []
    for action in ACTIONS:
        hint = "" if kind == GENERAL else f" ({kind_named(kind).words_for(side, action).hint})"
        lines.append(f"**{words.named(action)}**{hint} {_use_and_risk(ruleset, action)}")
    return says(*lines)


@lru_cache(maxsize=100)
def in_a_line(ruleset: Ruleset) -> Card:
    """What beats what in one line, for someone who has played a round."""
    beaten = {action: _beaten_by(ruleset, action) for action in ACTIONS}
    parts = [f"{action.title()} beats {_titles(each)}" for action, each in beaten.items() if each]
    return says(f"*{'. '.join(parts)}.*" if parts else "")


def _titles(actions: Iterable[Action]) -> str:
    return listed(action.title() for action in actions)


def _hits(cell: Cell) -> bool:
    return not HITS.isdisjoint(cell.effects)


def _hits_freely(cell: Cell, answer: Cell) -> bool:
    """Whether `cell` hits with no contest, and with no hit in return."""
    return _hits(cell) and cell.test is not Test.CONTEST and not _hits(answer)


def _beaten_by(ruleset: Ruleset, action: Action) -> list[Action]:
    """The actions that `action` hits freely, or has the advantage over."""
    pairs = {theirs: cells(ruleset, (action, theirs)) for theirs in ACTIONS}
    return [
        theirs
        for theirs, (mine, answer) in pairs.items()
        if mine.edge > answer.edge or _hits_freely(mine, answer)
    ]


def _use_and_risk(ruleset: Ruleset, action: Action) -> str:
    """What an action is good for, and what it is open to."""
    dice = dice_words(ruleset)
    pairs = {theirs: cells(ruleset, (action, theirs)) for theirs in ACTIONS}
    hits = any(_hits(mine) for mine, _ in pairs.values())
    if beaten := _beaten_by(ruleset, action):
        use = f"beats {_titles(beaten)}"
    elif uses := dice.uses([effect for mine, _ in pairs.values() for effect in mine.effects]):
        use = listed(uses, "or")
    else:
        use = "hits" if hits else "does nothing"

    risks = [] if hits else [f"costs the foe no {dice.strikes}"]
    if weak := [theirs for theirs, (mine, answer) in pairs.items() if mine.edge < answer.edge]:
        risks.append(f"at a disadvantage against {_titles(weak)}")
    if free := [theirs for theirs, (mine, answer) in pairs.items() if _hits_freely(answer, mine)]:
        risks.append(f"{_titles(free)} {'hit' if len(free) > 1 else 'hits'} you for free")
    trades = [
        theirs
        for theirs, both in pairs.items()
        if all(cell.test is not Test.CONTEST and _hits(cell) for cell in both)
    ]
    if trades:
        risks.append(f"both lose {dice.strikes} against {_titles(trades)}")
    risk = ", and ".join(risks) or "it can lose the roll"
    return f"{use}. {risk[0].upper()}{risk[1:]}."
