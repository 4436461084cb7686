"""Lets six simulated people use any command and any control, and reports what broke.

Run: python -m scripts.monkey [RUNS] [FIRST_SEED] [USES_IN_A_RUN]

A fault is an error or warning in the log, an unanswered tap, a message past Discord's limits, a
secret shown to the wrong person, or a conflict that nobody can move. A seed fixes the choices.
"""

import asyncio
import itertools
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from bot.client import Feint
from bot.demo.simulation import config_in, simulate
from bot.features import FEATURES
from bot.kit import responder
from bot.registration import controls_of
from tests.monkey.playing import Monkey


async def run(seed, uses):
    """The monkey after its run, and whether it found a fault."""
    numbers = itertools.count(1)

    def fresh():
        return f"c{(n := next(numbers))}", f"seed-{seed}-{n}-"

    with tempfile.TemporaryDirectory() as folder:
        try:
            async with simulate(lambda: Feint(config_in(Path(folder)), fresh)) as sim:
                monkey = Monkey(sim, seed)
                if seed % 2:
                    await monkey.furnish()
                await monkey.run(uses)
        except Exception:
            traceback.print_exc(limit=-3)
            return monkey, True
    return monkey, False


def main(runs=20, first=0, uses=1000):
    # Otherwise a slow machine would change how an interaction is answered.
    responder.DEFER_AFTER_SECONDS = 3600
    taken, refused, endings, faulty = Counter(), Counter(), Counter(), []
    features, interruptions = Counter(), Counter()
    for seed in range(first, first + runs):
        monkey, fault = asyncio.run(run(seed, uses))
        print(f"Seed {seed}: {'a fault' if fault else 'no fault'}", file=sys.stderr)
        taken += monkey.hands.taken
        refused += monkey.hands.refused
        features += monkey.tally.conflicts
        interruptions += monkey.tally.interruptions
        if fault:
            faulty.append(seed)
        for conflict in monkey.watcher.conflicts.values():
            table = conflict.table
            endings[f"{conflict.game} {table.ending.how if table.ending else table.stage}"] += 1
    offered = {*controls_of(FEATURES), *(f"/{name}" for name in monkey.hands.commands)}
    print(f"{taken.total()} uses were taken, and {refused.total()} refused.")
    print("Conflicts:", ", ".join(f"{n} {what}" for what, n in sorted(endings.items())))
    print("Of those that began:", _listed(features, features))
    for feature in sorted({feature for feature, _ in interruptions}):
        ways = {way: count for (name, way), count in interruptions.items() if name == feature}
        print(f"Interrupted with {feature}:", _listed(ways, ways))
    print(f"Taken, {len(offered & taken.keys())} of {len(offered)}:", _listed(taken, taken))
    print("Only refused:", _listed(refused.keys() - taken.keys(), refused))
    print("Never reached:", ", ".join(sorted(offered - taken.keys() - refused.keys())))
    print("Seeds with a fault:", faulty or "none")
    return bool(faulty)


def _listed(names, counts):
    return ", ".join(f"{name} {counts[name]}" for name in sorted(names))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
