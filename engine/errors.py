"""Why something was not done. Each message is plain text, fit to show to whoever asked."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Nothing changed, and the message says why."""


class BadInput(Refusal):
    """What was typed or uploaded cannot be read, or is past a limit."""


class NotAllowed(Refusal):
    """Somebody else may do this, but not the one who asked."""


class NotNow(Refusal):
    """What was asked cannot be done as things now stand."""


class Stale(NotNow):
    """The control belongs to a moment that has passed."""


class LockedIn(NotNow):
    """A secret choice cannot change until it is unlocked."""


class NotSaved(Refusal):
    """The database could not take the change."""


class Mismatch(Refusal):
    """Something in a record does not follow from its seed or its rules."""


class Unreadable(Refusal):
    """Something stored cannot be read by this version."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Makes a refusal say where in the input it arose."""
    try:
        yield
    except BadInput as refusal:
        raise BadInput(f"{place}: {refusal}") from None
