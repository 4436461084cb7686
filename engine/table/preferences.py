"""What a server or a person has chosen with `/settings`."""

from dataclasses import dataclass
from datetime import timedelta

from engine.errors import NotAllowed
from engine.table.turn import Actor


@dataclass(frozen=True)
class ServerSettings:
    ruleset: str | None = None
    pace: str | None = None
    deadline: timedelta | None = None
    gm_role: int | None = None

    def expect_gm(self, actor: Actor) -> None:
        if not (self.gm_role is None or self.gm_role in actor.roles or actor.manager):
            raise NotAllowed("In this server a GM needs the GM role. /settings server shows it.")


@dataclass(frozen=True)
class PersonSettings:
    dms: bool = True
    invitations: bool = True


def expect_manager(actor: Actor) -> int:
    """The server that the actor manages."""
    if actor.server is None or not actor.manager:
        raise NotAllowed("Only someone with Manage Server can do that, in their server.")
    return actor.server
