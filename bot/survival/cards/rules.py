"""The rules of contests and survival conflicts, a screen at a time, with the game's own numbers."""

from bot.kit.card import Card, loose_button, says
from bot.kit.phone import in_rows
from bot.kit.text import signed
from bot.survival.cards.forms import described
from engine import limits
from engine.survival import rulebook as book

_MANEUVERS = "".join(f"\n• {described(each)}" for each in book.Maneuver)
_DIFFICULTIES = ", ".join(f"{each} {signed(bonus)}" for each, bonus in book.DIFFICULTY.items())
_BARRIERS = "; ".join(
    f"{each}: {book.BARRIER_SURVIVAL[each]} survival for each {unit}, {book.BARRIER_DAMAGE[each]}"
    for each, unit in book.BARRIER_UNIT.items()
)

TOPICS = {
    "conflict": (
        f"Everyone acts at once. Hit on a d20 at or under {book.TO_HIT} + field + contributors + "
        "situation − injuries − their defense.",
        f"Damage is {book.UNARMED}, or a fitting weapon’s, + strength (major). Strength is minor "
        "to attack. Defense is agility (major) + armor.",
        f"**Pool.** Move up to {book.POOL_FOR_A_LEVEL} × your field out of your attack bonus: 1 "
        f"point is +1 defense or damage, {book.EXTRA_ATTACK} are another attack. In combat only "
        "warriors may.",
        f"**Maneuvers**{_MANEUVERS}",
        f"An NPC with no verve gets d{book.TEMPORARY_VERVE_DIE} temporary verve for each level of "
        "their field. An NPC makes all its attacks, each with its own target. A round lasts "
        "a quarter of the contest, or ten seconds in combat.",
        "**Rulings.** Plans are secret. A hit deals at least 1. In a struggle of minds charisma "
        "and intelligence stand in, armor does not count, and leaving is easy. Leaving "
        "takes your round, and they "
        f"strike at +{book.AGAINST_A_LEAVER}; if leaving is easy you just go, and NPCs concede "
        "sooner than be injured. A side with everyone out loses; both at once, or "
        f"{limits.ROUNDS} rounds, is a draw.",
    ),
    "contest": (
        "Both sides roll a d20 at or under ability + field + contributors + situation + "
        "difficulty − injuries, until only one succeeds. Unopposed, it is one roll.",
        f"**Difficulty.** {_DIFFICULTIES.capitalize()}.",
        "A team rolls once, on its median target: +1 for two, +2 for four and +3 for eight.",
        "**Combat** is strength at very difficult, with agility and endurance contributing. With "
        "weapons, each loser takes every attack form of every opponent, and one point for each "
        "die is an injury. The Guide picks the fate; a player character is never routed. Each who "
        "is left for dead may take one killing attack, half of it injuries.",
        "A creature beaten by contest earns no experience. One beaten in a conflict does.",
        "**Rulings.** If no pair of rolls could decide it, the Guide picks another difficulty. "
        "The killing attack always hits. A median of two is rounded down. A fate falls on the "
        "whole side, but only the conscious are routed. The Guide gives any score that is missing.",
    ),
    "damage": (
        "Damage comes off verve, if the struggle is archetypal for you; then survival; the rest "
        "is injuries, which lower every roll. It all carries over to the next struggle.",
        "On an injury, or losing the last of survival, roll fortitude to stay conscious. If "
        "injuries pass your survival, the Guide rolls against them; if that succeeds, make an "
        "endurance roll or be dying.",
        "**Rest.** A night refills verve. A health roll restores survival equal to your level, or "
        f"heals one injury; a failed one restores {book.POOR_REST}. A whole day needs no roll.",
        "**Rulings.** A character is in one struggle at a time. Rests and edits to totals are "
        "announced. A good rest heals an injury first, unless the Guide says otherwise.",
    ),
    "obstacles": (
        "An obstacle attacks with no bonus, has no defense, and is overcome at zero survival. In "
        "a contest it does not roll, and each doubling of its size is −1.",
        f"{_BARRIERS.capitalize()}; paper: the Guide’s survival, "
        f"{book.BARRIER_DAMAGE[book.Barrier.PAPER]}. The Guide can set any.",
        "**Rulings.** Survival is in proportion to size, rounded up, with the die rolled once. An "
        "obstacle is easy to leave unless the Guide says otherwise.",
    ),
    "switching": (
        "Only a player character may ask for a switch.",
        "**Make it a contest** at any point. Damage stays, and losing the contest loses it all.",
        "**Draw it out** once, before the first rolls or after an undecided pair. Outside combat "
        "you need a fitting field, and a skill in it.",
        "**Rulings.** Undo never gives back the one draw-out, nor allows it after a decided "
        "contest. In d20 games, `/contest d20` can be drawn out into a scripted conflict before "
        "it is rolled, and `/conflict settle` asks to end one by a contest.",
    ),
}


def rules(topic: str) -> Card:
    card = Card(f"Gods & Monsters: {topic}", footer="The game is by Jerry Stratton.")
    others = [loose_button(t.title(), "topic", t) for t in TOPICS if t != topic]
    return sum(map(says, TOPICS[topic]), card) + in_rows(others)
