"""Checks a JSON document against a type, and says in one sentence where it does not fit."""

from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from engine.errors import BadInput
from engine.parsing.parse_text import line

T = TypeVar("T")


def validated(adapter: TypeAdapter[T], document: object) -> T:
    """The document as an instance of the adapter's type, or a refusal naming the first fault."""
    try:
        return adapter.validate_python(document)
    except ValidationError as error:
        fault = error.errors()[0]
    steps = (f"{step + 1}" if isinstance(step, int) else step[:30] for step in fault["loc"])
    where = line(" › ".join(steps)[:200], "A place", 200) or "the top"
    why = {
        "missing": "this is missing",
        "model_type": "this should be an object, in { }",
        "dataclass_type": "this should be an object, in { }",
        "tuple_type": "this should be a list, in [ ]",
    }.get(fault["type"], fault["msg"].removeprefix("Value error, ").replace("Tuple", "The list"))
    raise BadInput(f"At {where}: {why[0].lower()}{why[1:].rstrip('.')}.")
