"""What people write about their next roll. Like a plan, it is secret until the dice fall."""

from dataclasses import dataclass, replace

from engine.errors import NotAllowed, NotNow
from engine.survival.board import Phase, SurvivalCommand, SurvivalTurn, SurvivalView, standing
from engine.survival.events import Described
from engine.survival.plan import Plan
from engine.table import descriptions
from engine.table.people import Seat, Who, Words
from engine.table.turn import Role


def _key(who: Who | None) -> str:
    return f"said.{who}"


def own_description(view: SurvivalView) -> Words:
    """What the viewer has written for the coming roll."""
    secret = view.secret(_key(view.viewer))
    return _unpacked(secret.words, view.viewer) if secret else Words()


def _unpacked(packed: str, by: Who | None) -> Words:
    # A post's link is kept with its text, so that erasing its author takes both.
    link, _, text = packed.partition("\n")
    return Words(text, by, link)


def _seats(turn: SurvivalTurn, who: Who | None) -> list[Seat]:
    return [seat for seat in standing(turn.table, turn.board) if seat.holder == who]


def _own_seat(turn: SurvivalTurn) -> Seat:
    if turn.board.position.phase not in (Phase.CHOOSING, Phase.CONTEST):
        raise NotNow("Describe what you do before its dice are rolled.")
    if not (seats := _seats(turn, turn.me)):
        raise NotAllowed("That is for someone who is still in the struggle.")
    return seats[0]


def describe(turn: SurvivalTurn, words: Words) -> None:
    """Keeps the actor's description. Each person has one for a roll, however many they play."""
    side = _own_seat(turn).side
    mates = (secret for secret in turn.secrets if secret.side == side and secret.by != turn.me)
    if words.link and any(secret.words.startswith(f"{words.link}\n") for secret in mates):
        raise NotAllowed("Someone else has used that post.")
    turn.keep_secret(
        side, _key(turn.me), Plan(), f"{words.link}\n{words.text}" if words.text else ""
    )


@dataclass(frozen=True, repr=False)
class Describe(SurvivalCommand):
    by = Role.PLAYER
    secret = True
    text: str

    @classmethod
    def check(cls, turn: SurvivalTurn) -> None:
        _own_seat(turn)

    def apply(self, turn: SurvivalTurn) -> None:
        describe(turn, Words(descriptions.clean(self.text), turn.me))


def reveal(turn: SurvivalTurn) -> None:
    """Tells the descriptions of the roll that follows, those from before an undo included."""
    said = dict(turn.board.said)
    for secret in turn.secrets:
        if secret.key == _key(secret.by) and turn.take(secret.side, secret.key):
            seats = _seats(turn, secret.by)
            if seats and secret.words:
                said[seats[0].id] = _unpacked(secret.words, secret.by)
    for seat, words in sorted(said.items()):
        speaks_for_many = len(_seats(turn, words.by)) > 1
        event = Described(seat, speaks_for_many, linked=bool(words.link))
        turn.tell(event, f"{words.text}\n{words.link}".strip(), words.by)
    *steps, step = turn.board.steps
    turn.board = replace(turn.board, said={}, steps=(*steps, replace(step, said=said)))
