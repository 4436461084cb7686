"""Counts what the monkey has reached, so that a long run can show that it missed nothing."""

from collections import Counter

from engine.scripted.board import Board, Length, Pace, Phase
from engine.scripted.swaps import AS_DEALT, Swaps
from engine.table.state import Stage


def features_of(conflict):
    """The optional features that a conflict is using at this moment, once it has begun."""
    table = conflict.table
    used = {
        f"hidden {conflict.game}": table.hides_foe,
        f"hidden {conflict.game}, sealed": table.hides_foe and table.stage is Stage.SEALED,
        f"shown {conflict.game}": table.foe_shown,
        "in a cup": table.fixture,
        "in a match": table.match and table.match.best_of > 1,
        "sequel": table.follows,
        "a side of over three": max(len(table.team(0)), len(table.team(1))) > 3,
    }
    if isinstance(board := conflict.board, Board):
        swaps = [secret.value for secret in conflict.secrets if isinstance(secret.value, Swaps)]
        used |= {
            "tutorial": board.tutorial,
            "length": board.length is not Length.BOOK,
            "pools": board.ruleset.dice == "pools",
            "points": board.points,
            "point offered": board.phase is Phase.SPENDING,
            "point spent": board.position.spent,
            "swap asked": any(each.asked for each in swaps),
            "swap agreed": any(each.order != AS_DEALT for each in swaps),
            "swap revealed": board.round.as_dealt,
            "form by post": board.pace is Pace.POST and board.answers_reveals,
        }
    return {name for name, is_used in used.items() if is_used and table.began}


class Tally:
    def __init__(self):
        self._seen = set()
        self.interruptions = Counter()
        """How often each feature was in use when an errand interrupted play in each way."""

    def note(self, conflicts):
        self._seen |= {(each.table.id, name) for each in conflicts for name in features_of(each)}

    def note_interruption(self, conflict, way):
        self.interruptions.update((name, way) for name in features_of(conflict))

    @property
    def conflicts(self):
        """In how many conflicts each feature was ever in use."""
        return Counter(name for _, name in self._seen)
