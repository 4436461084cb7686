"""How much memory and time it takes to make a portrait of a very large picture.

Run: python -m benchmarks.portraits

Each picture is shrunk in a new process, as an upload is. Linux only.
"""

import io
import multiprocessing
import time
from pathlib import Path

from PIL import Image

from engine.errors import BadInput
from engine.pictures.portraits import shrink

PICTURES = (
    ("PNG", "RGB", (6000, 4000), {}),
    ("PNG", "P", (6000, 4000), {}),
    ("PNG", "RGBA", (7071, 7071), {}),
    ("GIF", "P", (7071, 7071), {}),
    ("JPEG", "RGB", (7071, 7071), {}),
    ("JPEG", "RGB", (7071, 7071), {"progressive": True}),
    ("WEBP", "RGB", (3464, 3464), {"method": 0}),
    ("WEBP", "RGB", (7071, 7071), {"method": 0}),
    ("PNG", "1", (1, 50_000_000), {}),
)


def peak_megabytes():
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def make(kind, mode, size, options):
    Image.new(mode, size).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def measure(data):
    start, outcome = time.process_time(), "Shrunk"
    try:
        shrink(data)
    except BadInput:
        outcome = "Refused"
    return outcome, f"{peak_megabytes():.0f}", f"{time.process_time() - start:.2f}"


def main():
    print("| Picture | Pixels | KB | Outcome | Peak MB of the process | Processor seconds |")
    print("| --- " * 6 + "|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as processes:
        for kind, mode, (width, height), options in PICTURES:
            data = processes.apply(make, (kind, mode, (width, height), options))
            name = f"{kind}, {'progressive' if 'progressive' in options else mode}"
            row = name, f"{width:,} × {height:,}", f"{len(data) // 1000:,}"
            print("|", " | ".join((*row, *processes.apply(measure, (data,)))), "|")


if __name__ == "__main__":
    main()
