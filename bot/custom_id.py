"""What a control's id says. Cards write it and controls read it; posted ones must keep working."""

from dataclasses import dataclass

from engine.services.referee import AnyView

_VERSION = "f1"


@dataclass(frozen=True)
class CustomId:
    verb: str
    conflict: str = ""
    prompt: int = 0
    """The moment that the control belongs to."""
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ":".join((_VERSION, self.verb, self.conflict, str(self.prompt), *self.args))

    @classmethod
    def parse(cls, text: str) -> "CustomId | None":
        match text.split(":"):
            case [version, verb, conflict, prompt, *args] if (
                version == _VERSION and prompt.isdecimal()
            ):
                return cls(verb, conflict, int(prompt), tuple(args))
        return None


def control(view: AnyView, verb: str, *args: object) -> CustomId:
    """The id of a control for the present moment."""
    return CustomId(verb, view.table.id, view.table.prompt, tuple(map(str, args)))
