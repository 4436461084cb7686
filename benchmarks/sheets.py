"""How long imports take, and what reading a file or holding sheets costs other people's moves.

    python -m benchmarks.sheets [MONSTERS.json]
    python -m benchmarks.sheets --pastes

With no file, it makes a list as long and as wordy as the SRD's. With --pastes, it shows
how the time grows with a paste's length, for ordinary pastes and awkward ones.
"""

import asyncio
import io
import itertools
import json
import statistics
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

from engine import limits
from engine.errors import BadInput
from engine.parsing.file_reader import FileReader
from engine.scripted.actions import ACTIONS
from engine.scripted.board import Board
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join, SetUp
from engine.scripted.ruleset_file import DEFAULT, ruleset_named
from engine.scripted.scripting import Pick
from engine.services.referee import Referee
from engine.sheets.character import Character
from engine.sheets.importing import import_sheets
from engine.sheets.preview import preview
from engine.sheets.saved import ListKind, pack
from engine.sheets.stats import ABILITIES, Stat
from engine.store.admin.migrate import migrate
from engine.store.database import Database
from engine.table.deciding import Opening
from engine.table.seating import Begin
from engine.table.state import Mode
from tests.playing import GM, HERE, JAX, KIRA, MIRA

RUNS = 5
MOVES = 200
SRD_MONSTERS = 334


def generated() -> list[dict[str, object]]:
    damage = [{"damage_type": {"index": "piercing", "name": "Piercing"}, "damage_dice": "2d6+3"}]
    return [
        {
            "name": f"Monster {number}",
            **{name: 3 + (number + at) % 25 for at, name in enumerate(ABILITIES.values())},
            "proficiencies": [
                {"value": number % 12, "proficiency": {"index": index}}
                for index in ("skill-stealth", "skill-perception", "saving-throw-dex")
            ],
            "actions": [
                {"name": name, "desc": "It hits. " * 60, "attack_bonus": 5, "damage": damage}
                for name in ("Bite", "Claw", "Tail", "Spear")
            ],
        }
        for number in range(SRD_MONSTERS)
    ]


def copied(monsters, copies):
    listed = [m | {"name": f"{m['name']} {copy}"} for copy in range(copies) for m in monsters]
    return json.dumps(listed, indent=2).encode()


def zip_bomb():
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w", force_zip64=True) as part,
    ):
        for _ in range(2048):
            part.write(bytes(2**20))
    return file.getvalue()


def importing(label, data):
    times = []
    for _ in range(RUNS):
        start, result = time.process_time(), "refused"
        with suppress(BadInput):
            result = f"{len(import_sheets(data)):,} read"
        times.append(time.process_time() - start)
    print(
        f"| {label} | {len(data) / 1e6:.1f} | {result} | {1000 * statistics.median(times):,.0f} |"
    )


def pastes():
    """For each kind of paste, its opening and the piece that is repeated to fill it."""
    block = (
        Path(__file__).parents[1] / "tests/engine/sheets/files/cases/code-ticks.md"
    ).read_text()
    pathfinder = "Newt Creature 1\nAC 9; Fort +1, Ref +2, Will +3\n"
    yield "Whole stat blocks", "", block
    yield "Whole Pathfinder blocks", "", pathfinder
    for piece in (
        *(
            "word ",
            "+1 ",
            "Skill +1\n",
            "Skills ",
            "Skills Stealth +5\n",
            "Saves Dex ",
            "Str 1 +1 ",
        ),
        *("Bite. +4 to hit. ", "Melee Attack: ", "Actions\nA.\n", "Medium beast\n", "1d6+", "("),
        *("*a ", "*a* ", "[", "[[a", "[a](", "![", "`a``", "<a ", "<!--", "&a", "> - a\n", "| 1 "),
    ):
        yield f"A block, then {piece!r}", block, piece
    for piece in ("Melee a ", "Skills ", "Will +1 "):
        yield f"A Pathfinder block, then {piece!r}", pathfinder, piece
    for piece in ("a", "Str Dex ", "a: 1\n", "*a*|", "---\nname: a b\n"):
        yield f"Only {piece!r}", "", piece


