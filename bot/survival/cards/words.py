"""Words for names, totals, sums and people's descriptions."""

from collections.abc import Iterable, Sequence

from bot.kit.card import Card, says
from bot.kit.descriptions import quoted
from bot.kit.prose import phrase
from bot.kit.text import bold, clip, count, escape, listed, numeral, plus, signed, unbroken
from engine.survival.board import SurvivalView
from engine.survival.breakdown import Parts, total
from engine.survival.character import AttackForm, Condition, Field, StatBlock
from engine.survival.damage import Throw
from engine.survival.events import Described
from engine.survival.fighter import Obstacle
from engine.survival.plan import Allotment
from engine.survival.rulebook import BARRIER_UNIT
from engine.survival.terms import StruggleKind
from engine.table.concealing import STAND_IN_TOTAL, ApparentHealth
from engine.table.history import Entry
from engine.table.people import Words
from engine.table.story_lines import mid_sentence

MOST_FACES = 8
CROWD = 6
"""With more seats than this, long names are cut short, so that a card has room for everyone."""

A_CONFLICT = (
    "Everyone picks a plan in secret, then all roll a d20, hoping for low. Hits wear down "
    "survival, or first the verve of someone archetypal. Both stay lost."
)
A_CONTEST = "All or nothing: each side rolls a d20 at or under its target, until only one succeeds."
ONE_ROLL = "All or nothing: one d20, at or under the target. The obstacle does not roll."
_ATTACK_EMOJI = {StruggleKind.COMBAT: "⚔️", StruggleKind.MIND: "🧠", StruggleKind.BODY: "💪"}


def name(view: SurvivalView, seat: int) -> str:
    return escape(plain_name(view, seat))


def bold_name(view: SurvivalView, seat: int) -> str:
    return bold(plain_name(view, seat))


def plain_name(view: SurvivalView, seat: int) -> str:
    """A member's name for fine print, which is not Markdown."""
    whole = view.table.name(seat)
    if len(whole) > 20 and len(view.table.seats) > CROWD:
        # The end is kept, since a number there tells namesakes apart.
        whole = clip(whole, 18) + whole[-2:]
    return whole


def hidden(view: SurvivalView, seat: int) -> bool:
    """Whether the viewer has only stand-ins for this member's numbers."""
    return view.concealed and view.table.seat(seat).npc


def attack_emoji(view: SurvivalView, seat: int) -> str:
    """What marks a member's attacks: swords only in combat."""
    if view.board.fighters[seat].obstacle:
        return "🪨"
    return _ATTACK_EMOJI[view.board.terms.kind]


def needs(view: SurvivalView, to_hit: Parts) -> str:
    """What an attack must roll at or under, with its sum."""
    known = working(to_hit) if len(to_hit) > 1 else numeral(total(to_hit))
    return f"{known} less their defense" if view.concealed else known


def names(view: SurvivalView, seats: Iterable[int]) -> str:
    """Members' names in bold, to go inside a sentence."""
    return listed(bold(mid_sentence(plain_name(view, seat))) for seat in seats)


def times(many: int) -> str:
    return {1: "", 2: " twice"}.get(many, f" {many} times")


def field(held: Field) -> str:
    """A field with its level, not escaped."""
    return f"{held.name} {signed(held.level)}"


def form(attack: AttackForm) -> str:
    """An attack form as a sheet writes it, not escaped."""
    many = f"{attack.times} × " if attack.times > 1 else ""
    return f"{attack.name} {many}{attack.damage}".strip()


def injuries(many: int) -> str:
    return "1 injury" if many == 1 else f"{many} injuries"


def signed_parts(summed: Parts) -> str:
    """Each part with its sign: `+ 3 field − 2 defense`."""
    return "".join(f" {plus(part.value)} {part.label}".rstrip() for part in summed)


def working(summed: Parts) -> str:
    return f"{signed_parts(summed).removeprefix(' + ')} = {numeral(total(summed))}"


def thrown(throw: Throw) -> str:
    shown = ", ".join(map(str, throw.faces))
    plain_sum = len(throw.faces) <= MOST_FACES
    return f"{throw.dice} ({shown if plain_sum else f'{sum(throw.faces)} on the dice'})"


def totals(character: StatBlock, condition: Condition) -> str:
    shown = (
        f"temporary verve **{condition.temporary}**" if condition.temporary else "",
        f"verve **{condition.verve}**/{character.verve}" if character.verve else "",
        f"survival **{condition.survival}**/{character.survival}",
        f"**{injuries(condition.injuries)}**" if condition.injuries else "",
    )
    return " · ".join(map(unbroken, filter(None, shown)))


def state(character: StatBlock, condition: Condition) -> str:
    return totals(character, condition) + (f" · **{condition.out}**" if condition.out else "")


def size(obstacle: Obstacle) -> str:
    unit = BARRIER_UNIT.get(obstacle.barrier)
    plural = "" if obstacle.size <= 1 else "es" if unit == "inch" else "s"
    if unit is None:
        return "" if obstacle.size == 1 else f"size {float(obstacle.size):.3g}"
    return f"{float(obstacle.size):.3g} {unit}{plural}"


def totals_of(view: SurvivalView, seat: int, condition: Condition) -> str:
    """A member's totals, as the viewer may see them. An unmeasured obstacle has none."""
    fighter = view.board.fighters[seat]
    if hidden(view, seat):
        return f"**{ApparentHealth.of(condition.survival, STAND_IN_TOTAL)}**"
    if fighter.obstacle:
        return f"survival **{condition.survival}**" if condition.survival or condition.out else ""
    return totals(view.board.stat_block(seat), condition)


def score(view: SurvivalView, conditions: dict[int, Condition]) -> list[str]:
    """A line of totals for each of these members. For a one-off who is out, only the reason."""
    seats = sorted((s for s in view.table.seats if s.id in conditions), key=lambda s: s.side)
    return [
        f"{name(view, seat.id)}: {shown}"
        for seat in seats
        if (shown := _standing(view, seat.id, conditions[seat.id]))
    ]


def _standing(view: SurvivalView, seat: int, now: Condition) -> str:
    if now.out and not view.board.fighters[seat].saved:
        return f"**{now.out}**"
    return totals_of(view, seat, now) + (f" · **{now.out}**" if now.out else "")


def allotment(pool: Allotment, purpose: str) -> str:
    uses = (
        f"{signed(pool.defense)} defense" if pool.defense else "",
        f"{signed(pool.damage)} damage" if pool.damage else "",
        count(pool.attacks, "extra attack") if pool.attacks else "",
        f"{pool.purpose} for “{phrase(purpose) or 'a purpose'}”" if pool.purpose else "",
    )
    return listed(filter(None, uses))


def described(view: SurvivalView, earlier: Sequence[Entry]) -> Card:
    """What people wrote about the roll that these entries lead up to."""
    card = Card()
    for entry in earlier:
        if isinstance(event := entry.event, Described) and entry.words:
            whose = bold_name(view, event.seat) + ("’s side:" if event.for_the_side else ":")
            text, _, link = entry.words.rpartition("\n") if event.linked else (entry.words, "", "")
            card += says(whose, quoted(Words(text, entry.by, link)))
    return card
