"""What a control's id says. Cards write it and controls read it."""

import base64
import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from engine.services.referee import AnyView

_VERSION = "f1"
_FORM_SEPARATOR = "~"
_DIGEST_LENGTH = 5

NEW_FOE = "new"
"""In a control's arguments, stands for the index of a foe that is yet to be added."""


@dataclass(frozen=True)
class CustomId:
    """A control's id: the verb that finds its handler, its conflict, prompt and arguments."""

    verb: str
    conflict: str = ""
    prompt: int = 0
    """The moment that the control belongs to."""
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ":".join((_VERSION, self.verb, self.conflict, str(self.prompt), *self.args))

    @classmethod
    def parse(cls, text: str) -> "CustomId | None":
        match text.partition(_FORM_SEPARATOR)[0].split(":"):
            case [version, verb, conflict, prompt, *args] if (
                version == _VERSION and prompt.isdecimal()
            ):
                return cls(verb, conflict, int(prompt), tuple(args))
        return None


def control(view: AnyView, verb: str, *args: object) -> CustomId:
    """The id of a control for the present moment."""
    return CustomId(verb, view.table.id, view.table.prompt, tuple(map(str, args)))


def panel_control(view: AnyView, verb: str, *args: object) -> CustomId:
    """The id of a control that is good at any moment, since it does not move play on."""
    return CustomId(verb, view.table.id, args=tuple(map(str, args)))


def loose_control(verb: str, *args: object) -> CustomId:
    """The id of a control that belongs to no conflict, such as one on a sheet or an encounter."""
    return CustomId(verb, args=tuple(map(str, args)))


def unique_form_id(form: CustomId, shown: Mapping[str, str]) -> str:
    """A form's id, with a random part and a digest of each field as it was shown.

    Phones show stale text in a form whose id they have seen. The digests tell which fields the
    user changed, with nothing kept in memory.
    """
    digests = "".join(_digest(name, text) for name, text in shown.items())
    return f"{form}{_FORM_SEPARATOR}{secrets.token_hex(3)}{_FORM_SEPARATOR}{digests}"


def changed_fields(form_id: str, typed: Mapping[str, str]) -> dict[str, str]:
    """The fields of a submitted form that differ from what it showed when it opened."""
    digests = "".join(form_id.split(_FORM_SEPARATOR)[2:])
    shown = {digests[at : at + _DIGEST_LENGTH] for at in range(0, len(digests), _DIGEST_LENGTH)}
    return {name: text for name, text in typed.items() if _digest(name, text) not in shown}


def _digest(name: str, text: str) -> str:
    digest = hashlib.sha256(repr((name, text.split())).encode()).digest()
    return base64.urlsafe_b64encode(digest).decode()[:_DIGEST_LENGTH]