def growth():
    """Prints the time for a paste at the limit, and at a quarter of it. Linear is a ratio of 4."""
    print("| Paste | Processor ms at a quarter | At the limit | Ratio |\n| --- | --- | --- | --- |")
    for label, opening, piece in pastes():
        times = []
        for length in (limits.SHEET_LIST // 4, limits.SHEET_LIST):
            text = opening + piece * ((length - len(opening)) // len(piece))
            times.append(min(processor_ms(text.encode()) for _ in range(3)))
        label = label.replace("|", "\\|")
        print(f"| {label} | {times[0]:,.0f} | {times[1]:,.0f} | {times[1] / times[0]:.1f} |")


def processor_ms(data):
    start = time.process_time()
    with suppress(BadInput):
        import_sheets(data)
    return 1000 * (time.process_time() - start)


async def table_with(referee, sheet):
    """Gives a function that makes one pick there, and says how long it took."""
    set_up = SetUp("Vexa", "5", sheet=sheet)
    opening = Opening(SCRIPTED, Board(ruleset_named(DEFAULT)), Mode.GM, HERE, (set_up,))
    conflict = (await referee.open(opening, GM)).table.id
    for player in (KIRA, JAX, MIRA):
        await referee.play(conflict, player, Join("4", sheet=sheet))
    await referee.play(conflict, GM, Begin())
    actions = itertools.cycle(ACTIONS)

    async def move():
        start = time.perf_counter()
        await referee.play(conflict, GM, Pick(0, next(actions)))
        return 1000 * (time.perf_counter() - start)

    return move


def moves(label, times):
    p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
    print(f"| {label} | {len(times):,} | {statistics.median(times):.1f} | {p99:.1f} |")


async def meanwhile(move, read):
    times = []
    for _ in range(RUNS):
        reading = asyncio.create_task(read())
        while not reading.done():
            times.append(await move())
        await reading
    return times


async def playing(folder, data):
    database = Database(f"sqlite:///{folder}/feint.db")
    await migrate(database)
    referee = Referee(database)
    largest = Character("Voss", tuple(Stat(f"stat {n}", 1) for n in range(limits.STATS)))
    bare, laden = await table_with(referee, None), await table_with(referee, pack(largest))
    # In turns, so that both meet the same load.
    pairs = [(await bare(), await laden()) for _ in range(MOVES)]
    moves("No sheets", [first for first, _ in pairs])
    moves(f"Four sheets of {limits.STATS} stats", [second for _, second in pairs])

    async def fetch():
        return data

    def apart():
        return FileReader().read(1, fetch, preview, "monsters.json", ListKind.NPC)

    def in_a_thread():
        return asyncio.to_thread(preview, data, "monsters.json", ListKind.NPC)

    moves("While the monsters are read", await meanwhile(bare, apart))
    moves("The same in a thread, for comparison", await meanwhile(bare, in_a_thread))
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "monsters.json")).write_bytes(data)
        start = time.perf_counter()
        command = sys.executable, "-m", "bot", "sheet", str(file)
        reading = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.DEVNULL)
        assert await reading.wait() == 0
    print(f"\nFrom a new interpreter, `feint sheet` takes {time.perf_counter() - start:.2f} s.")
    await referee.close()


def main():
    if sys.argv[1:] == ["--pastes"]:
        growth()
        return
    monsters = json.loads(Path(sys.argv[1]).read_bytes()) if len(sys.argv) > 1 else generated()
    print("| File | MB | Result | Processor ms |\n| --- | --- | --- | --- |")
    importing("The monster list", copied(monsters, 1))
    importing("Ten times as many", copied(monsters, 10))
    importing("A zip that unpacks to 2 GB", zip_bomb())
    importing("A million rows", b"name,attack\n" + b"Bo,1\n" * 10**6)
    importing("JSON 100,000 levels deep", b"[" * 10**5)
    print("\n| A pick at the referee | Moves | Median ms | 99th percentile ms |")
    print("| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory(prefix="feint-") as folder:
        asyncio.run(playing(folder, copied(monsters, 1)))


if __name__ == "__main__":
    main()
